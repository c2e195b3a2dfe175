import { NASTY, button, choose, downloaded, expect, test, type } from "./fixtures.js";
import { accessible, group, importCsv, next, onward, open, pick, press, ripeness, stage, verdict } from "./occam.js";
import { addPhrase, changePhrase, field, keyboard, list, mouse, rule, showNotation, typeOver } from "./sentences.js";

const notation = (page) => field(page, "Notation");
const panel = (page) => group(page, "Change the phrase");

/** Builds a domain whose first rule wrongly asks for black birds, and goes through its two cases. */
async function buildAndMend(page, site, hands) {
  await open(page, site, {});
  const pressButton = (name) => hands.press(button(page, name).first());
  await pressButton("+ New rule");
  await typeOver(page, "new rule", "wings lift");
  await pressButton("Done");
  await changePhrase(rule(page, 1), "there is a case", "What it is", "animal", hands);
  await addPhrase(rule(page, 1), { feature: "limbs", value: "wings" }, hands);
  await addPhrase(rule(page, 1), { feature: "colour", value: "black" }, hands);
  await changePhrase(rule(page, 1), /outcome/, "What follows", "airborne", hands);
  await pressButton("+ New rule");
  await typeOver(page, "new rule", "flight saves");
  await pressButton("Done");
  await changePhrase(rule(page, 2), "there is an animal", "What it is", "airborne", hands);
  await changePhrase(rule(page, 2), /outcome/, "What follows", "escape", hands);

  await pressButton("+ New case");
  await typeOver(page, "new case", "crow\n");
  const told = group(page, "Case");
  for (const phrase of ["its limbs are wings", "its colour is black"]) {
    await hands.press(button(told, "Add a phrase"));
    await hands.press(button(group(told, "Or pick one"), phrase));
  }
  await pressButton("Duplicate");
  await typeOver(page, "crow (2)", "swan\n");
  await changePhrase(told, "Its colour is black.", "Value", "white", hands);
  await pressButton("Close the case");

  const blamed = rule(page, 1).locator("[data-mark=blamed]");
  for (let presses = 0; presses < 12 && !(await blamed.count()); presses++) await hands.press(onward(page));
  await expect(rule(page, 1).getByRole("heading")).toHaveText("Wings lift");
  await expect(blamed).toContainText("the animal’s colour is black");
  await expect(stage(page)).toContainText("The rule needs the animal’s colour to be black, but its colour is white.");
  await hands.press(onward(page));
  await expect(rule(page, 1).locator("[data-mark=removed]")).toContainText("colour is black");
  await hands.press(onward(page));
  await expect(rule(page, 1)).toContainText("limbs are wings");
  await expect(rule(page, 1)).not.toContainText("black");
}

test("a new domain is built from sentences by mouse, and its faulty rule is blamed and mended", ({ page, site }) =>
  buildAndMend(page, site, mouse));

test("the same by keyboard alone", ({ page, site }) => {
  test.slow();
  return buildAndMend(page, site, keyboard);
});

test("the same on a phone, with nothing wider than its screen", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const fits = async () => expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await buildAndMend(page, site, { ...mouse, press: (control) => control.click().then(fits) });
});

test("every part of the notation has a control", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await press(page, "+ New rule");
  const made = rule(page, 5);
  await made.getByText("Fine points").click();
  await type(made, "Link", "enables");
  await type(made, "Conditions that may fail", "1");
  const about = "the sanction";
  await addPhrase(made, { about, feature: "actor", sort: "is a participant", value: "sender" });
  await expect(made).toContainText("Nothing else in the rule refers to the sender.");
  await addPhrase(made, { about: "the sender", feature: "size", sort: "is under", value: "6" });
  await addPhrase(made, { about: "the conclusion", feature: "winner", sort: "is a participant", value: "sender" });
  await expect(made).not.toContainText("Nothing else in the rule");
  await addPhrase(made, { about, feature: "economy", sort: "is one of", value: "free" });
  await press(made, /free economy/);
  await pick(panel(page), "Values, split by commas: words in use", "controlled");
  await addPhrase(made, { about, feature: "ally", sort: "is the party", value: "us" });
  await press(made, /ally is the US/);
  await pick(panel(page), "Mark", "Never to be dropped");
  await addPhrase(made, { about, feature: "foe", sort: "is the case’s", value: "target" });
  await press(made, /foe is the target/);
  await pick(panel(page), "Mark", "A planted fault");
  await addPhrase(made, { about, feature: "age", sort: "is a participant", value: "n" });
  await press(made, /has an age/);
  await pick(panel(page), "Sort of participant", "which is at least");
  await type(panel(page), "What it is", "2.5");
  await addPhrase(made, { about: "another fact or event", value: "state" });
  await changePhrase(made, /“state” holds/, "Called, if it is referred to", "s");
  await showNotation(page);
  expect((await made.locator("pre").innerText()).replace(/\s+/g, " ")).toBe(
    "(COERCE ACTOR ?SENDER:(* SIZE <6) ECONOMY {FREE CONTROLLED} !ALLY @US ~FOE =TARGET AGE ?N:>=2.5) AND ?S:(STATE) ALL-BUT 1 ENABLES (YES WINNER ?SENDER)");
});

