// A finger on a phone-sized screen. Firefox gets touches and does its own scrolling. In WebKit they
// are acted out with the mouse: see `disguiseMouseAsFinger`.
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "./fixtures.js";
import { button, curve, node, part } from "./tab.js";

test.use({ viewport: { width: 390, height: 700 } });

const scrolled = (tab) => tab.run(() => scrollY);
const overflow = (tab) => tab.run(() => document.documentElement.scrollWidth - innerWidth);

/** The page goes on sliding after the finger has left it. */
async function comeToRest(tab) {
  const isStill = async () => {
    const before = await scrolled(tab);
    await delay(500);
    return await scrolled(tab) === before;
  };
  await expect.poll(isStill).toBe(true);
}

test("a finger taps, drags a node and the playhead, and scrolls from anywhere else", async ({ tab, site }) => {
  await tab.open(site);
  await tab.useFinger();
  await tab.press(node("Record"));
  await tab.shows(curve("without Record"));

  await tab.drag(await tab.middleOf(node("Assets")), await tab.middleOf(node("Budget")));
  await tab.shows(part('.chart[aria-busy="false"] [data-series*="Assets under Budget"]'));
  expect(await scrolled(tab)).toBe(0);

  const root = await tab.middleOf(node("Loan"));
  await tab.drag(root, { x: root.x, y: root.y - 120 });
  await expect.poll(() => scrolled(tab)).toBeGreaterThan(30);
  await comeToRest(tab);

  const rule = await tab.middleOf(part(".playhead .rule"));
  const before = await scrolled(tab);
  await tab.drag(rule, { x: 385, y: rule.y - 40 });
  await expect.poll(() => tab.valueOf(part("input.slider"))).toBe("300");
  expect(await scrolled(tab)).toBe(before);
  expect(await overflow(tab)).toBeLessThanOrEqual(0);
});

test("a finger takes OCCAM through a case, and opens the menus", async ({ tab, site }) => {
  await tab.open(`${site}#example=grain-embargo`);
  await tab.useFinger();
  await tab.press(part("[data-action=next]"));
  await tab.shows(part(".foot .sentence", /So the case is explained/));
  expect(await overflow(tab)).toBeLessThanOrEqual(0);

  await tab.press(button("Menu"));
  await tab.choose("Examples", "What is a cup?");
  await tab.shows(part("h1", /cup/));
});
