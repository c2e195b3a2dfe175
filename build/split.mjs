// Cuts the module in dist/ in two, so that a first visit needn't wait for all of it.
//
// A browser takes the tour in tour.mjs through a copy of the module that notes which functions run.
// Those are the first part, and www/second-part.js loads the rest.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/chromium.js";
import { serve } from "../tests/browser/server.js";
import { VISITS, ablateAndLeave } from "./tour.mjs";

const name = readdirSync("dist").find((file) => file.endsWith(".wasm"));
const whole = join("dist", name);
const folder = mkdtempSync(join(tmpdir(), "faultline-"));
const [noting, profile, first, second] = ["noting", "profile", "first", "second"].map((file) => join(folder, file));
const wasmSplit = (...options) => execFileSync("wasm-split", options, { stdio: "inherit" });

wasmSplit("--instrument", whole, "-o", noting);
wasmSplit("--merge-profiles", ...(await profileVisits()), "-o", profile);
wasmSplit(whole, "--profile", profile, "-o1", first, "-o2", second);
publishParts();
rmSync(folder, { recursive: true });

/** Makes each visit, and returns a profile's path for each page, frame and worker that took part. */
async function profileVisits() {
  const [server, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
  const paths = [];
  for (const visit of VISITS) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
    await context.route(/\.wasm$/, (route) => route.fulfill({ path: noting }));
    const page = await context.newPage();
    const keepProfiles = async () => {
      for (const place of [page.frames().at(-1), ...page.workers()]) {
        paths.push(`${profile}-${paths.length}`);
        writeFileSync(paths.at(-1), await place.evaluate(readProfile), "base64");
      }
    };
    await visit({ page, origin: server.origin, site: `${server.origin}/course/lab/?workers=2`, keepProfiles });
    await ablateAndLeave(page.frames().at(-1));
    await keepProfiles();
    await context.close();
  }
  await browser.close();
  server.close();
  return paths;
}

/* global wasm_bindgen */
function readProfile() {
  const module = wasm_bindgen.initSync();
  const size = module.__write_profile(0, 0);
  const address = module.__wbindgen_malloc(size, 8);
  module.__write_profile(address, size);
  return btoa(String.fromCharCode(...new Uint8Array(module.memory.buffer, address, size)));
}

/** The parts are named by their content, so that no cache can pair those of two builds. */
function publishParts() {
  const [firstPart, secondPart] = [first, second].map((path) => readFileSync(path));
  const hash = createHash("sha256").update(firstPart).update(secondPart).digest("hex").slice(0, 16);
  writeFileSync(`dist/page-${hash}.wasm`, firstPart);
  writeFileSync(`dist/page-${hash}-2.wasm`, secondPart);
  writeFileSync("dist/index.html", readFileSync("dist/index.html", "utf8").replace(name, `page-${hash}.wasm`));
  rmSync(whole);
}
