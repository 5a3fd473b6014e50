import { existsSync } from "node:fs";
import path from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
  ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)),
);

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/browser-tests",
  projects: [
    { name: "tests", testMatch: "*.spec.js" },
    { name: "speed", testMatch: "*.bench.js" },
    { name: "picture", testMatch: "picture.js" },
  ],
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // No test asserts on time, so these only end a test that hangs.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) },
    viewport: { width: 1366, height: 768 },
    // The offline tests allow them. Elsewhere they would only cost time.
    serviceWorkers: "block",
  },
});
