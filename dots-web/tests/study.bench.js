// The speed targets of the study screens: `npm run bench`, on a quiet machine, after `cargo xtask web`.

import { button, expect, PHONE, test } from "./support/site.js";
import { linkTo, WHOLE_5X5 } from "./support/study.js";

// A phone has the smaller table.
test.use(PHONE);

test("within three seconds a 5x5 review has its whole graph, and has solved over half of the game", async ({
  page,
  open,
}) => {
  await open();
  const progress = await page.evaluate(
    async (fragment) => {
      location.hash = fragment;
      await new Promise((resolve) => setTimeout(resolve, 3000));
      const steps = [...document.querySelectorAll(".graph .curve")].map((it) => it.getAttribute("d"));
      return { text: document.querySelector(".progress").textContent, steps: steps.join().match(/L/g).length };
    },
    linkTo("review", WHOLE_5X5),
  );
  console.log(`After three seconds: ${progress.text}`);
  expect(progress.steps).toBe(60);
  expect(Number(progress.text.match(/last (\d+)/)[1])).toBeGreaterThan(30);
});

for (const difficulty of ["easy", "medium", "hard"]) {
  test(`a puzzle that is ${difficulty} appears within a second`, async ({ page, open }) => {
    await open(`#puzzles=1&difficulty=${difficulty}`);
    const times = [];
    for (let count = 0; count < 20; count++) {
      const time = await button(page, "Skip").evaluate(async (skip) => {
        const start = performance.now();
        skip.click();
        while (!document.querySelector('[data-stage="your-turn"]')) await new Promise(requestAnimationFrame);
        return performance.now() - start;
      });
      times.push(time);
    }
    times.sort((one, other) => one - other);
    console.log(`${difficulty}: median ${times[10].toFixed()} ms, longest ${times.at(-1).toFixed()} ms`);
    expect(times.at(-1)).toBeLessThan(1000);
  });
}
