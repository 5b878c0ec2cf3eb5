// Downloads the files of this page's release, checks them, and keeps them for the service worker.
// A file's path has its hash, and the page lists those of one release, so two releases never mix.

/** @typedef {{path: string, bytes: number, sha256: string}} Asset */
/** @typedef {{files: Record<string, Asset>, packs: Record<string, string[]>}} Release */
/** @typedef {{bytes: number, missing: number, isHeld: boolean, isArriving: boolean}} Pack */
/** @typedef {{packs: Record<string, Pack>, update: Pack | null, cannotKeep: boolean}} Status */

/** A broken download loses at most this much. */
const PART_BYTES = 1 << 20;
/** A page's policy does not reach its workers, and a host may send none. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const home = new URL("./", location.href).href;
const release = releaseOf(document);
/** By path: what the cache holds, what it would not take, and what is on its way. */
const held = /** @type {Set<string>} */ (new Set());
const unkept = /** @type {Map<string, Blob>} */ (new Map());
const arriving = /** @type {Map<string, {whole: Promise<Blob>, bytes: number}>} */ (new Map());
const asked = /** @type {Set<string>} */ (new Set());
const watchers = /** @type {((status: Status) => void)[]} */ ([]);
let stopper = new AbortController();
let cannotKeep = false;
/** @type {{html: string, release: Release} | undefined} */
let newer;

const listed = withCache(async (cache) => (await cache.keys()).forEach(({ url }) => held.add(url.slice(home.length))));

/** @param {Document} page @returns {Release} */
function releaseOf(page) {
  return JSON.parse(page.getElementById("release")?.textContent ?? "");
}

/** @param {string} pack @returns {Asset[]} */
function assetsOf(pack, { files, packs } = release) {
  return (packs[pack] ?? []).map((name) => files[name]);
}

/** @returns {string[]} */
function heldPacks() {
  return Object.keys(release.packs).filter((pack) => assetsOf(pack).every(({ path }) => held.has(path)));
}

/** What the newer release needs to do all that this one does offline. @returns {Asset[]} */
function updateAssets() {
  return [...new Set(["spelling", ...heldPacks()].flatMap((pack) => assetsOf(pack, newer?.release)))];
}

/**
 * Storage may be blocked or full, and then the page goes on without it.
 * @template T
 * @param {(cache: Cache) => Promise<T>} use
 * @returns {Promise<T | undefined>}
 */
async function withCache(use) {
  try {
    return await use(await caches.open(`kreyon ${home}`));
  } catch {
    cannotKeep = true;
  }
}

function report() {
  const state = (/** @type {Asset[]} */ assets, /** @type {string} */ name) => {
    const lacking = assets.filter(({ path }) => !held.has(path) && !unkept.has(path));
    return {
      bytes: assets.reduce((sum, { bytes }) => sum + bytes, 0),
      missing: lacking.reduce((sum, { path, bytes }) => sum + Math.max(0, bytes - (arriving.get(path)?.bytes ?? 0)), 0),
      isHeld: assets.every(({ path }) => held.has(path)),
      isArriving: asked.has(name) && lacking.length > 0,
    };
  };
  const packs = Object.fromEntries(Object.keys(release.packs).map((name) => [name, state(assetsOf(name), name)]));
  watchers.forEach((watcher) => watcher({ packs, update: newer ? state(updateAssets(), "update") : null, cannotKeep }));
}

/** @param {Blob} blob @param {Asset} asset @returns {Promise<boolean>} */
async function isWhole(blob, { bytes, sha256 }) {
  // Over plain HTTP there is no hash, and no cache either.
  const digest = await crypto.subtle?.digest("SHA-256", await blob.arrayBuffer());
  return digest ? btoa(String.fromCharCode(...new Uint8Array(digest))) === sha256 : blob.size === bytes;
}

/** Goes on from what an earlier attempt left, where the host can. @param {Asset} asset @returns {Promise<Blob>} */
async function transfer(asset) {
  const [url, partUrl] = [home + asset.path, `${home}${asset.path}.part`];
  const start = await withCache(async (cache) => (await cache.match(partUrl))?.blob());
  const headers = new Headers(start?.size ? { Range: `bytes=${start.size}-` } : {});
  const response = await fetch(url, { headers, cache: start ? "reload" : "default", signal: stopper.signal });
  if (response.status === 404 && newer) throw new Error("this version is no longer served; get the new one");
  // A range is refused when the part is already whole, and then the check below starts afresh.
  if ((!response.ok && response.status !== 416) || !response.body) throw new Error(`${asset.path}: HTTP ${response.status}`);
  const parts = /** @type {BlobPart[]} */ (response.status === 206 && start ? [start] : []);
  const keepPart = () => withCache((cache) => cache.put(partUrl, new Response(new Blob(parts))));
  let bytes = new Blob(parts).size;
  try {
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done && bytes <= asset.bytes; chunk = await reader.read()) {
      parts.push(chunk.value);
      if ((bytes % PART_BYTES) + chunk.value.length >= PART_BYTES) await keepPart();
      bytes += chunk.value.length;
      Object.assign(arriving.get(asset.path) ?? {}, { bytes });
      report();
    }
    const blob = new Blob(parts, { type: response.headers.get("Content-Type") ?? "" });
    if (await isWhole(blob, asset)) return blob;
    // An empty part makes the next attempt start afresh, and pass by the browser's own cache.
    parts.length = 0;
    throw new Error(`${asset.path}: the download is cut short or altered`);
  } catch (cause) {
    await keepPart();
    throw cause;
  }
}

