// Runs one engine. Its first message says which; each later one is a request.
// It answers with bytes, or with a string that names a failure.

/** @typedef {{answer: (request: Uint8Array) => Uint8Array | Promise<Uint8Array>}} Engine */
/** @typedef {[engine: string, script: string, code: Blob, model: Blob | undefined]} Order */

/**
 * @param {Order} order
 * @returns {Promise<Engine>}
 */
async function load([engine, script, code, model]) {
  const build = await import(script);
  await build.default({ module_or_path: await code.arrayBuffer() });
  return build[engine].load(new Uint8Array((await model?.arrayBuffer()) ?? new ArrayBuffer(0)));
}

/** @type {Promise<Engine> | undefined} */
let engine;

self.onmessage = async ({ data }) => {
  if (engine) self.postMessage(await (await engine).answer(data));
  else engine = load(data);
};
self.onunhandledrejection = ({ reason }) => self.postMessage(String(reason));

export {};
