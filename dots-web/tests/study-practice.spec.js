import { stored, visit } from "./support/game.js";
import { button, drawn, expect, lines, PHONE, tap, test } from "./support/site.js";
import { feedback, hurry, link, play, settled, solveWithHelp, stage, store } from "./support/study.js";

const PUZZLE = "#puzzles=1&size=4x4&theme=double-deal&difficulty=easy";
const tally = (page) => page.locator(".tally");

test.beforeEach(hurry);

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a puzzle counts as solved only without help, and progress is kept", async ({ page, open }) => {
    await open(PUZZLE);
    const answers = await solveWithHelp(page);
    await expect(tally(page)).toContainText("Solved 0 of 1.");

    await page.reload();
    await page.locator(".seats").scrollIntoViewIfNeeded();
    for (const name of answers) {
      expect(await stage(page)).toBe("your-turn");
      await tap(page, name);
    }
    expect(await stage(page)).toBe("solved");
    await open("#puzzles");
    await expect(tally(page)).toHaveText("Solved 1 of 2. In a row: 1, and at best 1.");
    await expect(page.locator(".themes label", { hasText: "Double-dealing" })).toContainText("1 of 2");
  });
});

test("every winning line is accepted, and each of the others gets its reason", async ({ page, open }) => {
  await open("#puzzles=2&size=4x4&theme=loop&difficulty=easy");
  await stage(page);
  await expect(link(page, "Analyse this puzzle")).toHaveCount(0);
  await button(page, "Answer").click();
  await link(page, "Analyse this puzzle").click();
  await settled(page);
  const [winning, losing] = [await lines(page, '[aria-label*="wins"]'), await lines(page, '[aria-label*="loses"]')];
  expect([winning.length > 0, losing.length > 0]).toEqual([true, true]);
  await page.goBack();

  await stage(page);
  const start = await drawn(page);
  for (const name of losing) {
    await play(page, name);
    expect(await stage(page)).toBe("wrong");
    await expect(feedback(page)).toContainText(/You lose \d+–\d+ with best play/);
    expect(await lines(page, ".mistake")).toEqual([name]);
  }
  await button(page, "Take back").click();
  for (const name of winning) {
    expect(await drawn(page)).toEqual(start);
    await play(page, name);
    expect(await stage(page)).not.toBe("wrong");
    await button(page, "Restart").click();
  }
  await expect(tally(page)).toContainText("Solved 0 of 1.");
});

test("each theme and difficulty can be chosen, and the theme is no hint unless it was", async ({ page, open }) => {
  await open("#puzzles=3");
  await stage(page);
  await expect(page.locator(".kind")).toHaveText("Easy");
  const first = await drawn(page);
  await button(page, "Skip").click();
  await stage(page);
  expect(await drawn(page)).not.toEqual(first);

  const themes = (await page.locator(".themes label").allTextContents()).slice(1);
  expect(themes.length).toBeGreaterThanOrEqual(6);
  for (const theme of themes) {
    await page.getByRole("radio", { name: theme }).check();
    await expect(page.locator(".kind")).toContainText(theme);
  }
  await page.getByRole("radio", { name: "Any theme" }).check();
  for (const name of ["Hard", "Medium", "Easy"]) {
    await page.getByRole("radio", { name, exact: true }).check();
    await expect(page.locator(".kind")).toHaveText(name);
  }
  await expect(tally(page)).toHaveText("No puzzle tried yet.");
});

test("the whole course can be played, and is remembered", async ({ page, open }) => {
  test.slow();
  await open();
  await visit(page, "Course");
  await link(page, "Start").click();
  // Some hundreds of clicks are far quicker from inside the page.
  await page.waitForFunction(() => {
    const press = (selector) => document.querySelector(selector)?.dispatchEvent(new MouseEvent("click"));
    press('[data-stage="solved"] + .tools .main') ?? press(".stage .hint") ?? press(".tools > :nth-child(2)");
    return document.querySelector(".lessons .finished, [data-stage='wrong']");
  });
  await page.reload();
  await expect(page.locator(".lead")).toContainText("Every lesson is finished.");
  expect(await page.locator(".lessons .finished").count()).toBeGreaterThanOrEqual(8);
});

test("the course goes on where it was left", async ({ page, open }) => {
  await open("#course");
  await page.locator(".lessons a").first().click();
  await solveWithHelp(page);
  await expect(button(page, "Position 1, solved")).toBeVisible();
  await open("#course");
  await link(page, "Go on").click();
  await expect(button(page, "Position 2")).toHaveAttribute("aria-current", "step");
});

for (const [key, fragment] of [
  ["dots.puzzles", PUZZLE],
  ["dots.course", "#course"],
]) {
  for (const [text, notice] of [
    ['{"version":1,"tal', "is damaged"],
    ['{"version":99}', "is from a later version"],
  ]) {
    test(`${key} that ${notice} is reported and not written over`, async ({ page, open }) => {
      await store(page, key, text);
      await open(fragment);
      if (key === "dots.course") await link(page, "Start").click();
      await solveWithHelp(page);
      await expect(page.locator(".notices .notice")).toContainText(notice);
      expect((await stored(page))[key]).toBe(text);
    });
  }
}

test("with blocked storage the puzzles go on, and say once that nothing is kept", async ({ page, open }) => {
  await page.addInitScript(() => {
    Storage.prototype.getItem = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await open(PUZZLE);
  await solveWithHelp(page);
  await expect(page.locator(".notices .notice")).toContainText("Nothing is kept");
  await expect(tally(page)).toContainText("Solved 0 of 1.");
});
