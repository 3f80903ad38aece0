import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { isLoopback, type LinkKind } from "../connection/joining";
import { CopyButton } from "../kit/CopyButton";
import { DialogButton } from "../kit/Dialog";
import { useFetched, useTicks } from "../kit/http";
import { lazy } from "../kit/lazy";
import "./audience.css";

export const QrCode = lazy(async () => (await import("./QrCode")).QrCode);

interface ShareAddress {
  base: string;
  linkTo(door: LinkKind, token: string): string;
  /** True when the links would open only on the server's own machine. */
  isLocal: boolean;
}

/** A quick tunnel that restarts has a new address. */
const ADDRESS_POLL_MS = 10_000;

/** The address to put in links: the server's public one, or else the one that this window uses. */
export function useShareAddress(): ShareAddress | undefined {
  const table = useTable();
  const ticks = useTicks(ADDRESS_POLL_MS, table.status === "online");
  const about = useFetched(
    () => table.call<{ public_url?: string }>("api/about"),
    [table.status, ticks],
  );
  if (!about.value) return undefined;
  const { server } = table.address;
  const shareable = [about.value.public_url, server].find(
    (address) => address && !isLoopback(address),
  );
  const base = (shareable ?? server).replace(/\/?$/, "/");
  return { base, linkTo: (door, token) => `${base}#${door}=${token}`, isLocal: !shareable };
}

export function LocalWarning() {
  return (
    <p class="callout warn" role="note">
      <strong>Only this machine can open these links.</strong> For players on your network, start
      the server with <code>--host 0.0.0.0</code>. For players elsewhere, press Share over the
      internet on the host page, or start it with <code>--share</code>.
    </p>
  );
}

interface LinkProps {
  label: string;
  link: string;
  children?: ComponentChildren;
}

/** A link to copy or scan. Its children are further buttons. */
export function LinkBox({ label, link, children }: LinkProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <div class="row link-box">
      <input
        ref={input}
        readOnly
        aria-label={label}
        value={link}
        onFocus={() => input.current?.select()}
      />
      <CopyButton label={label} from={input} />
      {children}
    </div>
  );
}

export function QrButton({ label, link }: LinkProps) {
  return (
    <DialogButton label="QR code" name={`QR code: ${label}`} title={label}>
      {() => <QrCode label={label} link={link} />}
    </DialogButton>
  );
}
