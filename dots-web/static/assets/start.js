// Starts the page, or says why it cannot start.

import startPage from "./dots-page.js";

// A module with one function that returns a vector, so only a browser with vector instructions accepts it.
const VECTOR_PROBE = "\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\x0a\x08\x01\x06\0\x41\0\xfd\x0f\x0b";

/** @returns {boolean} */
function hasVectors() {
  const probe = Uint8Array.from(VECTOR_PROBE, (byte) => byte.charCodeAt(0));
  return typeof WebAssembly === "object" && WebAssembly.validate(probe);
}

/** @returns {boolean} */
function isTooOld() {
  // The style sheet shows the notice by itself if it lacks something.
  const notice = document.getElementById("too-old");
  return !hasVectors() || (notice !== null && getComputedStyle(notice).display !== "none");
}

// A program that has panicked cannot go on.
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) {
    document.getElementById("stopped")?.removeAttribute("hidden");
  }
});

if (isTooOld()) {
  document.body.classList.add("too-old");
} else {
  startPage().catch((/** @type {unknown} */ cause) => {
    document.getElementById("not-loaded")?.removeAttribute("hidden");
    throw cause;
  });
}
