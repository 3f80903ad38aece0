import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Banners } from "../attention/Banners";
import { followNews, type News } from "../attention/news";
import { useTable } from "../connection/hooks";
import { hasSeen } from "../kit/seen";
import { followNotifications, notify } from "./notifications";

const BUZZ_MS = [90, 60, 90];
/** Time enough for the modifiers that are in view when the page opens to count as seen. */
const FIRST_LOOK_MS = 1500;

/** Brings news to the seat: a banner, a vibration and, in a hidden tab, a notification. */
export function Attention({ showing, onWhisper }: { showing?: string; onWhisper(): void }) {
  const table = useTable();
  const current = useRef<News[]>([]);
  const [banners, setBanners] = useState<News[]>([]);
  const dismiss = ({ key }: News) => setBanners((all) => all.filter((each) => each.key !== key));
  function open(news: News) {
    dismiss(news);
    if (news.character) table.sheetWanted.emit(news.character);
    if (news.kind === "whisper") onWhisper();
  }
  /** Adds banners, and takes down those whose news no longer holds. */
  function raise(fresh: News[]) {
    setBanners((before) => {
      const keys = new Set([...before, ...fresh].map(({ key }) => key));
      // What waits for the GM has no banner, since the queue is its place.
      return keys.size
        ? current.current.filter((each) => (each.character || !each.waits) && keys.has(each.key))
        : before;
    });
  }
  useLayoutEffect(() => {
    const stops = [
      followNotifications(table, () => current.current, open),
      followNews(table, (all, fresh) => {
        current.current = all;
        raise(fresh);
        void notify(table, fresh);
        // Browsers refuse to vibrate until the page has been touched.
        const buzzes = fresh.length && !table.isGm && navigator.userActivation?.hasBeenActive;
        if (buzzes) navigator.vibrate?.(BUZZ_MS);
      }),
    ];
    const atFirst = current.current;
    const firstLook = setTimeout(
      () => raise(atFirst.filter(({ modifier }) => modifier && !hasSeen(table, modifier))),
      FIRST_LOOK_MS,
    );
    return () => {
      clearTimeout(firstLook);
      for (const stop of stops) stop();
    };
  }, [table]);
  return <Banners news={banners} showing={showing} onOpen={open} onDone={dismiss} />;
}