test("a phrase is swapped, added and removed by picking, and the focus is never lost", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await press(page, "the buyer has a free economy");
  await expect(field(panel(page), "Value")).toBeFocused();
  await accessible(page);
  await press(panel(page), "the buyer has a controlled economy");
  await expect(button(rule(page, 1), "the buyer has a controlled economy")).toBeFocused();
  await press(rule(page, 1), "Add a phrase");
  await accessible(page);
  await press(group(page, "Or pick one"), "the buyer has a weak economy");
  await press(rule(page, 1), "the buyer has a weak economy");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await press(panel(page), "Remove");
  await expect(button(rule(page, 1), "Add a phrase")).toBeFocused();
  await expect(rule(page, 1)).not.toContainText("weak");
});

test("a mended rule is edited as it was written", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await expect(rule(page, 1)).toBeVisible();
  while (await rule(page, 1).getByText("the buyer has a free economy").count()) {
    await next(page);
  }
  await press(rule(page, 1), "the seller has a free economy");
  await expect(rule(page, 1)).toContainText("as it was written");
  await expect(button(rule(page, 1), "the seller has a free economy")).toHaveAttribute("aria-expanded", "true");
  await expect(button(rule(page, 1), "the buyer has a free economy")).toBeVisible();
});

test("phrases and names are edited, a bad one keeps its text, and all stay text in a link", async ({ page, site }) => {
  await open(page, site, ripeness);
  await press(page, /colour is red/);
  await panel(page).getByText("Wording").click();
  await type(page, "How phrases like this read", "{owner} looks {value");
  await expect(panel(page).getByRole("alert")).toContainText("a brace without its partner");
  await expect(field(page, "How phrases like this read")).toHaveValue("{owner} looks {value");
  await type(page, "How phrases like this read", "{owner} {looks|look} {value}");
  await expect(rule(page, 1)).toContainText("If a fruit looks red");
  await press(page, "Words and parties");
  await field(page, "A word, or @party").fill("red");
  await field(group(page, "Spoken names"), "Spoken as").fill(NASTY);
  await press(page, "Add the name");
  await accessible(page);
  await press(page, "Back to the rules", "Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(rule(page, 1)).toContainText(`looks ${NASTY}`);
});

test("the first click after typing counts, though a hint appears and moves its button", async ({ page, site }) => {
  await open(page, site, "cup");
  await press(page, "Edit Teacup", "It is a cup.");
  await mouse.write(field(panel(page), "Feature"), "was");
  const before = await button(page, "Duplicate").boundingBox();
  await button(page, "Duplicate").click({ delay: 150 });
  await expect(field(page, "Name")).toHaveValue("Teacup (2)");
  await expect(page.getByText("The case doesn’t say how it ends")).toBeVisible();
  expect((await button(page, "Duplicate").boundingBox()).y).not.toBe(before.y);
});

test("the open item is followed through moves and Undo", async ({ page, site }) => {
  await open(page, site, "cup");
  for (const [name, close] of [["liftable", "Done"], ["Teacup", "Close the case"]]) {
    await press(page, `Edit ${name}`, "Move down");
    await expect(button(page, "Move down")).toBeFocused();
    for (const step of ["Undo", "Redo", "Undo"]) {
      await press(page, step);
      await expect(field(page, "Name")).toHaveValue(name);
    }
    await press(page, close);
  }
  await press(page, "Edit stable", "Duplicate");
  await expect(field(page, "Name")).toHaveValue("stable (2)");
  await press(page, "Undo");
  await expect(field(page, "Name")).toHaveCount(0);
});

test("text that doesn't parse survives other rules, names and labs", async ({ page, site }) => {
  await open(page, site, "cup");
  await showNotation(page);
  await press(page, "Edit liftable");
  const broken = "(thing weight (light\n       part (handle))\nimplies\n(liftable)";
  await notation(page).fill(broken);
  await expect(rule(page, 2).getByRole("status")).toContainText('At line 1, column 21: a ")" is missing');
  await type(page, "Name", "can be lifted");
  await press(page, "Done", "Edit stable", "Networks", "OCCAM");
  await expect(rule(page, 2)).toContainText("notation that isn’t applied yet");
  await press(page, "Edit can be lifted");
  await expect(notation(page)).toHaveValue(broken);
  await notation(page).fill("(thing owner @nobody) implies (liftable)");
  await press(page, "Apply");
  await expect(page.getByRole("alert")).toContainText("names a party that isn't described");
  await notation(page).fill("( thing  WEIGHT(light) part (handle) )implies(liftable)");
  await press(page, "Apply");
  await expect(rule(page, 2)).toContainText("If a thing is light and has a handle");
});

test("negative cases count against an empty rule", async ({ page, site }) => {
  await open(page, site, "cup");
  for (const phrase of ["is made of china", "has a handle", "is light"]) await press(rule(page, 2), phrase, "Remove");
  await press(page, "All cases");
  await expect(stage(page)).toContainText("4 of 6 cases right");
});

test("parties are renamed and changed, and nothing in use is lost", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  await press(page, "All cases", "Words and parties");
  await press(group(page, "Parties"), "The USSR", "Delete");
  await expect(page.getByRole("alert").last()).toContainText("It is still in use");
  await type(group(page, "Party"), "Name", "soviets");
  await type(group(page, "Party"), "Spoken as", "the <b>Soviet</b> Union");
  await press(page, "The <b>Soviet</b> Union has a controlled economy.", "the <b>Soviet</b> Union has a free economy");
  await expect(stage(page)).toContainText("2 of 2 cases right");
  await press(page, "Close the party", "+ New party", "Delete");
  await expect(group(page, "Party")).toHaveCount(0);
});

