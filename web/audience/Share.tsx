import { useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { DialogButton } from "../kit/Dialog";
import { ConfirmedRequestButton, useFetched } from "../kit/http";
import { Empty, Panel, Problem } from "../kit/layout";
import { LinkBox, LocalWarning, QrButton, QrCode, useShareAddress } from "./links";
import { Composer } from "./overlay/Composer";

interface Links {
  invite: string;
  spectator_token: string;
  gm_token?: string;
}

interface Props {
  /**
   * Replacing the GM link revokes this window's token, so the button is shown only if the caller
   * can switch to the new one.
   */
  onNewGmToken?(token: string): void;
}

/** The GM's links to hand out. */
export function Share(props: Props) {
  const table = useTable();
  return (
    <Panel title="Links">
      {table.discreet ? (
        <Empty>Links are hidden while you share your screen.</Empty>
      ) : (
        <AllLinks {...props} />
      )}
    </Panel>
  );
}

function AllLinks({ onNewGmToken }: Props) {
  const table = useTable();
  const share = useShareAddress();
  const [replacements, setReplacements] = useState(0);
  // Removing a seat, or clearing out what one has left, can replace the invite.
  const removals = table.records.all("seat").filter((seat) => seat.revoked).length;
  const leftovers = (["character", "waiting", "returned"] as const).map(
    (kind) => table.records.all(kind).length,
  );
  const { value, refusal } = useFetched(
    () => table.call<Links>("api/links"),
    [replacements, removals, ...leftovers, table.status],
  );
  if (!value || !share) return <Problem refusal={refusal} />;
  const invite = { label: "Player invite", link: share.linkTo("invite", value.invite) };
  const watch = { label: "Spectator link", link: share.linkTo("watch", value.spectator_token) };
  const replace = (link: string, label: string, warning: string) => (
    <ConfirmedRequestButton
      class="quiet"
      name={`Replace the ${label}`}
      question={`Replace the ${label}?`}
      warning={warning}
      ask={() => table.call<Links>("api/links", { body: { link } })}
      onDone={({ gm_token }) =>
        gm_token ? onNewGmToken?.(gm_token) : setReplacements(replacements + 1)
      }
    >
      Replace
    </ConfirmedRequestButton>
  );
  return (
    <>
      {share.isLocal && <LocalWarning />}
      <ul class="list links">
        <li class="invite">
          <div class="stack tight grow">
            <h3>Player invite</h3>
            <small>
              Send this to your players, or let them scan it. Each gives a name and gets a seat.
            </small>
            <LinkBox {...invite}>
              {replace(
                "invite",
                "invite",
                "The old invite stops working. Players keep their seats. If strangers have used it, press Clear out, under Seats.",
              )}
            </LinkBox>
          </div>
          <QrCode {...invite} />
        </li>
        <li class="stack tight">
          <h3>Spectator link</h3>
          <small>Public rolls, the party's sheets and the statistics, with no login.</small>
          <LinkBox {...watch}>
            <QrButton {...watch} />
            {replace(
              "spectator",
              "spectator link",
              "Everyone watching is disconnected, and the stream overlay needs its new link too.",
            )}
          </LinkBox>
        </li>
        <li class="stack tight">
          <h3>Overlay link</h3>
          <small>
            Public rolls, the party and the turn order, on a transparent page for a stream.
          </small>
          <Composer link={share.linkTo("overlay", value.spectator_token)} />
        </li>
        <li class="stack tight">
          <h3>GM link</h3>
          <small>It opens every secret, so keep it to yourself. Foundry asks for this one.</small>
          <div class="row">
            <DialogButton label="Show the GM link" title="GM link">
              {() => (
                <div class="stack">
                  <LinkBox label="GM link" link={share.linkTo("gm", table.address.token)} />
                  <QrCode label="GM link" link={share.linkTo("gm", table.address.token)} />
                </div>
              )}
            </DialogButton>
            {onNewGmToken &&
              replace(
                "gm",
                "GM link",
                "This window carries on. Anywhere else that you use this link, on the web page or in Foundry, needs the new one.",
              )}
          </div>
        </li>
        <li class="stack tight">
          <h3>Foundry module</h3>
          <small>
            In Foundry, choose Add-on Modules, then Install Module, and paste this address.
          </small>
          <LinkBox label="Foundry manifest" link={`${share.base}foundry/module.json`} />
        </li>
      </ul>
    </>
  );
}
