// Whole games, and each rule of playing on screen.

import { headline, message, playOut, scores, stored, turn, type, visit, WIN_BY_PLAYER_1 } from "./support/game.js";
import { button, click, draw, drawn, expect, free, line, lines, PHONE, tap, test } from "./support/site.js";

const choose = (page, name) => page.getByRole("radio", { name, exact: true }).filter({ visible: true }).check();
const total = async (page) => (await scores(page)).reduce((one, other) => one + other);

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the first tap draws a line on 5x5, and the game goes to its end by touch", async ({ page, open }) => {
    await open();
    expect(await free(page)).toHaveLength(60);
    await tap(page, "f5");
    await expect(line(page, "f5")).toHaveAttribute("data-drawn");
    await playOut(page, tap);
    expect(await total(page)).toBe(25);
    await expect(headline(page)).toHaveText(/wins? \d+–\d+!/);
    await expect(page.locator(".stage .box[data-side=orange] text")).toHaveText(
      Array((await scores(page))[1]).fill("C"),
    );
  });

  test("the settings open over the board, and go into the link", async ({ page, open }) => {
    await open();
    await button(page, "Settings").tap();
    await choose(page, "Expert");
    await button(page, "Fewer columns").tap();
    await button(page, "More rows").tap();
    await page.getByRole("dialog").getByLabel("Outer edge").check();
    await button(page, "Done").tap();
    await expect(page).toHaveURL(/#size=4x6&level=expert&frame=on$/);
    expect(await drawn(page)).toHaveLength(20);
  });
});

test("a game by mouse that the computer starts goes into the record, which can be cleared", async ({ page, open }) => {
  await open("#size=3x2&level=hard&first=computer");
  await button(page, "Start").click();
  await playOut(page, click);
  const [you, computer] = await scores(page);
  await button(page, "Undo").click({ force: true });
  expect(await free(page)).toEqual([]);
  await page.reload();
  await visit(page, "Record");
  await expect(page.locator(".games li")).toHaveText([new RegExp(`Hard 3x2 ${you}–${computer}`)]);
  await button(page, "Clear the record").click();
  await button(page, "Clear it").click();
  await expect(page.locator(".card.empty")).toBeVisible();
});

test("a game against the expert by keyboard alone", async ({ page, open }) => {
  await open("#size=3x2&level=expert");
  while (!(await page.locator(".board :focus").count())) await page.keyboard.press("Tab");
  await playOut(page, type);
  expect(await total(page)).toBe(6);
  await page.keyboard.press("Tab");
  while (!(await page.locator(":focus", { hasText: "New game" }).count())) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(await drawn(page)).toEqual([]);
});

test("a game with all variants is counted apart", async ({ page, open }) => {
  await open("#size=2x2&level=easy&alternate&frame");
  await playOut(page, click);
  await visit(page, "Record");
  await expect(page.getByRole("rowheader")).toHaveText("Easy 2x2 no extra turn, outer edge");
});

test("two players have names, initials and a decided notice, and stay out of the record", async ({ page, open }) => {
  await open("#size=2x2&players=2");
  await page.getByLabel("Player 1", { exact: true }).and(page.locator(".field")).fill("Annabella Mariposa");
  await page.getByLabel("Player 2", { exact: true }).and(page.locator(".field")).fill("Alex");
  await draw(page, "b1 a2");
  await button(page, "Undo").click();
  expect(await drawn(page)).toEqual(["b1"]);
  await draw(page, WIN_BY_PLAYER_1.slice(3, -6));
  await expect(message(page)).toContainText("Decided: Annabella Mari wins.");
  await draw(page, WIN_BY_PLAYER_1.slice(-5));
  await expect(headline(page)).toHaveText("Annabella Mari wins 3–1!");
  expect((await page.locator(".stage .token text").allTextContents()).sort()).toEqual(["Al", "An", "An", "An"]);
  const kept = await stored(page);
  expect(Object.keys(kept)).toEqual(["dots.games"]);
  expect(JSON.stringify([kept, page.url()])).not.toMatch(/Anna|Alex/);
});

