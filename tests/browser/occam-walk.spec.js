import { readFileSync } from "node:fs";
import { button, choose, downloaded, expect, json, test } from "./fixtures.js";
import { group, next, onward, open, pick, presentAll, press, ripeness, sentence, side, stage, verdict } from "./occam.js";

const NOTATION = /\([A-Z>][A-Z-]+[ )]|[@=][A-Z]| \?[A-Z]/;
const act = (page) => group(page, "Acts").locator("[aria-current]");
const chip = (page, name) => button(group(page, "Cases"), name);
const dialog = (page) => page.getByRole("dialog");
const numbers = (count) => [...Array(count).keys()];

/** Checks that the address, which follows the page after a pause, opens on the same act. */
async function reopens(page) {
  const shown = await sentence(page).textContent();
  const copy = await page.context().newPage();
  await expect(async () => {
    await copy.goto(page.url());
    await expect(sentence(copy)).toHaveText(shown, { timeout: 5000 });
  }).toPass();
  await copy.close();
}

test("the grain embargo is blamed and mended in seven presses, by keyboard @main", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await onward(page).focus();
  const goOn = async (name, words) => {
    await page.keyboard.press("Enter");
    await expect(act(page)).toHaveText(name);
    await expect(sentence(page)).toContainText(words);
    await expect(page.getByRole("main")).not.toContainText(NOTATION);
  };
  await goOn("Explain", "So the case is explained.");
  await expect(stage(page).locator(".fact")).toHaveCount(5);
  await expect(button(page, "Memory")).toContainText("empty");
  await goOn("Remember", "keeps the explanation as a pattern");
  await expect(stage(page).getByRole("listitem").filter({ hasText: "are common" })).toContainText("rule 2");
  await expect(stage(page)).toContainText(/predictive indices.*explanatory indices/);
  await expect(button(page, "Memory")).toContainText("1 pattern");
  await goOn("Story", "no pattern there predicts");
  await goOn("Explain", "The chain breaks at rule 1");
  await expect(stage(page).locator(".failure")).toHaveText("The rule needs the buyer to have a free economy, but the USSR’s is controlled.");
  await expect(stage(page).locator(".fact.unreached")).toHaveCount(4);
  await goOn("Blame", "So rule 1 is to blame.");
  await goOn("Mend", "no longer asks whether the buyer has a free economy");
  await expect(stage(page).locator(".fact.unreached")).toHaveCount(0);
  await expect(side(page).locator("[data-mark=removed]")).toContainText("the buyer has a free economy");
  await reopens(page);
  await goOn("Remember", "Memory now predicts this case too.");
  await expect(stage(page).locator("del")).toHaveText("The buyer has a free economy.");
  await expect(onward(page)).toBeDisabled();
  await expect(sentence(page)).toBeFocused();

  await press(page, "Back", "Back");
  await expect(act(page)).toHaveText("Blame");
  await press(page, "Mend", "Use OCCAM’s rules", "All cases");
  await expect(verdict(page, "US and USSR, 1980")).toContainText("Explained");
  await press(page, "Undo", "All cases");
  await expect(verdict(page, "US and USSR, 1980")).toContainText("Unexplained");
});

for (const large of [false, true]) {
  test(`one line joins the broken link, the fact and the phrase${large ? ", in large type" : ""}`, async ({ page, site }) => {
    await open(page, site, "grain-embargo");
    if (large) await choose(page, "Teach", "Large type");
    await next(page, 5);
    const gaps = () => page.evaluate(() => {
      const box = (selector) => document.querySelector(selector)?.getBoundingClientRect() ?? {};
      const inProof = box(".proof .wires .fault"), toRule = box(".lab > .wires .fault"), fact = box(".failure"), phrase = box("[data-mark=blamed]");
      const ends = [[inProof.left, box(".pill.fault").right], [inProof.right, fact.left], [toRule.left, fact.right], [toRule.right, phrase.left]];
      const height = Math.abs((fact.top + fact.bottom) - (phrase.top + phrase.bottom)) / 2;
      return Math.max(...[...ends, [toRule.height, height]].map(([a, b]) => Math.abs(a - b)));
    });
    await expect.poll(gaps).toBeLessThan(3);
  });
}

test("nothing gives the fault away before the story does", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await next(page, 3);
  await expect(chip(page, "Australia and France, 1983").locator(".tick")).toBeAttached();
  await expect(chip(page, "US and USSR, 1980").locator("span")).toHaveCount(0);
  await expect(page.locator(".intro")).not.toContainText("economy");
  await press(page, "All cases");
  await expect(verdict(page, "US and USSR, 1980")).toContainText("Unexplained");
  await expect(stage(page)).not.toContainText("economy");
  await press(page, "Why? US and USSR, 1980");
  await expect(dialog(page).locator(".failure")).toContainText("free economy");
  await press(page, "Close", "All cases", "Explain", "All cases");
  await expect(verdict(page, "US and USSR, 1980")).toContainText("needs the buyer to have a free economy");
});

