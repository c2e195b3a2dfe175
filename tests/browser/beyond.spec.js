// The networks lab beyond the paper: methods, the floor, the sensitivity map, the sweep and the finder.
import AxeBuilder from "@axe-core/playwright";
import { button, curve, expect, json, nativeRows, node, program, settled, test, type, unfoldHeader } from "./fixtures.js";
import { embed, run } from "./host.js";

const paper = json("tests/scenarios/paper.json");
const answer = (page) => page.locator(".answer:not(.stale)");
const pick = (page, label, option) => page.getByRole("combobox", { name: label }).selectOption(option);

async function open(page, panel) {
  await settled(page);
  await button(page, panel).click();
}

test("every method gives the native program's rows", async ({ page, origin, site }) => {
  const methods = [{ k: 3 }, { k: 20, distance: "ordinal" }, { learner: "rote", noise: 0.1 }, { learner: "counting", diagnosis: "every" }];
  const variants = methods.flatMap((method, at) => [{ name: `tree ${at}`, method, faults: [{ random: "move" }] }, { name: `flat ${at}`, method, flat: true }]);
  await embed(page, origin, site);
  expect((await run(page, { ...paper, variants })).rows).toEqual(nativeRows({ ...paper, variants }));
});

test("soft tables and neural nodes give the native program's rows", async ({ page, origin, site }) => {
  const methods = [
    { learner: "soft", probed: 0 }, { learner: "soft", probed: 0.2, noise: 0.05 }, { learner: "neural", probed: 0 },
    { learner: "neural", probed: 0.5, noise: 0.05 }, { probed: 0.5 },
  ];
  const flat = ["soft", "neural"].map((learner) => ({ name: `flat ${learner}`, flat: true, method: { learner } }));
  const variants = [...methods.map((method, at) => ({ name: `tree ${at}`, method })), ...flat];
  const scenario = { ...json("static/examples/labels.json"), trials: 4, variants };
  await embed(page, origin, site);
  expect((await run(page, scenario)).rows).toEqual(nativeRows(scenario));
});

test("a method is chosen, priced in probes, and stepped through", async ({ page, site }) => {
  await page.goto(site);
  await open(page, "Learner");
  await type(page, "Neighbours, k", "0");
  await expect(page.getByRole("alert").first()).toContainText("must be at least 1");
  await pick(page, "In each node", "Counting table");
  await pick(page, "Diagnosis", "Probe every node");
  await type(page, "Wrong probes", "100%");
  for (const name of ["counting, probe all, 100% noise", "intact", "floor of counting, probe all, 100% noise"]) await expect(curve(page, name)).toBeAttached();
  await pick(page, "The x-axis counts", "Probes");
  await page.locator(".plot").press("ArrowLeft");
  // Seven concepts, on each of 300 examples.
  await expect(page.locator(".readout caption")).toHaveText("Probes used: 2,100");
  await expect(page.locator(".strip")).toContainText(/It is wrongly told.*misinformed.*Right or wrong, each concept counts what it was told/);
});

test("the floor is drawn and explained", async ({ page, site }) => {
  await page.goto(site + program("link", { ...paper, trials: 1500, examples: 100, variants: paper.variants.slice(7, 10) }));
  await open(page, "Best possible error");
  const cells = answer(page).getByRole("row", { name: /^prune level 2/ }).getByRole("cell");
  expect(Math.abs(parseFloat(await cells.first().textContent()) - 30.2)).toBeLessThan(0.9);
  await expect(cells.nth(2)).toHaveText("180");
  await expect(curve(page, "floor of prune level 2")).toBeAttached();
  await button(page, "miswire level 1").click();
  await expect(answer(page)).toContainText("L2.1 depends on L1.1, which is wired elsewhere");
});

