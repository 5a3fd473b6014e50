// Sheets, as the browser prints them.

import { visit } from "./support/game.js";
import { button, expect, test } from "./support/site.js";

test("Print gives the pages asked for, with the game's board and fresh numbers", async ({ page, open }) => {
  await open("#size=4x3&dice=multiply");
  await visit(page, "Print");
  await page.getByRole("radio", { name: "2", exact: true }).check();
  await page.getByLabel("Pages").fill("3");
  await expect(page.locator(".paper circle")).toHaveCount(2 * 5 * 4);
  await expect(page.locator(".paper")).toContainText(/multiply/i);

  await page.evaluate(() => {
    window.print = () => document.body.setAttribute("data-printed", "");
  });
  await button(page, "Print").click();
  await expect(page.locator("body")).toHaveAttribute("data-printed");

  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(3);
  expect(new Set(await page.locator(".paper").allTextContents()).size).toBe(3);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(":is(a, button, input, h1):visible")).toHaveCount(0);
});
