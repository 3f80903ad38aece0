/** Removing many seats at once, with what they left, as after a leaked invite. */

import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { HttpResult } from "../connection/http";
import type { Table } from "../connection/table";
import type { Seat } from "../generated/protocol";
import { DialogButton } from "../kit/Dialog";
import { RequestButton } from "../kit/http";
import { Check, Checks } from "../kit/inputs";
import { counted } from "../kit/words";

/** What a seat has: its characters in play, and in words what clearing it out would remove. */
export function holdingsOf({ records }: Table, { id }: Seat) {
  const characters = records.all("character").filter(({ owner }) => owner === id);
  const unapproved = characters.filter(({ approved }) => !approved).map((each) => each.id);
  const proposals = [...records.all("waiting"), ...records.all("returned")].filter(
    ({ asker, character }) => asker === id && !unapproved.includes(character ?? ""),
  );
  const leftovers = [
    unapproved.length && counted(unapproved.length, "unapproved character"),
    proposals.length && counted(proposals.length, "proposal"),
  ];
  return {
    inPlay: characters.filter(({ approved }) => approved).map(({ name }) => name),
    leftovers: leftovers.filter(Boolean).join(" and "),
  };
}

export function replaceInvite(table: Table) {
  return table.call("api/links", { body: { link: "invite" } });
}

/** In halves, if the seats have more than one command may remove. */
export async function clearSeats(table: Table, seats: string[]): Promise<HttpResult<unknown>> {
  const answer = await table.send({ type: "seat.clear", seats });
  if (answer.ok) return { ok: true, value: answer };
  if (answer.error.code !== "too_large" || seats.length === 1) return answer;
  const first = await clearSeats(table, seats.slice(0, seats.length / 2));
  return first.ok ? clearSeats(table, seats.slice(seats.length / 2)) : first;
}

function clearable(table: Table) {
  return table.records
    .all("seat")
    .map((seat) => ({ ...seat, ...holdingsOf(table, seat) }))
    .filter((seat) => (seat.revoked ? seat.leftovers : seat.role === "player"));
}

export function ClearOut() {
  if (!clearable(useTable()).length) return null;
  return (
    <DialogButton label="Clear out" class="small" title="Clear out seats">
      {(close) => <ClearOutForm close={close} />}
    </DialogButton>
  );
}

function ClearOutForm({ close }: { close(): void }) {
  const table = useTable();
  const seats = clearable(table);
  const idle = seats.filter((seat) => seat.revoked || !seat.inPlay.length).map(({ id }) => id);
  const [ticked, setTicked] = useState(seats.filter((seat) => seat.revoked).map(({ id }) => id));
  const chosen = seats.filter(({ id }) => ticked.includes(id)).map(({ id }) => id);
  const [replacesInvite, setReplacesInvite] = useState(true);
  async function clear() {
    const replaced = replacesInvite ? await replaceInvite(table) : undefined;
    return replaced?.ok === false ? replaced : clearSeats(table, chosen);
  }
  const choices = seats.map(({ id, name, revoked, inPlay, leftovers }) => {
    const notes = [revoked && "removed", inPlay.length && `plays ${inPlay.join(", ")}`, leftovers];
    return { value: id, label: `${name}: ${notes.filter(Boolean).join("; ") || "no character"}` };
  });
  return (
    <div class="stack clear-out">
      <p>
        The ticked seats end, and their unapproved characters and proposals go for good. Characters
        in play stay.
      </p>
      <div class="row">
        <button type="button" class="small" onClick={() => setTicked(idle)}>
          Tick all with no character in play
        </button>
      </div>
      <Checks label="Seats" choices={choices} value={chosen} onChange={setTicked} />
      <Check label="Replace the invite too" value={replacesInvite} onChange={setReplacesInvite} />
      <div class="row end">
        <button type="button" onClick={close}>
          Cancel
        </button>
        {chosen.length > 0 && (
          <RequestButton class="danger" ask={clear} onDone={close}>
            Clear out {counted(chosen.length, "seat")}
          </RequestButton>
        )}
      </div>
    </div>
  );
}
