import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { HttpResult } from "../connection/http";
import type { Seat } from "../generated/protocol";
import { Badge } from "../kit/Badge";
import { CommandButton, CommandDialog } from "../kit/commands";
import { DialogButton } from "../kit/Dialog";
import { RequestButton, useFetched } from "../kit/http";
import { Check } from "../kit/inputs";
import { Empty, Panel, Problem } from "../kit/layout";
import { counted } from "../kit/words";
import { ClearOut, clearSeats, holdingsOf, replaceInvite } from "./ClearOut";
import { LinkBox, LocalWarning, QrCode, useShareAddress } from "./links";

/** Who sits at the table, for the GM. */
export function Seats() {
  const table = useTable();
  const seats = table.records.all("seat").filter((seat) => !seat.revoked);
  return (
    <Panel
      title="Seats"
      actions={
        <>
          <small>{counted(table.presence.spectators, "spectator")}</small>
          <ClearOut />
        </>
      }
    >
      <ul class="list">
        {seats.map((seat) => (
          <SeatRow key={seat.id} seat={seat} />
        ))}
      </ul>
      {seats.length === 1 && <Empty>Nobody else has a seat yet. Send the player invite.</Empty>}
    </Panel>
  );
}

function SeatRow({ seat }: { seat: Seat }) {
  const table = useTable();
  const { id, name } = seat;
  const isGm = seat.role === "gm";
  const isOnline = table.presence.online.includes(id);
  const characters = table.records.all("character").filter((each) => each.owner === id);
  return (
    <li class="row">
      <div class="grow">
        <strong>{name}</strong>{" "}
        {isGm && <Badge tone="accent">{id === table.seatId ? "you" : "GM"}</Badge>}{" "}
        <Badge tone={isOnline ? "good" : undefined}>{isOnline ? "online" : "away"}</Badge>
        <br />
        <small>
          {characters.map((each) => each.name).join(", ") ||
            (isGm ? "Runs the game" : "No character yet")}
        </small>
      </div>
      <div class="row">
        <RenameSeat seat={seat} class="small" label="Rename" name={`Rename ${name}`} />
        <AddDevice
          seat={seat}
          class="small"
          label="Add a device"
          name={`Add a device for ${name}`}
        />
        {id !== table.seatId && (
          <>
            <CommandButton
              command={{ type: "seat.role", seat: id, role: isGm ? "player" : "gm" }}
              class="small"
              name={`Make ${isGm ? "player" : "co-GM"}: ${name}`}
              confirm={isGm ? undefined : `Let ${name} run the table and see every secret?`}
            >
              Make {isGm ? "player" : "co-GM"}
            </CommandButton>
            <DialogButton
              label="Remove"
              class="small danger"
              name={`Remove ${name}`}
              title={`Remove ${name} from the table?`}
            >
              {(close) => <RemoveSeat seat={seat} onCancel={close} />}
            </DialogButton>
          </>
        )}
      </div>
    </li>
  );
}

function RemoveSeat({ seat, onCancel }: { seat: Seat; onCancel(): void }) {
  const table = useTable();
  const [replacesInvite, setReplacesInvite] = useState(true);
  const [clears, setClears] = useState(false);
  const { leftovers } = holdingsOf(table, seat);
  async function remove(): Promise<HttpResult<unknown>> {
    // The invite goes first, so that there is no moment in which to use it again.
    if (replacesInvite) {
      const replaced = await replaceInvite(table);
      if (!replaced.ok) return replaced;
    }
    if (clears) return clearSeats(table, [seat.id]);
    const removed = await table.send({ type: "seat.revoke", seat: seat.id });
    return removed.ok ? { ok: true, value: removed } : removed;
  }
  return (
    <div class="stack">
      <p>Their seat ends, and their characters {clears && "in play "}stay.</p>
      {leftovers && (
        <Check label={`Clear out their ${leftovers}`} value={clears} onChange={setClears} />
      )}
      <Check label="Replace the invite too" value={replacesInvite} onChange={setReplacesInvite} />
      <small>
        {replacesInvite
          ? "The others keep their seats. Anyone who has yet to join needs the new invite."
          : `${seat.name} can take a new seat with the invite that they have.`}
      </small>
      <div class="row end">
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
        <RequestButton class="danger" ask={remove}>
          Remove
        </RequestButton>
      </div>
    </div>
  );
}

interface ButtonProps {
  seat: Seat;
  label: string;
  class?: string;
  name?: string;
}

export function RenameSeat({ seat, ...button }: ButtonProps) {
  return (
    <CommandDialog
      {...button}
      type="seat.rename"
      title={`Rename ${seat.name}`}
      fixed={{ seat: seat.id }}
      initial={{ name: seat.name }}
      submit="Rename"
    />
  );
}

export function AddDevice({ seat, ...button }: ButtonProps) {
  return useTable().discreet ? null : (
    <DialogButton {...button} title={`Another device for ${seat.name}`}>
      {() => <DeviceLink seat={seat} />}
    </DialogButton>
  );
}

function DeviceLink({ seat }: { seat: Seat }) {
  const table = useTable();
  const share = useShareAddress();
  const { value, refusal } = useFetched(() =>
    table.call<{ token: string }>("api/devices", { body: { seat: seat.id } }),
  );
  if (!value || !share) return <Problem refusal={refusal} />;
  const device = {
    label: "Seat link",
    link: share.linkTo(seat.role === "gm" ? "gm" : "seat", value.token),
  };
  return (
    <div class="stack">
      <p>Open or scan this on the other device. Whoever has it can act as {seat.name}.</p>
      {share.isLocal && <LocalWarning />}
      <LinkBox {...device} />
      <QrCode {...device} />
    </div>
  );
}
