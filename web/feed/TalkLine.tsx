import { Send } from "lucide";
import { useRef, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { type Command, type Entry, hasVisibility, type Refusal } from "../connection/wire";
import type { LineReading, Usage, Visibility } from "../generated/protocol";
import { Chip } from "../kit/Chip";
import { Face } from "../kit/Face";
import { Icon } from "../kit/Icon";
import { Problem } from "../kit/layout";
import { SentInSecret } from "../kit/SentInSecret";
import { seatLabel } from "../kit/seatNames";
import { useDraft } from "../kit/useDraft";
import "./talk.css";

const TABLE = "table";
const ALOUD = "aloud";

/** What a line led to, other than being sent. `roll` waits to be told who makes it. */
interface Reply {
  refusal?: Refusal;
  usage?: Usage[];
  roll?: Command;
}

/** The line under the feed: a message, a whisper, or a slash command that the server reads. */
export function TalkLine({ onSent }: { onSent?(): void }) {
  const table = useTable();
  const [text, setText] = useDraft("talk", "");
  const [picked, setPicked] = useDraft("talk:to", TABLE);
  const [reply, setReply] = useState<Reply>({});
  const [busy, setBusy] = useState(false);
  const [sent, setSent] = useState<Entry>();
  const input = useRef<HTMLInputElement>(null);
  if (!table.seat) return null;
  // With secrets hidden the screen is on show, and its feed has only what is said aloud.
  const to = table.discreet ? ALOUD : picked;
  const isWhisper = to !== TABLE && to !== ALOUD;
  const own = table.records
    .all("character")
    .filter((each) => each.approved && table.controls(each));

  /** The line is cleared at once, so that the next can be typed. It comes back if it was not sent. */
  async function submit(act: () => Promise<Reply | undefined>) {
    if (busy || !text.trim()) return;
    setBusy(true);
    setText("");
    setReply({});
    const unsent = await act();
    setBusy(false);
    if (!unsent) return onSent?.();
    setReply(unsent);
    if (!unsent.usage) setText((since) => [text, since].filter(Boolean).join(" "));
  }

  async function send(command: Command): Promise<Reply | undefined> {
    const answer = await table.sendUnlessObjected(command);
    if (!answer.ok) return { refusal: answer.error };
    setSent(answer.entry);
    return undefined;
  }

  async function read(): Promise<Reply | undefined> {
    if (!text.trim().startsWith("/")) {
      return send({
        type: "message.send",
        text,
        ...(isWhisper ? { to } : { aloud: to === ALOUD }),
      });
    }
    // Read now, since the answer may wait for the connection.
    const usual = table.defaultVisibility();
    const answer = await table.query<LineReading>({ type: "line.read", text });
    if (!answer.ok) return { refusal: answer.error };
    const { command, usage } = answer.preview;
    if (usage) return { usage };
    if (!command) return void (own[0] && table.openRoll(own[0].id));
    const filled = filledIn(command as Command, usual, isWhisper);
    if (filled.type !== "roll") return send(filled);
    // With secrets hidden, the one character in sight is not the GM's only one.
    const only = own.length === 1 && !table.discreet ? own[0] : undefined;
    return only ? send({ ...filled, character: only.id }) : { roll: filled };
  }

  const { roll, usage, refusal } = reply;
  return (
    <form
      class="talk stack tight"
      aria-label="Talk"
      onSubmit={(event) => {
        event.preventDefault();
        input.current?.focus();
        void submit(read);
      }}
    >
      {usage && <Forms usage={usage} />}
      {roll && (
        <div class="row">
          <small>{own.length ? "Who rolls?" : "You have no character in play yet."}</small>
          {own.map(({ id, name }) => (
            <Chip
              key={id}
              onClick={() => submit(() => send({ ...roll, character: id } as Command))}
            >
              <Face of={id} size={20} /> {name}
            </Chip>
          ))}
        </div>
      )}
      <Problem refusal={refusal} />
      <SentInSecret entry={sent} />
      <div class={isWhisper ? "talk-line whisper" : "talk-line"}>
        <Hearers to={to} onPick={setPicked} />
        <input
          ref={input}
          type="text"
          aria-label="Message"
          placeholder={isWhisper ? "Whisper something" : "Say something, or /r 3d6"}
          title="Type /help for more"
          autocomplete="off"
          enterkeyhint="send"
          value={text}
          onKeyDown={(event) => event.key === "Escape" && setReply({})}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setSent(undefined);
            setReply(event.currentTarget.value.startsWith("/") ? { usage } : {});
          }}
        />
        <button type="submit" class="quiet icon" aria-label="Say it" aria-busy={busy}>
          <Icon of={Send} />
        </button>
      </div>
    </form>
  );
}

/** What a line leaves unsaid. While the line is set to whisper, its dice are private too. */
function filledIn(command: Command, usual: Visibility, isWhisper: boolean): Command {
  if (command.type === "modifier.push") return { ...command, covers: "party" };
  if (!hasVisibility(command)) return command;
  return { visibility: isWhisper && usual === "public" ? "gm" : usual, ...command };
}

function Hearers({ to, onPick }: { to: string; onPick(to: string): void }) {
  const table = useTable();
  // A seat that has left stays while it is picked, so that a whisper never turns into table talk.
  const seats = table.records
    .all("seat")
    .filter(({ id, revoked }) => id === to || (!revoked && id !== table.seatId));
  const whispers = (
    <optgroup label={table.isGm ? "Whisper to" : "Whisper (the GM reads it too)"}>
      {seats.map(({ id }) => (
        <option key={id} value={id}>
          {seatLabel(table, id)}
        </option>
      ))}
    </optgroup>
  );
  return (
    <select aria-label="Who hears it" value={to} onChange={(e) => onPick(e.currentTarget.value)}>
      {!table.discreet && <option value={TABLE}>Table</option>}
      {(table.isGm || to === ALOUD) && (
        <optgroup label="Spectators too">
          <option value={ALOUD}>Aloud</option>
        </optgroup>
      )}
      {!table.discreet && seats.length > 0 && whispers}
    </select>
  );
}

function Forms({ usage }: { usage: Usage[] }) {
  return (
    <div class="panel" role="status">
      {usage.map(({ example, does }) => (
        <p key={example}>
          <code>{example}</code> <small>{does}</small>
        </p>
      ))}
    </div>
  );
}
