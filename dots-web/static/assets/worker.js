// Starts the worker that searches, and carries its messages. `src/protocol.rs` has what they say.

import start, { answer } from "./dots-worker.js";

/** @param {string} reply */
const send = (reply) => postMessage(reply);

addEventListener("message", (request) => answer(request.data, send));

// The page hears of an error, but not of a rejected promise.
start().then(() => send(JSON.stringify("Ready")), reportError);
