import { button, choose, curve, expect, test } from "./fixtures.js";
import { open, presentAll, press, sentence, side, stage } from "./occam.js";

const rule = (name, antecedents, then) => ({ name, if: antecedents, link: "RESULT", then });
const numbers = (count) => [...Array(count).keys()];

test("schemata that conflict are called a mistake", async ({ page, site }) => {
  await open(page, site, {
    rules: [rule("a", ["(E A (X))"], "(YES)"), rule("b", ["(E B (X))"], "(MAYBE)")],
    cases: [
      { name: "first", frame: "(E A (X) OUTCOME (YES))" },
      { name: "second", frame: "(E B (X) OUTCOME (MAYBE))" },
      { name: "both", frame: "(E A (X) B (X) OUTCOME (YES))" },
    ],
  });
  await presentAll(page);
  await expect(sentence(page)).toContainText(/conflict.*counts as a mistake/);
});

test("every cause can be read, a page at a time", async ({ page, site }) => {
  await open(page, site, {
    rules: numbers(12).map((n) => rule(`rule ${n}`, [`(E A ${n})`], "(YES)")),
    cases: numbers(12).map((n) => ({ name: `case ${n}`, frame: `(E A ${n} OUTCOME (YES))` })),
    questions: [{ ask: "what_could_cause", frame: "(YES)" }],
  });
  await press(page, "Ask", "Present all the cases");
  await expect(stage(page).getByText(/^Going by/)).toHaveCount(10);
  await expect(stage(page)).toContainText("1 to 10 of 12");
  await press(stage(page), "Next page");
  await expect(stage(page)).toContainText("Going by “case 11”");
});

test("a user's own rules are measured as they are written", async ({ page, site }) => {
  await open(page, site, "kidnapping");
  await press(page, "Experiment", "Measure on these cases");
  await expect(curve(page, "written")).toBeAttached();
  await press(page, "Table");
  await expect(side(page).locator(".breakdown").getByRole("row")).toHaveText([/error/, /^the rules as written/, /^the paper’s repair/]);
  await press(page, "Settings");
  await expect(page.getByRole("combobox", { name: /^Conditions that each rule borrows/ }).locator(":checked")).toHaveText("0");
});

test("the page goes on drawing while a slow theory is marked", async ({ page, site }) => {
  const domain = { predict: ["OUT"], default: "NO" };
  const parts = (n) => numbers(8).map((part) => `(X${part} N ${n})`).join(" ");
  const cases = numbers(40).map((n) => ({ name: `case ${n}`, frame: `(C P [${parts(n)}] OUT (YES))` }));
  const slow = rule("slow", ["(C P ?A P ?B P ?C P ?D P ?E P ?F P ?G)", "(Z A ?A B ?B C ?C D ?D E ?E F ?F G ?G)"], "(YES)");
  const handIn = JSON.stringify({ format: 1, lab: "occam", domain, rules: [slow] });
  await open(page, site, { domain, cases, task: { draft: true } });
  await choose(page, "Teach", "Mark hand-ins");

  // Counts the turns that the page's thread has to spare while the hand-in is being scored.
  await page.evaluate(() => {
    window.turns = 0;
    setInterval(() => (window.turns += document.body.textContent.includes("0 of 1 read")));
  });
  await page.getByLabel("Choose files").setInputFiles({ name: "slow.json", mimeType: "application/json", buffer: Buffer.from(handIn) });
  await expect(button(page, "Export as CSV")).toBeVisible({ timeout: 30_000 });
  expect(await page.evaluate(() => window.turns)).toBeGreaterThan(10);
  await expect(page.getByRole("dialog")).toContainText("stopped at a limit on 40 of the cases");
});
