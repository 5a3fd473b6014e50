import { playOut, stored, visit, WIN_BY_PLAYER_1 } from "./support/game.js";
import { button, click, draw, drawn, expect, free, lines, test } from "./support/site.js";
import {
  download,
  feedback,
  LOST_AT_12,
  link,
  linkTo,
  recordOf,
  settled,
  solveWithHelp,
  stage,
  store,
  WHOLE_5X5,
} from "./support/study.js";

const YOURS = linkTo("review", LOST_AT_12, "&you=second");
const title = (page) => page.locator(".remarks h2");
const toReview = (page) => page.locator("main").getByRole("link", { name: /Review/ });

test("it opens at the turning point, with the reason, the better line and the reply", async ({ page, open }) => {
  await open(YOURS);
  await settled(page);
  await expect(page.locator(".summary")).toHaveText("You lose 3–6. You lost the game with line 12, a4.");
  await expect(title(page)).toContainText("12. You: a4 ?? Turning point");
  await expect(page.locator(".sentences p").first()).toContainText(/^You .*chain of 4.*b7/);
  await expect(page.locator(".sentences")).toContainText("Computer answers c4");
  expect([await lines(page, ".mistake"), await lines(page, ".better")]).toEqual([["a4"], ["b7"]]);
  expect(await lines(page, ".reply")).toContain("c4");
  await expect(page.locator(".mistakes li")).toContainText([/8\. a2 You/, /9\. e4 Computer/, /12\. a4 You/]);
  await expect(page.locator(".graph .spot")).toHaveCount(3);
});

test("the keys, the graph and the lists move through the game", async ({ page, open }) => {
  await open(YOURS);
  await settled(page);
  for (const [key, shown] of [
    ["p", "9."],
    ["ArrowRight", "10."],
    ["n", "12."],
    ["End", "24."],
    ["Home", "The start"],
  ]) {
    await page.keyboard.press(key);
    await expect(title(page)).toContainText(shown);
  }
  const graph = page.getByRole("slider", { name: "Graph of the game" });
  await graph.click();
  await expect(graph).toHaveAttribute("aria-valuetext", "Line 12 of 24. You lose 3–6 with best play.");
  await page.keyboard.press("ArrowLeft");
  await expect(graph).toHaveAttribute("aria-valuetext", "Line 11 of 24. You win 6–3 with best play.");
  await page.locator(".mistakes button").first().click();
  expect(await drawn(page)).toHaveLength(8);
});

test("a second try hides the answer, explains a wrong line and goes through one's own mistakes", async ({
  page,
  open,
}) => {
  await open(YOURS);
  await settled(page);
  await page.keyboard.press("Home");
  await button(page, "Try again").click();
  await expect(feedback(page)).toContainText("Mistake 1 of 2. You drew a2 here.");
  await solveWithHelp(page);
  await button(page, "Next").click();

  await expect(feedback(page)).toContainText("Find a way to win.");
  expect(await drawn(page)).toHaveLength(11);
  await expect(page.locator(".stage .label, .better, .graph, .mistakes")).toHaveCount(0);
  await draw(page, "a4");
  expect(await stage(page)).toBe("wrong");
  await expect(feedback(page)).toContainText("chain of 4");
  await expect(feedback(page)).not.toContainText(/with b7|b7 was/);
  await draw(page, "b7");
  expect(await stage(page)).toBe("solved");
  await button(page, "Finish").click();
  await expect(title(page)).toContainText("12. You: a4");
});

test("a tap on the better line tries it on the analysis board, and Back returns", async ({ page, open }) => {
  await open(YOURS);
  await settled(page);
  await click(page, "b7");
  await expect(page.locator(".variation .move[aria-current]")).toHaveText("12 b7");
  await expect(page.locator(".verdict")).toContainText("Second player wins 6–3");
  await expect(page.locator('.seat[data-side="blue"] .name')).toHaveText("You");
  await page.goBack();
  await expect(title(page)).toContainText("12. You: a4");
});

