/** Opening the server to the internet, from the host page. */

import { useEffect, useState } from "preact/hooks";
import { LinkBox } from "../audience/links";
import { call } from "../connection/http";
import { Badge } from "../kit/Badge";
import { DialogButton } from "../kit/Dialog";
import { ConfirmedRequestButton, RequestButton, useFetched, useTicks } from "../kit/http";
import { Panel } from "../kit/layout";
import { OneLineForm } from "../kit/OneLineForm";
import { SERVER } from "./routes";

interface Status {
  available: boolean;
  on: boolean;
  named: boolean;
  origin: string;
  url: string | null;
  problem: string | null;
}

const POLL_INTERVAL_MS = 1000;
/** Also before the first check: a name that is looked up too soon is remembered as missing. */
const CHECK_INTERVAL_MS = 4000;

export function Tunnel({ token }: { token: string }) {
  const [status, setStatus] = useState<Status>();
  const ask = (method: string, body?: object) =>
    call<Status>(SERVER, "api/tunnel", { token, method, body });
  const { value, refusal } = useFetched(
    () => ask("GET"),
    // A refused host key is not sent again, since failures are counted against this address.
    [useTicks(POLL_INTERVAL_MS, Boolean(status?.on))],
  );
  useEffect(() => {
    if (value || refusal?.code === "unauthorized") setStatus(value);
  }, [value, refusal]);
  if (!status?.available) return null;
  return (
    <Panel title="Players elsewhere">
      {status.url ? (
        <Address key={status.url} url={status.url} named={status.named} />
      ) : (
        <p role="status" class="muted">
          {status.on
            ? "Opening the tunnel…"
            : "A tunnel through Cloudflare gives this server an address that works from anywhere."}
        </p>
      )}
      {status.problem && <p class="callout warn tunnel-problem">{status.problem}</p>}
      <div class="row end">
        <DialogButton
          label={status.named ? "Change the tunnel" : "Get a permanent address"}
          title="A permanent address"
        >
          {(close) => (
            <NamedTunnel
              status={status}
              save={async (pasted) => {
                const answer = await ask("POST", { token: pasted });
                if (answer.ok) setStatus(answer.value);
                if (answer.ok) close();
                return answer;
              }}
            />
          )}
        </DialogButton>
        {status.on ? (
          <ConfirmedRequestButton
            question="Stop sharing?"
            warning="Everyone who came by this address is disconnected."
            ask={() => ask("DELETE")}
            onDone={setStatus}
          >
            Stop sharing
          </ConfirmedRequestButton>
        ) : (
          <RequestButton class="primary" ask={() => ask("POST")} onDone={setStatus}>
            Share over the internet
          </RequestButton>
        )}
      </div>
    </Panel>
  );
}

function Address({ url, named }: { url: string; named: boolean }) {
  const works = useAddressCheck(url);
  return (
    <>
      <LinkBox label="Public address" link={url} />
      <p role="status">
        {works === undefined && <Badge>checking</Badge>}
        {works === true && <Badge tone="good">works from this browser</Badge>}
        {works === false && <Badge tone="warn">no answer yet</Badge>}{" "}
        {works === false
          ? "A new address can take a minute. This page keeps trying."
          : "The links on each table's Share tab now carry it."}
      </p>
      {!named && (
        <small>
          It changes whenever the tunnel restarts. Then send the invite again: players with a
          password get back in by themselves.
        </small>
      )}
    </>
  );
}

/** Whether this browser reaches the server at that address. It tries until it does. */
function useAddressCheck(url: string): boolean | undefined {
  const [works, setWorks] = useState<boolean>();
  useEffect(() => {
    const worker = new Worker(new URL("address-check.js", SERVER));
    const checkSoon = () => setTimeout(() => worker.postMessage(url), CHECK_INTERVAL_MS);
    let timer = checkSoon();
    worker.onmessage = ({ data }) => {
      setWorks(data);
      if (!data) timer = checkSoon();
    };
    return () => {
      clearTimeout(timer);
      worker.terminate();
    };
  }, [url]);
  return works;
}

function NamedTunnel(props: {
  status: Status;
  save(token: string): ReturnType<typeof call<Status>>;
}) {
  async function submit(pasted: string) {
    const answer = await props.save(pasted);
    return answer.ok ? undefined : answer.error.message;
  }
  return (
    <div class="stack">
      <p>
        This takes a free Cloudflare account with a domain in it. In its dashboard, create a tunnel,
        and give it a public hostname whose service is <code>{props.status.origin}</code>.
      </p>
      <OneLineForm
        label="Tunnel token"
        hint="Paste the token, or the whole command that has it. The server remembers it."
        submit="Share with this tunnel"
        onSubmit={submit}
      />
      {props.status.named && (
        <RequestButton ask={() => props.save("")}>
          Forget the token, and share at a temporary address
        </RequestButton>
      )}
    </div>
  );
}
