// What is kept, and what happens when it cannot be.

import { headline, playOut, stored, turn, visit } from "./support/game.js";
import { button, click, draw, drawn, expect, test } from "./support/site.js";

test("the game comes back after a reload, Back, and a visit without settings", async ({ page, open, host }) => {
  await open("#size=4x4&level=hard");
  await draw(page, "d5");
  await page.reload();
  await turn(page);
  const lines = await drawn(page);
  expect(lines).toHaveLength(2);

  await visit(page, "Rules and help");
  await page.goBack();
  await expect.poll(() => drawn(page)).toEqual(lines);
  await page.goto(`${host.url}icon.svg`);
  await page.goBack();
  await expect.poll(() => drawn(page)).toEqual(lines);
  await page.goto("about:blank");
  await open();
  expect(await drawn(page)).toEqual(lines);
});

test("a link to other settings does not cost the game under way", async ({ page, open }) => {
  await open("#size=3x3&players=2");
  await draw(page, "b1");
  await open("#size=4x4&players=2");
  await expect.poll(() => drawn(page)).toEqual([]);
  await draw(page, "d1");
  await page.goBack();
  await expect.poll(() => drawn(page)).toEqual(["b1"]);
});

test("two tabs show one game, and record it once", async ({ page, open, context }) => {
  await open("#size=2x2&frame");
  await draw(page, "b3");
  const second = await context.newPage();
  await open("", second);
  expect(await drawn(second)).toContain("b3");
  await playOut(second, click);
  await expect(headline(page)).toHaveText(await headline(second).textContent());
  expect(JSON.parse((await stored(page))["dots.record"]).recent).toHaveLength(1);
});

const REFUSALS = {
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  full: () => {
    for (let length = 1 << 23; length >= 1; length >>= 1) {
      try {
        localStorage.setItem(`filler ${length}`, "x".repeat(length));
      } catch {}
    }
  },
};

for (const [state, refuse] of Object.entries(REFUSALS)) {
  test(`with ${state} storage play goes on, and the page says that nothing is kept`, async ({ page, open }) => {
    await page.addInitScript(refuse);
    await open("#size=2x2&frame");
    await playOut(page, click);
    await expect(page.locator(".notices")).toContainText("Nothing is kept");
  });
}

for (const [data, report] of [
  ['{"version":1,"games":[', "is damaged"],
  ['{"version":99}', "is from a later version"],
]) {
  test(`data that ${report} is reported and not overwritten`, async ({ page, open, host }) => {
    const both = { "dots.games": data, "dots.record": data };
    await page.goto(`${host.url}icon.svg`);
    await page.evaluate((both) => Object.assign(localStorage, both), both);
    await open("#size=2x2&frame");
    await expect(page.locator(".notices")).toContainText(`The stored game ${report}`);
    await expect(page.locator(".notices")).toContainText(`The record ${report}`);
    await playOut(page, click);
    expect(await stored(page)).toEqual(both);
  });
}

test("starting afresh keeps damaged data under another key", async ({ page, open, host }) => {
  await page.goto(`${host.url}icon.svg`);
  await page.evaluate(() => localStorage.setItem("dots.games", "oops"));
  await open("#players=2");
  await button(page, "Start afresh").click();
  await draw(page, "f5");
  const { "dots.games": games, ...others } = await stored(page);
  expect(JSON.parse(games).version).toBe(1);
  expect(Object.values(others)).toEqual(["oops"]);
});

test("a name or a link that looks like HTML stays text", async ({ page, open }) => {
  await open("#size=2x2&players=2&<b>x</b>");
  await page.locator(".setup .field").first().fill("<b>Ann</b>&lt");
  await draw(page, "b1");
  await expect(page.locator(".player .name").first()).toHaveText("<b>Ann</b>&lt");
  await expect(page.locator(".notices")).toContainText("<b>x</b>");
  await expect(page.locator("b")).toHaveCount(0);
});
