// The main paths through both labs, and the files that come out of them.
import { Key } from "selenium-webdriver";
import { program } from "../fixtures.js";
import { expect, test } from "./fixtures.js";
import { button, curve, node, part } from "./tab.js";

const slider = part("input.slider");

test("a network is given faults, played, and explained", async ({ tab, site }) => {
  await tab.open(site);
  await tab.press(node("Budget"));
  await tab.shows(curve("without Budget"));
  await tab.shows(part(".node .growth", /9 cells to 81/));
  await tab.press(button("Undo"));
  await tab.lacks(part(".node.ghost"));

  await tab.drag(await tab.middleOf(node("Assets")), await tab.middleOf(node("Budget")));
  await tab.shows(curve("Assets under Budget"));
  expect(await tab.run(() => getSelection().toString())).toBe("");

  await tab.press(button("Fast"), button("Play"));
  await expect.poll(() => tab.valueOf(slider)).toBe("300");

  await tab.press(part(".term", "true value"));
  await tab.shows(part(".definition", "Probe"));
  await tab.type(Key.ESCAPE);
  await tab.lacks(part(".definition"));
});

test("under Large type, the pointer still lands where it points", async ({ tab, site }) => {
  await tab.open(site);
  await tab.choose("Teach", /^Large type/);
  await tab.shows(part("[data-large]"));
  await tab.drag(await tab.middleOf(node("Assets")), await tab.middleOf(node("Budget")));
  await tab.shows(curve("Assets under Budget"));

  const rule = await tab.middleOf(part(".playhead .rule"));
  const halfway = await tab.middleOf(slider);
  await tab.drag(rule, { x: halfway.x, y: rule.y });
  await expect.poll(async () => Math.abs(await tab.valueOf(slider) - 150)).toBeLessThan(5);
  const spare = await tab.run(() => innerHeight - document.documentElement.offsetHeight);
  expect(Math.abs(spare), "the page fills the window").toBeLessThan(2);
});

test("OCCAM explains, blames and mends, and its work is exported", async ({ tab, site }) => {
  await tab.open(`${site}#example=grain-embargo`);
  const acts = [
    /So the case is explained/, /keeps the explanation as a pattern/, /no pattern there predicts/,
    /The chain breaks at rule 1/, /So rule 1 is to blame/, /no longer asks whether the buyer has a free economy/,
  ];
  for (const sentence of acts) {
    await tab.press(part("[data-action=next]"));
    await tab.shows(part(".foot .sentence", sentence));
  }
  await tab.shows(part("[data-mark=removed]", /the buyer has a free economy/));

  const proof = await tab.downloaded(() => tab.choose("File", "Explanation as SVG"));
  expect(String(proof.bytes)).toMatch(/<rect [^>]*rx="9".*USSR/s);
  const trace = await tab.downloaded(() => tab.choose("File", "Trace as text"));
  expect(String(trace.bytes).trim()).toBe(program("run", "#example=grain-embargo"));
});

test("a chart is exported as figures and as numbers", async ({ tab, site }) => {
  await tab.open(`${site}#example=figure-2`);
  await tab.shows(curve("intact"));
  const exported = async (item) => (await tab.downloaded(() => tab.choose("File", item))).bytes;

  expect(String(await exported("Summary as CSV"))).toContain(program("run", "#example=figure-2"));
  expect(String(await exported("Every trial as CSV")).trim().split("\n")).toHaveLength(1 + 6 * 20 * 10);
  const svg = String(await exported("Chart as SVG"));
  expect(svg).toContain('stroke="rgb(31, 95, 191)"');
  expect(svg).toContain("mean of 20 runs, 95% bands");

  const png = await exported("Chart as PNG");
  const bluePixels = await tab.run(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const { width, height } = image;
    const canvas = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return new Uint32Array(canvas.getImageData(0, 0, width, height).data.buffer).filter((pixel) => pixel === 0xffbf5f1f).length;
  }, png.toString("base64"));
  expect(bluePixels).toBeGreaterThan(1000);
});
