import { useEffect, useState } from "preact/hooks";
import { call } from "../connection/http";
import {
  askToReturn,
  isLetIn,
  type ReturnRequest,
  readInvite,
  takeSeat,
} from "../connection/joining";
import { RequestButton, useFetched } from "../kit/http";
import { Panel, Problem } from "../kit/layout";
import { OneLineForm } from "../kit/OneLineForm";
import { Lobby } from "./Lobby";
import { forgetSeats, knownSeats, navigate, SERVER } from "./routes";
import { StoredValue } from "./stored";

/** Kept through a reload, since the GM is looking at its code. */
const awaited = new StoredValue<ReturnRequest & { invite: string }>("localStorage", "return");

const seatsAt = (table: string) =>
  knownSeats().filter((seat) => seat.table === table && seat.door !== "watch");

/** Also forgets this browser's links to the table that no longer work, as after an import. */
async function openInvite(invite: string) {
  const invitation = await readInvite(SERVER, invite);
  for (const { token } of invitation.ok ? seatsAt(invitation.value.table) : []) {
    const me = await call(SERVER, "api/me", { token });
    if (!me.ok && me.error.code === "unauthorized") forgetSeats((seat) => seat.token === token);
  }
  return invitation;
}

export function Join({ invite }: { invite: string }) {
  const { value, refusal } = useFetched(() => openInvite(invite));
  const [returnRequest, setReturnRequest] = useState<ReturnRequest | undefined>(() =>
    awaited.get()?.invite === invite ? awaited.get() : undefined,
  );
  function waitOn(request?: ReturnRequest) {
    awaited.set(request && { ...request, invite });
    setReturnRequest(request);
  }
  if (refusal) {
    return (
      <Lobby title="This invite does not open a table" lead={refusal.message}>
        <p>Ask your GM for the current one.</p>
      </Lobby>
    );
  }
  if (!value) return null;
  const held = seatsAt(value.table);
  const others = value.seats.filter(({ seat }) => !held.some((each) => each.seat === seat));
  return (
    <Lobby title={value.name} lead="You are invited to this table.">
      {returnRequest ? (
        <AwaitingReturn {...returnRequest} onLeave={() => waitOn()} />
      ) : (
        <>
          {held.map((seat) => (
            <button key={seat.seat} type="button" class="primary" onClick={() => navigate(seat)}>
              Carry on as {seat.name}
            </button>
          ))}
          <NewSeat invite={invite} taken={value.seats.map((seat) => seat.name)} />
          {others.length > 0 && (
            <Panel title="Played here before?">
              <p class="muted">Pick your name, and the GM can let you back into your seat.</p>
              <div class="row">
                {others.map(({ seat, name }) => (
                  <RequestButton
                    key={seat}
                    ask={() => askToReturn(SERVER, invite, seat)}
                    onDone={waitOn}
                  >
                    I am {name}
                  </RequestButton>
                ))}
              </div>
            </Panel>
          )}
        </>
      )}
    </Lobby>
  );
}

function NewSeat({ invite, taken }: { invite: string; taken: string[] }) {
  const hint = (name: string) =>
    taken.some((each) => each.toLowerCase() === name.trim().toLowerCase())
      ? "Someone here has that name. If it is you, go back to that seat to keep your characters."
      : "What the table calls you. Your character comes next.";
  async function join(name: string) {
    const seated = await takeSeat(SERVER, invite, name);
    if (!seated.ok) return seated.error.message;
    navigate({ door: "seat", token: seated.value.token });
    return undefined;
  }
  return (
    <Panel title="Take a seat">
      <OneLineForm label="Your name" hint={hint} submit="Join the table" onSubmit={join} />
    </Panel>
  );
}

function AwaitingReturn({ token, code, onLeave }: ReturnRequest & { onLeave(): void }) {
  const [isTurnedAway, setIsTurnedAway] = useState(false);
  useEffect(() => {
    let isWaiting = true;
    void isLetIn(SERVER, { token, code }, () => isWaiting).then((isIn) => {
      if (isIn !== undefined) awaited.set(undefined);
      if (isIn) navigate({ door: "seat", token });
      else setIsTurnedAway(isIn === false);
    });
    return () => {
      isWaiting = false;
    };
  }, [token]);
  return (
    <Panel title="Waiting for the GM">
      {isTurnedAway ? (
        <Problem
          refusal={{ message: "The GM did not let you in. Talk to them, then ask again." }}
        />
      ) : (
        <>
          <p role="status">
            Tell the GM this code, so that they know it is you. Keep this page open.
          </p>
          <p class="door-code">{code}</p>
        </>
      )}
      <div class="row end">
        <button type="button" onClick={onLeave}>
          Back
        </button>
      </div>
    </Panel>
  );
}
