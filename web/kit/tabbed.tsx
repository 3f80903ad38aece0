import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Tabs } from "./layout";

interface KeptProps {
  shown: boolean;
  class?: string;
  children: ComponentChildren;
}

/** Drawn when first shown, and only hidden after that, so that a half-filled form survives. */
export function Kept(props: KeptProps) {
  const wasShown = useRef(false);
  wasShown.current ||= props.shown;
  return wasShown.current ? (
    <div class={props.class} hidden={!props.shown}>
      {props.children}
    </div>
  ) : null;
}

/** Views by the labels of their tabs, one of them showing. */
export function Tabbed(props: { label: string; views: Record<string, ComponentChildren> }) {
  const tabs = Object.keys(props.views).map((key) => ({ key, label: key }));
  const [current, setCurrent] = useState(tabs[0]?.key);
  return (
    <div class="stack">
      <Tabs label={props.label} tabs={tabs} current={current} onPick={setCurrent} />
      {tabs.map(({ key }) => (
        <Kept key={key} shown={key === current}>
          {props.views[key]}
        </Kept>
      ))}
    </div>
  );
}
