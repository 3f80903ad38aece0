import type { ComponentChildren } from "preact";

interface TabsProps<Key> {
  label: string;
  tabs: { key: Key; label: ComponentChildren }[];
  current: Key | undefined;
  onPick(key: NoInfer<Key>): void;
}

/** The row of tabs alone: the caller draws whichever view is current. */
export function Tabs<Key extends string>({ label, tabs, current, onPick }: TabsProps<Key>) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <button
          key={tab.key}
          type="button"
          aria-current={tab.key === current || undefined}
          onClick={() => onPick(tab.key)}
        >
          {tab.label}
        </button>
      ))}
    </nav>
  );
}
