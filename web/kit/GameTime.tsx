import { useAnswer } from "../connection/hooks";

/** The date and the time of day in the game. */
export function GameTime() {
  const today = useAnswer({ type: "calendar.today" }).value;
  return (
    <span class="game-time" title="Game time">
      {today && `${today.day_in_words}, ${today.time_in_words}`}
    </span>
  );
}
