// Runs the engine that this worker is named after, as `Engine build`.
// It posts the share of the model that has arrived as a number, an answer as bytes, and a failure as a string.

/** @typedef {{answer: (request: Uint8Array) => Uint8Array | Promise<Uint8Array>}} Engine */
/** @typedef {{load: (model: Uint8Array) => Engine | Promise<Engine>}} Loader */
/** @typedef {{default: () => Promise<unknown>} & Record<string, Loader>} Build */
/** @typedef {{requestAdapter: () => Promise<{info?: {isFallbackAdapter?: boolean}} | null>}} Gpu */

/** @type {Record<string, string>} */
const MODELS = { Spelling: "hat-spelling", Scoring: "hat-language", Translation: "hat-translation" };

/**
 * @param {string} path
 * @returns {Promise<Uint8Array>}
 */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok || !response.body) throw new Error(`${path}: HTTP ${response.status}`);
  const size = Number(response.headers.get("Content-Length"));
  let arrived = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, controller) {
      arrived += chunk.length;
      if (size) self.postMessage(arrived / size);
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/**
 * @param {string[]} name
 * @returns {Promise<Engine>}
 */
async function load([engine = "", build = "", condition]) {
  if (build === "webgpu") {
    const adapter = await /** @type {{gpu?: Gpu}} */ (navigator).gpu?.requestAdapter();
    // A software adapter is far slower than wasm SIMD.
    if (!adapter || (adapter.info?.isFallbackAdapter && condition !== "forced")) throw new Error("no GPU");
  }
  /** @type {Promise<Build>} */
  const code = import(`./pkg/${build}.js`).then(async (exports) => (await exports.default(), exports));
  const [exports, model] = await Promise.all([code, download(`models/${MODELS[engine]}.kreyon`)]);
  return /** @type {Loader} */ (exports[engine]).load(model);
}

const engine = load(self.name.split(" "));

self.onmessage = async (/** @type {MessageEvent<Uint8Array>} */ { data }) => {
  self.postMessage(await (await engine).answer(data));
};
self.onunhandledrejection = ({ reason }) => self.postMessage(String(reason));

export {};
