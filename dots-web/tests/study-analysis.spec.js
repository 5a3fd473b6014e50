import { type, visit } from "./support/game.js";
import { button, draw, drawn, expect, free, line, middle, PHONE, tap, test } from "./support/site.js";
import { download, LOST_AT_12, link, linkTo, OPENED_CHAIN, settled, upTo, WHOLE_5X5 } from "./support/study.js";

const verdict = (page) => page.locator(".verdict");
const listed = async (page) => (await page.locator(".move").allTextContents()).join(", ");
const complaint = (page) => page.getByRole("dialog").getByRole("alert");
const pick = (page, name, contents) =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });

test("the game loads none of study, and a link opens the analysis board", async ({ page, open, host }) => {
  await open();
  expect(host.requests.join()).not.toMatch(/dots-study|study\.css/);
  await open(linkTo("position", "3x3+frame c2"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Analysis");
  expect(await free(page)).toHaveLength(11);
});

test("every free line gets its proven score, and best play leads to the end", async ({ page, open }) => {
  await open(linkTo("position", OPENED_CHAIN));
  await settled(page);
  await expect(verdict(page)).toHaveAttribute("data-basis", "Proven");
  await expect(verdict(page)).toContainText("First player wins 4–2 with best play.");
  await expect(page.locator(".stage .label.proof")).toHaveCount((await free(page)).length);
  await expect(page.locator(".stage .label.best")).toHaveText("4–2");
  await expect(line(page, "g4")).toHaveAccessibleName(/^g4, free, wins 4–2, best/);
  await expect(line(page, "e4")).toHaveAccessibleName(/^e4, free, draws 3–3\./);

  await button(page, "Step through it").click();
  await button(page, "To the end").click();
  expect(await free(page)).toEqual([]);
  await expect(page.locator(".seat .boxes")).toHaveText(["4", "2"]);
});

test("an opening has estimates, which are told apart from proofs", async ({ page, open }) => {
  await open(linkTo("position", upTo(WHOLE_5X5, 6)));
  await settled(page);
  await expect(verdict(page)).toHaveAttribute("data-basis", "Estimate");
  await expect(page.locator(".stage .label.proof")).toHaveCount(0);
  await expect(page.locator(".stage .label.estimate")).toHaveText(Array(54).fill(/^\d+%$/));
  await expect(page.locator(".stage .label.best")).toHaveCount(1);
});

test("values are those of the position shown, however fast one steps", async ({ page, open }) => {
  await open(linkTo("position", WHOLE_5X5));
  for (const key of ["Home", "ArrowRight", "ArrowRight", "End", "ArrowLeft", "ArrowLeft"])
    await page.keyboard.press(key);
  await settled(page);
  await expect(page.locator(".stage .label")).toHaveCount(2);
  await expect(verdict(page)).toContainText("Second player wins 16–9");
});

test("variations branch from the game, and come back after a reload", async ({ page, open }) => {
  await open(linkTo("position", "2x2 b1 a2 d1"));
  await button(page, "One line back").click();
  await draw(page, "e4 d5");
  await page.keyboard.press("ArrowLeft");
  await draw(page, "b5");
  await page.reload();
  await expect(page.locator(".move[aria-current]")).toHaveText("4 b5");
  expect(await listed(page)).toBe("1 b1, 2 a2, 3 d1, 3 e4, 4 d5, 4 b5");
  expect(await drawn(page)).toEqual(["a2", "b1", "b5", "e4"]);

  await button(page, "Remove it").click();
  await button(page, "Back to the game").click();
  await page.keyboard.press("End");
  expect(await drawn(page)).toEqual(["a2", "b1", "d1"]);
  await button(page, "4 d5").click();
  await button(page, "Make it the game").click();
  expect(await listed(page)).toBe("1 b1, 2 a2, 3 e4, 3 d1, 4 d5");
});

test("the board works by keyboard alone", async ({ page, open }) => {
  await open(linkTo("position", "2x2"));
  await page.keyboard.press("Tab");
  await type(page, "b1");
  await type(page, "c2");
  await page.keyboard.press("j");
  expect(await drawn(page)).toEqual(["b1"]);
  await expect(page.getByRole("log")).toContainText("Line 2: Second player draws c2.");
  await settled(page);
  await page.keyboard.press("b");
  expect(await drawn(page)).toHaveLength(2);
});

test("the overlay shows chains, loops, aims and control", async ({ page, open }) => {
  await open(linkTo("position", "3x3 drawn=b1,d1,a2,a4,b5,d5,e2,e4,b7,d7,f7,g4,g2,g6"));
  await page.getByLabel("Chains and control").check();
  await settled(page);
  await expect(page.locator(".strand.loop")).toHaveCount(1);
  await expect(page.locator(".strand.long-chain")).not.toHaveCount(0);
  await expect(page.locator(".overlay")).toContainText(/First player wants an even number of long chains.*control/);
  await expect(page.locator(".seat .note")).toHaveText([/even/, /odd/]);
  await page.getByLabel("Values of the lines").uncheck();
  await expect(page.locator(".stage .label")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a position is set up by tapping, and Back returns to the one before", async ({ page, open }) => {
    await open(linkTo("position", "2x2 e4"));
    await button(page, "Set up").click();
    await page.locator(".seats").scrollIntoViewIfNeeded();
    for (const name of ["e4", "b1", "a2", "c2", "b3"]) await tap(page, name);
    await page.touchscreen.tap(...(await middle(page.getByRole("button", { name: /^Box b2: Second player/ }))));
    await button(page, "More columns").click();
    await button(page, "Analyse").click();
    await expect(link(page, "Play on")).toHaveAttribute("href", /3x2.*first%3Db2%20turn%3D2/);
    expect(await drawn(page)).toEqual(["a2", "b1", "b3", "c2"]);
    await page.goBack();
    await expect.poll(() => drawn(page)).toEqual(["e4"]);
  });
});

test("text in other formats is opened, typed or pasted anywhere", async ({ page, open, context, host }) => {
  await open();
  await visit(page, "Analysis");
  for (const [text, names] of [
    ["https://www.trmph.com/dnb/board#5,f3h9", ["f3", "h9"]],
    ["My game\n+-+ +\n|\n+ + +\nB to move", ["a2", "b3"]],
    [host.url + linkTo("position", "2x2 b1", "&moves=b1a2"), ["b1"]],
  ]) {
    await button(page, "Open").click();
    await page.getByLabel("Paste or type").fill(text);
    await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
    await expect.poll(() => drawn(page)).toEqual(names);
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText('[Size "5"]\n;b[hec];r[hbd];b[vbf]'));
  await page.keyboard.press("ControlOrMeta+v");
  await expect.poll(() => drawn(page)).toEqual(["f3", "h9", "k8"]);
});

test("files are opened, and what they leave open is asked for", async ({ page, open }) => {
  await open("#position");
  await button(page, "Open").click();
  await pick(page, "saved.txt", Buffer.from("\ufeff3X3 B1\r\nA2\r\n", "utf16le"));
  await expect.poll(() => drawn(page)).toEqual(["a2", "b1"]);

  await button(page, "Open").click();
  await pick(page, "two.txt", "2x2 b1\n2x2 e4 d5\n");
  await expect(complaint(page)).toContainText("two.txt cannot be opened: there are 2 games");
  await page.getByRole("textbox", { name: "Game", exact: true }).fill("2");
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await expect.poll(() => drawn(page)).toEqual(["d5", "e4"]);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["4x4 h1"], "dropped.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect.poll(() => drawn(page)).toEqual(["h1"]);
});

test("a warning about a file lasts until another is opened", async ({ page, open }) => {
  await open("#position");
  for (const [text, warnings] of [
    [JSON.stringify({ RScore: 3, BScore: 0, game: [{ piece: "r(b4,h)" }] }), 1],
    ["2x2 b1", 0],
  ]) {
    await button(page, "Open").click();
    await pick(page, "game.txt", text);
    await expect(page.locator(".notices .notice")).toHaveCount(warnings);
  }
});

test("what cannot be opened gets its cause, and the board stays", async ({ page, open }) => {
  await open(linkTo("position", "2x2 b1 b1"));
  await expect(complaint(page)).toContainText(/The link cannot be opened.*b1.*already drawn/);
  await expect(page.getByLabel("Paste or type")).toHaveValue("2x2 b1 b1");
  await open(linkTo("position", "2x2 e4"));
  await button(page, "Open").click();
  for (const [contents, cause] of [
    ["", "found no position"],
    ["2x2 add=7,5,9,4", "a dice game"],
    ["<b>bold</b>", "<b>bold</b>"],
    [Buffer.alloc(17 << 20), "limit of 16 MiB"],
  ]) {
    await pick(page, "game.txt", contents);
    await expect(complaint(page)).toContainText(cause);
  }
  expect(await drawn(page)).toEqual(["e4"]);
});

test("a link and a picture are shared", async ({ page, open, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(linkTo("position", OPENED_CHAIN));
  await settled(page);
  await button(page, "Share").click();
  expect(String((await download(page, link(page, "Save SVG"))).bytes)).toMatch(/^<svg[\s\S]*Best play ends A 4 – B 2/);
  await expect(link(page, "Save PNG")).toHaveAttribute("href", /^data:image\/png/);
  const png = await download(page, link(page, "Save PNG"));
  expect([png.name, png.bytes.toString("latin1", 1, 4)]).toEqual(["dots.png", "PNG"]);

  await button(page, "Copy the link").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  const [copied, other] = [await page.evaluate(() => navigator.clipboard.readText()), await context.newPage()];
  await other.goto(copied);
  await expect.poll(() => drawn(other)).toEqual(await drawn(page));
});

test("the position can be played on against the computer", async ({ page, open }) => {
  await open(linkTo("position", upTo(LOST_AT_12, 4)));
  await link(page, "Play on").click();
  await expect(page.locator(".play")).toBeVisible();
  expect(await drawn(page)).toEqual(["b3", "b5", "d1", "e2"]);
});
