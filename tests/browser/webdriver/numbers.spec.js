// Each browser compiles the module in its own way, and must still give the native program's numbers.
import { json, nativeRows } from "../fixtures.js";
import { embed, run } from "../host.js";
import { asPage, expect, test } from "./fixtures.js";

const paper = json("tests/scenarios/paper.json");
const sanctions = json("static/examples/sanctions.json");

/** Each method on a miswired hierarchy, and on none. */
const variantsOf = (methods, fault = { move: "L1.1", to: "L2.3" }) => methods.flatMap((method) => [
  { name: `tree ${Object.entries(method).flat().join(" ")}`, method, faults: [fault] },
  { name: `flat ${Object.entries(method).flat().join(" ")}`, method, flat: true },
]);

const tableLearners = [{ learner: "nearest" }, { k: 5, distance: "ordinal" }, { learner: "rote" }, { learner: "counting" }];
const withEveryDiagnosis = (method) => ["paper", "every", "unsure"].map((diagnosis) => ({ ...method, diagnosis, noise: 0.05 }));
const fittedLearners = ["soft", "neural"].flatMap((learner) => [{ learner, probed: 0 }, { learner, probed: 0.3, noise: 0.05 }]);
const everyRepair = { ...sanctions.experiment, trials: 6, variants: ["correct", "faulty", "repaired", "nearest", "written"] };

const scenarios = {
  "the paper's faults": paper,
  "every table learner with every diagnosis": { ...paper, trials: 3, examples: 400, variants: variantsOf(tableLearners.flatMap(withEveryDiagnosis)) },
  "mending": { ...paper, trials: 3, examples: 400, variants: variantsOf([{ mend: true }, { mend: true, diagnosis: "unsure", noise: 0.05 }]) },
  "soft tables and neural nodes": { ...json("static/examples/labels.json"), trials: 2, variants: variantsOf(fittedLearners, { ablate: "Condition" }) },
  "every repair": { ...sanctions, experiment: everyRepair },
  "every repair, of rules that ask too little": { ...sanctions, experiment: { ...everyRepair, faults: { random: 1, removed: 2 }, predict_from: "rules" } },
};

test("every learner, diagnosis and repair gives the native program's rows", async ({ tab, origin, site }) => {
  await embed(asPage(tab), origin, site);
  for (const [name, scenario] of Object.entries(scenarios)) {
    const { rows, message } = await run(asPage(tab), scenario);
    expect(rows ?? message, name).toEqual(nativeRows(scenario));
  }
});
