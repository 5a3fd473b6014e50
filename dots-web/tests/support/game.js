// Playing on the game's screen as a person does.

import { button, expect, free, line, lines } from "./site.js";

/** A 2x2 game for two that player 1 wins 3–1, and that is decided before its last line. */
export const WIN_BY_PLAYER_1 = "b1 a2 d1 e2 b3 d3 c2 a4 b5 c4 d5 e4";

export const headline = (page) => page.locator(".headline");
export const message = (page) => page.locator(".message");
export const scores = async (page) => (await page.locator(".player .boxes").allTextContents()).map(Number);

/** Waits until a person has something to do, and tells what: `line`, `throw` or, after the game, nothing. */
export async function turn(page) {
  const what = await page.waitForFunction(() => {
    const has = (selector) => document.querySelector(selector) !== null;
    return (has(".status.over") && "over") || (has(".board[data-mover]") && "line") || (has(".tray.main") && "throw");
  });
  return (await what.jsonValue()).replace("over", "");
}

/** Plays to the end with `pick`, which draws a line by its name. */
export async function playOut(page, pick) {
  for (let what = await turn(page); what; what = await turn(page)) {
    if (what === "throw") {
      await page.locator(".tray").click();
      continue;
    }
    const [name] = [...(await lines(page, ".allowed")), ...(await free(page))];
    await pick(page, name);
    await expect(line(page, name)).toHaveAttribute("data-drawn");
  }
  expect(await free(page)).toEqual([]);
}

/** Walks to a line with the arrow keys, and draws it with Enter. */
export async function type(page, name) {
  const place = (text) => [text.charCodeAt(0), Number(text.slice(1))];
  const [toX, toY] = place(name);
  for (let steps = 0; steps < 40; steps++) {
    const at = await page.evaluate(() => document.activeElement.dataset.line);
    if (at === name) return page.keyboard.press("Enter");
    const [x, y] = place(at);
    // A step also goes half a box aside, so next to the line either of two keys may be the one.
    const isAcross = Math.abs(toX - x) + (steps % 3 === 0 ? 0.5 : 0) > Math.abs(toY - y);
    await page.keyboard.press(isAcross ? (toX > x ? "ArrowRight" : "ArrowLeft") : toY > y ? "ArrowUp" : "ArrowDown");
  }
  throw new Error(`The arrow keys do not lead to ${name}`);
}

/** Follows an entry of the menu, which on a small screen must be opened first. */
export async function visit(page, title) {
  if (await button(page, "Menu").count()) await button(page, "Menu").click();
  await page.getByRole("navigation").getByRole("link", { name: title, exact: true }).click();
}

/** All that the page has stored, by key. */
export const stored = (page) => page.evaluate(() => ({ ...localStorage }));
