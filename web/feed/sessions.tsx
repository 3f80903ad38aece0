import { Star } from "lucide";
import { useEffect } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { GameSession } from "../generated/protocol";
import { CommandButton } from "../kit/commands";
import { Icon } from "../kit/Icon";

/** Oldest first. A table that is older than sessions gets its own once the server is asked. */
export function useSessions(): GameSession[] {
  const table = useTable();
  const areUnknown = Boolean(table.seq) && !table.records.find("sessions_kept", "sessions_kept");
  useEffect(() => {
    if (areUnknown) void table.call("api/sessions");
  }, [table, areUnknown]);
  return table.records.all("session");
}

export function holds({ first, last = Infinity }: GameSession, seq: number): boolean {
  return first <= seq && seq <= last;
}

interface SelectProps {
  /** A session's number, or undefined for all of them. */
  value?: number;
  onChange(number: number | undefined): void;
  /** What the choice of no session is called. Without it, there is no such choice. */
  all?: string;
}

export function SessionSelect({ value, onChange, all }: SelectProps) {
  const sessions = useSessions();
  if (!sessions.length) return null;
  const options = sessions.map(({ id, title }, index) => (
    <option key={id} value={index + 1}>
      Session {index + 1}
      {title && `: ${title}`}
    </option>
  ));
  return (
    <select
      class="session-select"
      aria-label="Session"
      value={value ?? ""}
      onChange={(event) => onChange(Number(event.currentTarget.value) || undefined)}
    >
      {all && <option value="">{all}</option>}
      {options.reverse()}
    </select>
  );
}

/** For the GM. Stars are secret records, so there is no button while secrets are hidden. */
export function StarButton({ seq }: { seq: number }) {
  const { records, discreet } = useTable();
  if (discreet || !records.all("session").some((session) => holds(session, seq))) return null;
  const isStarred = Boolean(records.find("star", `star-${seq}`));
  return (
    <CommandButton
      command={{ type: "recap.star", seq, starred: !isStarred }}
      class={`quiet small star ${isStarred ? "on" : ""}`}
      name={`${isStarred ? "Unstar" : "Star"} entry ${seq}`}
      title={isStarred ? "Take it out of the recap's highlights" : "Star it for the recap"}
    >
      <Icon of={Star} />
    </CommandButton>
  );
}
