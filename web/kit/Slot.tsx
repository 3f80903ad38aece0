import type { ComponentType } from "preact";
import { type Slots, useGames } from "./gameViews";

/** Draws what each of the table's games has for one place. A view that two list is drawn once. */
export function Slot<Name extends keyof Slots>(props: { name: Name; with: Slots[Name] }) {
  const drawn = new Set<ComponentType<object>>();
  return (
    <>
      {useGames().flatMap((game) => {
        const views = (game[props.name] ?? []) as ComponentType<object>[];
        const own = views.filter((View) => !drawn.has(View) && drawn.add(View));
        return own.map((View, index) => <View key={`${game.game} ${index}`} {...props.with} />);
      })}
    </>
  );
}
