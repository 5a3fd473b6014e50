// The site's speed targets: `npm run bench`, on a quiet machine, after `cargo build --release` and `cargo xtask web`.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, free, PHONE, tap, test } from "./support/site.js";
import { loadWorker, move, solve } from "./support/worker.js";

const DOTS = process.env.DOTS ?? fileURLToPath(new URL("../../target/release/dots", import.meta.url));
const FRAME = 1000 / 60;
/** What each level may take, in milliseconds. */
const ALLOWED = { hard: 500, expert: 1000 };
const POSITIONS = [
  "5x5 b11 f11 c10 g10 k10 d9 j9 c8 h7 g6 b5 d5 j5 g4 b3 f3 h3",
  "5x5 d11 h11 a10 e10 i10 b9 h9 e8 k8 d7 j7 a6 g6 f5 c4 i4 d3 h1",
  "4x4 b9 e8 h7 c4 f3 a2",
];

const slowDown = async (page, rate) =>
  (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });

test("the solver takes at most three times as long as one native thread", async ({ page, host }) => {
  await loadWorker(page, host, { table: 256 << 20 });
  // A browser compiles a function well only once it has run for a while.
  await solve(page, POSITIONS[0]);
  const times = { native: 0, browser: 0 };
  for (const position of POSITIONS) {
    const flags = ["--json", "--threads", "1", "--memory", "256MiB"];
    const native = JSON.parse(execFileSync(DOTS, ["solve", position, ...flags]));
    const browser = await solve(page, position);
    expect(browser.value).toBe(native.value);
    times.native += native.seconds * 1000;
    times.browser += browser.time;
    console.log(`${browser.nodes} nodes: ${browser.time.toFixed()} ms, natively ${(native.seconds * 1000).toFixed()}`);
  }
  console.log(`The browser takes ${(times.browser / times.native).toFixed(2)} times as long`);
  expect(times.browser / times.native).toBeLessThanOrEqual(3);
});

for (const [level, allowed] of Object.entries(ALLOWED)) {
  test(`slowed four times, ${level} answers within ${allowed} ms`, async ({ page, host }) => {
    await loadWorker(page, host);
    await slowDown(page, 4);
    for (const [board, lines] of [
      ["5x5", 60],
      ["5x5+alternate", 60],
      ["8x8", 144],
    ]) {
      let [game, longest] = [board, 0];
      for (let count = 0; count < lines; count++) {
        // Medium draws most of the lines, to keep the run short.
        const { line, time } = await move(page, count % 4 === 0 ? level : "medium", game);
        [game, longest] = [`${game} ${line}`, Math.max(longest, time)];
      }
      console.log(`${level} on ${board}: at most ${longest.toFixed()} ms`);
      expect.soft(longest).toBeLessThanOrEqual(allowed);
    }
  });
}

test.describe(() => {
  test.use(PHONE);

  for (const size of ["5x5", "8x8"]) {
    test(`a tap on ${size} shows within one frame`, async ({ page, open }) => {
      await open(`#size=${size}&players=2&marks`);
      await page.evaluate(() => {
        let start;
        window.times = [];
        const note = () => {
          start = performance.now();
        };
        addEventListener("pointerup", note, { capture: true });
        // Asking for a size makes the browser work out styles and layout at once.
        addEventListener("pointerup", () => document.body.offsetHeight && times.push(performance.now() - start));
      });
      for (const name of await free(page)) await tap(page, name);
      const times = (await page.evaluate(() => window.times)).sort((one, other) => one - other);
      const [median, longest] = [times[times.length >> 1], times.at(-1)];
      console.log(`A tap on ${size}: ${median.toFixed(1)} ms at the median, at most ${longest.toFixed(1)}`);
      expect(longest).toBeLessThanOrEqual(FRAME);
    });
  }
});
