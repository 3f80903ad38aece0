/** The views that each kind of seat has, and which of them is showing. */

import {
  BookOpen,
  ChartColumn,
  type IconNode,
  MessageCircle,
  NotebookPen,
  ScrollText,
  Share2,
  SlidersHorizontal,
  Sprout,
  Swords,
  Users,
} from "lucide";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { StoredValue } from "../kit/stored";
import type { SheetTab } from "../sheet/Sheet";
import { onBack } from "./back";

export const ICONS = {
  Table: Swords,
  Party: Users,
  Sheets: ScrollText,
  Grow: Sprout,
  Notes: NotebookPen,
  Prep: NotebookPen,
  Feed: MessageCircle,
  Sessions: BookOpen,
  Share: Share2,
  Statistics: ChartColumn,
  Settings: SlidersHorizontal,
} satisfies Record<string, IconNode>;

export type View = keyof typeof ICONS;

type ByRole = Record<"gm" | "player" | "spectator", View[]>;

/** A wide screen has the feed beside each of these. */
export const WIDE_VIEWS: ByRole = {
  gm: ["Table", "Sheets", "Prep", "Sessions", "Share", "Statistics", "Settings"],
  player: ["Sheets", "Sessions", "Statistics"],
  spectator: ["Party", "Sheets", "Sessions", "Statistics"],
};

/** A phone's bottom bar has room for five. The rest are in its menu. */
export const PHONE_VIEWS: ByRole = {
  gm: ["Table", "Sheets", "Feed", "Prep", "Share", "Sessions", "Statistics", "Settings"],
  player: ["Sheets", "Feed", "Party", "Grow", "Notes", "Sessions", "Statistics"],
  spectator: ["Feed", "Sheets", "Sessions", "Statistics"],
};
export const MOST_IN_THE_BAR = 5;

/** On a player's phone, the sheet's tabs are views. */
export const SHEET_VIEWS: Record<SheetTab, View> = { play: "Sheets", grow: "Grow", notes: "Notes" };

export const roomForFeed = matchMedia("(min-width: 900px)");

/** The view that is showing, which a reload returns to. Back returns to the one before. */
export function useView(views: View[], name: string): [View | undefined, (view: View) => void] {
  const stored = new StoredValue<View>("sessionStorage", name);
  const [picked, setPicked] = useState(() => stored.get());
  useLayoutEffect(() => stored.set(picked), [picked]);
  const current = views.find((view) => view === picked) ?? views[0];
  const shown = useRef(current);
  shown.current = current;
  const cancels = useRef<(() => void)[]>([]);
  useEffect(
    () => () => {
      for (const cancel of cancels.current) cancel();
    },
    [],
  );
  function pick(view: View) {
    const left = shown.current;
    if (view !== left) cancels.current.push(onBack(() => setPicked(left)));
    setPicked(view);
  }
  return [current, pick];
}

export function useIsWide(): boolean {
  const [isWide, setIsWide] = useState(roomForFeed.matches);
  useEffect(() => {
    const follow = () => setIsWide(roomForFeed.matches);
    roomForFeed.addEventListener("change", follow);
    return () => roomForFeed.removeEventListener("change", follow);
  }, []);
  return isWide;
}
