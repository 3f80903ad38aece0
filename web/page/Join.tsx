import { useEffect, useState } from "preact/hooks";
import { call } from "../connection/http";
import { RequestButton, useFetched, useRequest } from "../features/audience/requests";
import { TextInput } from "../kit/inputs";
import { Panel, Problem } from "../kit/layout";
import { Lobby } from "./Lobby";
import { go, knownSeats, SERVER } from "./visits";

const PAUSE_BETWEEN_ASKING = 1000;

interface Invitation {
  table: string;
  name: string;
  seats: { seat: string; name: string }[];
}

interface Knock {
  token: string;
  code: string;
}

export function Join({ invite }: { invite: string }) {
  const { value, refusal } = useFetched(() =>
    call<Invitation>(SERVER, "api/invite", { token: invite }),
  );
  const [knock, setKnock] = useState<Knock>();
  if (refusal) {
    return (
      <Lobby title="This invite does not open a table" lead={refusal.message}>
        <p>Ask your GM for the current one.</p>
      </Lobby>
    );
  }
  if (!value) return null;
  const held = knownSeats().filter((seat) => seat.table === value.table && seat.door !== "watch");
  const others = value.seats.filter(({ seat }) => !held.some((each) => each.seat === seat));
  return (
    <Lobby title={value.name} lead="You are invited to this table.">
      {knock ? (
        <AtTheDoor {...knock} onLeave={() => setKnock(undefined)} />
      ) : (
        <>
          {held.map((seat) => (
            <button key={seat.seat} type="button" class="primary" onClick={() => go(seat)}>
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
                    ask={() =>
                      call<Knock>(SERVER, "api/returns", { token: invite, body: { seat } })
                    }
                    onDone={setKnock}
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
  const [name, setName] = useState<string>();
  const { request, busy, refusal } = useRequest();
  const isTaken = taken.some((each) => each.toLowerCase() === name?.trim().toLowerCase());
  return (
    <Panel title="Take a seat">
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void request(
            () => call<{ token: string }>(SERVER, "api/seats", { token: invite, body: { name } }),
            ({ token }) => go({ door: "seat", token }),
          );
        }}
      >
        <TextInput
          label="Your name"
          hint={
            isTaken
              ? "Someone here has that name. If it is you, go back to that seat to keep your characters."
              : "What the table calls you. Your character comes next."
          }
          required
          problem={refusal?.message}
          value={name}
          onChange={setName}
        />
        <div class="row end">
          <button type="submit" class="primary" aria-busy={busy}>
            Join the table
          </button>
        </div>
      </form>
    </Panel>
  );
}

function AtTheDoor({ token, code, onLeave }: Knock & { onLeave(): void }) {
  const [asked, setAsked] = useState(0);
  const [isTurnedAway, setIsTurnedAway] = useState(false);
  useEffect(() => {
    const timer = setTimeout(async () => {
      const me = await call(SERVER, "api/me", { token });
      if (me.ok) go({ door: "seat", token });
      else if (me.error.code === "unauthorized") setIsTurnedAway(true);
      else setAsked(asked + 1);
    }, PAUSE_BETWEEN_ASKING);
    return () => clearTimeout(timer);
  }, [token, asked]);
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
