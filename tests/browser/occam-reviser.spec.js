// The reviser's near miss, and rules that deny and calculate.
import { button, expect, test } from "./fixtures.js";
import { accessible, group, next, onward, open, pick, presentAll, press, sentence, side, stage } from "./occam.js";

const card = (page, name) => side(page).getByRole("article").filter({ has: page.getByRole("heading", { name, exact: true }) });
const cases = (page) => group(page, "The cases side by side");
const row = (page, name) => cases(page).getByRole("row").filter({ has: page.getByRole("rowheader", { name }) });

async function toTheTinPail(page, site, act) {
  await open(page, site, "pails");
  await presentAll(page);
  await expect(stage(page)).toContainText("tin pail swings");
  await press(group(page, "Acts"), act);
}

test("a wrong proof leads to the cases side by side, and the lifting rule gains a fixed handle", async ({ page, site }) => {
  await toTheTinPail(page, site, "Explain");
  await expect(group(page, "Explanation")).toContainText("But that isn’t so.");
  await expect(sentence(page)).toContainText("some rule may ask too little");

  await next(page);
  await expect(cases(page).locator(".who th")).toHaveText(["Teacup", "Coffee cup", "Tin mug", "Toy pail", "Tin pail", "Does it tell them apart?"]);
  await expect(row(page, "Material")).toContainText("No, both can be tin.");
  await expect(row(page, "Handle").getByRole("cell")).toHaveText(["fixed", "fixed", "fixed", "hinged", "hinged", "Yes, every time."]);
  await expect(sentence(page)).toContainText("The handle is mentioned in rule 2");
  await expect(onward(page)).toContainText("Mend rule 2");

  await next(page);
  await expect(card(page, "Liftable").locator("[data-mark=added]")).toContainText("the handle is fixed");
  await expect(card(page, "Liftable")).toContainText("“Toy pail” and “Tin pail” now come out right");
  await accessible(page);

  await next(page);
  await expect(stage(page).locator(".features .changed")).toHaveText([/handle is fixed.*added/]);
  await expect(stage(page).locator(".features")).toContainText(["It is light."]);
});

test("another revision can be chosen, and a reload keeps it", async ({ page, site }) => {
  await toTheTinPail(page, site, "Mend");
  await stage(page).getByText(/OCCAM weighed/).click();
  const inRule1 = stage(page).getByRole("listitem").filter({ hasText: /^Rule 1/ }).first();
  await expect(inRule1).toContainText("For: “Toy pail” and “Tin pail”. Against: no case.");
  await press(inRule1, "Choose this one");
  await expect(card(page, "Stable")).toContainText("After");
  await expect(sentence(page)).toContainText("the change that you chose");
  await accessible(page);
  await press(group(page, "Acts"), "Blame");
  await expect(sentence(page)).toContainText("You have chosen another change, to rule 1.");
  await next(page);
  await page.reload();
  await expect(card(page, "Stable")).toContainText("After");
  await expect(card(page, "Liftable")).not.toContainText("fixed");
});

test("the near miss fits a phone", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await toTheTinPail(page, site, "Mend");
  await expect(row(page, "Handle")).toBeInViewport({ ratio: 0.95 });
  await expect(stage(page).getByRole("article")).toContainText(/Before.*After.*the handle is fixed/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await accessible(page);
});

test("a first experiment measures the reviser if that is the repair", async ({ page, site }) => {
  await open(page, site, "pails");
  await press(page, "Experiment", "Measure on these cases");
  await expect(sentence(page)).toContainText("reviser");
});

test("a chain that the chosen change doesn't mend is not shown with the blame", async ({ page, site }) => {
  const rule = (name, antecedent) => ({ name, if: [antecedent], link: "IMPLIES", then: "(YES)" });
  await open(page, site, {
    domain: { predict: ["IS"], default: "NO" },
    repair: "nearest",
    rules: [rule("near", "(E A (X))"), rule("far", "(E B (X) C (X) D (X))")],
    cases: [{ name: "one", frame: "(E A (Y) B (X) IS (YES))" }, { name: "two", frame: "(E IS (NO))", held_back: true }],
  });
  await next(page, 2);
  await expect(sentence(page)).toContainText("not just where that chain broke: it changes rule 2");
  await expect(group(page, "Explanation")).toHaveCount(0);
  await next(page, 2);
  await expect(sentence(page)).toContainText("holds back 1 case for testing");
});

test("safe-to-stack reads as sentences, and its pattern keeps the arithmetic", async ({ page, site }) => {
  await open(page, site, "safe-to-stack");
  await expect(card(page, "Weight")).toContainText("the volume times the density comes to an amount");
  await expect(card(page, "Safe if sturdy")).toContainText("the support is not fragile");
  await next(page, 2);
  await expect(stage(page)).toContainText(/the volume times the density is under 5/i);
});

test("a negation and a formula are edited in their sentences, and a cycle is refused by name", async ({ page, site }) => {
  const rule = (name, antecedents, then) => ({ name, if: antecedents, link: "IMPLIES", then });
  await open(page, site, {
    domain: { predict: ["IS"], default: "NO" },
    rules: [rule("big", ["(BOX WIDTH ?WIDTH COLOUR (RED))", "(HEAVY)"], "(BIG)"), rule("heavy", ["(BIG)"], "(HEAVY)")],
    cases: [{ name: "box", frame: "(BOX WIDTH 3 COLOUR (RED) IS (BIG))" }],
  });
  const big = card(page, "Big");
  const negation = big.getByRole("checkbox", { name: "Must not be so" });
  await big.getByRole("button", { name: /colour is red/ }).click();
  await negation.check();
  await expect(big).toContainText("colour is not red");
  await press(big, "Done");

  await big.getByRole("button", { name: /heavy/ }).click();
  await negation.click();
  await expect(page.getByText(/“big” denies what “heavy” concludes/)).toBeVisible();
  await expect(negation).not.toBeChecked();

  await press(big, "Add a phrase", "Compare or calculate numbers");
  const left = big.getByRole("textbox", { name: "This number" });
  await left.fill("width * depth");
  await left.press("Enter");
  await expect(big.getByRole("alert")).toContainText("?DEPTH");
  await left.fill("width * (width + 1)");
  await left.press("Enter");
  await pick(big, "How they compare", "is at least");
  await expect(big).toContainText("the width times (the width plus 1) is at least 0");
  await accessible(page);
  await button(big, "Remove").click();
  await expect(big).not.toContainText("times");
});
