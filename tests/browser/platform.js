// A course platform for one SCORM package: scorm-again in the page, and a server that keeps what it commits.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text as bodyOf } from "node:stream/consumers";
import { inflateRawSync } from "node:zlib";

const RUNTIME = readFileSync("node_modules/scorm-again/dist/scorm12.min.js");

/** A zip's files by name, as its central directory lists them. */
export function unzipped(zip) {
  const end = zip.lastIndexOf("PK\x05\x06");
  const files = {};
  let at = zip.readUInt32LE(end + 16);
  while (at < end) {
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    files[zip.toString("utf8", at + 46, nameEnd)] = inflateRawSync(zip.subarray(start, start + zip.readUInt32LE(at + 20))).toString();
    at = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return files;
}

/**
 * Runs in the player. As Moodle does, it completes an attempt that is left with no status. A strict site
 * refuses long values, and a careless one cuts them short. `window.writes` lists all that isn't a read.
 */
function startRuntime(cmi, limits) {
  const api = new window.Scorm12API({ lmsCommitUrl: `/commit/${cmi.core.student_id}`, autoCompleteLessonStatus: true, logLevel: 5 });
  api.loadFromJSON({ cmi });
  window.writes = [];
  window.API = {};
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSGetLastError"]) window.API[name] = (...values) => api[name](...values);
  for (const name of ["LMSCommit", "LMSFinish"]) {
    window.API[name] = (empty) => {
      window.writes.push([name]);
      return api[name](empty);
    };
  }
  window.API.LMSSetValue = (key, value) => {
    window.writes.push([key, value]);
    const room = key === "cmi.suspend_data" ? 4096 : 255;
    if (limits === "strict" && value.length > room) return "false";
    return api.LMSSetValue(key, limits === "careless" ? value.slice(0, room) : value);
  };
}

export class Platform {
  /** Each student's data, as it was last committed. */
  records = {};
  isOnline = true;
  /** "strict", "careless" or nothing. */
  limits;

  /** Takes a package's files, in place of any earlier ones. */
  upload(files) {
    this.files = files;
    this.page = files["imsmanifest.xml"].match(/<resource [^>]*href="([^"]+)"/)[1];
  }

  async start() {
    this.server = createServer((request, response) => this.#answer(request, response));
    await new Promise((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    this.origin = `http://127.0.0.1:${this.server.address().port}`;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  /** Logs a student in, and returns the package's frame. `core` overrides parts of `cmi.core`. */
  async launch(page, student, core = {}) {
    await page.goto(`${this.origin}/player/${student}?${new URLSearchParams(core)}`);
    return page.frameLocator("iframe");
  }

  /** Moodle's Interactions report, as tab-separated text. */
  report() {
    const responses = (record) => Object.values(record.interactions).map((it) => it.student_response);
    const rows = Object.entries(this.records).map(([id, record]) =>
      [`"${record.core.student_name}"`, `${id}@example.com`, 1, record.core.score.raw, ...responses(record)]);
    const width = Math.max(...rows.map((row) => row.length));
    const header = ["Name", '"Email address"', "Attempt", "Score", ...Array.from({ length: width - 4 }, (_, at) => `"Response ${at}"`)];
    return [header, ...rows].map((row) => header.map((_, at) => row[at] ?? "").join("\t")).join("\n");
  }

  async #answer(request, response) {
    const url = new URL(request.url, this.origin);
    const [, route, name] = url.pathname.split("/");
    const send = (type, content) => response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(content);
    if (route === "runtime.js") return send("text/javascript", RUNTIME);
    if (route === "package") return send("text/html", this.files[name]);
    if (route === "player") return send("text/html", this.#player(name, Object.fromEntries(url.searchParams)));
    if (route !== "commit") return send("text/html", "<!doctype html><title>Course</title>");
    const { cmi } = JSON.parse(await bodyOf(request));
    if (this.isOnline) this.records[name] = cmi;
    return send("application/json", JSON.stringify({ result: String(this.isOnline), errorCode: this.isOnline ? 0 : 101 }));
  }

  #player(student, overrides) {
    const { core, suspend_data, interactions } = this.records[student] ?? {};
    const { lesson_status, lesson_location, score } = core ?? {};
    const given = { student_id: student, student_name: `${student}, Student`, lesson_mode: "normal", credit: "credit", ...overrides };
    const cmi = { core: { lesson_status, lesson_location, score, ...given }, suspend_data, interactions };
    return `<!doctype html><html lang="en"><title>Course</title><link rel="icon" href="data:,"><body style="margin: 0">
      <script src="/runtime.js"></script>
      <script>(${startRuntime})(${JSON.stringify(cmi)}, ${JSON.stringify(this.limits)})</script>
      <iframe title="Package" src="/package/${this.page}" width="714" height="666" style="border: 0; display: block"></iframe>`;
  }
}
