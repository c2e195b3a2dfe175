// The networks lab beyond the paper: the sensitivity map, a big import, and the other methods.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compare, fixture } from "./compare.mjs";
import { median, round, settled } from "./timing.mjs";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Milliseconds in the page from an event to the frame that paints a selector, and the longest task meanwhile. */
async function watch(page, event, selector, act) {
  await page.evaluate(([event, selector]) => {
    window.watched = new Promise((resolve) => addEventListener(event, async () => {
      const start = performance.now();
      let longest = 0, last = start;
      do {
        await new Promise((tick) => setTimeout(tick));
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
      } while (!document.querySelector(selector));
      await new Promise(requestAnimationFrame);
      resolve({ time: performance.now() - start, longest });
    }, { once: true, capture: true }));
  }, [event, selector]);
  await act();
  return page.evaluate(() => window.watched);
}

/** From the click to the coloured tree, each time in a fresh page with nothing cached. */
export async function sensitivity({ page, site }) {
  const [prune, ablate] = [[], []];
  for (let repeat = 0; repeat < 5; repeat++) {
    await page.goto("about:blank");
    await page.goto(`${site}#example=figure-1`);
    await settled(page);
    prune.push((await watch(page, "click", ".node.heat-8", () => press(page, "Rank all faults"))).time);
    ablate.push((await watch(page, "click", '.tree:has([class*="heat-"]):not(:has(.input[class*="heat-"]))', () => press(page, "Ablate each concept"))).time);
  }
  return Object.fromEntries(Object.entries({ prune, ablate }).map(([name, times]) => [name, { "median, ms": median(times), "slowest, ms": round(Math.max(...times)) }]));
}

/** 100,000 rows of 13 columns: from the choice of the file to its preview, and from "Use this data" to its curves. */
export async function importing({ page, site }) {
  const words = ["convenient", "less_convenient", "critical", "very_critical"], pick = () => words[Math.floor(Math.random() * 4)];
  const cells = { words: pick, "two decimals": () => (Math.random() * 500).toFixed(2), "three decimals": () => Math.random().toFixed(3) };
  const folder = mkdtempSync(join(tmpdir(), "faultline-")), file = join(folder, "rows.csv"), table = {};
  for (const [kind, cell] of Object.entries(cells)) {
    const rows = Array.from({ length: 100_000 }, () => [...Array.from({ length: 12 }, cell), pick()].join());
    writeFileSync(file, [[..."abcdefghijklm"].join(), ...rows].join("\n"));
    const runs = [];
    for (let repeat = 0; repeat < 3; repeat++) {
      await page.goto("about:blank");
      await page.goto(`${site}#example=loan`);
      await settled(page);
      await press(page, "Use your own data");
      const read = await watch(page, "change", ".first-rows", () => page.locator(".dropzone input").setInputFiles(file));
      const use = await watch(page, "click", '#app:not(:has(dialog)) .chart[aria-busy="false"]', () => press(page, "Use this data"));
      runs.push([read.time, use.time, read.time + use.time, read.longest, use.longest]);
    }
    table[kind] = Object.fromEntries(["preview, ms", "curves, ms", "both, ms", "longest task in the first, ms", "in the second, ms"].map((name, at) => [name, median(runs.map((run) => run[at]))]));
  }
  rmSync(folder, { recursive: true });
  return table;
}

/** The paper's scenario with every variant on another method. The baseline can only run the paper's. */
export function methods(setting) {
  const paper = fixture("paper");
  const all = {
    "3-NN": { k: 3 },
    "9-NN": { k: 9 },
    ordinal: { distance: "ordinal" },
    "3-NN, ordinal": { k: 3, distance: "ordinal" },
    rote: { learner: "rote" },
    "counting, every node": { learner: "counting", diagnosis: "every" },
    "5% noise": { noise: 0.05 },
  };
  const using = (method) => ({ ...paper, variants: paper.variants.map((variant) => ({ ...variant, method })) });
  return compare(setting, Object.fromEntries(Object.entries(all).map(([name, method]) => [name, using(method)])), 5);
}
