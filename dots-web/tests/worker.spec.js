// The solver and the levels as WebAssembly, and the page's dealings with its worker.

import { turn } from "./support/game.js";
import { button, draw, drawn, expect, test } from "./support/site.js";
import { loadWorker, move, solve } from "./support/worker.js";

/** Problem 12.15 of Berlekamp's book, which the first player wins by one box. */
const PROBLEM = "5x5 b11 f11 c10 g10 k10 d9 j9 c8 h7 g6 b5 d5 j5 g4 b3 f3 h3 j3 i2 f1";
const DOUBLE_DEAL = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4";

test("the solver and every level run, in the memory of a phone", async ({ page, host }) => {
  await loadWorker(page, host);
  expect((await solve(page, "3x3")).value).toBe(-3);
  expect((await solve(page, PROBLEM)).value).toBe(1);
  for (const level of ["random", "easy", "medium", "hard", "expert"]) {
    for (const game of ["5x5 f5", "3x3+alternate b1"])
      expect((await move(page, level, game)).line).toMatch(/^[a-k]\d+$/);
  }
  expect((await move(page, "medium", DOUBLE_DEAL)).line).toBe("e4");
  expect((await move(page, "hard", DOUBLE_DEAL)).line).toBe("g4");
  expect((await move(page, "expert", DOUBLE_DEAL)).line).toBe("g4");
  expect(await page.evaluate(() => memory.buffer.byteLength)).toBeLessThan(160 << 20);
});

test("a table that cannot be allocated is made smaller", async ({ page, host }) => {
  await loadWorker(page, host, { table: 256 << 20, spare: 24 << 20 });
  expect((await solve(page, PROBLEM)).value).toBe(1);
  expect((await move(page, "expert", "5x5 f5")).line).toBeTruthy();
});

test("a worker that fails is replaced by one with a smaller table", async ({ page, open, host, errors }) => {
  const name = [...host.files.keys()].find((name) => name.endsWith("/worker.js"));
  const greedy =
    "if (JSON.parse(data).memory > 64 << 20) { event.stopImmediatePropagation(); throw new Error('full'); }";
  host.files.set(
    name,
    `addEventListener("message", (event) => { const { data } = event; ${greedy} });${host.files.get(name)}`,
  );
  await open("#level=hard");
  await draw(page, "f5");
  await expect.poll(() => drawn(page)).toHaveLength(2);
  expect(errors.splice(0).filter((error) => !error.includes("full"))).toEqual([]);
});

for (const action of ["Undo", "New game"]) {
  test(`${action} does not wait for the computer, whose old line never lands`, async ({ page, open }) => {
    // The worker's answers are held back until the test lets them through.
    await page.addInitScript(() => {
      const held = [];
      window.isHolding = true;
      window.held = held;
      window.Worker = class extends Worker {
        constructor(...all) {
          super(...all);
          this.addEventListener("message", (event) => {
            if (!isHolding || !event.data.includes("Answer")) return;
            event.stopImmediatePropagation();
            held.push(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
          });
        }
      };
    });
    await open("#level=medium");
    await draw(page, "f5");
    await page.waitForFunction(() => held.length === 1);
    await page.evaluate((action) => {
      [...document.querySelectorAll(".actions button")].find((it) => it.textContent === action).click();
      window.isHolding = false;
      held[0]();
    }, action);
    expect(await drawn(page)).toEqual([]);

    await draw(page, "b1");
    await turn(page);
    expect(await drawn(page)).toHaveLength(2);
    await button(page, "Undo").click();
    expect(await drawn(page)).toEqual([]);
  });
}
