/** How the party and the fight stand, kept up to date with as few questions as will do. */

import { useEffect, useState } from "preact/hooks";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Entry } from "../connection/wire";
import type { Figure, Scoreboard } from "../generated/protocol";

/** Kinds of record that ordinary rolls change, and on which nothing that is drawn depends. */
const BESIDE_THE_POINT = ["used_action", "item", "roll_request", "footnote"];

/** Calls back with the scoreboard, now and as it changes. Returns the function that stops that. */
export function followScoreboard(table: Table, listener: (board: Scoreboard) => void): () => void {
  let isFollowing = true;
  let isAsking = false;
  let isStale = false;
  async function refresh() {
    isStale = true;
    if (isAsking) return;
    isAsking = true;
    while (isStale && isFollowing) {
      isStale = false;
      const answer = await table.query<Scoreboard>({ type: "scoreboard" });
      if (answer.ok && isFollowing) listener(answer.preview);
    }
    isAsking = false;
  }
  const stops = [
    table.reset.on(refresh),
    table.arrived.on((entries) => entries.some(mayChangeIt) && refresh()),
  ];
  void refresh();
  return () => {
    isFollowing = false;
    for (const stop of stops) stop();
  };
}

function mayChangeIt({ changes = {}, notices }: Entry): boolean {
  const matters = (id: string) => !BESIDE_THE_POINT.some((kind) => id.startsWith(`${kind}-`));
  // A notice is all that is sent when a foe's health changes.
  return Boolean(notices) || Object.keys(changes).some(matters);
}

export function useScoreboard(): Scoreboard | undefined {
  const table = useTable();
  const [board, setBoard] = useState<Scoreboard>();
  useEffect(() => followScoreboard(table, setBoard), [table]);
  return board;
}

/** Those who are not of the party, in the fight or only in sight. */
export function foesOn({ party, order, sighted }: Scoreboard): Figure[] {
  const heroes = new Set(party.map(({ character }) => character));
  return [...order.places.filter(({ character }) => !heroes.has(character)), ...sighted];
}
