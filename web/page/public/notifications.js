// Phones show a notification only through a service worker. This one caches and fetches nothing.

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showThePage(event.notification.tag));
});

/** The tab that has this news opens it. Tabs are listed by when they last had the focus. */
async function showThePage(tag) {
  const all = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tabs = all.filter(({ url }) => url.startsWith(registration.scope));
  for (const tab of tabs) tab.postMessage(tag);
  await (tabs[0]?.focus() ?? clients.openWindow(registration.scope));
}
