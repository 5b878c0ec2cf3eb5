// Downloads and starts the page's program, while the text box already takes typing.

import { address, fetchPack, keepPage, read, watch } from "./offline.js";

const html = `<!doctype html>${document.documentElement.outerHTML}`;
const [progress, failure] = [document.querySelector("progress"), document.querySelector("[role=alert]")];

async function start() {
  failure?.toggleAttribute("hidden", true);
  try {
    await fetchPack("page");
    const [program, code] = await Promise.all([import(address("page.js")), read("page.wasm")]);
    await program.default({ module_or_path: await code.arrayBuffer() });
  } catch {
    failure?.toggleAttribute("hidden", false);
  }
}

watch(({ packs: { spelling } }) => progress?.setAttribute("value", `${1 - spelling.missing / spelling.bytes}`));
failure?.querySelector("button")?.addEventListener("click", start);
keepPage(html);
await start();
