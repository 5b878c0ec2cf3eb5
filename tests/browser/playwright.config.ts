import { defineConfig } from "@playwright/test";

const port = 8931;
const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
const chromium = (...flags: string[]) => ({
  launchOptions: { executablePath: process.env.CHROMIUM, args: [...quiet, ...flags] },
});

export default defineConfig({
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  forbidOnly: true,
  use: { baseURL: `http://127.0.0.1:${port}/`, actionTimeout: 60_000 },
  webServer: { command: "../../scripts/serve.sh", env: { PORT: `${port}` }, port, stderr: "ignore" },
  projects: [
    { name: "no adapter", testIgnore: "webgpu.spec.ts", use: chromium() },
    { name: "webgpu", testMatch: "webgpu.spec.ts", use: chromium("--enable-unsafe-webgpu") },
    { name: "speed", testMatch: "speed.bench.ts", use: chromium() },
  ],
});
