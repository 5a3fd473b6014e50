// Keeps a copy of the site, so that it works offline. `cargo xtask web` fills in the version and the files.

const VERSION = "{{version}}";
const FILES = ["{{files}}"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Copies of the site in other folders of the same host have caches of their own.
const PREFIX = `dots ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;
const INDEX = new URL("index.html", worker.registration.scope).href;

/** @returns {Promise<void>} */
async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

/** @returns {Promise<void>} */
async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  const file = address === worker.registration.scope ? INDEX : address;
  const kept = await caches.match(file, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a browser refuses to open an answer that was redirected.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

/**
 * A page asks for this when it has no game under way. Another tab may have one, so then the old version stays.
 * @returns {Promise<void>}
 */
async function replaceOldVersion() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(worker.registration.scope)).length <= 1) {
    await worker.skipWaiting();
  }
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", (event) => event.waitUntil(replaceOldVersion()));
