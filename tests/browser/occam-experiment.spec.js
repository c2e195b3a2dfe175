import { button, curve, expect, json, nativeRows, settled, test, type } from "./fixtures.js";
import { embed, run } from "./host.js";
import { importCsv, open, pick, press, ripeness, sentence, side, stage } from "./occam.js";

const sanctions = json("static/examples/sanctions.json");
const NAMES = { repaired: "the paper’s repair", nearest: "the reviser" };
const share = (number) => (number ? `${(100 * number).toFixed(1)}%` : "0%");

/** Checks a variant's row under Table against the native program's. */
async function agrees(page, scenario, variant, examples) {
  const { error, unanswered } = nativeRows(scenario).find((row) => row.variant === variant && row.examples === examples);
  const cells = side(page).locator(".breakdown tr", { hasText: NAMES[variant] }).getByRole("cell");
  await expect(cells).toHaveText([new RegExp(`^${share(error)} ±`), share(error - unanswered), share(unanswered)]);
}

test("a frame posts the native program's rows", async ({ page, origin, site }) => {
  await embed(page, origin, site);
  expect((await run(page, sanctions)).rows).toEqual(nativeRows(sanctions));
});

test("Figure 3 opens with both repairs and one sentence, and has its tests on request", async ({ page, site }) => {
  await open(page, site, "sanctions");
  for (const name of ["correct", "faulty", "repaired", "nearest"]) await expect(curve(page, name)).toBeVisible();
  await expect(page.getByRole("main")).toContainText(/model-labelled reconstruction.*invented/);
  await expect(sentence(page)).toContainText(/no right answer for 46% of new cases .* 44% with the paper’s repair \(a gap that could be chance\).*doesn’t appear on these cases/);
  await expect(page.getByText(/one-tailed/)).toHaveCount(0);
  await press(page, "Table");
  await expect(side(page)).toContainText(/paired 95% interval .* to .*one-tailed test for a gain gives t\(198\) = [\d.]+, p/);
  await agrees(page, sanctions, "repaired", 15);
  await pick(page, "Point to compare", "After 10 cases");
  await agrees(page, sanctions, "repaired", 10);

  await press(page, "Settings");
  await pick(page, "Conditions that each rule borrows from others", "All, as in the paper");
  await type(page, "Trials", "10");
  await type(page, "Wrong labels, %", "10");
  await pick(page, "Predict from", "The rules");
  const experiment = { trials: 10, variants: ["nearest"], faults: { borrow_all: true }, noise: 0.1, predict_from: "rules" };
  await press(page, "Table");
  await agrees(page, { ...sanctions, experiment }, "nearest", 15);
  await expect(side(page).locator(".test").last()).toContainText("t(18)");
  await expect(side(page).locator(".numbers:not(.breakdown)").getByRole("row")).toHaveCount(17);
});

test("generated domains are measured, and a run opens with its faults", async ({ page, site }) => {
  await open(page, site, "cup");
  await press(page, "Experiment", "Measure on generated domains");
  await type(page, "Chains", "4");
  await press(page, "Table");
  await expect(sentence(page)).toContainText("paper’s repair (a clear gain).");
  await agrees(page, { format: 1, lab: "occam", experiment: { faults: { borrowed: 1 }, generate: { chains: 4 } } }, "repaired", 15);
  await press(page, "Open the first run");
  await expect(side(page)).toContainText(/of \d+ planted faults found/);
  await press(page, "Undo");
  await expect(curve(page, "repaired")).toBeVisible();
});

test("an experiment without cases asks for them, and can leave one out", async ({ page, site }) => {
  await open(page, site, { ...ripeness, cases: [], experiment: { trials: 5, variants: ["faulty", "nearest"], predict_from: "rules" } });
  await expect(stage(page)).toContainText("needs at least two cases");
  await importCsv(page, "colour,days,stalk,ripe\nred,12,long,yes\nred,13,short,yes\nred,14,short,yes\nred,2,long,no\n");
  await press(page, "Use these 4 cases");
  await settled(page);
  await press(page, "Settings");
  await pick(page, "Test on", "Each case, left out in turn");
  // Each short stalk teaches the other.
  await press(page, "Table");
  const cells = (name) => side(page).locator(".breakdown").getByRole("row", { name }).getByRole("cell");
  await expect(cells(/^the faulty rules/)).toHaveText(["50.0% ± 0.0", "0%", "50.0%"]);
  await expect(cells(/^the reviser/)).toHaveText(["0% ± 0.0", "0%", "0%"]);
  await press(page, "Settings");
  await pick(page, "Test on", "Held-back cases");
  await expect(stage(page)).toContainText("but none is");
});

test("the rules as written are a learner that can be taken out and put back", async ({ page, site }) => {
  await open(page, site, { ...ripeness, rules: [{ ...ripeness.rules[0], if: ["(FRUIT DAYS >10)"] }] });
  await press(page, "Experiment", "Measure on these cases", "Settings");
  await expect(curve(page, "written")).toBeVisible();
  const written = button(page, "the rules as written");
  await written.click();
  await expect(curve(page, "repaired")).toBeVisible();
  await expect(curve(page, "written")).toHaveCount(0);
  await written.click();
  await expect(curve(page, "written")).toBeVisible();
});
