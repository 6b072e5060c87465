// A web server on the loopback address, which records what it is asked for.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pipeline, Readable } from "node:stream";

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const BLANK_PAGE = '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">';

/**
 * Serves `folders`, by the first part of the path, and whatever is put into `files`: a body, or a
 * function that gives one or a stream.
 */
export async function serve(folders = {}, headers = {}) {
  const files = new Map([["/index.html", BLANK_PAGE]]);
  const requests = [];
  const read = async (path) => {
    const [, first, ...rest] = path.split("/");
    const file = files.get(path) ?? (await readFile(join(folders[first], ...rest)));
    return typeof file === "function" ? file() : file;
  };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = decodeURIComponent(pathname).replace(/\/$/, "/index.html");
    requests.push({ path, method: request.method });
    const body = await read(path).catch(() => undefined);
    const type = TYPES[body?.startsWith?.("<!doctype") ? ".html" : extname(path)];
    response.statusCode = body === undefined ? 404 : 200;
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (type) response.setHeader("content-type", type);
    if (body instanceof Readable) pipeline(body, response, () => {});
    else response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, files, requests, close };
}