test("a case becomes a foundational example, and a question is written", async ({ page, site }) => {
  await open(page, site, "cup");
  await press(page, "Edit Teacup", "Make it teach a rule");
  await typeOver(page, "taught rule", "teacups\n");
  await expect(field(page, "The rule that it makes or generalizes")).toHaveValue("teacups");
  await press(page, "Close the case", "Undo", "Undo", "Ask", /^\+ What would/);
  await changePhrase(group(page, "Question"), "It is grey.", "Value", "green");
  await press(page, "Close the question");
  await expect(stage(page)).toContainText(/What happens if it is a thing, it is made of tin, it is green/);
});

test("a kind keeps its members when one is repeated", async ({ page, site }) => {
  await open(page, site, { ...ripeness, kinds: [{ name: "COLD", members: ["BLUE"] }] });
  await press(page, "All cases", "Words and parties", "+ New kind");
  await typeOver(page, "kind", "red");
  await page.keyboard.press("Tab");
  await page.keyboard.type("orange, pink, Orange\n");
  await page.keyboard.type("pink, rose\n");
  const members = group(page, "red").locator(".phrase");
  await expect(members).toHaveText(["orange", "pink", "rose"]);
  await expect(verdict(page, "orange")).toContainText("Explained");
  await page.keyboard.type("ruby, blue\n");
  await expect(group(page, "red").getByRole("alert")).toContainText("“blue” is already a member of “cold”");
  await expect(field(group(page, "red"), "Add members, split by commas")).toHaveValue("ruby, blue");
  await press(page, "Remove pink");
  await expect(members).toHaveText(["orange", "rose"]);
  await press(group(page, "red"), "Remove this kind");
  await expect(page.getByText("its list of members: orange and rose.")).toBeVisible();
  await type(page, "Default outcome", "");
  await expect(verdict(page, "green")).toContainText("Unexplained");
});

