// A plain static host on the loopback address, which serves the built site from a subfolder.

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

const SITE = fileURLToPath(new URL("../../../target/site", import.meta.url));
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
  ".woff2": "font/woff2",
};

/** The site's contents by path. */
export function builtFiles() {
  const entries = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => path.join(entry.parentPath, entry.name));
  return new Map(paths.map((file) => [path.relative(SITE, file).replaceAll(path.sep, "/"), readFileSync(file)]));
}

/** A test may change `files`, and set `isDown` to cut every connection. */
export async function startHost(folder = "/class/4b/games/") {
  const host = { files: builtFiles(), requests: [], isDown: false };
  const server = createServer((request, response) => {
    if (host.isDown) return request.socket.destroy();
    host.requests.push(`${request.method} ${request.url}`);
    const name = request.url.startsWith(folder) && (request.url.slice(folder.length) || "index.html");
    if (!host.files.has(name)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[path.extname(name)], "Cache-Control": "no-store" });
    response.end(host.files.get(name));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  host.url = `http://127.0.0.1:${server.address().port}${folder}`;
  host.stop = () => server.close().closeAllConnections();
  return host;
}
