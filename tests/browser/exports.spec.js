import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { NASTY, button, choose, downloaded, expect, json, program, settled, test } from "./fixtures.js";

test("figures and tables are exported whole", async ({ page, site }) => {
  const scenario = { ...json("static/examples/figure-2.json"), title: NASTY };
  scenario.variants[1].name = "<b>&";
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(site + program("link", scenario));
  await settled(page);
  const get = (item) => downloaded(page, () => choose(page, "File", item));
  const words = (svg) => page.evaluate((svg) => [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text, parsererror")].map((text) => text.textContent), svg);
  const chart = await get("Chart as SVG");
  expect(await words(chart.text)).toEqual(expect.arrayContaining([NASTY, "<b>&", "intact", "guessing", "no hierarchy", "Examples seen", "mean of 20 runs, 95% bands", expect.stringContaining("Source: synthetic. Seed 1.")]));
  expect(chart.text.match(/Source:/g)).toHaveLength(1);
  expect(chart.text).toContain('stroke="rgb(31, 95, 191)"');
  expect(chart.text).not.toMatch(/foreignObject|var\(|class=/);
  expect(await words((await get("Diagram as SVG")).text)).toEqual(expect.arrayContaining(["L4.1", "L0.16", expect.stringContaining("Grey boxes are inputs")]));
  expect(readFileSync((await get("Chart as PNG")).path).readUInt32BE(16)).toBeGreaterThan(1200);
  expect((await get("Summary as CSV")).text).toContain(program("run", scenario));
  const trials = (await get("Every trial as CSV")).text.trim().split("\n");
  expect([trials[0], trials.length]).toEqual(["variant,trial,examples,tested,mistakes,unanswered,probes,seed,source,version", 1 + 6 * 20 * 10]);
  await button(page, "OCCAM").click();
  expect((await get("Trace as text")).text.trim()).toBe(program("run", "#example=grain-embargo"));
  await button(page, "Networks").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(NASTY);
});

const loan = json("static/examples/loan.json");
const puzzle = { ...loan, trials: 5, variants: [{ name: "puzzle", faults: [{ random: "drop" }] }] };

/** The rows of one of the File menu's tables, as objects. */
async function exported(page, name) {
  const { text } = await downloaded(page, () => choose(page, "File", `${name} as CSV`));
  const [header, ...lines] = text.trim().split("\n").map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
  return lines.map((line) => Object.fromEntries(header.map((column, at) => [column, line[at]])));
}

async function expectOffers(page, names) {
  await button(page, "File").click();
  await expect(button(page.locator(".menu > div"), /as CSV$/)).toHaveText(names.map((name) => `${name} as CSV`));
  await page.keyboard.press("Escape");
}

const variantsIn = (rows) => [...new Set(rows.map((row) => row.variant))];
const answered = (page) => expect(page.locator(".answer:not(.stale) table")).toBeVisible();
const drawn = (page) => page.locator("[data-series]").evaluateAll((lines) => lines.map((line) => line.dataset.series).sort());

test("each chart and table exports the numbers that it shows", async ({ page, site }) => {
  test.slow();
  await page.goto(site + program("link", { ...puzzle, view: { panel: "Floor", probes: true } }));
  await settled(page);
  await answered(page);
  await expectOffers(page, ["Every trial", "Floors", "Summary"]);
  const summary = await exported(page, "Summary");
  expect(variantsIn(summary)).toEqual(["puzzle", "intact", "flat", "guessing", "floor of puzzle"]);
  expect(variantsIn(summary).sort()).toEqual(await drawn(page));
  expect(Number(summary[0].probes_used)).toBeGreaterThan(0);
  const [floor] = await exported(page, "Floors");
  expect(floor.floor).toBe(summary.at(-1).error);
  await expect(page.locator(".answer td").first()).toContainText(`${(floor.floor * 100).toFixed(1)}%`);

  await button(page, "Rank all faults").click();
  await answered(page);
  const nodes = (await exported(page, "Sensitivity")).map((row) => row.node);
  await expect(page.locator(".answer").getByRole("rowheader")).toHaveText(nodes);

  await button(page, "Make it harder").click();
  await answered(page);
  await expectOffers(page, ["Every trial", "Sweep summary"]);
  const sweep = await exported(page, "Sweep summary");
  expect(variantsIn(sweep).sort()).toEqual(await drawn(page));
  expect(sweep.slice(0, 7).map((row) => row.faults).join()).toBe("0,1,2,3,4,5,6");
  expect(await exported(page, "Every trial")).toHaveLength(3 * 5 * 7);

  await button(page, "Find the fault").click();
  await answered(page);
  await expectOffers(page, ["Every trial", "Findings", "Proof", "Summary"]);
  const [finding] = await exported(page, "Findings");
  await expect(page.locator(".answer")).toContainText(`The children of ${finding.concept} don’t determine it: it contradicts itself in ${finding.wrong} `);
  const proof = (await exported(page, "Proof")).map((row) => row.Proof);
  await expect(page.locator(".answer").getByRole("rowheader")).toHaveText(proof);
});

test("a chart names its source, and says that a random fault is drawn once", async ({ page, site }) => {
  const same = "the same in every trial";
  await page.goto(site + program("link", { ...puzzle, view: { panel: "Table" } }));
  await settled(page);
  await expect(page.locator(".plot")).toHaveAccessibleDescription(/Source: synthetic/);
  for (const place of [".curves", ".verdict", ".numbers caption"]) await expect(page.locator(place)).toContainText(same);
  expect((await downloaded(page, () => choose(page, "File", "Chart as SVG"))).text).toContain(same);
  expect(variantsIn((await exported(page, "Summary")).filter((row) => row.note.includes(same)))).toEqual(["puzzle"]);
});

test("an OCCAM chart states its faults, unless a task hides the settings", async ({ page, site }) => {
  const sanctions = json("static/examples/sanctions.json");
  sanctions.experiment = { ...sanctions.experiment, variants: ["faulty", "nearest"], faults: { borrowed: 3 } };
  const svg = async () => (await downloaded(page, () => choose(page, "File", "Chart as SVG"))).text;
  await page.goto(site + program("link", sanctions));
  await settled(page);
  await button(page, "Table").click();
  await expect(page.getByText(/one-tailed/)).toContainText("p < 0.001");
  expect(await svg()).toContain("each rule borrows 3 conditions");
  const [row] = await exported(page, "Summary");
  expect(row.note).toContain("each rule borrows 3 conditions");
  expect(Number(row.accuracy) + Number(row.error)).toBeCloseTo(1, 7);

  await page.goto("about:blank");
  await page.goto(site + program("link", { ...sanctions, task: { hide: ["settings"] } }));
  await settled(page);
  expect(await svg()).not.toContain("borrows");
  expect((await exported(page, "Summary"))[0]).not.toHaveProperty("note");
});

test("what a task hides is not offered", async ({ page, site }) => {
  await page.goto(site + program("link", { ...puzzle, task: { hide: ["chart"] }, view: { panel: "Table" } }));
  await expect(page.locator(".numbers td").first()).toContainText("±");
  await expectOffers(page, ["Summary"]);
  await button(page, "Table").click();
  await expectOffers(page, []);
});

test("results that are held back are not offered until they are revealed", async ({ page, site }) => {
  await page.goto(site + program("link", { ...puzzle, view: { panel: "Floor" } }));
  await settled(page);
  await answered(page);
  await choose(page, "Teach", "Hold results");
  await page.getByRole("treeitem", { name: /^Budget,/ }).click();
  await expect(button(page, "Reveal")).toHaveCount(2);
  await expectOffers(page, []);
  await button(page, "Reveal").first().click();
  await expectOffers(page, ["Every trial", "Floors", "Summary"]);
});

/** A scenario with a row for each of 1,000 examples in each of its trials, for each of three curves. */
const long = (trials, name) => ({
  format: 1, lab: "networks", trials, examples: 1000, block: 1, variants: [{ name }],
  target: { name: "class", values: 2, children: [{ name: "a", values: 2 }] },
});

test("a long table is written while the page goes on answering, and can be stopped", async ({ page, site }) => {
  test.slow();
  await page.goto(site + program("link", long(400, "mine")));
  await settled(page);
  // The writing waits at its first pause, until the test lets it go on.
  await page.evaluate(() => {
    const { nextTask } = window, gate = new Promise((open) => (window.goOn = open));
    window.nextTask = () => gate.then(nextTask);
  });
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await choose(page, "File", "Every trial as CSV");
  await expect(page.getByText("The table has 1,200,000 rows")).toBeVisible();
  await choose(page, "File", "Stop writing");
  await choose(page, "File", "Every trial as CSV");
  const { path, text } = await downloaded(page, () => page.evaluate(() => window.goOn()));
  expect(text.trim().split("\n")).toHaveLength(1_200_001);
  expect(statSync(path).size).toBeGreaterThan(20e6);
  expect(downloads).toHaveLength(1);
});

test("a very long table is compressed, and one past the limit is refused", async ({ page, site }) => {
  test.slow();
  const name = "a".repeat(10_000);
  await page.goto(site + program("link", long(21, name)));
  await settled(page);
  const { path } = await downloaded(page, () => choose(page, "File", "Every trial as CSV"));
  expect(path).toMatch(/-trials\.csv\.gz$/);
  const lines = gunzipSync(readFileSync(path)).toString().trim().split("\n");
  expect(lines).toHaveLength(1 + 3 * 21 * 1000);
  expect(lines[21_000]).toContain(`${name},21,1000,`);

  await page.goto("about:blank");
  await page.goto(site + program("link", long(600, name)));
  await settled(page);
  await choose(page, "File", "Every trial as CSV");
  await expect(page.getByRole("alert").first()).toContainText("the limit is 5,000 MB");
});