test("changing a sort and changing it back loses nothing, even much later", async ({ page, site }) => {
  await open(page, site, "grain-embargo");
  const sentence = rule(page, 1).locator(".phrases");
  const whole = await sentence.textContent();
  await press(page, /^a seller refuses/);
  const sort = list(group(page, "actor"), "Sort of value");
  await sort.press("ArrowDown");
  await expect(page.getByText("That also removed “the seller exports the goods” and “the seller has a free economy”. Undo brings them back.")).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByText("This row has lost “exports ?Y” and “economy free”.")).toBeVisible();
  await expect(sort).toBeFocused();
  await press(page, "Edit refusal raises demand");
  await type(page, "Name", "renamed");
  await press(page, "Done", "the goods are common", "Words and parties", "Back to the rules", /refuses to sell goods/);
  await sort.selectOption({ label: "is" });
  await expect(sentence).toHaveText(whole);
});

test("5,000 rules are shown a page at a time, and any can be found and edited", async ({ page, site }) => {
  const rules = Array.from({ length: 5000 }, (_, n) => ({ name: `step ${n + 1}`, if: [`(FRUIT DAYS >${n})`], link: "L", then: "(YES)" }));
  await open(page, site, { ...ripeness, rules });
  await expect(page.locator("[data-rule]")).toHaveCount(20);
  await type(page, "Find by name", "step 4321");
  await changePhrase(rule(page, 4321), /over 4320/, "Number", "7");
  await expect(rule(page, 4321)).toContainText("days are over 7");
});

test("cases come from a CSV file, with cells of several values", async ({ page, site }) => {
  await open(page, site, { ...ripeness, cases: [] });
  await importCsv(page, "name,colour,ripe\nplum,red,yes\n");
  await expect(page.getByRole("dialog")).toContainText("no column DAYS");
  await page.keyboard.press("Escape");
  const rows = Array.from({ length: 300 }, (_, n) => `fruit ${n},green|red,${n % 20},long,${n % 20 > 8 ? "yes" : "no"}`);
  await importCsv(page, ["name,Colour,days,stalk,ready", ...rows, "total,,2850,,"].join("\n"));
  await expect(page.getByRole("dialog")).toContainText("Left out for want of an outcome: line 302.");
  await page.getByRole("checkbox", { name: /Hold back/ }).click();
  await press(page, "Use these 300 cases");
  await expect(stage(page)).toContainText("270 of 300 cases right");
  await page.getByRole("checkbox", { name: "Only the mistakes" }).click();
  await expect(stage(page)).toContainText("1 to 20 of 30");
  await press(page, "fruit 0");
  await expect(stage(page)).toContainText(/Its colour is green\.\s*Its colour is red\./);
  await press(page, "Undo");
  await expect(stage(page)).not.toContainText("fruit 9");
});

test("a setting that takes others with it names them", async ({ page, site }) => {
  await open(page, site, { ...ripeness, experiment: { trials: 2, examples: [1, 3] } });
  await press(page, "Settings");
  await page.getByRole("checkbox", { name: "Generate a new one for each run" }).click();
  await expect(page.getByText("That also cleared the tests after 1 and 3 cases.")).toBeVisible();
});

test("the table exports a verdict for every case, in sight or not", async ({ page, site }) => {
  const cases = Array.from({ length: 30 }, (_, n) => ({ ...ripeness.cases[n % 5], name: `=fruit ${n}`, held_back: n === 29 }));
  await open(page, site, { ...ripeness, cases });
  await press(page, "All cases");
  await expect(stage(page)).toContainText("12 of 30 cases right");
  const { text } = await downloaded(page, () => choose(page, "File", "Cases as CSV"));
  const lines = text.trim().split(/\r?\n/);
  expect(lines).toHaveLength(31);
  expect(lines[0]).toBe("case,held_back,verdict,right,reasons");
  expect(lines[23]).toMatch(/^'=fruit 22,0,Unexplained,0,.*DAYS/i);
  expect(lines[30]).toBe("'=fruit 29,1,Right by default,1,");
});
