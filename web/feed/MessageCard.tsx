import { Lock, Megaphone } from "lucide";
import { useTable } from "../connection/hooks";
import type { Entry } from "../connection/wire";
import type { Spoken } from "../generated/protocol";
import { Icon } from "../kit/Icon";
import { LongText } from "../kit/prose";
import "./talk.css";

interface Props {
  entry: Entry;
  speech: Spoken;
  /** Cut to one line. */
  brief?: boolean;
}

export function MessageCard({ entry, speech, brief }: Props) {
  const { seatId } = useTable();
  const { who, to, aloud, text } = speech;
  return (
    <div class={to ? "speech whisper" : "speech"}>
      <small>
        {to && <Icon of={Lock} />}
        {aloud && <Icon of={Megaphone} />}
        <bdi>{entry.seat === seatId ? "You" : who}</bdi>
        {to && ` to ${entry.message?.to === seatId ? "you" : to}`}
        {aloud && ", aloud"}
      </small>
      {brief ? <p class="brief">{text}</p> : <LongText text={text} />}
    </div>
  );
}
