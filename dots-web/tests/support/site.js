// What every test starts from: a host of its own, and a page that must not fail or ask another host for anything.

import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { startHost } from "./host.js";

export { expect };

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 568, height: 320 } };
export const DESKTOP = { viewport: { width: 1366, height: 768 } };

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern to learn what a fixture needs.
  host: async ({}, use) => {
    const host = await startHost();
    await use(host);
    host.stop();
  },
  /** The page's uncaught errors. A test that expects some empties the list. */
  errors: [
    async ({ context, host }, use) => {
      const errors = [];
      context.on("weberror", (failure) => errors.push(failure.error().message));
      context.on("console", (message) => message.text().includes("panicked") && errors.push(message.text()));
      context.on("request", (request) => {
        const isOwn = request.method() === "GET" && request.url().startsWith(new URL(host.url).origin);
        if (!isOwn && request.url().startsWith("http")) errors.push(`${request.method()} ${request.url()}`);
      });
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  /** Opens the site at a fragment, such as `#size=3x3`, and waits for the screen. */
  open: async ({ page, host }, use) => {
    await use(async (fragment = "", tab = page) => {
      await tab.goto(host.url + fragment);
      await tab.locator(".shell h1").waitFor({ state: "attached" });
    });
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true }).filter({ visible: true });
export const line = (page, name) => page.locator(`.stage [data-line="${name}"]`);

/** The names of the lines of the board that a selector such as `.hint` finds. */
export const lines = (page, selector) =>
  page.locator(`.stage [data-line]${selector}`).evaluateAll((all) => all.map((it) => it.dataset.line).sort());
export const drawn = (page) => lines(page, "[data-drawn]");
export const free = (page) => lines(page, ":not([data-drawn])");

/** Where a line or a box is on the screen. */
export async function middle(element) {
  const { x, y, width, height } = await element.boundingBox();
  return [x + width / 2, y + height / 2];
}

export const tap = async (page, name) => page.touchscreen.tap(...(await middle(line(page, name))));
export const click = async (page, name) => page.mouse.click(...(await middle(line(page, name))));

/** Clicks each line of a text such as `b1 a2`. */
export async function draw(page, names) {
  for (const name of names.split(" ")) {
    await click(page, name);
    await expect(line(page, name)).toHaveAttribute("data-drawn");
  }
}

/** What axe finds wrong with the page as it stands, once nothing moves. */
export async function violations(page) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.addScriptTag({ path: fileURLToPath(import.meta.resolve("axe-core/axe.min.js")) });
  }
  return page.evaluate(async () => {
    const brief = document.getAnimations().filter((it) => it.effect.getComputedTiming().endTime < Infinity);
    for (const animation of brief) animation.finish();
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
  });
}

/** By how many pixels the page can be scrolled sideways and down. */
export const overflow = (page) =>
  page.evaluate(({ width, height }) => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return { sideways: scrollWidth - width, down: scrollHeight - height };
  }, page.viewportSize());
