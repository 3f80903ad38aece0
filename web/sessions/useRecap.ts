import type { QueryState } from "../connection/hooks";
import { useFollowed } from "../feed/useFollowed";
import type { Recap } from "../generated/protocol";

interface Recapped {
  recap: Recap;
  /** As Markdown, each short enough for one Discord message. */
  pieces: string[];
}

/** Nothing for session 0. `isPublic` asks for only what a spectator may see. */
export function useRecap(session: number, isPublic = false): QueryState<Recapped> {
  const path = `api/recap?format=json&session=${session}&public=${isPublic}`;
  return useFollowed(session ? path : undefined);
}