test("the sensitivity map colours the tree, and its table sorts", async ({ page, site }) => {
  await page.goto(`${site}#example=figure-1`);
  await open(page, "Rank all faults");
  const names = answer(page).getByRole("rowheader");
  await expect(names).toHaveCount(30);
  await expect(names.first()).toHaveText(/^L3/);
  await expect(node(page, "L0.1")).toHaveAccessibleName(/\d+ extra mistakes without it/);
  await button(page, "Extra mistakes").click();
  await expect(names.last()).toHaveText(/^L3/);
  await button(page, "Node").click();
  await expect(names.first()).toHaveText("L0.1");
  await button(page, "Ablate each concept").click();
  await expect(page.locator('.node[class*="heat-"]')).toHaveCount(14);
  await button(page, "Rank all faults").click();
  await expect(page.locator('.node[class*="heat-"]')).toHaveCount(0);
});

test("a sweep plots each kind of fault", async ({ page, site }) => {
  await page.goto(site);
  await open(page, "Make it harder");
  for (const name of ["ablate", "prune", "move"]) await expect(curve(page, name)).toBeVisible();
  await type(page, "Most faults", "3");
  await expect(answer(page).getByRole("rowheader")).toHaveText(["0", "1", "2", "3"]);
  await type(page, "Most faults", "1000");
  await expect(page.getByRole("alert").first()).toContainText("limit of 100");
  await button(page, "Learner").click();
  await expect(curve(page, "intact")).toBeVisible();
});

test("the finder repairs a hidden fault, and gives nothing else away", async ({ page, site }) => {
  const variants = [{ name: "puzzle", faults: [{ random: "drop" }], method: { noise: 0.05 } }, { name: "intact" }];
  await page.goto(site + program("link", { ...paper, variants, task: { hide: ["world"] }, view: { panel: "Finder" } }));
  await expect(answer(page)).toContainText("don’t determine it");
  await expect(answer(page).getByRole("row", { name: /yet different/ })).toBeVisible();
  await expect(page.locator(".node.suspect")).toHaveCount(1);
  await expect(page.locator(".node.ghost")).toHaveCount(0);
  await button(page, /^Restore L0\.\d+ under L1\.\d$/).click();
  await expect(curve(page, "repaired")).toBeVisible();
  await open(page, "Find the fault");
  await expect(answer(page)).toContainText("No repair found");
  await expect(button(page, "intact")).toHaveCount(0);
  await page.goto(site + program("link", { ...paper, variants, task: { hide: ["world"] }, view: { variant: 1, panel: "Floor" } }));
  for (const panel of ["Rank all faults", "Find the fault"]) {
    await button(page, panel).click();
    await expect(answer(page)).toHaveText(/^This task hides the true hierarchy/);
  }
  await expect(page.getByRole("treeitem")).toHaveCount(1);
  await expect(button(page, /your (own )?data/i)).toHaveCount(0);
});

test("a task can hide the extras", async ({ page, site }) => {
  await page.goto(site + program("link", { ...paper, task: { hide: ["extras", "world"] }, view: { panel: "Finder" } }));
  await settled(page);
  await expect(button(page, /^(Learner|Rank all faults|Find the fault|Your data)$/).or(page.locator(".answer"))).toHaveCount(0);
});

for (const [colorScheme, width, height] of [["light", 1280, 720], ["dark", 390, 844], ["dark", 1280, 720]]) {
  test(`the panels fit and pass axe, ${colorScheme}, ${width} px wide`, async ({ page, site }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height });
    await page.goto(site + program("link", { ...json("static/examples/loan.json"), variants: [{ name: "it", faults: [{ move: "Job", to: "Record" }] }] }));
    await open(page, "Learner");
    const check = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => [document.documentElement, ...document.querySelectorAll(".panel, dialog")].every((box) => box.scrollWidth <= box.clientWidth))).toBe(true);
    };
    for (const panel of ["Learner", "Best possible error", "Rank all faults", "Make it harder", "Find the fault", "Use your own data"]) {
      await unfoldHeader(page);
      await button(page, panel).click();
      await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
      await check();
    }
    await page.locator(".dropzone input").setInputFiles({ name: "rows.csv", mimeType: "text/csv", buffer: Buffer.from("a,b\n1,\n2,x\n") });
    await expect(page.getByRole("dialog")).toBeVisible();
    await check();
  });
}
