/** A panel, and what stands in for its contents when there are none or they are refused. */

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Refusal } from "../connection/wire";
import "./kit.css";

interface Children {
  children?: ComponentChildren;
}

/** A titled section. `actions` stand at the end of its heading. */
export function Panel(props: Children & { title: string; actions?: ComponentChildren }) {
  const id = useId();
  return (
    <section class="panel" aria-labelledby={id}>
      <header>
        <h2 id={id}>{props.title}</h2>
        {props.actions && <div class="row">{props.actions}</div>}
      </header>
      {props.children}
    </section>
  );
}

/** Stands in for an empty list, and says what to do next. */
export function Empty({ children }: Children) {
  return <p class="empty">{children}</p>;
}

function bringIntoView(element: Element | null) {
  element?.scrollIntoView({ block: "nearest" });
}

/** `answersAPress` scrolls to it: under a button at the edge of a list, it would go unseen. */
export function Problem(props: { refusal?: Pick<Refusal, "message">; answersAPress?: boolean }) {
  const { refusal, answersAPress } = props;
  return refusal ? (
    <p class="problem" role="alert" ref={answersAPress ? bringIntoView : undefined}>
      {refusal.message}
    </p>
  ) : null;
}