test("a 5x5 review has results while it still deepens", async ({ page, open }) => {
  await open(linkTo("review", WHOLE_5X5, "&you=first"));
  const solved = async () => Number((await page.locator(".progress").textContent()).match(/last (\d+)/)[1]);
  await expect.poll(solved).toBeGreaterThan(0);
  await expect(page.locator(".graph .curve.guess")).toHaveAttribute("d", /^M0 /);
  await expect.poll(solved).toBeGreaterThanOrEqual(32);
  await expect(page.locator(".progress")).toContainText("going on");
});

test("two players are reviewed by name, and the names stay out of links and storage", async ({ page, open }) => {
  await open("#size=2x2&players=2");
  await page.getByLabel("Player 1").first().fill("<i>Ann");
  await page.getByLabel("Player 2").first().fill("Bob");
  await draw(page, WIN_BY_PLAYER_1);
  await toReview(page).click();
  await expect(page.locator(".summary")).toContainText("<i>Ann wins 3–1.");
  await link(page, "Analyse").click();
  await expect(page.locator(".analysis .seat .name")).toHaveText(["<i>Ann", "Bob"]);
  expect(page.url() + JSON.stringify(await stored(page))).not.toMatch(/Ann|Bob/);
});

test("what cannot be reviewed says why", async ({ page, open }) => {
  for (const [fragment, why] of [
    ["#review", "nothing to review"],
    [linkTo("review", "2x2 z9"), "The link cannot be opened"],
  ]) {
    await open(fragment);
    await expect(page.locator(".empty")).toContainText(why);
  }
});

test("a dice game is replayed with its throws", async ({ page, open }) => {
  await open(linkTo("review", "2x2 add=7,7,7,7 3:4 b1 1:1 6:1 a2", "&you=first"));
  await page.keyboard.press("End");
  await expect(page.getByRole("status")).toContainText(/1 throw allowed no line\. You threw 6.*1.*7 and drew a2/);
  expect(await drawn(page)).toEqual(["a2", "b1"]);
});

test("a game against the computer is kept, and reviewed again after a reload", async ({ page, open }) => {
  await open("#size=2x2&level=easy");
  await playOut(page, click);
  await visit(page, "Games");
  await page.reload();
  await expect(page.locator(".kept li")).toContainText(["Easy 2x2"]);
  await toReview(page).click();
  await settled(page);
  await expect(page.locator(".progress")).toContainText("Every line is solved.");
  await expect(page.locator(".seat .name")).toHaveText(["You", "Computer"]);
  await page.keyboard.press("End");
  expect(await free(page)).toEqual([]);
});

test("200 games are listed, exported and cleared, and the results stay", async ({ page, open }) => {
  await store(page, "dots.record", recordOf([{ game: LOST_AT_12 }, ...Array(199).fill({ game: WHOLE_5X5 })]));
  await open("#games");
  await expect(page.locator(".kept li")).toHaveCount(200);
  await expect(page.locator(".kept li").first()).toContainText("Lost 3–6");
  const file = await download(page, link(page, "Export"));
  expect(String(file.bytes).match(/5x5 h3 b7/g)).toHaveLength(199);

  await button(page, "Clear").click();
  await button(page, "Keep them").click();
  await expect(page.locator(".kept li")).toHaveCount(200);
  await button(page, "Clear").click();
  await button(page, "Clear them").click();
  await expect(page.locator(".empty")).toBeVisible();
  expect(JSON.parse((await stored(page))["dots.record"])).toMatchObject({ games: [], results: [{ losses: 1 }] });

  await visit(page, "Analysis");
  await button(page, "Open").click();
  await page.locator("input[type=file]").setInputFiles({ name: file.name, mimeType: "text/plain", buffer: file.bytes });
  await page.getByRole("textbox", { name: "Game", exact: true }).fill("1");
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await button(page, "Review").click();
  await expect(page.locator(".summary")).toContainText("line 12, a4");
});
