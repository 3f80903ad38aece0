import type { ComponentType } from "preact";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import { audience } from "./audience";
import type { Feature, Slots } from "./feature";
import { options } from "./options";
import { powers } from "./powers";
import { skills } from "./skills";
import { running } from "./table";

export function featuresAt(table: Table): Feature[] {
  return [running, skills, powers, options, audience].filter((feature) =>
    table.plays(feature.game),
  );
}

/** Draws what every feature of this table has for one place. */
export function Slot<Name extends keyof Slots>({
  name,
  with: props,
}: {
  name: Name;
  with: Slots[Name];
}) {
  const views = featuresAt(useTable()).flatMap(
    (feature) => (feature[name] ?? []) as ComponentType<object>[],
  );
  return (
    <>
      {views.map((View, index) => (
        <View key={index} {...props} />
      ))}
    </>
  );
}
