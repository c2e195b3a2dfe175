// The networks lab's right card, the chart's look, the header, and "How it works".
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { NASTY, button, choose, curve, downloaded, expect, json, node, program, settled, test, type } from "./fixtures.js";

const loan = json("static/examples/loan.json");
const claim = (page) => page.locator(".verdict:not(.stale) .claim");
const chips = (page) => page.getByRole("group", { name: "Variants" });
const STUDIES = {
  Learner: "Learner", Floor: "Best possible error", Sensitivity: "Rank all faults", Sweep: "Make it harder",
  Finder: "Find the fault", Data: "Your data", Table: "Table", Settings: "Settings",
};

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test("the opening invites a click, and the click gives the cost with its cause", async ({ page, site }) => {
  await page.goto(site);
  await expect(claim(page)).toHaveText(/^The learner corrects a table when it is wrong, and makes \d+ mistakes.* Click Budget /);
  await node(page, "Budget").click();
  await expect(claim(page).locator("b")).toHaveText([/^\d+ more mistakes$/, "81 cells to learn instead of 9"]);
  await expect(page.locator(".small-print")).toContainText(/95% interval \d+ to \d+\./);
  await expect(page.locator(".curves .label")).toHaveText(["without Budget", "intact", "no hierarchy", "guessing"]);
  await button(page, "Compare another").click();
  await node(page, "Record").click();
  await expect(chips(page).locator("[aria-pressed]")).toHaveText(["intact", "without Budget", "without Record"]);
  await choose(page, "Variant", "Delete");
  await expect(button(page, "without Budget")).toHaveAttribute("aria-pressed", "true");
});

test("a scenario names its examples, and the name stays text", async ({ page, site }) => {
  await page.goto(site + program("link", { ...loan, view: { panel: "Settings" } }));
  await type(page, "Word for one", "<b>city");
  await expect(claim(page)).toContainText("in 300 <b>cities.");
  await type(page, "Examples", "1");
  await expect(claim(page)).toContainText("in 1 <b>city.");
  await type(page, "Word for many", NASTY);
  await expect(page.getByRole("alert").first()).toContainText("limit of 40");
  await type(page, "Word for one", "");
  await expect(claim(page)).toContainText("in 1 example.");
});

test("a descriptive name goes with its fault, and a typed one stays", async ({ page, site }) => {
  await page.goto(`${site}#example=figure-1`);
  await button(page, "level 1").click();
  await node(page, "L3.2").click();
  await expect(curve(page, "without L1.1 and L3.2")).toBeAttached();
  await expect(button(page, "level 1")).toHaveCount(0);
  await choose(page, "Variant", "Rename");
  await type(page, "Name", "mine");
  await button(page, "Close").click();
  await node(page, "L2.2").click();
  await expect(claim(page)).toContainText("With these 3 faults");
  await expect(curve(page, "mine")).toBeAttached();
});

test("mending is told in green, beside the learner that is left miswired", async ({ page, site }) => {
  const faults = [{ move: "Job", to: "Record" }];
  const variants = [{ name: "mending", faults, method: { mend: true } }, { name: "miswired", faults }];
  await page.goto(site + program("link", { ...loan, variants }));
  await expect(claim(page).locator(".cost")).toHaveText(/^sticks at/);
  await expect(claim(page).locator(".gain")).toHaveText(/^down to/);
  await expect(curve(page, "mending").locator(".line")).toHaveCSS("stroke", "rgb(10, 115, 85)");
  await expect(curve(page, "miswired").locator(".line")).toHaveCSS("stroke", "rgb(187, 62, 11)");
});

const charted = readdirSync("static/examples").map((file) => file.replace(".json", "")).filter((name) => {
  const example = json(`static/examples/${name}.json`);
  return !example.task && (example.lab === "networks" || example.experiment);
});

for (const name of charted) {
  test(`no two curves of ${name} look alike, and each has a label of its own`, async ({ page, site }) => {
    await page.goto(`${site}#example=${name}`);
    await settled(page);
    const look = (line) => `${getComputedStyle(line).stroke} ${getComputedStyle(line).strokeDasharray}`;
    const lines = await page.locator(".curves .line").all();
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(new Set(await Promise.all(lines.map((line) => line.evaluate(look)))).size).toBe(lines.length);
    }
    const boxes = await page.locator(".curves .label").evaluateAll((labels) => labels.map((label) => label.getBBox()).map(({ x, y, width }) => ({ x, y, width })));
    expect(boxes).toHaveLength(lines.length);
    const overlap = (a, b) => a !== b && Math.abs(a.y - b.y) < 12 && a.x < b.x + b.width && b.x < a.x + a.width;
    expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);

    const { text } = await downloaded(page, () => choose(page, "File", "Chart as SVG"));
    const strokes = [...text.matchAll(/<path [^>]*stroke-dasharray="([^"]*)" stroke-linecap="round"/g)];
    expect(new Set(strokes.map(([, dash]) => dash)).size).toBe(lines.length);
  });
}

test("a link that names a panel opens its successor", async ({ page, site }) => {
  for (const [panel, name] of Object.entries(STUDIES)) {
    await page.goto(site + program("link", { ...loan, trials: 3, view: { panel } }));
    await expect(button(page, name)).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByRole("group", { name: "Details" })).not.toBeEmpty();
  }
});

