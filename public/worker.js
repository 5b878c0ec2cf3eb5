// Runs the wasm build that this worker is named after. An answer is bytes; a failure is a string.

/** @typedef {{answer: (request: Uint8Array) => Uint8Array | Promise<Uint8Array>}} Engine */
/** @typedef {{default: () => Promise<unknown>, Engine: {load: () => Promise<Engine>}}} Build */
/** @typedef {{requestAdapter: () => Promise<{info?: {isFallbackAdapter?: boolean}} | null>}} Gpu */

/**
 * A software adapter is far slower than wasm SIMD, so it does not count.
 * @returns {Promise<boolean>}
 */
async function hasRealGpu() {
  const adapter = await /** @type {{gpu?: Gpu}} */ (navigator).gpu?.requestAdapter();
  return Boolean(adapter) && !adapter?.info?.isFallbackAdapter;
}

/**
 * @param {string} name
 * @returns {Promise<Engine>}
 */
async function load(name) {
  if (name === "scoring-best") return load((await hasRealGpu()) ? "scoring-webgpu" : "scoring-cpu");
  /** @type {Build} */
  const build = await import(`./pkg/${name}.js`);
  await build.default();
  return build.Engine.load();
}

const engine = load(self.name);

self.onmessage = async (/** @type {MessageEvent<Uint8Array>} */ { data }) => {
  self.postMessage(await (await engine).answer(data));
};
self.onunhandledrejection = ({ reason }) => self.postMessage(String(reason));

export {};
