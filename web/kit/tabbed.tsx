import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Tabs } from "./Tabs";

interface KeepAliveProps {
  shown: boolean;
  class?: string;
  /** When this changes, the view is next shown from its top, and not where it was left. */
  rewinds?: number;
  children: ComponentChildren;
}

/**
 * Mounts its children when first shown, and after that only hides them, so that a half-filled form
 * survives.
 */
export function KeepAlive(props: KeepAliveProps) {
  const wasShown = useRef(false);
  wasShown.current ||= props.shown;
  const view = useRef<HTMLDivElement>(null);
  const rewound = useRef(props.rewinds);
  useLayoutEffect(() => {
    if (!props.shown || rewound.current === props.rewinds) return;
    rewound.current = props.rewinds;
    view.current?.scrollTo(0, 0);
  }, [props.shown, props.rewinds]);
  return wasShown.current ? (
    <div ref={view} class={props.class} hidden={!props.shown}>
      {props.children}
    </div>
  ) : null;
}

interface TabbedProps {
  label: string;
  views: Record<string, ComponentChildren>;
  /** The first, if there is none. */
  current?: string;
  onPick(tab: string): void;
}

/** Views by the labels of their tabs, one of them showing. */
export function Tabbed(props: TabbedProps) {
  const tabs = Object.keys(props.views).map((key) => ({ key, label: key }));
  const current = props.current ?? tabs[0]?.key;
  return (
    <div class="stack">
      <Tabs label={props.label} tabs={tabs} current={current} onPick={props.onPick} />
      {tabs.map(({ key }) => (
        <KeepAlive key={key} shown={key === current}>
          {props.views[key]}
        </KeepAlive>
      ))}
    </div>
  );
}
