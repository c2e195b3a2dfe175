// The tree of tiles as something to read and to handle: big models, the keyboard and touch.
import { button, choose, curve, expect, json, node, program, settled, test } from "./fixtures.js";
import { scenarioOn, tree } from "./trees.js";

const onTarget = (target) => ({ format: 1, lab: "networks", trials: 2, examples: 200, target });
const cursor = (page) => page.getByRole("tree").evaluate((tree) => (
  document.getElementById(tree.getAttribute("aria-activedescendant")).querySelector("title").textContent
));

/** The size of the smallest name on screen, in pixels. */
const smallestType = (page) => page.locator(".tree .name").evaluateAll((names) => (
  Math.min(...names.map((name) => parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a))
));

test("long names are wrapped whole", async ({ page, site }) => {
  const names = ["frost", "slugs", "drought"].map((harm) => `Protection of the garden against ${harm}`);
  await page.goto(site + program("link", onTarget({ name: "Garden", values: 2, children: names.map((name) => ({ name, values: 2 })) })));
  for (const name of names) await expect.poll(async () => (await node(page, name).locator(".name").allTextContents()).join(" ")).toBe(name);
  expect(await smallestType(page)).toBeGreaterThan(11);
});

test("a big tree folds its healthy branches, and keeps its faults and the trail of blame in sight", async ({ page, site }) => {
  const shape = tree(3, 200, [2, 3], [3, 4]);
  await page.goto(site + program("link", { ...scenarioOn(shape, { trials: 2 }), view: { variant: 2 } }));
  await expect(node(page, shape.concepts.at(-1))).toHaveAccessibleName(/pruned/);
  const shown = await page.getByRole("treeitem").count();
  expect(shown).toBeLessThan(100);
  expect(await smallestType(page)).toBeGreaterThan(11);

  await page.getByRole("treeitem", { expanded: false }).first().locator(".fold").click();
  await expect.poll(() => page.getByRole("treeitem").count()).toBeGreaterThan(shown);
  await button(page, "One step back").click();
  await expect(page.locator(".node.blamed").first()).toBeAttached();
  await expect(page.locator(".fold.holds-blame")).toHaveCount(0);

  await button(page, "Unfold all").click();
  await expect.poll(() => page.getByRole("treeitem").count()).toBeGreaterThanOrEqual(200);
  await expect(page.locator(".tree .current")).toHaveCount(0);
  await button(page, "Zoom in").click();
  await expect(page.locator(".tree .current").first()).toBeAttached();

  const pane = page.locator(".pane");
  const overflow = () => pane.evaluate((pane) => pane.scrollWidth + pane.scrollHeight - pane.clientWidth - pane.clientHeight);
  const offset = () => pane.evaluate((pane) => pane.scrollLeft + pane.scrollTop);
  const [before, box] = [await offset(), await pane.boundingBox()];
  await page.mouse.move(box.x + 10, box.y + 10);
  await page.mouse.down();
  await page.mouse.move(box.x + 110, box.y + 110, { steps: 4 });
  await page.mouse.up();
  expect(await offset()).toBeLessThan(before - 50);
  await button(page, "Fit the whole tree").click();
  await expect.poll(overflow).toBe(0);
});

test("a table of any size has a tile and can be read in full", async ({ page, site }) => {
  const paper = json("tests/scenarios/paper.json");
  const dots = { name: "dots", faults: ["L1.1", "L1.2", "L2.1", "L2.2"].map((ablate) => ({ ablate })) };
  await page.goto(site + program("link", { ...paper, trials: 2, variants: [dots, { name: "all", flat: true }], view: { step: 500, phase: 99 } }));
  await expect(node(page, "L3.1")).toContainText(/[1-9]\d* of 4,096/);
  await expect(node(page, "L3.1").locator(".tile.dots")).toBeVisible();
  await page.getByRole("group", { name: "Variants" }).getByRole("button").filter({ hasText: /all|no hierarchy/ }).first().click();
  await expect(node(page, "L4.1")).toContainText("500 of 4×10⁹");
  await node(page, "L4.1").click();
  await expect(page.locator(".knowledge")).toContainText("1 to 20 of 500");
});

test("a double click ablates once", async ({ page, site }) => {
  await page.goto(site);
  await node(page, "Record").dblclick();
  await expect(curve(page, "without Record")).toBeVisible();
  await expect(page.locator(".node.ghost")).toHaveCount(1);
});

test("the keyboard's cursor stays with its node, and Escape puts a node down", async ({ page, site }) => {
  await page.goto(site);
  await button(page, /^Rewire/).click();
  await page.getByRole("tree").focus();
  const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  await press("ArrowDown", "ArrowDown", "Enter");
  await expect(page.locator(".prompt")).toContainText("a new parent for Budget");
  await press("Escape");
  await expect(page.locator(".prompt")).toContainText("Drag a node");
  await press("Enter", "ArrowRight", "ArrowRight", "Enter");
  await expect(curve(page, "Budget under Record")).toBeVisible();
  expect(await cursor(page)).toMatch(/^Record,/);
  await expect(page.getByRole("tree")).toBeFocused();
});

test("a control that goes away leaves the focus nearby", async ({ page, site }) => {
  await page.goto(site);
  await choose(page, "Variant", "Draw one from nothing");
  const palette = page.getByRole("group", { name: "Palette" });
  await button(palette, "Tenure").press("Enter");
  await expect(node(page, "Tenure")).toBeVisible();
  expect(await page.evaluate(() => document.activeElement.closest(".palette") !== null)).toBe(true);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });

  const middle = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };

  /** A real finger, which the browser is free to take for scrolling. */
  async function swipe(page, from, to) {
    const tools = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) => tools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [from]);
    for (let step = 1; step <= 8; step++) {
      await touch("touchMove", [{ x: from.x + (to.x - from.x) * step / 8, y: from.y + (to.y - from.y) * step / 8 }]);
    }
    await touch("touchEnd", []);
  }

  test("the tiles, the sentence, the chart and Play are in view together", async ({ page, site }) => {
    await page.goto(site);
    await node(page, "Budget").tap();
    await expect(curve(page, "without Budget")).toBeVisible();
    await expect(node(page, "Means").locator(".tile:not(.dots)")).toBeVisible();
    const foot = (await page.locator(".timeline").boundingBox()).y;
    for (const part of [".tree", ".verdict", ".slider"]) {
      const { y, height } = await page.locator(part).boundingBox();
      expect([y >= 0, y + height <= foot], part).toEqual([true, true]);
    }
    await expect(button(page, "Play")).toBeInViewport({ ratio: 1 });
  });

  test("a finger drags a node and the playhead, and scrolls the page from anywhere else", async ({ page, site }) => {
    await page.goto(site);
    await settled(page);
    await swipe(page, await middle(node(page, "Assets")), await middle(node(page, "Budget")));
    await expect(curve(page, "Assets under Budget")).toBeVisible();

    const plot = await page.locator(".playhead").boundingBox();
    const rule = await middle(page.locator(".playhead .rule"));
    await swipe(page, rule, { x: plot.x + plot.width + 5, y: rule.y });
    await expect(page.getByRole("slider", { name: "Examples seen" })).toHaveValue("300");
    expect(await page.evaluate(() => scrollY)).toBe(0);

    const root = await middle(node(page, "Loan"));
    await swipe(page, root, { ...root, y: root.y - 120 });
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  });
});
