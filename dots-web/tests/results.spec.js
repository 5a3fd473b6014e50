// The page that `dots report --html` writes. It needs the program, which `cargo build` or `cargo test` leaves in target.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";

const DOTS = process.env.DOTS ?? path.join(import.meta.dirname, "../../target/debug/dots");
const ODD_NAME = "</script><img src=x onerror=alert(1)>";

/** Plays a match, opens its page and returns the saved games. */
async function openResults(page, flags) {
  const cwd = test.info().outputPath();
  mkdirSync(cwd, { recursive: true });
  const players = ["medium", "easy", `name=${ODD_NAME}`, "random"];
  execFileSync(DOTS, ["match", ...players, "--size", "3x3", "--pairs", "2", "--output", "games", ...flags], { cwd });
  execFileSync(DOTS, ["report", "games", "--html", "results.html"], { cwd });
  await page.goto(pathToFileURL(path.join(cwd, "results.html")).href);
  const lines = readFileSync(path.join(cwd, "games"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line)).filter((line) => line.game);
}

test("a cell of the cross table leads to its games, which step by button and by key", async ({ page }) => {
  const games = await openResults(page, []);
  await page.locator('#cross [data-player="1"][data-opponent="2"]').click();
  await expect(page.locator("#game option")).toHaveCount(4);
  const game = games.find(({ number }) => number === 5);
  await expect(page.locator("#position")).toHaveText(game.game);
  await expect(page.locator(".seat")).toHaveText([`A ${ODD_NAME} ${game.score[0]}`, `B random ${game.score[1]}`]);
  await expect(page.locator("img")).toHaveCount(0);

  const [, first, second] = game.game.split(" ");
  await page.getByRole("button", { name: "Start" }).click();
  await page.getByRole("button", { name: "Next" }).click();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#move")).toHaveText(`Line 2 of 24: ${second} is part of the opening.`);
  const shown = page.locator('[data-piece][display="inline"]');
  const pieces = await shown.evaluateAll((shapes) => shapes.map((shape) => shape.dataset.piece));
  expect(pieces.sort()).toEqual([first, `${second}-2`].sort());
});

test("a game with dice shows its numbers and its score on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const games = await openResults(page, ["--dice", "add"]);
  await page.locator("#player").selectOption({ label: "medium" });
  const game = games.find(({ number }) => number === 1);
  await expect(page.locator("#score-1, #score-2")).toHaveText(game.score.map(String));
  const numbers = await page.locator('[data-piece$="-number"]').allTextContents();
  expect(numbers.sort()).toEqual(/add=(\S+)/.exec(game.game)[1].split(",").sort());
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
