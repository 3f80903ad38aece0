import { useAnswer } from "../connection/hooks";

/** The date depends on no sheet, so a roll does not make every spectator ask for it again. */
const NO_CHARACTER = "none";

/** The date and the time of day in the game. */
export function GameTime() {
  const today = useAnswer({ type: "calendar.today" }, NO_CHARACTER).value;
  return (
    <span class="game-time" title="Game time">
      {today && `${today.day_in_words}, ${today.time_in_words}`}
    </span>
  );
}
