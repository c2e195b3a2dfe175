// The OCCAM lecture, given from its script, and the bar that holds the script.
import { button, choose, curve, expect, settled, test } from "./fixtures.js";
import { accessible, group, next, onward, open, pick, press, sentence, side, stage } from "./occam.js";
import { field, rule } from "./sentences.js";

const PHONE = { width: 390, height: 844 };
const script = (page) => page.getByRole("complementary", { name: "Lecture script" });
const follow = (page) => press(page, "How it works", "A ten-minute lecture", /^Follow this script/);
const clipped = (page) => stage(page).locator(".stage .panel").evaluate((it) => it.scrollHeight - it.clientHeight);

test("the OCCAM lecture can be followed click by click, with every act in full view", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await follow(page);
  /** Goes on to the next step, and presses the buttons that it names. */
  const step = async (...names) => {
    await press(script(page), "Go on");
    for (const name of names) {
      await expect(script(page)).toContainText(name);
      await press(page, name);
      if (await onward(page).count()) await expect.poll(() => clipped(page)).toBe(0);
    }
  };
  await step("Explain it");
  await step("Remember it");
  await expect(stage(page)).toContainText("The buyer has a free economy.");
  await step("Next case", "Explain it");
  await step("Place the blame");
  await page.reload();
  await expect(script(page)).toContainText("5 of 8");
  await step("Mend rule 1", "Remember it");
  await expect(onward(page)).toBeDisabled();
  await step("Ask questions");
  await expect(stage(page)).toContainText("OCCAM predicts");
  await step("Examples", "Economic sanctions (Figure 3)");
  await expect(curve(page, "nearest")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/nearest|repaired|trial/i);
  await accessible(page);
});

test("the script is that of the lab on show, keeps its places, and grows with large type", async ({ page, site }) => {
  await page.goto(site);
  await follow(page);
  await press(script(page), "Go on");
  const networks = await script(page).textContent();
  await press(page, "OCCAM");
  await expect(script(page)).toContainText(/^1 of .*1983/);
  await press(page, "Networks");
  await expect(script(page)).toHaveText(networks);

  const lineHeight = () => script(page).locator("b").first().evaluate((it) => it.getClientRects()[0].height);
  const usual = await lineHeight();
  await choose(page, "Teach", "Large type");
  await expect.poll(lineHeight).toBeGreaterThan(usual);
  await press(script(page), "Put away");
  await press(page, "OCCAM");
  await expect(script(page)).toHaveCount(0);
});

test("on a phone the script is small and stays in sight, and a panel comes into view", async ({ page, site }) => {
  await page.setViewportSize(PHONE);
  await open(page, site, "sanctions");
  await follow(page);
  await settled(page);
  expect((await script(page).boundingBox()).height).toBeLessThan(100);
  await expect(page.locator(".chart")).toBeInViewport({ ratio: 1 });
  await press(page, "Table");
  await expect(side(page).getByText(/one-tailed/).first()).toBeInViewport({ ratio: 1 });
  await expect(script(page)).toBeInViewport({ ratio: 1 });
  await expect(side(page).getByRole("columnheader", { name: "cases" })).toBeVisible();
  await press(page, "Close Table");
  await expect(button(page, "Table")).toBeInViewport();
});

test("the list of rules says how many lie below", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await follow(page);
  await press(page, /^2 more rules below/, /^1 more rule below/);
  await expect(rule(page, 4).getByRole("heading")).toBeInViewport();
  await expect(button(page, /more rules? below/)).toHaveCount(0);
});

test("a run that takes a while says what it is doing, clear of the curves", async ({ page, site }) => {
  await open(page, site, { experiment: { trials: 10_000, variants: ["faulty", "nearest"], faults: { borrowed: 1 }, generate: {} } });
  await expect(sentence(page)).toContainText("10,000 runs");
  const progress = page.locator(".progress");
  await expect(progress).toBeVisible();
  const { y, height } = await progress.boundingBox();
  expect(y + height).toBeLessThanOrEqual((await page.locator(".plot").boundingBox()).y);
});

test("a participant goes by its noun in the editor too", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await press(rule(page, 2), "the supplier trades with the buyer");
  const called = field(group(page, "Change the phrase"), "Called").first();
  await expect(called).toHaveValue("buyer");
  await called.fill("the goods");
  await called.blur();
  await expect(called).toHaveValue("goods");
  await press(page, "Done");
  await page.getByRole("checkbox", { name: "Paper’s notation" }).check();
  await expect(rule(page, 2)).toContainText("BUSINESS-REL ?Y");
});

test("a fact is denied as it is added, in one step and with no warning", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await press(rule(page, 3), "Add a phrase");
  await pick(page, "About", "another fact or event");
  await field(page, "What it is").fill("blockade");
  await page.getByRole("checkbox", { name: "Must not be so" }).check();
  await press(page, "Add");
  await expect(rule(page, 3)).toContainText(/\b(no|not)\b.*blockade|blockade.*\bnot\b/);
  await expect(rule(page, 3)).not.toContainText("can’t apply");
  await press(page, "Undo");
  await expect(rule(page, 3)).not.toContainText("blockade");
});

test("a lab without questions leads from its last case to the experiment", async ({ page, site }) => {
  const rules = [{ name: "ripe", if: ["(FRUIT COLOUR (RED))"], link: "IMPLIES", then: "(YES)" }];
  await open(page, site, { domain: { predict: ["RIPE"] }, rules, cases: [{ name: "cherry", frame: "(FRUIT COLOUR (RED) RIPE (YES))" }] });
  await next(page, 2);
  await press(page, "Try an experiment");
  await expect(button(page, "Measure on these cases")).toBeVisible();
});
