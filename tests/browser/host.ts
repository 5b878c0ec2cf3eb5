// A static host under a sub-path, which sends no special header and can be made slow, broken or newer.

import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test as base } from "@playwright/test";

const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const CHUNK = 16_384;

export class Host {
  url = "";
  /** Each as `path` or `path range`, with the bytes sent for it. */
  requests: { name: string; bytes: number }[] = [];
  isDown = false;
  /** For all connections together. */
  bytesPerSecond = Infinity;
  latency = 0;
  /** What is served for a path. A failure is a 404. */
  read = (path: string): Buffer => readFileSync(`../../dist/${path}`);
  /** A response ends after this many bytes, as when the signal is lost. */
  cutAt: (path: string) => number = () => Infinity;
  private busyUntil = 0;
  private server = createServer((request, response) => void this.answer(request, response).catch(() => response.writeHead(404).end()));

  async start(): Promise<this> {
    await new Promise<void>((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${FOLDER}`;
    return this;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  sent(pattern: RegExp): number {
    return this.requests.filter(({ name }) => pattern.test(name)).reduce((sum, { bytes }) => sum + bytes, 0);
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (this.isDown) return void request.socket.destroy();
    const path = (request.url ?? "").replace(/\?.*/, "").replace(FOLDER, "") || "index.html";
    const start = Number(request.headers.range?.match(/\d+/)?.[0] ?? 0);
    const record = { name: `${request.method} ${path}${start ? " range" : ""}`, bytes: 0 };
    this.requests.push(record);
    const whole = this.read(path);
    const [body, cut] = [whole.subarray(start), this.cutAt(path)];
    await sleep(this.latency);
    response.writeHead(start ? 206 : 200, {
      "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
      "Content-Length": body.length,
      ...(start ? { "Content-Range": `bytes ${start}-${whole.length - 1}/${whole.length}` } : {}),
    });
    while (record.bytes < Math.min(body.length, cut) && !response.destroyed) {
      const chunk = body.subarray(record.bytes, record.bytes + CHUNK);
      this.busyUntil = Math.max(this.busyUntil, Date.now()) + (1000 * chunk.length) / this.bytesPerSecond;
      if (this.busyUntil > Date.now()) await sleep(this.busyUntil - Date.now());
      await new Promise((resolve) => response.write(chunk, resolve));
      record.bytes += chunk.length;
    }
    if (record.bytes === body.length) return void response.end();
    await sleep(500);
    response.destroy();
  }
}

export const test = base.extend<{ host: Host }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = await new Host().start();
    await use(host);
    host.stop();
  },
});
