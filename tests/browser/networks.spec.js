import { button, choose, curve, expect, json, node, program, settled, test, type } from "./fixtures.js";

const verdict = (page) => page.locator(".verdict:not(.stale)");

test.beforeEach(async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
});

test("a click ablates, and a click on the ghost restores", async ({ page }) => {
  await node(page, "Budget").click();
  for (const name of ["without Budget", "intact", "flat", "guessing"]) await expect(curve(page, name)).toBeVisible();
  await expect(verdict(page)).toContainText(/Without Budget, the learner makes \d+ more mistakes in 300 applicants.*95% interval \d+ to \d+/);
  await expect(node(page, "Income")).toHaveAccessibleName(/under Means/);
  await node(page, "Budget").click();
  await expect(verdict(page)).toContainText("The learner corrects a table");
  await expect(page.locator(".node.ghost")).toHaveCount(0);
});

test("pruning, miswiring, undo and redo", async ({ page }) => {
  await button(page, /^Prune/).click();
  await node(page, "Security").click();
  await expect(page.locator(".node.pruned")).toHaveCount(3);
  await node(page, "Job").dragTo(node(page, "Record"));
  await expect(curve(page, "Security pruned, Job under Record")).toBeVisible();
  await node(page, "Means").dragTo(node(page, "Budget"));
  await expect(page.getByRole("alert")).toContainText("own subtree");
  await page.keyboard.press("Control+z");
  await expect(curve(page, "Security pruned")).toBeVisible();
  await button(page, "Redo").click();
  await page.locator(".node.vacated").click();
  await expect(curve(page, "Security pruned")).toBeVisible();
});

test("a node moved back to its true place is no longer a fault", async ({ page }) => {
  await node(page, "Job").dragTo(node(page, "Record"));
  await expect(page.locator(".node.moved")).toHaveCount(1);
  await page.locator(".node.moved").dragTo(node(page, "Stability"));
  await expect(verdict(page)).toContainText("The learner corrects a table");
  await expect(page.locator(".node.moved, .node.ghost")).toHaveCount(0);
});

test("a link that moves a node and moves it back is told that this costs nothing", async ({ page, site }) => {
  const there = { move: "L1.1", to: "L2.3" };
  const back = { move: "L1.1", to: "L2.1" };
  const variants = [{ name: "there", faults: [there] }, { name: "there and back", faults: [there, back] }];
  await page.goto(site + program("link", { ...json("tests/scenarios/paper.json"), variants }));
  await expect(verdict(page)).toContainText(/\d+ more mistakes/);
  await button(page, "there and back").click();
  await expect(verdict(page)).toContainText("wired just as the true hierarchy is");
  await expect(verdict(page)).not.toContainText("mistakes");
});

test("variants are kept, named and compared", async ({ page }) => {
  await node(page, "Budget").click();
  await choose(page, "Variant", "Rename");
  await type(page, "Name", "<b>mine</b>");
  await button(page, "Close").click();
  await button(page, "Compare another").click();
  await node(page, "Safety").click();
  await expect(curve(page, "without Safety")).toBeVisible();
  await button(page, "<b>mine</b>").click();
  await expect(verdict(page)).toContainText("Without Budget");
  await button(page, "Table").click();
  await expect(page.getByRole("columnheader")).toHaveText(["examples", "intact", "<b>mine</b>", "without Safety", "no hierarchy", "guessing"]);
  await page.locator(".plot").hover();
  await expect(page.locator(".readout tr")).toHaveCount(5);
});

test("a learner's hierarchy is drawn from the palette", async ({ page }) => {
  await choose(page, "Variant", "Draw one from nothing");
  const palette = page.getByRole("group", { name: "Palette" });
  await button(palette, "Means").click();
  await page.getByLabel("add it under").selectOption("Means");
  await button(palette, "Income").click();
  await expect(node(page, "Income")).toHaveAccessibleName(/under Means/);
  await expect(page.getByRole("treeitem")).toHaveCount(3);
  await expect(verdict(page)).toContainText("more mistakes");
});

test("the address restores the scenario, and adds nothing to Back", async ({ page, context }) => {
  const entries = await page.evaluate(() => history.length);
  await node(page, "Record").click();
  await button(page, "Settings").click();
  await type(page, /^Examples/, "1,010");
  await expect(verdict(page)).toContainText("1,010 applicants");
  const sentence = await verdict(page).textContent(), copy = await context.newPage();
  await expect(async () => {
    await copy.goto(page.url());
    await expect(verdict(copy)).toHaveText(sentence, { timeout: 2000 });
  }).toPass();
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("bad settings and a cut link are refused, and the work stays", async ({ page }) => {
  await node(page, "Record").click();
  await button(page, "Settings").click();
  await type(page, "Trials", "0");
  await expect(page.getByRole("alert")).toContainText("trials must be at least 1");
  await expect(page.getByLabel("Trials")).toHaveValue("50");
  await page.waitForURL(/#v1/);
  await page.goto(page.url().slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("cut short or damaged");
  await expect(curve(page, "without Record")).toBeVisible();
});
