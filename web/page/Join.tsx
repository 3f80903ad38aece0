import type { RenderableProps } from "preact";
import { useEffect, useState } from "preact/hooks";
import { WHY_A_PASSWORD } from "../audience/Password";
import { call } from "../connection/http";
import {
  askToReturn,
  type Invitation,
  isLetIn,
  type ReturnRequest,
  readInvite,
  returnWithPassword,
  takeSeat,
} from "../connection/joining";
import { SubmitRow } from "../kit/buttons";
import { DialogButton } from "../kit/Dialog";
import { RequestButton, useFetched, useRequest } from "../kit/http";
import { PasswordInput, TextInput } from "../kit/inputs";
import { Panel, Problem } from "../kit/layout";
import { StoredValue } from "../kit/stored";
import { Lobby } from "./Lobby";
import { forgetSeats, knownSeats, navigate, SERVER } from "./routes";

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
              <p class="muted">Pick your name. Your password, or the GM, lets you back in.</p>
              <div class="row">
                {others.map((seat) => (
                  <OldSeat key={seat.seat} invite={invite} {...seat} onAsked={waitOn} />
                ))}
              </div>
            </Panel>
          )}
        </>
      )}
    </Lobby>
  );
}

function sitDown({ token }: { token: string }): void {
  navigate({ door: "seat", token });
}

function NewSeat({ invite, taken }: { invite: string; taken: string[] }) {
  const [name, setName] = useState<string>();
  const [password, setPassword] = useState<string>();
  const { request, busy, refusal } = useRequest();
  const isTaken = taken.some((each) => each.toLowerCase() === name?.trim().toLowerCase());
  const isAboutPassword = Boolean(refusal?.fields?.password);
  function join(event: Event) {
    event.preventDefault();
    void request(() => takeSeat(SERVER, invite, name, password), sitDown);
  }
  return (
    <Panel title="Take a seat">
      <form class="stack" onSubmit={join}>
        <TextInput
          label="Your name"
          required
          hint={
            isTaken
              ? "Someone here has that name. If it is you, go back to that seat to keep your characters."
              : "What the table calls you. Your character comes next."
          }
          problem={isAboutPassword ? undefined : refusal?.message}
          value={name}
          onChange={setName}
        />
        <PasswordInput
          label="Password, if you like"
          isNew
          hint={WHY_A_PASSWORD}
          problem={isAboutPassword ? refusal?.message : undefined}
          value={password}
          onChange={setPassword}
        />
        <SubmitRow busy={busy}>Join the table</SubmitRow>
      </form>
    </Panel>
  );
}

type OldSeatProps = Invitation["seats"][number] & {
  invite: string;
  onAsked(request: ReturnRequest): void;
};

function OldSeat(props: OldSeatProps) {
  const askGm = (label: string) => (
    <RequestButton ask={() => askToReturn(SERVER, props.invite, props.seat)} onDone={props.onAsked}>
      {label}
    </RequestButton>
  );
  if (!props.has_password) return askGm(`I am ${props.name}`);
  return (
    <DialogButton label={`I am ${props.name}`} title={`Welcome back, ${props.name}`}>
      {() => <PasswordReturn {...props}>{askGm("Ask the GM instead")}</PasswordReturn>}
    </DialogButton>
  );
}

function PasswordReturn({ invite, seat, children }: RenderableProps<OldSeatProps>) {
  const [password, setPassword] = useState<string>();
  const { request, busy, refusal } = useRequest();
  function enter(event: Event) {
    event.preventDefault();
    void request(() => returnWithPassword(SERVER, invite, seat, password), sitDown);
  }
  return (
    <form class="stack" onSubmit={enter}>
      <PasswordInput
        label="Your password"
        required
        problem={refusal?.message}
        value={password}
        onChange={setPassword}
      />
      <div class="row end">
        {children}
        <button type="submit" class="primary" aria-busy={busy}>
          Take my seat
        </button>
      </div>
    </form>
  );
}

function AwaitingReturn({ token, code, onLeave }: ReturnRequest & { onLeave(): void }) {
  const [isTurnedAway, setIsTurnedAway] = useState(false);
  useEffect(() => {
    let isWaiting = true;
    void isLetIn(SERVER, { token, code }, () => isWaiting).then((isIn) => {
      if (isIn !== undefined) awaited.set(undefined);
      if (isIn) sitDown({ token });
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