test("the paper's other steps open from the sentence, and its notation from the switch", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await page.getByRole("checkbox", { name: "Paper’s notation" }).check();
  await expect(stage(page)).toContainText("(COERCE");
  await next(page, 5);
  await expect(stage(page).locator(".failure")).toContainText("TO ECONOMY (FREE)");
  await press(sentence(page), "Australia and France, 1983");
  await expect(dialog(page).locator(".failure")).toContainText(/free economy.*controlled.*rule 1/);
  await expect(dialog(page)).toContainText("ECONOMIC-HEALTH (STRONG)");
  await press(page, "Close", "Mend", "the part of this case that rule 1 should have explained");
  await expect(dialog(page)).toContainText(/The US refuses to sell grain.*demand for grain rises.*ECONOMY \(CONTROLLED\)/s);
});

for (const example of ["cup", "kidnapping", "sanctions"]) {
  test(`${example} is told to its end without notation`, async ({ page, site }) => {
    await open(page, site, example);
    await press(page, "Cases");
    while (await onward(page).isEnabled()) {
      await onward(page).dispatchEvent("click");
      expect(await page.getByRole("main").textContent()).not.toMatch(NOTATION);
    }
    await expect(onward(page)).toHaveText("The end");
  });
}

test("the cup is drawn as a tree, and exported with its words", async ({ page, site }) => {
  await open(page, site, "cup");
  await next(page, 5);
  await expect(stage(page).locator(".tree .step .step")).toHaveCount(3);
  const { text } = await downloaded(page, () => choose(page, "File", "Explanation as SVG"));
  for (const words of ["It stands up.", "rule 4", "china", "<rect", "<path"]) expect(text).toContain(words);
  expect(text).not.toMatch(/foreignObject|var\(|class=/);
});

test("a rule with dozens of conditions folds those that fit, and thousands of cases stay in reach", async ({ page, site }) => {
  const roles = (value) => numbers(40).map((n) => `F${n} (${n < 5 ? value : "A"})`).join(" ");
  await open(page, site, {
    rules: [{ name: "wide", if: [`(ROW ${roles("A")})`], link: "IMPLIES", then: "(YES)" }],
    cases: numbers(2000).map((n) => ({ name: `row ${n}`, frame: n ? "(ROW OUTCOME (YES))" : `(ROW ${roles("B")} OUTCOME (YES))` })),
  });
  await next(page);
  await expect(stage(page)).toContainText(/35 facts fit.*2 more fail/);
  await expect(stage(page).locator(".failure:visible")).toHaveCount(3);
  await expect(group(page, "Cases")).toContainText("1,979 more");
  await press(page, "All cases");
  await page.getByRole("textbox", { name: "Find by name" }).fill("row 1999");
  await page.keyboard.press("Enter");
  await press(verdict(page, "row 1999"), "row 1999");
  await expect(chip(page, "row 1999")).toHaveAttribute("aria-pressed", "true");
});

test("with the cases swapped, it says why it stops and which condition failed", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await press(page, "US and USSR, 1980", "Remember");
  await expect(sentence(page)).toContainText("It remembers no case yet");
  await expect(stage(page).locator(".failure")).toContainText("free economy");
  await presentAll(page);
  await press(page, "US and USSR, 1980", "More", "Take this case back", "US and USSR, 1980", "Mend");
  await expect(sentence(page)).toContainText("no longer asks");
  await press(page, "More", "Start over");
  await expect(button(page, "Explain it")).toBeFocused();
});

test("the paper's two questions are answered with their reasons", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await press(page, "Ask", "Present all the cases");
  const korea = stage(page).getByRole("article").first();
  await expect(korea).toContainText(/computers to South Korea above the market price.*fails to get its way/);
  await korea.getByText("Why?").click();
  await expect(korea.getByText("has a strong economy")).toBeVisible();
  await expect(stage(page).getByRole("article").last()).toContainText(/refuses to sell.*could be Saudi Arabia\./);
});

test("a question that no pattern answers says what is missing", async ({ page, site }) => {
  const embargo = json("static/examples/grain-embargo.json");
  const whatIf = { ask: "what_if", frame: embargo.questions[0].frame.replace("@SOUTH-KOREA", "@ARGENTINA") };
  await open(page, site, { ...embargo, questions: [whatIf, { ask: "what_could_cause", frame: "(PEACE)" }] });
  await press(page, "Ask", "Present all the cases");
  await expect(stage(page).locator(".reply")).toContainText([/comes nearest.*strong economy, but .*weak/, "No pattern in memory leads to that."]);
});