for (const [where, width, height, prepare] of [
  ["a laptop", 1280, 720, () => {}],
  ["large type", 1280, 720, (page) => choose(page, "Teach", "Large type")],
  ["a frame", 700, 640, (page) => page.evaluate(() => document.documentElement.classList.add("framed"))],
]) {
  test(`the header is one row and the card is not clipped, with ${where}`, async ({ page, site }) => {
    test.slow();
    await page.setViewportSize({ width, height });
    await page.goto(site);
    await node(page, "Budget").click();
    await prepare(page);
    const middles = [];
    for (const name of ["Networks", "File", "Share", "Use your own data", "How it works"]) {
      const box = await button(page, name).boundingBox();
      middles.push(box.y + box.height / 2);
    }
    expect(Math.max(...middles) - Math.min(...middles)).toBeLessThan(4);
    const overflow = () => page.locator(".results").evaluate((card) => Math.max(card.scrollHeight - card.clientHeight, card.scrollWidth - card.clientWidth));
    await settled(page);
    expect(await overflow()).toBeLessThanOrEqual(1);
    for (const name of Object.values(STUDIES)) {
      await button(page, name === STUDIES.Data ? "Use your own data" : name).click();
      await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
      expect(await overflow(), name).toBeLessThanOrEqual(1);
    }
  });
}

test("on a phone the header is one row, and its menu has the rest", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(site);
  await settled(page);
  expect((await page.locator("header").boundingBox()).height).toBeLessThan(50);
  await expect(button(page, "Share")).toHaveCount(0);
  await button(page, "Menu").click();
  await expectAccessible(page);
  await button(page, "Use your own data").click();
  await expect(page.locator(".dropzone")).toBeInViewport();
  await choose(page, "Examples", "Figure 1");
  await expect(button(page, "Menu")).toHaveAttribute("aria-expanded", "false");
});

test("the header leads to each lab's import, unless a task fixes the data", async ({ page, site }) => {
  await page.goto(site);
  await button(page, "Use your own data").click();
  await expect(page.getByRole("group", { name: "Details" })).toBeFocused();
  await button(page, "OCCAM").click();
  await button(page, "Use your own data").click();
  await expect(page.getByRole("dialog").locator(".dropzone")).toBeVisible();
  await page.goto(`${site}#example=lesson-find`);
  await settled(page);
  await expect(button(page, "Use your own data")).toHaveCount(0);
});

test("a term is defined where it appears, by keyboard too", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  await button(page, "the paper").press("Enter");
  const definition = page.getByRole("dialog", { name: "The paper" });
  await expect(definition).toContainText("Joshua Jones and Ashok Goel");
  await expect(definition).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(button(page, "the paper")).toBeFocused();
  await button(page.locator(".about"), "true value").click();
  await expect(page.getByRole("dialog")).toHaveAccessibleName("Probe");
  await page.getByRole("heading", { level: 1 }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 390]]) {
  test(`How it works opens offline and passes axe, ${colorScheme}, ${width} px wide`, async ({ page, context }) => {
    test.slow();
    await context.setOffline(true);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    await page.goto(pathToFileURL("dist/faultline.html").href);
    await button(page, "How it works").click();
    const guide = page.getByRole("dialog", { name: "How it works" });
    await expect(guide.getByRole("img")).toHaveCount(3);
    for (const [section, words] of [
      ["The idea", /true value/], ["A ten-minute lecture", /Step by step/], ["Terms", /Ablate/],
      ["In today’s courses", /Inductive bias.*Concept bottleneck.*Neuro-symbolic/s], ["Sources", /Jones.*Pazzani/s],
    ]) {
      await button(guide, section).click();
      await expect(guide.getByRole("region", { name: section })).toContainText(words);
      expect(await guide.evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth)).toBe(true);
      await expectAccessible(page);
    }
    await page.keyboard.press("Escape");
    await expect(button(page, "How it works")).toBeFocused();
    await button(page, "OCCAM").click();
    await button(page, "How it works").click();
    await expect(guide).toContainText("Pazzani");
  });
}

test("the lecture's script can be followed click by click", async ({ page, site }) => {
  test.slow();
  await page.goto(site);
  await button(page, "How it works").click();
  await button(page, "A ten-minute lecture").click();
  await button(page, /^Follow this script/).click();
  const script = page.getByRole("complementary", { name: "Lecture script" });
  /** Goes on to the next step, and presses the buttons that it names. */
  const step = async (...names) => {
    await button(script, "Go on").click();
    for (const name of names) {
      await expect(script).toContainText(name);
      await button(page, new RegExp(`^${name}`)).first().click();
    }
  };
  await step("Step by step", "Play", "Pause");
  await step("Steady", "Play");
  await expect(page.getByRole("slider", { name: "Examples seen" })).toHaveValue("300");
  await step("Ablate");
  await node(page, "Budget").click();
  await expect(claim(page)).toContainText("81 cells to learn instead of 9");
  await step("Compare another", "Prune");
  await node(page, "Budget").click();
  await expect(claim(page)).toContainText("can’t see Income, Debts and Rent");
  await step("Compare another", "Rewire");
  await node(page, "Job").click();
  await node(page, "Record").click();
  await expect(claim(page)).toContainText("Stability can’t be predicted without Job");
  await step("Find the fault", "Move Job under Stability", "Find the fault");
  await expect(claim(page)).toContainText("costs nothing");
  await step("Job under Record", "Try a case");
  await page.getByLabel("Job", { exact: true }).selectOption({ label: "permanent" });
  await expect(page.getByText("“refuse”, but the right answer is “review”")).toBeVisible();
  await page.getByLabel("Stability", { exact: true }).selectOption({ label: "solid (the truth)" });
  await expect(page.getByText("That changes the answer from “refuse” to “review”.")).toBeVisible();
  await expect(button(script, "Go on")).toBeDisabled();
  await expectAccessible(page);
  await button(script, "Put away").click();
  await expect(script).toHaveCount(0);
});
