/** @type {(path: string) => Promise<{default: () => Promise<unknown>}>} */
const load = (path) => import(path);

await (await load("./pkg/page.js")).default();

export {};
