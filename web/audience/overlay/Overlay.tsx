import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useSignal, useTable } from "../../connection/hooks";
import type { Entry } from "../../connection/wire";
import type { Scoreboard } from "../../generated/protocol";
import { followScoreboard } from "../scoreboard";
import { Figures, OrderStrip } from "../standing";
import type { Settings } from "./settings";
import { ToastQueue } from "./toastQueue";
import { ToastCard } from "./toasts";
import "./overlay.css";

interface Props {
  settings: Settings;
  /** Drawn in the cards' place while there are none. */
  idle?: ComponentChildren;
  /** For a preview: fills in what the table lacks just now. */
  filledIn?(board: Scoreboard): Scoreboard;
}

/** What a stream shows. It fills its parent, and draws all that its table is sent. */
export function Overlay({ settings, idle, filledIn }: Props) {
  const { show, at, size } = settings;
  const queue = useToastQueue(settings);
  const board = queue.board && (filledIn?.(queue.board) ?? queue.board);
  const shows = (source: Settings["show"]) => show === source || show === "all";
  const toasts = shows("rolls") ? queue.shown : [];
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (toasts.length > 1 && root.current && overflows(root.current)) queue.holdBackNewest();
  });
  const [edge, side] = at.split("-");
  return (
    <div
      ref={root}
      class={`overlay shows-${show} at-${edge} at-${side}`}
      style={{ "--scale": size / 100 }}
    >
      {board && shows("order") && <OrderStrip order={board.order} />}
      <div class="toasts" aria-live="polite">
        {toasts.length ? toasts.map((toast) => <ToastCard key={toast.key} toast={toast} />) : idle}
      </div>
      {board && shows("party") && <Figures label="Heroes" figures={board.party} board={board} />}
    </div>
  );
}

/** Cards and the scoreboard both reach the queue through the delay, so neither gives the other away. */
function useToastQueue({ stay, delay }: Settings): ToastQueue {
  const table = useTable();
  const queue = useMemo(() => new ToastQueue(stay * 1000), [table, stay, delay]);
  useSignal(queue.changed);
  useLayoutEffect(() => {
    const later = (take: () => void) => (delay ? setTimeout(take, delay * 1000) : take());
    // After a reload, what is still within the delay has yet to be shown.
    const waitLeft = ({ at }: Entry) => Math.min(Date.parse(at) - Date.now(), 0) + delay * 1000;
    for (const entry of table.entries.filter((each) => waitLeft(each) > 0)) {
      setTimeout(() => queue.takeEntries([entry]), waitLeft(entry));
    }
    const stops = [
      table.arrived.on((entries) => later(() => queue.takeEntries(entries))),
      followScoreboard(table, (board) => later(() => queue.takeBoard(board))),
      () => queue.close(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [queue]);
  return queue;
}

/** By offsets, which a card's entrance and a preview's scaling leave alone. */
function overflows(overlay: HTMLElement): boolean {
  const last = overlay.lastElementChild as HTMLElement;
  return last.offsetTop + last.offsetHeight > (overlay.parentElement?.clientHeight ?? 0);
}
