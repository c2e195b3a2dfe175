// A static host for the tests and benchmarks. It serves dist/ under a sub-path, with no CORS headers.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";

const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".wasm": "application/wasm", ".json": "application/json" };
const POLICIES = { course: {}, "no-workers": { "content-security-policy": "worker-src 'none'" } };

/** Resolves to the server's origin and a way to stop it. The site is at /course/lab/, and /host is a blank page. */
export async function serve() {
  const zipped = new Map();
  const refused = new Set();
  const server = createServer(async (request, response) => {
    const [, policy, , file] = new URL(request.url, "http://localhost").pathname.split("/");
    if (policy === "host") return response.writeHead(200, { "content-type": TYPES[".html"] }).end("<!doctype html><title>Course</title>");
    // Under /second-try/NAME/, the first request for the module's second part fails.
    if (policy === "second-try" && file.endsWith("-2.wasm") && !refused.has(request.url)) {
      refused.add(request.url);
      return response.writeHead(503).end();
    }
    try {
      const name = file || "index.html";
      if (!zipped.has(name)) zipped.set(name, gzipSync(await readFile(new URL(`../../dist/${name}`, import.meta.url)), { level: 9 }));
      response.writeHead(200, { "content-type": TYPES[extname(name)], "content-encoding": "gzip", ...POLICIES[policy] }).end(zipped.get(name));
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
