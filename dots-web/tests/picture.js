// Makes the README's picture of the site: `npm run picture`.

import { fileURLToPath } from "node:url";
import { turn } from "./support/game.js";
import { draw, test } from "./support/site.js";

const PICTURE = fileURLToPath(new URL("../../docs/images/site.png", import.meta.url));
const GAME =
  "5x5 b11 f11 c10 g10 k10 d9 j9 c8 h7 g6 b5 d5 j5 g4 b3 f3 h3 j3 i2 f1 a10 b9 h11 i10 h9 a4 c4 k2 j1 j11 a8";

test("a desktop in the light, and a phone in the dark", async ({ page, open }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(`#level=expert&from=${encodeURIComponent(GAME)}`);
  await draw(page, "b7 k6");
  await turn(page);
  await page.mouse.move(0, 0);
  const shoot = async (width, height, colorScheme) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    return `data:image/png;base64,${(await page.screenshot()).toString("base64")}`;
  };
  const [desktop, phone] = [await shoot(1200, 720, "light"), await shoot(360, 640, "dark")];

  await page.goto("about:blank");
  await page.setViewportSize({ width: 1640, height: 736 });
  await page.setContent(`
    <body style="margin: 0; display: flex; justify-content: space-between; align-items: center">
      <img src="${desktop}" style="border: 8px solid #3b426b; border-radius: 24px">
      <img src="${phone}" style="border: 12px solid #3b426b; border-radius: 36px">`);
  await page.screenshot({ path: PICTURE, omitBackground: true });
});
