// Where a touch lands, and how the board fits a screen.

import { WIN_BY_PLAYER_1 } from "./support/game.js";
import { button, drawn, expect, line, middle, overflow, PHONE, tap, test } from "./support/site.js";

test.use(PHONE);

test("one touch anywhere in a line's diamond draws it, and one in the middle of a box nothing", async ({
  page,
  open,
}) => {
  await open("#size=5x5&players=2");
  const [x, y] = await middle(line(page, "f5"));
  const side = (await middle(line(page, "h5")))[0] - x;
  await page.touchscreen.tap(x, y - side / 2);
  expect(await drawn(page)).toEqual([]);
  for (const [right, down] of [
    [0.44, 0],
    [-0.44, 0],
    [0, 0.27],
    [0.21, -0.21],
  ]) {
    await page.touchscreen.tap(x + right * side, y + down * side);
    expect(await drawn(page)).toEqual(["f5"]);
    await button(page, "Undo").tap();
  }
});

test("a finger can draw from dot to dot", async ({ page, open, context }) => {
  await open("#players=2");
  const [x, y] = await middle(line(page, "f5"));
  const half = ((await middle(line(page, "h5")))[0] - x) / 2;
  const browser = await context.newCDPSession(page);
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x - half, y }] });
  await browser.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + half + 5, y }] });
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => drawn(page)).toEqual(["f5"]);
});

test("one tap acts once, and a double tap on Undo does not zoom", async ({ page, open }) => {
  await open("#players=2");
  for (const name of ["b1", "d1", "f1"]) await tap(page, name);
  await expect(page.getByRole("log").getByText(/draws/)).toHaveCount(3);
  await expect(page.locator(".refusal")).toHaveCount(0);

  const undo = await middle(button(page, "Undo"));
  await page.touchscreen.tap(...undo);
  await page.touchscreen.tap(...undo);
  await expect.poll(() => drawn(page)).toEqual(["b1"]);
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
  await expect(button(page, "Undo")).toHaveCSS("touch-action", "manipulation");
});

test("the board is a vector drawing, and takes a touch where it is seen after zooming", async ({
  page,
  open,
  context,
}) => {
  await open("#players=2");
  await expect(page.locator("svg.board")).toHaveCount(1);
  await expect(page.locator(".stage :is(canvas, img, image)")).toHaveCount(0);
  const [x, y] = await middle(line(page, "b11"));
  const browser = await context.newCDPSession(page);
  await browser.send("Emulation.setPageScaleFactor", { pageScaleFactor: 1.5 });
  await expect.poll(() => page.evaluate(() => visualViewport.scale)).toBe(1.5);
  await page.touchscreen.tap(x, y);
  await expect.poll(() => drawn(page)).toEqual(["b11"]);
});

const SCREENS = [
  [320, 568],
  [568, 320],
  [390, 844],
  [844, 390],
  [768, 1024],
  [1080, 810],
  [1920, 1080],
];

test("the game fits without scrolling from 320 pixels up, upright or on its side", async ({ page, open }) => {
  for (const settings of ["#size=5x5", "#size=8x8&dice=add", "#size=2x8&players=2", "#size=8x2"]) {
    await open(settings);
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      await expect.poll(() => overflow(page), `${settings} on ${width}x${height}`).toEqual({ sideways: 0, down: 0 });
      const board = await page.locator(".board").boundingBox();
      expect(Math.max(board.width, board.height)).toBeGreaterThan(0.72 * Math.min(width, height));
    }
  }
});

test("no other screen scrolls sideways at 320 pixels", async ({ page, open }) => {
  for (const screen of ["#help", "#record", "#print"]) {
    await open(screen);
    expect((await overflow(page)).sideways, screen).toBe(0);
  }
});

test("the board never moves under a finger", async ({ page, open }) => {
  await open("#size=2x2&players=2");
  const place = await page.locator(".board").boundingBox();
  for (const name of WIN_BY_PLAYER_1.split(" ")) {
    await tap(page, name);
    expect(await page.locator(".board").boundingBox()).toEqual(place);
  }
});
