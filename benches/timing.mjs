// What the benchmarks share.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
export const round = (number) => Number(number.toPrecision(3));
export const median = (numbers) => round(numbers.toSorted((a, b) => a - b)[numbers.length >> 1]);

/** Waits until the page or frame has drawn a finished chart, references included. */
export const settled = (lab) => lab.locator('.chart[aria-busy="false"]').first().waitFor({ timeout: 600_000 });

/** Milliseconds from a host's `faultline:load` to its `faultline:result`. */
export async function timeFrame(page, scenario) {
  const time = await page.evaluate(async (scenario) => {
    const start = performance.now(), answer = await window.run(scenario);
    if (!answer.rows) throw new Error(answer.message);
    return performance.now() - start;
  }, scenario);
  await settled(page.frameLocator("iframe"));
  return time;
}

/** Milliseconds for the whole program, on one thread. */
export function timeProgram(scenario, ...options) {
  const folder = mkdtempSync(join(tmpdir(), "faultline-")), file = join(folder, "scenario.json");
  writeFileSync(file, JSON.stringify(scenario));
  const program = new URL("../target/release/faultline", import.meta.url).pathname, start = performance.now();
  const { status, stderr } = spawnSync(program, ["run", file, ...options], { env: { RAYON_NUM_THREADS: "1" }, stdio: ["ignore", "ignore", "pipe"] });
  const time = performance.now() - start;
  rmSync(folder, { recursive: true });
  if (status !== 0) throw new Error(String(stderr));
  return time;
}

/** The longest task on the page's own thread in the wake of an action: its CPU time, and its elapsed time. */
export async function longestTask(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel"] });
  await action();
  await page.waitForTimeout(1200);
  const events = JSON.parse(await browser.stopTracing()).traceEvents, thread = ({ pid, tid }) => `${pid} ${tid}`;
  const own = events.filter(({ args }) => args?.name === "CrRendererMain").map(thread);
  const tasks = events.filter((event) => event.tdur && own.includes(thread(event)));
  return ["tdur", "dur"].map((time) => Math.max(...tasks.map((task) => task[time])) / 1000);
}
