/** The system's notifications, for news that comes while the tab is hidden. */

import { useState } from "preact/hooks";
import type { News } from "../attention/news";
import type { Table } from "../connection/table";
import { StoredValue } from "../kit/stored";

// Browsers offer them only over https, and an iPhone only to a page on its home screen.
const areOffered = "Notification" in window && "serviceWorker" in navigator;
const areTurnedOff = new StoredValue<boolean>("localStorage", "no-notifications");
const areOn = () => areOffered && Notification.permission === "granted" && !areTurnedOff.get();

const tagOf = (table: Table, { key }: News) => `${table.tableId} ${key}`;

async function worker(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register("notifications.js");
  return navigator.serviceWorker.ready;
}

export async function notify(table: Table, fresh: News[]): Promise<void> {
  if (!fresh.length || !document.hidden || !areOn()) return;
  const registration = await worker();
  for (const news of fresh) {
    const details = {
      body: table.one("table").name,
      tag: tagOf(table, news),
      icon: "icon-512.png",
    };
    await registration.showNotification(news.text, details);
  }
}

/** Opens the news whose notification is tapped, and clears them all when the player is back. */
export function followNotifications(
  table: Table,
  current: () => News[],
  open: (news: News) => void,
): () => void {
  const stop = new AbortController();
  function tapped({ data }: MessageEvent) {
    const news = current().find((each) => tagOf(table, each) === data);
    if (news) open(news);
  }
  async function clear() {
    if (document.hidden || !areOn()) return;
    for (const shown of await (await worker()).getNotifications()) {
      if (shown.tag.startsWith(table.tableId)) shown.close();
    }
  }
  navigator.serviceWorker?.addEventListener("message", tapped, { signal: stop.signal });
  document.addEventListener("visibilitychange", clear, { signal: stop.signal });
  return () => stop.abort();
}

export function NotificationSwitch() {
  const [isOn, setIsOn] = useState(areOn);
  const [isBlocked, setIsBlocked] = useState(false);
  async function toggle() {
    areTurnedOff.set(isOn);
    if (!isOn) setIsBlocked((await Notification.requestPermission()) !== "granted");
    setIsOn(areOn());
  }
  return areOffered ? (
    <>
      <button type="button" onClick={toggle}>
        {isOn ? "Turn notifications off" : "Notify me while I am in another tab"}
      </button>
      {isBlocked && (
        <small role="status">
          Your browser did not allow them. Allow notifications in its settings for this site.
        </small>
      )}
    </>
  ) : null;
}
