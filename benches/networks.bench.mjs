// The networks lab against the JavaScript baseline.
import { embed } from "../tests/browser/host.js";
import { scenarioOn, tree } from "../tests/browser/trees.js";
import { compare, fixture } from "./compare.mjs";
import { median, round, settled, timeFrame } from "./timing.mjs";

export const reference = (setting) => compare(setting, {
  paper: fixture("paper"),
  "paper, 200 trials": { ...fixture("paper"), trials: 200 },
  deep: fixture("deep"),
  wide: fixture("wide"),
  "many-trials": fixture("many-trials"),
}, 7);

export const shapes = (setting) => compare(setting, {
  irregular: scenarioOn(tree(1, 60, [1, 4], [2, 6]), { trials: 100, examples: 2000 }),
  "1,000 nodes": scenarioOn(tree(2, 1000, [2, 3], [3, 4]), { trials: 10 }),
  "10 values": scenarioOn(tree(3, 30, [2, 3], [10, 10]), { examples: 5000, block: 500 }),
  "2 values": scenarioOn(tree(4, 40, [3, 6], [2, 2]), { trials: 200 }),
  "100,000 examples": scenarioOn(tree(5, 15, [2, 3], [3, 4]), { trials: 1, examples: 100_000, block: 5000 }),
}, 3);

export async function workers({ page, origin, site }) {
  const times = [];
  for (const count of [1, 2]) {
    await embed(page, origin, `${site}?workers=${count}`);
    const repeats = [];
    for (let seed = 0; seed < 3; seed++) repeats.push(await timeFrame(page, { ...fixture("paper"), trials: 4000, seed }));
    times.push(median(repeats));
  }
  return [{ "one worker, ms": times[0], "two workers, ms": times[1], ratio: round(times[0] / times[1]) }];
}

/** From a click on each of the paper's concepts to the frame that paints its finished curve. */
export async function click({ page, site }) {
  await page.goto(`${site}#example=figure-1`);
  await settled(page);
  const times = [];
  for (const name of ["L1.2", "L1.3", "L1.5", "L1.8", "L2.2", "L2.3", "L2.4", "L3.2"]) {
    times.push(await page.getByRole("treeitem", { name: `${name},` }).first().evaluate(async (node, name) => {
      const start = performance.now();
      node.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(`.chart[aria-busy="false"] [data-series="without ${name}"]`));
      await new Promise((painted) => setTimeout(painted));
      return performance.now() - start;
    }, name));
    await page.getByRole("button", { name: "Undo" }).click();
    await settled(page);
  }
  return [{ "median, ms": median(times), "slowest, ms": round(Math.max(...times)) }];
}
