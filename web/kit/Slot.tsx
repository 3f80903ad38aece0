import type { ComponentType } from "preact";
import { type Slots, useGames } from "./gameViews";

/** Draws what each of the table's games has for one place. */
export function Slot<Name extends keyof Slots>(props: { name: Name; with: Slots[Name] }) {
  return (
    <>
      {useGames().flatMap((game) => {
        const views = (game[props.name] ?? []) as ComponentType<object>[];
        return views.map((View, index) => <View key={`${game.game} ${index}`} {...props.with} />);
      })}
    </>
  );
}
