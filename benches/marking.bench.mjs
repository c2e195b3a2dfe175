// Marking a large class: how long it takes, and how long the page ever goes without answering.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { button, choose, json, program } from "../tests/browser/fixtures.js";
import { homework, pile } from "../tests/browser/hand-ins.js";
import { round } from "./timing.mjs";

const CLASS = 300;
const timeout = 600_000;

/** Each is an author's copy, with a different hand-in from every student. */
function tasks() {
  const sanctions = json("static/examples/sanctions.json"), lesson = json("static/examples/lesson-level.json");
  const students = (work) => Array.from({ length: CLASS }, (_, at) => work(at, `Student ${at + 1}`));
  const mend = { preset: "mend_the_rules", solution: sanctions.rules, draft: true };
  return {
    "build the hierarchy": [homework, pile(CLASS)],
    "mend the rules": [
      { ...sanctions, rules: sanctions.rules.slice(1), task: mend },
      students((at, name) => ({ ...sanctions, rules: sanctions.rules.filter((_, bit) => !(at >> bit & 1)), work: { name } })),
    ],
    "follow a lesson": [lesson, students((at, name) => ({ ...lesson, work: { name, predictions: [at % 2] } }))],
  };
}

export async function marking({ page, site }) {
  // The browser reports only the tasks that are over 50 ms.
  await page.addInitScript(() => {
    window.longest = 0;
    new PerformanceObserver((tasks) => {
      window.longest = Math.max(window.longest, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
  });
  // Files on disk, since Playwright would unpack any others on the page's own thread.
  const folder = mkdtempSync(join(tmpdir(), "faultline-"));
  const table = {};
  const measure = async (name, action) => {
    await page.evaluate(() => (window.longest = 0));
    const start = performance.now();
    await action();
    await page.getByText(`${CLASS} of ${CLASS} read`).waitFor({ timeout });
    const seconds = round((performance.now() - start) / 1000);
    table[name] = { seconds, "longest task, ms": (await page.evaluate(() => window.longest)) || "under 50" };
  };
  for (const [name, [ours, handIns]] of Object.entries(tasks())) {
    const files = handIns.map((_, at) => join(folder, `${at}.json`));
    for (const [at, file] of files.entries()) writeFileSync(file, JSON.stringify(handIns[at]));
    await page.goto("about:blank");
    await page.goto(site + program("link", ours));
    await page.locator(".lab").waitFor();
    await choose(page, "Teach", "Mark hand-ins");
    await measure(name, () => page.getByLabel("Choose files").setInputFiles(files));
    await page.keyboard.press("Escape");
    await measure(`${name}, opened again`, () => choose(page, "Teach", "Mark hand-ins"));
    await page.reload();
    await page.locator(".lab").waitFor();
    await measure(`${name}, after a reload`, () => choose(page, "Teach", "Mark hand-ins"));
    await button(page, "Clear").click();
  }
  rmSync(folder, { recursive: true });
  return table;
}
