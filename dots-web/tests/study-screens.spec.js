// Every study screen in every state, on phones and a desktop. With SCREENSHOTS=FOLDER, each is also saved there.

import { button, DESKTOP, draw, expect, overflow, PHONE, PHONE_ON_ITS_SIDE, test, violations } from "./support/site.js";
import {
  LOST_AT_12,
  linkTo,
  OPENED_CHAIN,
  play,
  recordOf,
  settled,
  solveWithHelp,
  stage,
  store,
  upTo,
  WHOLE_5X5,
} from "./support/study.js";

const DEVICES = {
  phone: PHONE,
  "dark-phone": { ...PHONE, viewport: { width: 390, height: 844 }, colorScheme: "dark" },
  "on-its-side": PHONE_ON_ITS_SIDE,
  desktop: DESKTOP,
};

/** Each walks through some screens, and calls `look` at every state. */
const TOURS = {
  async analysis(page, open, look) {
    await open(linkTo("position", upTo(WHOLE_5X5, 33)));
    await page.keyboard.press("ArrowLeft");
    await play(page, "h1");
    await page.getByLabel("Chains and control").check();
    await settled(page);
    await look("analysis");
    await button(page, "Share").click();
    await look("share");
    await page.keyboard.press("Escape");
    await button(page, "Set up").click();
    await look("editor");
    await open(linkTo("position", "b1 a2"));
    await page.getByRole("dialog").waitFor();
    await look("open");
    await open(linkTo("position", "8x8 h9"));
    await settled(page);
    await look("estimates");
  },
  async review(page, open, look) {
    await open("#games");
    await look("games");
    await page.locator(".kept a").first().click();
    await settled(page);
    await look("review");
    await button(page, "Try again").click();
    await play(page, "a4");
    await stage(page);
    await look("retry");
  },
  async practice(page, open, look) {
    await open("#puzzles=5&theme=double-deal&difficulty=easy");
    await stage(page);
    await look("puzzle");
    await open("#course");
    await page.locator(".lessons a").nth(3).click();
    await solveWithHelp(page);
    await look("lesson");
    await open("#course");
    await page.locator(".lessons").waitFor();
    await look("course");
  },
};

for (const [device, options] of Object.entries(DEVICES)) {
  test.describe(device, () => {
    test.use(options);
    for (const [name, tour] of Object.entries(TOURS)) {
      test(`the screens of ${name} fit, and have no accessibility violation`, async ({ page, open }) => {
        test.slow();
        await store(page, "dots.record", recordOf([{ game: LOST_AT_12 }, { game: WHOLE_5X5 }]));
        await tour(page, open, async (state) => {
          await page.evaluate(() => scrollTo(0, 0));
          const folder = process.env.SCREENSHOTS;
          if (folder)
            await page.screenshot({ path: `${folder}/${device}-${state}.png`, fullPage: true, animations: "disabled" });
          expect.soft((await overflow(page)).sideways, state).toBe(0);
          expect.soft(await violations(page), state).toEqual([]);
        });
      });
    }
  });
}

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("study works after a visit that never opened it", async ({ page, open, host }) => {
    await open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.isDown = true;
    await open(linkTo("position", OPENED_CHAIN));
    await page.reload();
    await expect(page.locator(".verdict")).toContainText("First player wins 4–2");
    await draw(page, "e4");
    await expect(page.locator(".verdict")).toContainText("Draw, 3–3");
  });
});
