// The service worker, which keeps the page for use offline. `make site` puts `VERSION` and `FILES`
// before this text. A new version takes over once the old one's tabs are closed.

/* global VERSION, FILES */

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
/** Other sites may share the origin, and so its caches. */
const PREFIX = `plyad ${scope.registration.scope} `;
const NAME = PREFIX + VERSION;

scope.addEventListener("install", (event) => {
  const requests = ["./", ...FILES].map((it) => new Request(it, { cache: "no-cache" }));
  event.waitUntil(caches.open(NAME).then((cache) => cache.addAll(requests)));
});

scope.addEventListener("activate", (event) => {
  const takeOver = async () => {
    const old = (await caches.keys()).filter((it) => it.startsWith(PREFIX) && it !== NAME);
    await Promise.all([scope.clients.claim(), ...old.map((it) => caches.delete(it))]);
  };
  event.waitUntil(takeOver());
});

scope.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, {
    cacheName: NAME,
    ignoreSearch: true,
    ignoreVary: true,
  });
  event.respondWith(kept.then((it) => it ?? fetch(event.request)));
});
