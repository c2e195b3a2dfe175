// A learner that mends its wiring: 20 trials of 1,000 examples on two workers, references included.
import { embed } from "../tests/browser/host.js";
import { fixture } from "./compare.mjs";
import { median, timeFrame, timeProgram } from "./timing.mjs";

const REPEATS = 5;

function balanced(name, levels) {
  const children = levels ? [0, 1].map((place) => balanced(`${name}.${place}`, levels - 1)) : [];
  return { name, values: 4, children };
}

export async function mending({ page, origin, site }) {
  const paper = { ...fixture("paper"), trials: 20, examples: 1000 };
  const miswired = { faults: [{ move: "L1.1", to: "L2.3" }] };
  const mended = (start, method = {}) => [{ name: "mending", ...start, method: { diagnosis: "unsure", mend: true, ...method } }];
  const scenarios = {
    miswired: { ...paper, variants: mended(miswired) },
    "half pruned": { ...paper, variants: mended({ faults: [{ prune: "L3.1" }] }) },
    flat: { ...paper, variants: mended({ flat: true }) },
    "miswired, the paper's diagnosis": { ...paper, variants: mended(miswired, { diagnosis: "paper" }) },
    "miswired, 5% noise": { ...paper, variants: mended(miswired, { noise: 0.05 }) },
    "255 nodes, flat": { ...paper, target: balanced("n", 7), variants: mended({ flat: true }) },
  };
  await embed(page, origin, `${site}?workers=2`);
  const table = {};
  for (const [name, scenario] of Object.entries(scenarios)) {
    const frame = [];
    const program = [];
    // Every repeat has a new seed, so nothing is cached. The first warms the workers up.
    for (let seed = 0; seed <= REPEATS; seed++) {
      frame.push(await timeFrame(page, { ...scenario, seed }));
      program.push(timeProgram({ ...scenario, seed }));
    }
    table[name] = { "two workers, ms": median(frame.slice(1)), "program on one thread, ms": median(program.slice(1)) };
  }
  return table;
}
