// Answers from the cache that `offline.js` fills. It knows no release, so a new one never takes over unasked.

/** @typedef {Event & {request: Request, respondWith: (response: Promise<Response>) => void}} FetchEvent */
/** @typedef {Event & {waitUntil: (work: Promise<void>) => void}} LifeEvent */
/** @typedef {{registration: {scope: string}, clients: {claim: () => Promise<void>}}} Scope */

const { registration, clients } = /** @type {Scope} */ (/** @type {unknown} */ (self));

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  const key = request.mode === "navigate" ? address.replace(/index\.html$/, "") : address;
  const kept = await caches.match(key, { cacheName: `kreyon ${registration.scope}` }).catch(() => undefined);
  return kept ?? fetch(request);
}

self.addEventListener("activate", (event) => /** @type {LifeEvent} */ (event).waitUntil(clients.claim()));

self.addEventListener("fetch", (untyped) => {
  const event = /** @type {FetchEvent} */ (untyped);
  // The page's own downloads and its check for an update are meant for the network.
  if (event.request.destination !== "") event.respondWith(answer(event.request));
});