test("Undo takes back the computer's reply too, and a hint says what it rests on", async ({ page, open }) => {
  await open("#size=2x2");
  await draw(page, "b1");
  await expect.poll(() => drawn(page)).toHaveLength(2);
  await button(page, "Undo").click();
  expect(await drawn(page)).toEqual([]);
  await button(page, "Hint").click();
  await expect(message(page)).toContainText(/Hint: try \w+\. It is (proven|a guess)/);
  await expect(message(page)).toContainText(`try ${(await lines(page, ".hint"))[0]}.`);
});

test("the settings are locked during a game, but for the marks", async ({ page, open }) => {
  await open("#size=3x3&players=2");
  await draw(page, "b1 a2");
  await visit(page, "Rules and help");
  await expect(page.getByLabel("Extra turn after a box")).toBeChecked();
  await expect(page.getByLabel("Outer edge")).toBeDisabled();
  await page.getByLabel("Mark the lines that hand over a box").check();
  await page.goBack();
  await expect.poll(() => lines(page, ".handover")).toEqual(["b3", "c2"]);
  await page.locator(".actions").getByRole("button", { name: "New game" }).click();
  await expect(page.getByLabel("Outer edge")).toBeEnabled();
  await button(page, "Bring back the last game").click();
  expect(await drawn(page)).toEqual(["a2", "b1"]);
});

test("players take it in turns to start", async ({ page, open }) => {
  await open("#size=2x2&first=in-turn");
  await draw(page, "b1");
  await page.locator(".actions").getByRole("button", { name: "New game" }).click();
  await button(page, "Start").click();
  await expect(page.locator(".stage [data-drawn][data-side=orange]")).toHaveCount(1);
});

test("with dice a person throws, and works out the result unless a try goes wrong", async ({ page, open }) => {
  await open("#size=8x8&players=2&dice=add");
  await expect(page.locator(".number")).toHaveCount(0);
  await button(page, "Start").click();
  await expect(page.locator(".number")).toHaveCount(64);
  while ((await turn(page)) === "throw") await page.locator(".tray").click();
  await expect(page.locator(".tray")).toHaveText(/^\d \+ \d = \?$/);
  expect(await lines(page, ".allowed")).toEqual([]);

  const [one, other] = (await page.locator(".tray").textContent()).match(/\d/g).map(Number);
  const showsResult = `[aria-label*="number ${one + other},"]`;
  await click(page, (await lines(page, `:not(${showsResult})`))[0]);
  expect(await drawn(page)).toEqual([]);
  expect(await lines(page, ".allowed")).toEqual(await lines(page, showsResult));
  await draw(page, (await lines(page, ".allowed"))[0]);
});

test("a whole game with dice", async ({ page, open }) => {
  await open("#size=2x2&players=2&dice=add&frame&marks");
  await button(page, "Start").click();
  // Most throws pass, so they are made without the mouse.
  await page.evaluate(() => setInterval(() => document.querySelector(".tray.main")?.click(), 5));
  while (!(await page.locator(".status.over").count())) {
    await page.locator(".allowed, .status.over").first().waitFor({ state: "attached" });
    for (const name of (await lines(page, ".allowed")).slice(0, 1)) await draw(page, name);
  }
  expect(await total(page)).toBe(4);
});

test("the computer throws for itself", async ({ page, open }) => {
  await open("#size=3x3&level=hard&dice=multiply&first=computer");
  await button(page, "Start").click();
  expect(await turn(page)).toBe("throw");
  await expect(page.getByRole("log")).toContainText(/Computer throws \d × \d = \d+/);
});

test("a link plays on from a position, until the empty board is chosen", async ({ page, open }) => {
  await open(`#from=${encodeURIComponent("3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4")}`);
  await page.reload();
  await button(page, "Hint").click();
  await expect(message(page)).toContainText("try g4. It is proven");
  await page.locator(".actions").getByRole("button", { name: "New game" }).click();
  await button(page, "Play on an empty board").click();
  expect(await free(page)).toHaveLength(17);
});

test("a faulty link says what is wrong, and the rest of it holds", async ({ page, open }) => {
  await open("#size=9x9&level=easy");
  await expect(page.locator(".notices")).toContainText("“size=9x9” in the link was left out");
  await expect(page).toHaveURL(/#size=5x5&level=easy$/);
  await open("#from=3x3%20b2");
  await expect(page.locator(".notices")).toContainText("“from=3x3 b2” in the link was left out");
});
