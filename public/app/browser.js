// What browsers offer under several names, or that Rust has no stable binding for.

/** @typedef {{requestAdapter: () => Promise<{info?: {isFallbackAdapter?: boolean}} | null>}} Gpu */

/**
 * A software adapter is far slower than wasm SIMD.
 * @param {boolean} acceptsSoftware
 * @returns {Promise<boolean>}
 */
export async function hasGpu(acceptsSoftware) {
  const adapter = await /** @type {{gpu?: Gpu}} */ (navigator).gpu?.requestAdapter();
  return Boolean(adapter && (acceptsSoftware || !adapter.info?.isFallbackAdapter));
}

/**
 * @param {MouseEvent} tap
 * @returns {string}
 */
export function tappedWord({ clientX: x, clientY: y }) {
  // A drag that selects text ends in a click too.
  if (getSelection()?.isCollapsed === false) return "";
  const [position, range] = [document.caretPositionFromPoint?.(x, y), document.caretRangeFromPoint?.(x, y)];
  const [node, offset] = [position?.offsetNode ?? range?.startContainer, position?.offset ?? range?.startOffset ?? 0];
  const words = node instanceof Text ? [...node.data.matchAll(/[\p{L}\p{M}]+/gu)] : [];
  return words.find(({ 0: word, index }) => index <= offset && offset <= index + word.length)?.[0] ?? "";
}

/**
 * UTF-8, or UTF-16 with a byte-order mark.
 * @param {Blob} file
 * @returns {Promise<unknown>}
 */
export function readText(file) {
  const reader = new FileReader();
  reader.readAsText(file, "utf-8");
  return new Promise((resolve) => (reader.onloadend = () => resolve(reader.result)));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function saveFile(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
