import { useMemo } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import { actionOn } from "../kit/acquaintance";
import { Badge } from "../kit/Badge";
import { CommandButton } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { Differences } from "../kit/Differences";
import { hueOf } from "../kit/Face";
import { LongText } from "../kit/prose";
import { ActionCard } from "./ActionCard";
import { Amend } from "./Amend";
import { isRoll } from "./filters";
import { MessageCard } from "./MessageCard";
import { RevealButton } from "./RevealButton";
import { SummaryCard } from "./SummaryCard";
import { StarButton } from "./sessions";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
/** An evening runs past midnight, so a card's age decides whether it gives its time or its date. */
const RECENT_MS = 18 * 60 * 60 * 1000;

export function EntryCard({ entry }: { entry: Entry }) {
  // Preact skips an element that is the same object as before, so a new roll draws only its own
  // card.
  return useMemo(() => <CardBody entry={entry} />, [entry]);
}

function CardBody({ entry }: { entry: Entry }) {
  const table = useTable();
  const { seq } = entry;
  const card = table.cards.of(entry);
  const action = actionOn(table, card);
  const {
    speech,
    note,
    amended,
    taken_back: takenBack,
    by = entry.by,
    undone_by: undoer,
  } = card ?? {};
  if (!undoer && isAnswered(table, entry)) return null;
  const canRule = table.isGm && !undoer && !amended;
  const secrets = entry.gm_only ?? [];
  const notices = entry.notices ?? [];
  // The roll that it continues has been redrawn, which leaves it nothing to tell.
  if (entry.continues && !action && !notices.length) return null;
  // A roll has its own visibility badge, so it never gets "GM only".
  const isAllSecret =
    !isRoll(entry) && secrets.length > 0 && notices.every((each) => secrets.includes(each));
  const isNotice = !isRoll(entry) && !speech;
  const author = entry.seat !== "server" && by;
  const when = timeOf(entry.at);
  return (
    <li
      class={`entry ${isNotice ? "notice" : ""} ${isRoll(entry) ? "has-roll" : ""} ${speech ? "has-speech" : ""} ${speech?.to ? "has-whisper" : ""} ${hueOf(table, action?.character)} ${undoer ? "undone" : ""}`}
      data-seq={seq}
    >
      <div class="told stack tight">
        {action && <ActionCard action={action} seq={canRule ? seq : undefined} />}
        {speech && <MessageCard entry={entry} speech={speech} />}
        {notices.map((notice, index) => (
          <Notice
            key={index}
            text={notice}
            isSecret={!isAllSecret && secrets.includes(notice)}
            isTakenBack={takenBack?.includes(notice)}
          />
        ))}
        {entry.differences_are_told ? (
          <details>
            <summary>
              <small>What it changed</small>
            </summary>
            <Differences differences={entry.differences} />
          </details>
        ) : (
          <Differences differences={entry.differences} folded />
        )}
        {note && <small>{note}</small>}
        <SummaryCard entry={entry} />
      </div>
      <footer class="row">
        <small title={when}>
          {[`#${seq}`, author, !isNotice && when].filter(Boolean).join(" · ")}
        </small>
        {isAllSecret && <GmOnly />}
        {undoer && <Badge tone="bad">Undone by {undoer}</Badge>}
        {amended && <Badge tone="accent">{amended.text}</Badge>}
        {!undoer && <RevealButton entry={entry} />}
        {table.isGm && !undoer && !entry.undoes && <StarButton seq={seq} />}
        {canRule && <GmActions entry={entry} />}
      </footer>
    </li>
  );
}

/**
 * True for an entry that only announced a queue item which has since been answered. The answer has
 * its own entry, so this one is hidden.
 */
function isAnswered(table: Table, entry: Entry): boolean {
  const onlyAsked = entry.waiting && entry.notices?.length === 1 && !isRoll(entry);
  return Boolean(onlyAsked) && !table.records.find("waiting", entry.waiting);
}

interface NoticeProps {
  text: string;
  isSecret: boolean;
  isTakenBack?: boolean;
}

function Notice({ text, isSecret, isTakenBack }: NoticeProps) {
  const told = (
    <LongText text={text}>
      {isSecret && (
        <>
          {" "}
          <GmOnly />
        </>
      )}
    </LongText>
  );
  return isTakenBack ? <del>{told}</del> : told;
}

function GmOnly() {
  return <Badge tone="secret">GM only</Badge>;
}

function timeOf(at: string): string {
  const moment = new Date(at);
  const isRecent = Date.now() - moment.getTime() < RECENT_MS;
  return (isRecent ? TIME : DATE).format(moment);
}

function GmActions({ entry }: { entry: Entry }) {
  const { catalogue } = useTable();
  const { seq, roll } = entry;
  return (
    <>
      {Boolean(roll?.dice?.length) && (
        <DialogButton
          label="Amend"
          name={`Amend entry ${seq}`}
          title={`Amend ${roll?.name}'s roll`}
          class="quiet small"
        >
          {(close) => <Amend seq={seq} onDone={close} />}
        </DialogButton>
      )}
      {!catalogue.never_undone.includes(entry.type) && (
        <CommandButton
          command={{ type: "entry.undo", seq }}
          class="quiet small"
          name={`Undo entry ${seq}`}
        >
          Undo
        </CommandButton>
      )}
    </>
  );
}