test("foundational examples make a rule, and a grandparent mends it", async ({ page, site }) => {
  await open(page, site, "kidnapping");
  await next(page);
  await expect(sentence(page)).toContainText("That is rule 5.");
  await presentAll(page);
  await expect(sentence(page)).toContainText("expects the default outcome. That is right");
  await press(page, "Changes");
  await expect(side(page)).toContainText(/Mended because of .*A grandparent pays/);
  await press(page, "A grandparent insures");
  await expect(sentence(page)).toContainText("predicts just what happened");
  await press(sentence(page), /^the pattern learnt from/);
  await expect(dialog(page)).toContainText("predictive indices");
});

test("a view opens at the end of its last case, and ignores names that are gone", async ({ page, site }) => {
  const cases = ["Teacup", "Goblet", "Tin mug"].map((name) => ({ case: name }));
  await open(page, site, { ...json("static/examples/cup.json"), view: { cases } });
  await expect(sentence(page)).toContainText("Memory now predicts this case too.");
});

test("released links open on the successors of their steps and tabs", async ({ page, site }) => {
  const links = new Map(readFileSync("tests/frozen/occam-views.txt", "utf8").trim().split("\n").map((line) => line.split(" ")));
  for (const [name, successor] of [
    ["compare", page.getByText("So rule 1 is to blame.")],
    ["Cases", verdict(page, "US and USSR, 1980")],
    ["Parties", group(page, "Words and parties")],
    ["Changes", side(page).getByText("Mended because of US and USSR, 1980.")],
    ["Memory", side(page).getByText("The pattern learnt from")],
    ["Cases+Walk-through+Ask", page.getByText("OCCAM predicts")],
    ["task", page.getByText("The rules get 1 of 2 cases right.")],
  ]) {
    await page.goto("about:blank");
    await page.goto(site + links.get(name));
    await expect(successor, name).toBeVisible();
  }
});

test("the report gives each change, its cases, and what became of the faults", async ({ page, site }) => {
  await open(page, site, "cup");
  await presentAll(page);
  await press(page, "Changes");
  await expect(side(page)).toContainText(/1 of 1 planted fault found.*Fault found in “liftable”: .* china.*Mended because of Tin mug/);
  await press(page, "Changes", "Tin mug");
  await pick(page, "Repair", "Off");
  await next(page);
  await expect(sentence(page)).toContainText("Repair is off");
});

test("the second repair goes through the same acts", async ({ page, site }) => {
  await open(page, site, ripeness);
  await press(page, "stubby", "Mend");
  await expect(sentence(page)).toContainText(/rule 1 (no longer asks|lets)/i);
  await expect(page.getByRole("main")).not.toContainText(NOTATION);
});

test("rules that never end stop with a message", async ({ page, site }) => {
  const rules = [{ name: "again", if: ["?X:(A)"], link: "RESULT", then: "(A AFTER ?X)" }];
  await open(page, site, { rules, cases: [{ name: "endless", frame: "(A OUTCOME (B))" }] });
  await next(page);
  await expect(sentence(page)).toContainText("stopped at the limit");
  await press(page, "All cases");
  await expect(verdict(page, "endless")).toContainText("stopped at the limit");
});

test("a task hides and locks parts", async ({ page, site }) => {
  const task = { text: "Mend it.", hide: ["memory", "table", "steps"], lock: ["cases", "settings"] };
  await open(page, site, { ...json("static/examples/cup.json"), task });
  await expect(verdict(page, "Tin mug")).toHaveText("Tin mugView");
  for (const name of ["Ask", "Memory", "Explain it", "+ New case"]) await expect(button(page, name)).toHaveCount(0);
  await expect(page.getByRole("combobox", { name: "Repair" })).toBeDisabled();
  await press(page, "Experiment");
  await expect(button(page, /^Measure/)).toHaveCount(0);
});

test("in a lesson the big button presents the lesson's cases, and adopting leaves its result", async ({ page, site }) => {
  await open(page, site, "lesson-order");
  const lesson = page.getByRole("region", { name: "Lesson" });
  for (const prediction of ["OCCAM is stuck", "The rules explain it", "A rule is mended"]) {
    await press(lesson, prediction);
    while (await onward(page).isEnabled()) await next(page);
    await expect(lesson).toContainText("As you predicted.");
    if (prediction !== "A rule is mended") await press(lesson, "Next question");
  }
  await press(page, "Use OCCAM’s rules");
  await expect(sentence(page)).toContainText("predicts just what happened");
  await expect(lesson).toContainText("As you predicted.");
});
