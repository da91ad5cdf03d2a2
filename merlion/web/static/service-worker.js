/**
 * Shows the notifications that js/lib/notifications.js asks for, and opens their tables. It has no
 * `fetch` handler and no cache, so it cannot serve old code. It is here, and not in js/, because a
 * service worker reaches only the pages in and below its own folder.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const VIBRATION_MS = [120, 60, 120];

/** Updates run in turn, so that a notification is not closed before it has been shown. */
let lastUpdate = Promise.resolve();

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("message", (event) => {
  const next = () => update(/** @type {Client} */ (event.source).id, event.data);
  lastUpdate = lastUpdate.then(next, next);
  event.waitUntil(lastUpdate);
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});

/** @param {string} id */
async function pageWith(id) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find((page) => page.id === id);
}

/**
 * @param {string} pageId
 * @param {{show: {tag: string, title: string, body: string, url: string}[], keep: string[]}} wanted
 */
async function update(pageId, { show, keep }) {
  for (const shown of await worker.registration.getNotifications()) {
    const isOwn = shown.data.pageId === pageId;
    if (isOwn ? !keep.includes(shown.tag) : !(await pageWith(shown.data.pageId))) shown.close();
  }
  for (const { tag, title, body, url } of show) {
    const alert = { icon: "icons/192.png", renotify: true, vibrate: VIBRATION_MS };
    await worker.registration.showNotification(title, {
      ...alert,
      tag,
      body,
      data: { pageId, url },
    });
  }
}

/** @param {{pageId: string, url: string}} data */
async function openTable({ pageId, url }) {
  const page = await pageWith(pageId);
  page?.postMessage(url);
  await (page ? page.focus() : worker.clients.openWindow(url));
}
