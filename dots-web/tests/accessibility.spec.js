// Screen readers, contrast and motion. `game.spec.js` plays a game by keyboard.

import { playOut, WIN_BY_PLAYER_1 } from "./support/game.js";
import { button, click, DESKTOP, draw, expect, line, PHONE, test, violations } from "./support/site.js";

for (const [name, options] of Object.entries({
  "a phone in the light": { ...PHONE, colorScheme: "light" },
  "a desktop in the dark": { ...DESKTOP, colorScheme: "dark" },
})) {
  test.describe(name, () => {
    test.use(options);

    test("axe finds no violation on any screen", async ({ page, open }) => {
      const check = async (state) => expect.soft(await violations(page), state).toEqual([]);
      await open("#size=2x2&frame&marks");
      await check("a new game");
      await playOut(page, click);
      await check("a finished game");
      await open("#size=2x2&players=2&dice=add&marks");
      await button(page, "Start").click();
      await page.locator(".tray").click();
      await check("dice");
      for (const opener of options.isMobile ? ["Settings", "Menu"] : []) {
        await button(page, opener).click();
        await check(opener);
        await page.keyboard.press("Escape");
      }
      for (const [screen, heading] of [
        ["#help", "Rules and help"],
        ["#record", "Record"],
        ["#print", "Print sheets"],
      ]) {
        await open(screen);
        await expect(page.getByRole("heading", { name: heading, exact: true })).toBeFocused();
        await check(screen);
      }
    });
  });
}

test("a screen reader is told each line's boxes and all that happens, and its clicks play", async ({ page, open }) => {
  await open("#size=2x2&players=2");
  await draw(page, "b1 a2");
  await expect(line(page, "b3")).toHaveAccessibleName("b3, free. Box above: 0 of 4 sides. Box below: 2 of 4 sides");
  for (const name of WIN_BY_PLAYER_1.split(" ").slice(2)) {
    await page.getByRole("button", { name: `${name}, free` }).dispatchEvent("click");
  }
  const log = page.getByRole("log");
  await expect(log).toContainText("Player 1 draws c2 and closes two boxes. Player 1 2. Player 2 0. Player 1's turn.");
  await expect(log).toContainText("Game over. Player 1 wins 3–1!");
  await expect(line(page, "b1")).toHaveAccessibleName("b1, drawn. Box above: won by Player 1");
});

test("lines and boxes are animated, unless motion is reduced", async ({ page, open }) => {
  const animations = (name) =>
    line(page, name).evaluate((it) => {
      document.getAnimations();
      it.dispatchEvent(new MouseEvent("click"));
      return it.ownerSVGElement.getAnimations({ subtree: true }).length;
    });
  await open("#size=2x2&players=2");
  expect(await animations("b1")).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.reload();
  for (const name of ["a2", "c2", "b3"]) expect(await animations(name)).toBe(0);
});
