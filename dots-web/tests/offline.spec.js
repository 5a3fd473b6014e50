// The offline copy, its updates, and the size of the site. Every test has the site in a subfolder of its host.

import { gzipSync } from "node:zlib";
import { playOut, visit } from "./support/game.js";
import { click, draw, drawn, expect, test } from "./support/site.js";

const gzipped = (files) => files.reduce((sum, contents) => sum + gzipSync(contents).length, 0);

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

  test("after one visit it works offline, and can be installed", async ({ page, open, host, context }) => {
    await open();
    await isKept(page);
    const browser = await context.newCDPSession(page);
    const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.map((it) => it.errorId).filter((id) => id !== "in-incognito")).toEqual([]);
    expect(host.requests.filter((it) => !it.startsWith(`GET ${new URL(host.url).pathname}`))).toEqual([]);

    host.isDown = true;
    await page.goto("about:blank");
    await open("#size=2x2&level=expert");
    await playOut(page, click);
    await visit(page, "Print");
    await expect(page.locator(".paper svg")).toBeVisible();
    await open("#position=3x3%20b1");
    await expect(page.locator('.study [data-line="b1"]').first()).toHaveAttribute("data-drawn");
  });

  test("a new version arrives by itself, never in the middle of a game, and clears nothing", async ({
    page,
    open,
    host,
  }) => {
    await open("#size=3x3&players=2");
    await isKept(page);
    await draw(page, "b1");
    const edit = (name, from, to) => host.files.set(name, host.files.get(name).toString().replace(from, to));
    edit("index.html", "<html", '<html data-version="next"');
    edit("service-worker.js", 'VERSION = "', 'VERSION = "next-');

    await page.reload();
    await expect
      .poll(() => page.evaluate(async () => (await navigator.serviceWorker.getRegistration()).waiting?.state))
      .toBe("installed");
    await draw(page, "d1");
    await expect(page.locator("html")).not.toHaveAttribute("data-version");

    await page.locator(".actions").getByRole("button", { name: "New game" }).click();
    await expect(page.locator("html")).toHaveAttribute("data-version", "next");
    await page.getByRole("button", { name: "Bring back the last game" }).click();
    expect(await drawn(page)).toEqual(["b1", "d1"]);
    expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringContaining("next-")]);
  });
});

test("the first line needs at most 400 KB, and the whole site is at most 2 MB", async ({ page, open, host }) => {
  const all = [...host.files.values()];
  const later = [...host.files.keys()].filter((name) => /dots-(worker|study)|study\.css|icon-512/.test(name));
  for (const name of later) host.files.delete(name);
  await open();
  await draw(page, "f5");
  const sizes = { first: gzipped([...host.files.values()]), all: gzipped(all) };
  console.log(`Gzipped: ${sizes.first} bytes before the first line, ${sizes.all} in all`);
  expect(sizes.first).toBeLessThanOrEqual(400_000);
  expect(sizes.all).toBeLessThanOrEqual(2_000_000);
});

test("a browser that is too old is told so", async ({ page, host }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.goto(host.url);
  await expect(page.getByText("This browser is too old")).toBeVisible();
});

test("a page that did not load says so", async ({ page, host, errors }) => {
  for (const name of host.files.keys()) if (name.endsWith(".wasm")) host.files.delete(name);
  await page.goto(host.url);
  await expect(page.getByText("The game could not be loaded")).toBeVisible();
  await expect.poll(() => errors.splice(0)).toHaveLength(1);
});

test("a program that has stopped says so", async ({ page, open, errors }) => {
  await open();
  await page.evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
  await expect(page.getByText("The page has stopped")).toBeVisible();
  await expect.poll(() => errors.splice(0)).toHaveLength(1);
});
