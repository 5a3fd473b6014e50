// What the tests of the study screens share.

import { button, click, expect, lines } from "./site.js";

/** The second player wins until line 12, a4, where b7 was right. Lines 8 and 9 each cost a box. */
export const LOST_AT_12 = "3x3 b3 b5 e2 d1 f5 d5 f7 a2 e4 c6 g2 a4 c4 d3 c2 b1 b7 a6 f3 f1 g4 e6 g6 d7";
/** A game of the levels medium and hard, which the second player wins 16–9. */
export const WHOLE_5X5 =
  "5x5 h3 b7 e4 j1 d1 i2 f3 c10 i6 c6 e2 c8 d5 b3 i10 f11 g10 h7 j11 b11 d11 a2 i4 i8 k4 k8 f7 e8 k6 b5 a6 a10 " +
  "b9 a8 g2 f1 h1 a4 c4 d3 b1 c2 j5 j3 k2 j7 k10 j9 e10 f9 d9 g8 d7 e6 h11 h9 g4 f5 h5 g6";
/** Two chains of three, and the first player is taking one. Taking all of it draws, and declining wins 4–2. */
export const OPENED_CHAIN = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4";

/** The first lines of a game. */
export const upTo = (game, count) => game.split(" ", count + 1).join(" ");
export const linkTo = (key, game, rest = "") => `#${key}=${encodeURIComponent(game)}${rest}`;
export const link = (page, name) => page.locator("main").getByRole("link", { name, exact: true });
export const feedback = (page) => page.locator(".feedback");

/** Waits until the search has found all that it will. */
export async function settled(page) {
  await page.locator(".verdict, .progress").waitFor();
  await expect(page.locator("[data-deepening]")).toHaveCount(0, { timeout: 120_000 });
}

/** Waits until an exercise wants something of the person, and tells its stage. */
export async function stage(page) {
  await expect(feedback(page)).toHaveAttribute("data-stage", /your-turn|wrong|solved/);
  return feedback(page).getAttribute("data-stage");
}

/** Has the computer reply without its pauses. */
export const hurry = ({ page }) =>
  page.addInitScript(() => {
    const usual = setTimeout;
    window.setTimeout = (act, wait) => usual(act, wait === 400 ? 0 : wait);
  });

/** Solves an exercise by asking for each answer, and returns the lines. */
export async function solveWithHelp(page) {
  const answers = [];
  while ((await stage(page)) !== "solved") {
    await button(page, "Answer").click();
    await page.locator(".stage .hint").waitFor({ state: "attached" });
    answers.push(...(await lines(page, ".hint")));
    await play(page, answers.at(-1));
  }
  return answers;
}

/** Clicks a line, which a button may have scrolled out of sight. */
export async function play(page, name) {
  await page.locator(".stage").scrollIntoViewIfNeeded();
  await click(page, name);
}

/** A record that keeps these games, each as `{ game, you, level }`. */
export const recordOf = (games) =>
  JSON.stringify({
    version: 2,
    results: [{ level: "hard", size: "3x3", variants: [], wins: 0, draws: 0, losses: 1, widest_win: null }],
    recent: [],
    games: games.map((kept) => ({ level: "hard", you: 2, given: null, ...kept })),
  });

/** Stores data before the page first loads. */
export const store = (page, key, text) =>
  page.addInitScript(([key, text]) => key in localStorage || localStorage.setItem(key, text), [key, text]);

/** Clicks something that downloads a file, and returns the file. */
export async function download(page, element) {
  const [file] = await Promise.all([page.waitForEvent("download"), element.click()]);
  return { name: file.suggestedFilename(), bytes: Buffer.concat(await (await file.createReadStream()).toArray()) };
}