/** @param {Asset} asset @returns {Promise<Blob>} */
function download(asset) {
  const { path } = asset;
  const keep = async (/** @type {Blob} */ blob) => {
    await withCache(async (cache) => {
      await cache.delete(`${home}${path}.part`);
      await cache.put(home + path, new Response(blob, { headers: { "Content-Security-Policy": POLICY } }));
      held.add(path);
    });
    if (!held.has(path)) unkept.set(path, blob);
    return blob;
  };
  const entry = arriving.get(path) ?? {
    whole: transfer(asset).then(keep).finally(() => (arriving.delete(path), report())),
    bytes: 0,
  };
  arriving.set(path, entry);
  return entry.whole;
}

/** @param {string} name @param {Asset[]} assets */
async function fetchAll(name, assets) {
  await listed;
  asked.add(name);
  report();
  try {
    // One failure leaves none of the others running unseen.
    const downloads = assets.filter(({ path }) => !held.has(path) && !unkept.has(path)).map(download);
    await Promise.allSettled(downloads);
    await Promise.all(downloads);
  } finally {
    asked.delete(name);
    report();
  }
}

/** @param {string} html */
async function putPage(html) {
  await withCache((cache) => cache.put(home, new Response(html, { headers: { "Content-Type": "text/html" } })));
}

/** @param {(path: string) => boolean} isUnwanted */
async function forget(isUnwanted) {
  await withCache(async (cache) => {
    for (const { url } of await cache.keys()) {
      const path = url.slice(home.length);
      if (path && isUnwanted(path.replace(/\.part$/, "")) && (await cache.delete(url))) held.delete(path);
    }
  });
  report();
}

/** @param {(status: Status) => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
  void listed.then(report);
}

/** @param {string} name @returns {string} */
export function address(name) {
  return home + release.files[name].path;
}

/** @param {string} pack */
export async function fetchPack(pack) {
  await fetchAll(pack, assetsOf(pack));
}

/** @param {string} pack */
export async function removePack(pack) {
  // The runtime alone is of no use.
  const others = heldPacks().filter((other) => other !== pack && other !== "runtime");
  const needed = others.flatMap((other) => assetsOf(other));
  await forget((path) => assetsOf(pack).some((asset) => asset.path === path && !needed.includes(asset)));
}

export function stopDownloads() {
  stopper.abort();
  stopper = new AbortController();
}

/** A file's content, which is downloaded again if what was kept is damaged. @param {string} name */
export async function read(name) {
  const asset = release.files[name];
  const kept = unkept.get(asset.path) ?? (await withCache(async (cache) => (await cache.match(address(name)))?.blob()));
  const blob = kept && (await isWhole(kept, asset)) ? kept : await download(asset);
  // The site packs these itself, since a host may not.
  if (!asset.path.endsWith(".bin")) return blob;
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** Once spelling is whole on the device, makes this release the one that opens offline. @param {string} html */
export function keepPage(html) {
  let isKept = false;
  watch(async ({ packs }) => {
    if (isKept || !packs.spelling.isHeld) return;
    isKept = true;
    await putPage(html);
    await navigator.serviceWorker?.register("service-worker.js").catch(() => ((cannotKeep = true), report()));
    // A failure means that the device is offline, or that the host has no page of ours.
    const latest = await fetch("index.html", { cache: "no-cache" })
      .then((response) => response.text())
      .then((html) => ({ html, release: releaseOf(new DOMParser().parseFromString(html, "text/html")) }))
      .catch(() => undefined);
    if (!latest) return;
    if (JSON.stringify(latest.release) !== JSON.stringify(release)) newer = latest;
    const paths = [release, latest.release].flatMap(({ files }) => Object.values(files).map(({ path }) => path));
    await forget((path) => !paths.includes(path));
  });
}

/** The page changes last, so an update that breaks off leaves the old release whole. */
export async function update() {
  const assets = updateAssets();
  await fetchAll("update", assets);
  if (!newer || !assets.every(({ path }) => held.has(path))) throw new Error("there is no room for the update");
  await putPage(newer.html);
}
