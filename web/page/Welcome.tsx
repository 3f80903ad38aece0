import { useSignal } from "../connection/hooks";
import { readLink } from "../connection/joining";
import { DialogButton } from "../kit/Dialog";
import { Panel } from "../kit/layout";
import { OneLineForm } from "../kit/OneLineForm";
import { Lobby } from "./Lobby";
import { forgetSeats, hostKey, knownSeats, navigate, routeChanged } from "./routes";

export function Welcome() {
  useSignal(routeChanged);
  const key = hostKey.get();
  return (
    <Lobby
      title="Welcome to Rollwire"
      lead="A game table for Borigon's Abilities and In Media Res's Options. It keeps the sheets, rolls the dice and shows every sum."
    >
      <KnownSeats />
      <PasteLink />
      <Panel title="Run a game">
        {key ? (
          <div class="row">
            <button type="button" onClick={() => navigate({ door: "host", token: key })}>
              Open the host page
            </button>
            <button
              type="button"
              class="quiet"
              onClick={() => {
                hostKey.set(undefined);
                routeChanged.emit();
              }}
            >
              Forget the host key
            </button>
          </div>
        ) : (
          <p>
            Tables are made on the host page. Its link is printed each time that{" "}
            <code>rollwire serve</code> starts.
          </p>
        )}
      </Panel>
    </Lobby>
  );
}

function KnownSeats() {
  useSignal(routeChanged);
  const seats = knownSeats();
  if (!seats.length) return null;
  return (
    <Panel title="Your tables">
      <ul class="list">
        {seats.map((seat) => (
          <li key={seat.token} class="row">
            <p class="grow">
              <strong>{seat.tableName}</strong> <span class="muted">as {seat.name}</span>
            </p>
            <button
              type="button"
              class="primary"
              aria-label={`Open ${seat.tableName} as ${seat.name}`}
              onClick={() => navigate(seat)}
            >
              Open
            </button>
            <DialogButton
              label="Forget"
              class="quiet"
              name={`Forget ${seat.tableName} as ${seat.name}`}
              title={`Forget ${seat.tableName} in this browser?`}
            >
              {() => (
                <div class="row end">
                  <p>The seat stays at the table, but you will need a link to get back to it.</p>
                  <button
                    type="button"
                    class="danger"
                    onClick={() => {
                      forgetSeats((each) => each.token === seat.token);
                      routeChanged.emit();
                    }}
                  >
                    Forget
                  </button>
                </div>
              )}
            </DialogButton>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function PasteLink() {
  function follow(link: string) {
    const route = readLink(link);
    if (!route) return "That is not a whole Rollwire link. Copy it again, to its very end.";
    navigate(route);
    return undefined;
  }
  return (
    <Panel title="Join a game">
      <OneLineForm
        label="Link"
        hint="Open the invite that your GM sent, or paste it here."
        submit="Open the link"
        onSubmit={follow}
      />
    </Panel>
  );
}
