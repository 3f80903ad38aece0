/**
 * Recomputes every die from its revealed seed in the browser, so that nobody has to trust the
 * server.
 */

import type { Entry } from "../connection/wire";
import type { Draws, Revealed } from "../generated/protocol";

export interface Findings {
  checked: number;
  unrevealed: number;
  problems: string[];
  /** Of the revealed seeds, for comparing with a hash that someone noted at the time. */
  hashes?: string[];
}

const WORD = 2 ** 32;
const HMAC = { name: "HMAC", hash: "SHA-256" };

export async function recheck(log: Entry[]): Promise<Findings> {
  const findings: Required<Findings> = { checked: 0, unrevealed: 0, problems: [], hashes: [] };
  let promise: string | undefined;
  let sincePromise: [number, Draws][] = [];
  let lastRoll = 0;
  const cards = new Map<unknown, string>();
  function expectRoll(roll: number, seq: number) {
    if (roll !== lastRoll + 1) {
      findings.problems.push(`Public rolls are missing or repeated before entry ${seq}.`);
    }
  }

  async function reveal(revealed: Revealed, revealedIn: number) {
    expectRoll(revealed.last_roll + 1, revealedIn);
    lastRoll = revealed.last_roll;
    const seed = Uint8Array.from(revealed.seed.match(/../g) ?? [], (pair) =>
      Number.parseInt(pair, 16),
    );
    const hash = hex(await crypto.subtle.digest("SHA-256", seed));
    findings.hashes.push(hash);
    if (hash !== promise) {
      findings.problems.push(`The seed in entry ${revealedIn} is not the one that was promised.`);
    }
    const key = await crypto.subtle.importKey("raw", seed, HMAC, false, ["sign"]);
    for (const [seq, { roll, sides, faces }] of sincePromise) {
      const due = await Promise.all(sides.map((each, draw) => face(key, roll, draw, each)));
      if (due.join() !== faces.join()) {
        findings.problems.push(
          `Entry ${seq} shows ${faces.join(", ")}, but the seed gives ${due.join(", ")}.`,
        );
      }
      findings.checked += faces.length;
      findings.unrevealed -= faces.length;
    }
  }

  for (const entry of log) {
    const { seq, draws } = entry;
    if (!showsWhatWasDrawn(entry, cards))
      findings.problems.push(`Entry ${seq} shows dice that were not drawn.`);
    if (draws) {
      expectRoll(draws.roll, seq);
      lastRoll = draws.roll;
      sincePromise.push([seq, draws]);
      findings.unrevealed += draws.faces.length;
    }
    if (entry.revealed) await reveal(entry.revealed, seq);
    if (entry.promised) {
      promise = entry.promised.hash;
      sincePromise = [];
    }
  }
  return findings;
}

/**
 * Whether an entry's card shows the dice that were drawn for it. `cards` has the faces that
 * earlier entries showed, by entry number.
 */
function showsWhatWasDrawn(entry: Entry, cards: Map<unknown, string>): boolean {
  const { plain } = entry;
  const faces = entry.roll?.dice ?? plain?.dice?.map((die) => die.face);
  if ((entry.roll ?? plain)?.visibility !== "public" || !faces?.length) return true;
  const shown = faces.join();
  // Amending or revealing shows an earlier roll's dice again. A private roll is not in `cards`,
  // and cannot be checked.
  const repeats = entry.amends ?? entry.reveals;
  if (repeats) return shown === (cards.get(repeats) ?? shown);
  cards.set(entry.seq, shown);
  // The faces shown must be an unbroken run of those drawn. The commas keep 1 from matching 10.
  return `,${entry.draws?.faces},`.includes(`,${shown},`);
}

async function face(
  key: CryptoKey,
  roll: number,
  draw: number,
  sides: number,
  retry = 0,
): Promise<number> {
  const message = new TextEncoder().encode(`${roll}:${draw}:${retry}`);
  const word = new DataView(await crypto.subtle.sign(HMAC, key, message)).getUint32(0);
  // The last few values would favour the low faces, so they are drawn again.
  const isFair = word < WORD - (WORD % sides);
  return isFair ? (word % sides) + 1 : face(key, roll, draw, sides, retry + 1);
}

function hex(bytes: ArrayBuffer): string {
  return [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
