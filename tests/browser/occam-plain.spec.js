// The OCCAM lab loses no typing, and its screens say nothing untrue.
import { button, choose, expect, test } from "./fixtures.js";
import { group, next, open, presentAll, press, sentence, side, stage } from "./occam.js";
import { field, rule } from "./sentences.js";

async function beginPhrase(page, site, feature) {
  await open(page, site, {});
  await press(page, "+ New rule", "Done", "Add a phrase");
  await field(page, "Feature").fill(feature);
}

test("Done adds the phrase that was typed, and waits for the rest of half a phrase", async ({ page, site }) => {
  await beginPhrase(page, site, "wings");
  await press(page, "Done");
  await expect(field(page, "Feature")).toHaveValue("wings");
  await field(page, "Value").fill("yes");
  await press(page, "Done");
  await expect(group(page, "Add a phrase")).toHaveCount(0);
  await expect(rule(page, 1)).toContainText("has the feature “wings”");
  await expect(rule(page, 1).locator(".problem")).toHaveCount(0);
});

test("a phrase that is left unfinished is there on return", async ({ page, site }) => {
  await beginPhrase(page, site, "wings");
  await press(page, "Edit new rule");
  await expect(page.getByText("isn’t added yet")).toBeVisible();
  await press(page, "Add a phrase");
  await expect(field(page, "Feature")).toHaveValue("wings");
});

test("Done keeps text that was refused, and a new name is taken when it is left", async ({ page, site }) => {
  await open(page, site, "cup");
  await button(rule(page, 1), /^Edit/).click();
  await page.getByText("Fine points").click();
  await field(page, "Conditions that may fail").fill("a few");
  await press(page, "Done");
  await expect(field(page, "Conditions that may fail")).toHaveValue("a few");
  await page.keyboard.press("Escape");

  await press(page, "Words and parties");
  await page.getByText("Spoken names", { exact: true }).click();
  await field(page, "A word, or @party").fill("china");
  await field(page, "Spoken as").fill("porcelain");
  await press(page, "Back to the rules");
  await expect(rule(page, 2)).toContainText("porcelain");
});

test("a chain that takes the wrong route says what happened instead", async ({ page, site }) => {
  await open(page, site, "sanctions");
  await press(page, "Cases");
  await next(page, 8);
  await expect(stage(page)).toContainText("Only supposed: The US comes to the aid of Australia.");
  await expect(stage(page).locator(".failure")).toContainText(/In fact .* wool/);
  await expect(sentence(page)).toContainText("by the same route");
});

test("no phrase is pointed at when no rule is blamed", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await press(page, "US and USSR, 1980", "Blame");
  await expect(sentence(page)).toContainText("blames no rule");
  await expect(side(page).locator("[data-mark=blamed]")).toHaveCount(0);
});

test("the table says whose rules it tries", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await presentAll(page);
  await expect(side(page)).toContainText("OCCAM’s revised rules");
  await press(page, "All cases");
  await expect(side(page)).toContainText("Your rules, as written");
  await expect(stage(page)).toContainText("OCCAM has revised only its own copy");
});

test("in large type Figure 3 still says what its cases are", async ({ page, site }) => {
  await open(page, site, "sanctions");
  await choose(page, "Teach", "Large type");
  await expect(stage(page).getByText("model-labelled reconstruction")).toBeInViewport();
});
