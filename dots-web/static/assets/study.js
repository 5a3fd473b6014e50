// Loads the study screens when the first of them opens, so that the game does not wait for them.

/** @typedef {typeof import("./dots-study.js")} Program */

/** @type {Promise<Program> | undefined} */
let loading;
/** @type {Program | undefined} */
let shown;

/** @returns {Promise<Event>} */
function loadStyles() {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL("study.css", import.meta.url).href;
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = reject;
    document.head.append(link);
  });
}

/** @returns {Promise<Program>} */
async function loadProgram() {
  const program = await import("./dots-study.js");
  await program.default();
  return program;
}

/**
 * Fills an element with the screen that the fragment names, unless the element has left the page by then.
 * @param {HTMLElement} place
 * @param {string} fragment
 * @param {string} onBoard
 * @returns {Promise<void>}
 */
export async function show(place, fragment, onBoard) {
  loading ??= Promise.all([loadProgram(), loadStyles()]).then(([program]) => program);
  place.ariaBusy = "true";
  const program = await loading.catch(() => undefined);
  place.ariaBusy = null;
  if (program === undefined) {
    loading = undefined;
    const notice = document.createElement("p");
    notice.className = "not-loaded";
    notice.role = "alert";
    notice.textContent = "This screen could not be loaded. Check the connection, and load the page again.";
    place.append(notice);
  } else if (place.isConnected) {
    shown = program;
    program.show(place, fragment, onBoard);
  }
}

/** @returns {void} */
export function hide() {
  shown?.hide();
  shown = undefined;
}
