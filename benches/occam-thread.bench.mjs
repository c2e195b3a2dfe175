// How long an import, and then the reviser's walk-through, keep the page's own thread from answering.
import { program } from "../tests/browser/fixtures.js";
import { longestTask, read, round } from "./timing.mjs";

const ROWS = [100, 1000, 3000, 42_400];
/** The walk-through is given no more rows than this. */
const MOST_PRESENTED = 3000;
/** A promoter has each of these bases, by position, nine times in ten. */
const MOTIF = { "-47": "c", "-46": "a", "-45": "a", "-36": "t", "-35": "t", "-34": "g", "-33": "a", "-32": "c", "-12": "t", "-11": "a", "-7": "t" };

/** Invented DNA for the promoters' theory, as CSV. Every second row is a promoter. */
function sequences(rows) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const positions = Array.from({ length: 58 }, (_, at) => at - 50).filter((position) => position !== 0);
  const row = (_, number) => {
    const isPromoter = number % 2 === 0;
    const base = (position) => (isPromoter && position in MOTIF && random() < 0.9 ? MOTIF[position] : "acgt"[Math.floor(4 * random())]);
    return [...positions.map(base), isPromoter ? "yes" : "no"];
  };
  const header = [...positions.map((position) => `p${position}`), "promoter"];
  return [header, ...Array.from({ length: rows }, row)].join("\n");
}

/** The longest task, in CPU milliseconds. */
export async function importingAndRevising({ page, site }) {
  const link = program("link", { ...JSON.parse(read("tests/outside/promoters.json")), repair: "nearest", experiment: undefined });
  // Straight to the elements: a search by role would itself keep the thread busy.
  const click = (start) => page.evaluate((start) => [...document.querySelectorAll("button")].find((it) => (it.ariaLabel ?? it.textContent).startsWith(start)).click(), start);
  const until = (selector) => page.waitForFunction((selector) => document.querySelector(selector), selector, { polling: 200, timeout: 600_000 });
  const busiest = async (action, outcome) => round((await longestTask(page, () => action().then(() => until(outcome))))[0]);
  const table = {};
  for (const rows of ROWS) {
    await page.goto("about:blank");
    await page.goto(site + link);
    await until(".occam");
    await click("Use your own data");
    const file = { name: "dna.csv", mimeType: "text/csv", buffer: Buffer.from(sequences(rows)) };
    const times = {
      "read the file": await busiest(() => page.locator("dialog input[type=file]").setInputFiles(file), "dialog .primary"),
      "use its cases": await busiest(() => click("Use these"), ".verdicts"),
    };
    if (rows <= MOST_PRESENTED) {
      await click("Cases");
      await until(".foot");
      await click("More");
      times["present all to the reviser"] = await busiest(() => click("Present all"), "[data-action=next]:disabled");
    }
    table[`${rows} cases of 58 roles`] = times;
  }
  return table;
}
