// Probing when unsure, mending, and the finder that shares its search.
import { button, curve, expect, json, nativeRows, program, settled, test } from "./fixtures.js";
import { embed, run } from "./host.js";

const paper = json("tests/scenarios/paper.json");
const answer = (page) => page.locator(".answer:not(.stale)");
const pick = (page, label, option) => page.getByRole("combobox", { name: label }).selectOption(option);

test("mending gives the native program's rows", async ({ page, origin, site }) => {
  const methods = [{ diagnosis: "unsure", noise: 0.05 }, { mend: true }, { diagnosis: "unsure", mend: true, noise: 0.05 }];
  const variants = methods.flatMap((method, at) => [
    { name: `moved ${at}`, method, faults: [{ random: "move" }] },
    { name: `flat ${at}`, method, flat: true },
  ]);
  const scenario = { ...paper, trials: 4, examples: 400, variants };
  await embed(page, origin, site);
  expect((await run(page, scenario)).rows).toEqual(nativeRows(scenario));
});

test("the flat learner is set to mend, and to probe when unsure", async ({ page, site }) => {
  await page.goto(site + program("link", { ...paper, trials: 4, variants: [{ name: "flat", flat: true }], view: { panel: "Learner" } }));
  await settled(page);
  await expect(page.getByRole("combobox", { name: "Diagnosis" })).toHaveCount(0);
  await pick(page, "Its wiring", "Mends itself");
  await pick(page, "Diagnosis", "Probe when unsure");
  await expect(curve(page, "no hierarchy, probe when unsure, mending")).toBeAttached();
});

test("the finder repairs several faults at once", async ({ page, site }) => {
  const faults = [{ move: "L0.1", to: "L1.8" }, { prune: "L1.3" }];
  await page.goto(site + program("link", { ...paper, variants: [{ name: "puzzle", faults }], view: { panel: "Finder" } }));
  await expect(answer(page)).toContainText("moves L0.1 from L1.8 to L1.1");
  await expect(answer(page)).toContainText("brings L1.3 in under L2.2");
  await button(page, "Make both repairs").click();
  await expect(curve(page, "repaired")).toBeAttached();
  await button(page, "Find the fault").click();
  await expect(answer(page)).toContainText("No fault found");
});
