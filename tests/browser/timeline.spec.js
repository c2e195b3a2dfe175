// Watching a network learn: the tiles, the playhead, the strip, and a case tried on it.
import { button, choose, curve, expect, json, node, program, settled, test } from "./fixtures.js";

const loan = json("static/examples/loan.json");
const slider = (page) => page.getByRole("slider", { name: "Examples seen" });
const strip = (page) => page.getByRole("group", { name: "What is happening" });
const table = (page, name) => page.getByRole("region", { name: `The table of ${name}` });

/** How many of a tile's cells are drawn in some state. */
const drawn = (page, name, state) => node(page, name).evaluate((node, state) => (
  node.querySelector(`.tile .${state}`)?.getAttribute("d").match(/M/g)?.length ?? 0
), state);

async function goTo(page, example) {
  await slider(page).fill(String(example));
  await expect(page.locator(".hierarchy")).toHaveAttribute("aria-busy", "false");
}

test.beforeEach(async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
});

test("the page opens on a mistake, and an ablation grows a tile @main", async ({ page }) => {
  await expect(strip(page)).toContainText(/It answers .* a mistake\..*It asks for true values\..*It learns .*to blame/);
  expect(await drawn(page, "Means", "unchecked")).toBe(9);
  await node(page, "Budget").click();
  await expect(node(page, "Means")).toContainText("9 cells to 81");
  expect(await drawn(page, "Means", "unchecked")).toBe(81);
});

test("a tile and its full table agree wherever the playhead is", async ({ page }) => {
  await button(page, /^Prune/).click();
  await node(page, "Rent").click();
  await button(page, "Look inside").click();
  await node(page, "Budget").click();
  const counts = [];
  for (const example of [250, 0, 40, 300, 250]) {
    await goTo(page, example);
    const tile = [await drawn(page, "Budget", "right"), await drawn(page, "Budget", "wrong")];
    expect(tile).toEqual([await table(page, "Budget").locator("td.right").count(), await table(page, "Budget").locator("td.wrong").count()]);
    await expect(node(page, "Budget")).toHaveAccessibleName(new RegExp(`9 cells: ${tile[0]} right and ${tile[1]} wrong`));
    counts.push(tile);
  }
  expect(counts[1]).toEqual([0, 0]);
  expect(counts[4]).toEqual(counts[0]);
  expect(counts[3][1]).toBeGreaterThan(0);
});

test("Play runs from the start to the end, and makes the mistakes that the program counts", async ({ page }) => {
  await button(page, "Fast").click();
  await button(page, "Play").click();
  await expect(strip(page)).toContainText("It has answered");
  await expect(slider(page)).toHaveValue("300");
  await expect(button(page, "Play")).toBeVisible();

  const rows = program("run", { ...loan, trials: 1, block: 300 }).split("\n").map((row) => row.split(","));
  const mistakes = Math.round(300 * rows[1][rows[0].indexOf("error")]);
  await goTo(page, 0);
  for (let found = 0; found < mistakes; found++) {
    const before = await slider(page).inputValue();
    await button(page, "Next mistake").click();
    await expect(slider(page)).not.toHaveValue(before);
    await expect(strip(page)).toContainText("That is a mistake");
  }
  await button(page, "Next mistake").click();
  await expect(page.getByText("makes no more mistakes")).toBeVisible();
});

test("step by step, values rise, probes descend and a cell fills", async ({ page }) => {
  await goTo(page, 0);
  await button(page, "One step on").click();
  await expect(page.locator(".node.rising")).toHaveCount(4);
  await button(page, "Next mistake").click();
  await expect(node(page, "Loan")).toHaveClass(/wrong/);
  await node(page, "Loan").click();
  for (let phase = 0; !(await page.locator(".node.blamed").count()); phase++) {
    const told = await strip(page).textContent();
    await button(page, "One step on").click();
    await expect(strip(page)).not.toHaveText(told);
    expect(phase).toBeLessThan(8);
  }
  await expect(page.locator(".passage.now")).toContainText("to blame");
  // The selected concept's table leaves the blamed one's in sight.
  await expect(table(page, "Loan")).toBeVisible();
  await expect(page.locator(".learnt.blamed td.current")).toHaveClass(/right stored/);
});

