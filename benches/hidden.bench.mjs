// Soft tables and neural nodes on the UCI Nursery data, whose path is given as NURSERY.
// benches/scikit_learn.py times scikit-learn on the same curve.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fixture } from "./compare.mjs";
import { median, settled } from "./timing.mjs";

const CONCEPTS = ["EMPLOY", "STRUCTURE", "STRUCT_FINAN", "SOC_HEALTH"];
const PROGRAM = new URL("../target/release/faultline", import.meta.url).pathname;
const REPEATS = 3;

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

function withoutConcepts(text) {
  const rows = text.trim().split(/\r?\n/).map((line) => line.split(","));
  const isKept = (_, column) => !CONCEPTS.includes(rows[0][column]);
  return rows.map((row) => row.filter(isKept).join()).join("\n");
}

function linkTo(scenario) {
  const folder = mkdtempSync(join(tmpdir(), "faultline-"));
  const file = join(folder, "scenario.json");
  writeFileSync(file, JSON.stringify(scenario));
  const link = execFileSync(PROGRAM, ["link", file], { encoding: "utf8" }).trim();
  rmSync(folder, { recursive: true });
  return link;
}

/** From the next click until the dialog has gone and the chart is finished, and the longest task meanwhile. */
function watchImport() {
  const finished = '#app:not(:has(dialog[open])) .chart[aria-busy="false"]';
  const drawn = "#app:not(:has(dialog[open])) .chart:not(.stale)";
  window.watched = new Promise((resolve) => addEventListener("click", async () => {
    const start = performance.now();
    let last = start;
    let longest = 0;
    let first;
    do {
      await new Promise((tick) => setTimeout(tick));
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
      if (document.querySelector(drawn)) first ??= last - start;
    } while (!document.querySelector(finished));
    resolve({ first, all: last - start, longest });
  }, { once: true, capture: true }));
}

async function timeImport(page, address, text) {
  await page.goto("about:blank");
  await page.goto(address);
  await settled(page);
  await press(page, "Use your own data");
  await page.locator(".dropzone input").setInputFiles({ name: "nursery.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await page.locator(".first-rows").waitFor();
  await page.evaluate(watchImport);
  await press(page, "Use this data");
  return page.evaluate(() => window.watched);
}

/** 20 trials of 1,000 examples on two workers, with the references, from "Use this data" to the finished chart. */
export async function nursery({ page, site }) {
  if (!process.env.NURSERY) return { skipped: "Give the path of the Nursery data as NURSERY." };
  const labelled = readFileSync(process.env.NURSERY, "utf8");
  const hidden = withoutConcepts(labelled);
  const cases = {
    "soft tables, no concept columns": [{ method: { learner: "soft" } }, hidden],
    "soft tables, every column": [{ method: { learner: "soft" } }, labelled],
    "neural nodes, no concept columns": [{ method: { learner: "neural" } }, hidden],
    "neural nodes, every column": [{ method: { learner: "neural" } }, labelled],
    "one neural network": [{ flat: true, method: { learner: "neural" } }, labelled],
  };
  const table = {};
  for (const [name, [variant, text]] of Object.entries(cases)) {
    const runs = [];
    for (let seed = 1; seed <= REPEATS; seed++) {
      const link = linkTo({ ...fixture("nursery"), seed, trials: 20, variants: [{ name, ...variant }] });
      runs.push(await timeImport(page, `${site}?workers=2${link}`, text));
    }
    const middle = (key) => median(runs.map((run) => run[key]));
    table[name] = { "first curves, ms": middle("first"), "finished, ms": middle("all"), "longest task, ms": middle("longest") };
  }
  return table;
}
