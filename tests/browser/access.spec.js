// The shell and the networks lab. The OCCAM lab's screens are checked with its own tests.
import AxeBuilder from "@axe-core/playwright";
import { button, choose, curve, expect, node, settled, test } from "./fixtures.js";

const screens = {
  "a fault": (page) => node(page, "Budget").click(),
  table: (page) => button(page, "Table").click(),
  settings: (page) => button(page, "Settings").click(),
  stepping: async (page) => {
    await button(page, "Step by step").click();
    await button(page, "Next mistake").click();
    await node(page, "Stability").click();
  },
  "a case": (page) => button(page, "Try a case").click(),
  drawing: (page) => button(page, "Edit the world").click(),
  outline: (page) => button(page, /^Outline/).click(),
  palette: async (page) => {
    await button(page, /^Ablate skip/).click();
    await choose(page, "Variant", "Draw one");
  },
  "a refusal": (page) => node(page, "Loan").click(),
  variant: (page) => choose(page, "Variant", "Rename"),
  menu: (page) => button(page, "File").click(),
  share: (page) => button(page, "Share").click(),
  task: (page) => choose(page, "Teach", "Set a task"),
  marking: async (page) => {
    await choose(page, "Teach", "Mark hand-ins");
    await page.getByRole("textbox", { name: "Paste" }).fill(`${page.url()}\n#v1-cut`);
    await button(page, "Mark these links").click();
    await page.getByText("2 of 2 read").waitFor();
  },
  lesson: (page) => choose(page, "Examples", "Is half"),
  "hand in": (page) => button(page, "Hand in").click(),
};

for (const [colorScheme, width] of [["light", 1280], ["dark", 1280], ["light", 390]]) {
  test(`axe finds nothing, ${colorScheme}, ${width} px wide`, async ({ page, site }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 720 });
    await page.goto(site);
    for (const [screen, show] of Object.entries(screens)) {
      await show(page);
      await settled(page);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`)), screen).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBeLessThanOrEqual(width);
      await page.keyboard.press("Escape");
    }
  });
}

test("the keyboard alone ablates, rewires, draws and reads the chart @main", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  const reach = async (target, key = "Tab") => {
    for (let tabs = 0; tabs < 40 && !(await target.evaluate((target) => target === document.activeElement)); tabs++) await press(key);
    await expect(target).toBeFocused();
  };
  const tree = page.getByRole("tree");
  await reach(tree);
  await press("ArrowDown", "ArrowDown", "Enter");
  await expect(page.getByRole("status").filter({ hasText: "Without Budget, the learner makes" })).toBeVisible();
  await reach(button(page, /^Rewire/), "Shift+Tab");
  await press("Enter");
  await reach(tree);
  await press("ArrowRight", "Enter", "ArrowUp", "ArrowRight", "Enter");
  await expect(curve(page, "without Budget, Stability under Safety")).toBeVisible();
  await reach(page.locator(".plot"));
  await press("ArrowLeft");
  await expect(page.locator(".readout")).toContainText("300");
  await reach(button(page, "Edit the world"), "Shift+Tab");
  await press("Enter");
  await reach(button(page, "Add an input"));
  await press("Enter");
  await expect(node(page, "node 1")).toBeVisible();
});

test.describe(() => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });

  test("taps alone ablate and rewire", async ({ page, site }) => {
    await page.goto(site);
    await node(page, "Budget").tap();
    await button(page, /^Rewire/).tap();
    await node(page, "Job").tap();
    await node(page, "Record").tap();
    await expect(curve(page, "without Budget, Job under Record")).toBeVisible();
    expect((await node(page, "Rent").boundingBox()).height).toBeGreaterThanOrEqual(24);
  });
});