test("the rule is dragged along the chart, and the playhead survives a fault and a reload", async ({ page }) => {
  const rule = await page.locator(".playhead .rule").boundingBox();
  const plot = await page.locator(".playhead").boundingBox();
  await page.mouse.move(rule.x + rule.width / 2, rule.y + 20);
  await page.mouse.down();
  await page.mouse.move(plot.x + plot.width * 0.8, rule.y + 30, { steps: 4 });
  await page.mouse.up();
  const at = await slider(page).inputValue();
  expect(Math.abs(at - 240)).toBeLessThan(3);
  await node(page, "Budget").click();
  await expect(curve(page, "without Budget")).toBeVisible();
  await expect(slider(page)).toHaveValue(at);
  await page.reload();
  await expect(slider(page)).toHaveValue(at);
});

test("stepping keeps an x-axis that counts probes", async ({ page, site }) => {
  await page.goto(site + program("link", { ...loan, view: { probes: true } }));
  await button(page, "One step on").click();
  await goTo(page, 20);
  await expect(page.locator(".curves")).toContainText("Probes used");
});

test("a link to a step of an example opens there, step by step", async ({ page, site }) => {
  await page.goto(site + program("link", { ...loan, view: { step: 5, phase: 1 } }));
  await expect(slider(page)).toHaveValue("5");
  await expect(button(page, "Step by step")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".node.rising")).toHaveCount(4);
});

test("a case is changed, and a concept corrected", async ({ page }) => {
  await goTo(page, 300);
  await button(page, "Try a case").click();
  const outcome = page.getByRole("group", { name: "What comes of this case" });
  const set = (name, label) => page.getByRole("combobox", { name }).selectOption({ label });
  const best = { Income: "high", Debts: "none", Rent: "low", Job: "permanent", Tenure: "decades", Arrears: "never", History: "long", Savings: "plenty", Assets: "house" };
  for (const [name, value] of Object.entries(best)) await set(name, value);
  await expect(outcome).toContainText("It answers “approve”, and that is right.");
  await set("Means", "weak");
  await expect(outcome).toContainText("You set Means to “weak”. That changes the answer from “approve” to “review”.");
  await expect(node(page, "Budget")).toHaveAccessibleName(/value ample/);
  await button(page, "Let it decide").click();
  await expect(node(page, "Loan")).toHaveAccessibleName(/value approve/);
  expect(await page.evaluate(() => document.activeElement === document.body)).toBe(false);
});

test("a mend is marked on the chart, and shown with the two examples that forced it", async ({ page, site }) => {
  await page.goto(site + program("link", { ...json("static/examples/mending.json"), trials: 2 }));
  await expect(strip(page)).toContainText("the learner moves");
  await goTo(page, 0);
  await expect(node(page, "Rent").last()).toHaveAccessibleName(/under Stability/);
  await button(page, /^Mend \d: Rent moves/).click();
  await expect(strip(page)).toContainText("moves Rent from Stability to Budget");
  await expect(strip(page).getByRole("rowheader")).toHaveText([/^Applicant \d+$/, /^Applicant \d+$/]);
  await expect(node(page, "Rent")).toHaveAccessibleName(/under Budget, wired here by the learner/);
});

test("the tiles stay empty while results are held, or a task hides the timeline", async ({ page, site }) => {
  await choose(page, "Teach", "Hold results");
  await node(page, "Budget").click();
  await expect(button(page, "Reveal")).toBeVisible();
  expect(await drawn(page, "Means", "right")).toBe(0);
  await button(page, "Reveal").click();
  await expect.poll(() => drawn(page, "Means", "right")).toBeGreaterThan(0);

  await page.goto(site + program("link", { ...loan, task: { text: "Predict.", hide: ["steps"] } }));
  await expect(page.getByText("Predict.")).toBeVisible();
  for (const name of ["Play", "Look inside", "Try a case"]) await expect(button(page, name)).toHaveCount(0);
  expect(await drawn(page, "Means", "right")).toBe(0);
});
