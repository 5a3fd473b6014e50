// The worker's program, run on the page's own thread, where a test can see its memory and slow it down.

/** Gives the page `ask(question)`, which returns the answer, and `memory`. `spare` is what the memory may grow by. */
export async function loadWorker(page, host, { table = 32 << 20, spare } = {}) {
  await page.goto(`${host.url}manifest.webmanifest`);
  const script = host.url + [...host.files.keys()].find((name) => name.endsWith("/dots-worker.js"));
  await page.evaluate(
    async ({ script, table, spare }) => {
      const program = await import(script);
      window.memory = (await program.default()).memory;
      // What JavaScript adds is lost to the program's allocator. The pages are never touched, so they cost nothing.
      if (spare) memory.grow((2 ** 32 - spare - memory.buffer.byteLength) / 2 ** 16);
      window.ask = (question) => {
        let last;
        program.answer(JSON.stringify({ question, memory: table }), (reply) => {
          last = JSON.parse(reply);
        });
        return last.Answer;
      };
    },
    { script, table, spare },
  );
}

/** The solver's value and nodes, with the milliseconds that it took. */
export const solve = (page, position) =>
  page.evaluate((position) => {
    const start = performance.now();
    return { ...ask({ Solve: position }).Solve, time: performance.now() - start };
  }, position);

/** A level's line and what it rests on, with the milliseconds that it took. */
export const move = (page, level, game) =>
  page.evaluate(
    (job) => {
      const start = performance.now();
      return { ...ask({ Play: job }).Play.suggestion, time: performance.now() - start };
    },
    { game, level, seed: Array(32).fill(7) },
  );
