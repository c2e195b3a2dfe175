// The SCORM package, as Share gives it, running under scorm-again.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { NASTY, button, choose, curve, downloaded, expect, json, node, program, settled, test as base, type } from "./fixtures.js";
import { Platform, unzipped } from "./platform.js";
import { blockStorage } from "./storage.js";

const loan = json("static/examples/loan.json");
const homework = { ...loan, title: "Homework", task: { text: "Try a fault." } };
const field = (lab, name) => lab.getByRole("textbox", { name });
const trouble = (lab) => lab.locator(".work-bar.trouble");
const writes = (page) => page.evaluate(() => window.writes);
const scores = async (page) => (await writes(page)).filter(([key]) => key === "cmi.core.score.raw").map(([, score]) => score);
/** Text that doesn't compress. */
const noise = (length) => createHash("shake256", { outputLength: length / 2 }).update("seed").digest("hex");

async function packageOf(page, site, scenario) {
  await page.goto("about:blank");
  await page.goto(site + program("link", scenario));
  await button(page, "Share").click();
  const { path } = await downloaded(page, () => button(page, /SCORM/).click());
  return unzipped(readFileSync(path));
}

/** Each package is made once, for all the tests that use it. */
const packages = new Map();

const test = base.extend({
  scenario: [homework, { option: true }],
  platform: async ({ page, site, scenario }, use) => {
    const platform = new Platform();
    if (!packages.has(scenario.title)) packages.set(scenario.title, await packageOf(page, site, scenario));
    platform.upload(packages.get(scenario.title));
    await platform.start();
    await use(platform);
    platform.stop();
  },
  /** A page in a browser that has stored nothing. */
  elsewhere: async ({ browser }, use) => {
    const page = await browser.newPage();
    await use(page);
    await page.close();
  },
});

async function ablate(lab, name) {
  await node(lab, name).click();
  await expect(curve(lab, `without ${name}`)).toBeAttached();
}

async function answer(lab, text) {
  await button(lab, "Hand in").click();
  await type(lab, "Your answer", text);
  await button(lab, "Close").click();
}

async function expectAnswer(lab, text) {
  await button(lab, "Hand in").click();
  await expect(field(lab, "Your answer")).toHaveValue(text);
  await button(lab, "Close").click();
}

async function handIn(lab) {
  await button(lab, "Hand in").click();
  await button(lab, /^Hand in (now|again)/).click();
  await expect(lab.getByText("nothing more to send")).toBeVisible();
  await button(lab, "Close").click();
}

/** Does some work, and waits for the platform's server to get it. */
async function committed(platform, student, work) {
  const held = () => platform.records[student]?.suspend_data || "";
  const before = held();
  await work();
  await expect.poll(held).not.toBe(before);
}

/** Opens the author's own copy, and gives the platform's report to marking. */
async function markAgain(page, site, scenario, platform) {
  await page.goto(site + program("link", scenario));
  await choose(page, "Teach", "Mark hand-ins");
  await page.getByLabel("Choose files").setInputFiles({ name: "report.txt", mimeType: "text/plain", buffer: Buffer.from(platform.report()) });
  return page.locator(".marks tbody tr");
}

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).disableRules(["region", "landmark-one-main", "page-has-heading-one"]).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`))).toEqual([]);
}

test("it holds only the students' copy, from the site and the one-file page alike", async ({ page, site }) => {
  const sanctions = { ...json("static/examples/sanctions.json"), title: NASTY, task: { text: "Mend it.", hide: ["chart"], draft: true } };
  const heldBack = sanctions.cases.filter((it) => it.held_back).map((it) => it.name);
  expect(heldBack.length).toBeGreaterThan(0);
  for (const source of [site, pathToFileURL("dist/faultline.html").href]) {
    const files = await packageOf(page, source, sanctions);
    await expect(page.getByRole("dialog")).toContainText("A score sent by a browser can be forged.");
    await expect(page.getByRole("dialog")).toContainText(/held-back cases/i);
    expect(Object.keys(files)).toEqual(["imsmanifest.xml", "faultline.html"]);
    const { title, task } = await page.evaluate((files) => ({
      title: new DOMParser().parseFromString(files["imsmanifest.xml"], "text/xml").querySelector("item > title").textContent,
      task: JSON.parse(new DOMParser().parseFromString(files["faultline.html"], "text/html").getElementById("scenario").text),
    }), files);
    expect(title).toBe(NASTY);
    expect(task.task.draft).toBeUndefined();
    expect(task.cases).toHaveLength(sanctions.cases.length - heldBack.length);
    expect(task.cases.filter((it) => heldBack.includes(it.name))).toEqual([]);
  }
});

test("work resumes in a fresh browser, and the next student to log in sees none of it @main", async ({ page, platform, browser }) => {
  let lab = await platform.launch(page, "ada");
  await committed(platform, "ada", () => ablate(lab, "Budget"));
  await button(lab, "Hand in").click();
  await expect(lab.getByRole("dialog")).toContainText("ada, Student");
  // This is still being typed when the page goes away.
  await field(lab, "Your answer").pressSequentially(NASTY);
  await committed(platform, "ada", () => page.goto(platform.origin));
  expect(platform.records.ada.core).toMatchObject({ lesson_status: "incomplete", exit: "suspend", score: { raw: "" } });

  lab = await platform.launch(page, "bob");
  await settled(lab);
  await expect(curve(lab, "without Budget")).toHaveCount(0);
  await expect(lab.locator(".work-bar")).toHaveCount(0);
  await expect(button(lab, "Undo")).toBeDisabled();
  await button(lab, "File").click();
  await expect(lab.getByRole("group", { name: "Saved work" })).toHaveCount(0);
  await button(lab, "File").click();
  await expectAnswer(lab, "");
  await page.goto(platform.origin);
  await expect.poll(() => platform.records.bob.core.exit).toBe("suspend");
  expect(platform.records.bob.core.lesson_status).toBe("incomplete");

  // In Firefox this page would have taken the focus from the first, had it been opened sooner.
  const elsewhere = await browser.newPage();
  lab = await platform.launch(elsewhere, "ada");
  await expect(curve(lab, "without Budget")).toBeAttached();
  await expectAnswer(lab, NASTY);
  await button(lab, "Reset to the task").click();
  await expect(curve(lab, "without Budget")).toHaveCount(0);
  await elsewhere.close();
});

test("the score is reported once for each hand-in, and a new attempt is offered the work", async ({ page, platform }) => {
  let lab = await platform.launch(page, "ada");
  await committed(platform, "ada", () => ablate(lab, "Budget"));
  expect(await scores(page)).toEqual([]);
  await button(lab, "Hand in").click();
  await button(lab, "Hand in now").dblclick();
  await expect(lab.getByText("nothing more to send")).toBeVisible();
  await button(lab, "Hand in again").click();
  await expectAccessible(page);
  await button(lab, "Close").click();
  const first = platform.records.ada.core.score.raw;
  expect(Number(first)).toBeGreaterThan(50);
  expect(await scores(page)).toEqual([first]);
  expect(platform.records.ada.core.lesson_status).toBe("completed");
  expect(Object.values(platform.records.ada.interactions)).toMatchObject([{ type: "fill-in", student_response: expect.stringMatching(/^http.*#v1-/) }]);

  lab = await platform.launch(page, "ada");
  await committed(platform, "ada", () => node(lab, "Record").click());
  await button(lab, "Hand in").click();
  await expect(lab.getByText("You have changed your work since.")).toBeVisible();
  await button(lab, "Close").click();
  expect(platform.records.ada.core).toMatchObject({ lesson_status: "completed", score: { raw: first } });
  await handIn(lab);
  expect(await scores(page)).toEqual([platform.records.ada.core.score.raw]);
  expect(Number(platform.records.ada.core.score.raw)).toBeLessThan(Number(first));

  lab = await platform.launch(page, "ada-again", { student_id: "ada" });
  await button(lab, "Go on with it").click();
  await expect(curve(lab, "without Budget and Record")).toBeAttached();
});

test("review and browse modes write nothing, and practice reports no score", async ({ page, platform, elsewhere }) => {
  let lab = await platform.launch(page, "ada", { credit: "no-credit" });
  await committed(platform, "ada", () => ablate(lab, "Budget"));
  await button(lab, "Hand in").click();
  await expect(lab.getByRole("dialog")).toContainText("gets no score");
  await expect(button(lab, "Hand in now")).toHaveCount(0);
  expect(await scores(page)).toEqual([]);

  for (const lesson_mode of ["review", "browse"]) {
    lab = await platform.launch(elsewhere, "ada", { lesson_mode });
    await expect(curve(lab, "without Budget")).toBeAttached();
    await expect(lab.getByText("nothing that you change is saved")).toBeVisible();
    await node(lab, "Record").click();
    await button(lab, "Hand in").click();
    await type(lab, "Your answer", "Too late");
    await expect(button(lab, "Hand in now")).toHaveCount(0);
    await elsewhere.frames()[1].goto(platform.origin);
    expect(await writes(elsewhere)).toEqual([]);
    expect(await elsewhere.evaluate(() => localStorage.length)).toBe(0);
  }
});

for (const limits of ["strict", "careless"]) {
  test(`nothing is lost under a ${limits} limit of 4,096 characters`, async ({ page, platform, elsewhere }) => {
    test.slow();
    platform.limits = limits;
    let lab = await platform.launch(page, "ada");
    await committed(platform, "ada", () => answer(lab, noise(4_000)));
    const lastGood = platform.records.ada.suspend_data;
    await answer(lab, noise(12_000));
    await expect(trouble(lab)).toContainText("It is too big");
    await expect(trouble(lab)).toContainText("This browser has a copy");
    await expectAccessible(page);

    lab = await platform.launch(page, "bob");
    await expectAnswer(lab, "");
    lab = await platform.launch(page, "ada");
    await expectAnswer(lab, noise(12_000));
    expect(platform.records.ada.suspend_data).toBe(lastGood);
    const { path } = await downloaded(page, () => button(lab, "Save it now").click());
    await page.goto(platform.origin);

    const other = await platform.launch(elsewhere, "ada");
    await expectAnswer(other, noise(4_000));
    await button(other, "File").click();
    await other.getByLabel("Open a scenario").setInputFiles(path);
    await expect(trouble(other)).toContainText("It is too big");
    await expectAnswer(other, noise(12_000));
    await committed(platform, "ada", () => answer(other, "In short"));
    await expect(trouble(other)).toHaveCount(0);

    // The two browsers have now gone their own ways, and neither's work is dropped.
    lab = await platform.launch(page, "ada");
    await expectAnswer(lab, "In short");
    await button(lab, "Go on with it").click();
    await expectAnswer(lab, noise(12_000));
  });
}

test("a platform with room takes more than 4,096 characters", async ({ page, platform, elsewhere }) => {
  const lab = await platform.launch(page, "ada");
  await committed(platform, "ada", () => answer(lab, noise(12_000)));
  await expectAnswer(await platform.launch(elsewhere, "ada"), noise(12_000));
});

test("a failed write is told, with a link and a file to fall back on, and can be tried again", async ({ page, platform }) => {
  await page.addInitScript(blockStorage);
  const lab = await platform.launch(page, "ada");
  await settled(lab);
  platform.isOnline = false;
  await ablate(lab, "Budget");
  await expect(trouble(lab)).toContainText("This browser can’t keep it either");
  await button(lab, "Hand in").click();
  await button(lab, "Hand in now").click();
  await expect(lab.getByText("Your work was not handed in")).toBeVisible();
  await expect(field(lab, "Link to hand in")).toHaveValue(/#v1-/);
  await expect(button(lab, "Save as a file")).toBeVisible();
  expect(await scores(page)).toEqual([]);

  platform.isOnline = true;
  await button(lab, "Close").click();
  await handIn(lab);
  await expect(trouble(lab)).toHaveCount(0);
  expect(platform.records.ada.core.lesson_status).toBe("completed");
});

test("work that can't be read is left on the platform until the student replaces it", async ({ page, platform }) => {
  platform.records.ada = { suspend_data: "faultline2.later" };
  const lab = await platform.launch(page, "ada");
  await ablate(lab, "Budget");
  await handIn(lab);
  expect(platform.records.ada.suspend_data).toBe("faultline2.later");
  await committed(platform, "ada", () => button(lab, "Replace it with this work").click());
  await expect(trouble(lab)).toHaveCount(0);
});

test("a look at an example or the other lab doesn't replace the work", async ({ page, platform, elsewhere }) => {
  const lab = await platform.launch(page, "ada");
  await committed(platform, "ada", () => ablate(lab, "Budget"));
  await button(lab, "OCCAM").click();
  await button(lab, "Networks").click();
  await expect(curve(lab, "without Budget")).toBeAttached();
  await choose(lab, "Examples", "A loan decision");
  await ablate(lab, "Safety");
  await expect(button(lab, "Back to the task")).toBeVisible();
  await page.goto(platform.origin);
  await expect(curve(await platform.launch(elsewhere, "ada"), "without Budget")).toBeAttached();
});

test("a student can't change the task, nor replace the work with a file for another", async ({ page, platform, elsewhere }) => {
  const lab = await platform.launch(page, "ada");
  await committed(platform, "ada", () => ablate(lab, "Budget"));
  await button(lab, "Share").click();
  await expect(field(lab, "Link")).toBeVisible();
  await expect(button(lab, /Title, task|SCORM/)).toHaveCount(0);
  await button(lab, "Close").click();
  await button(lab, "File").click();
  await expect(button(lab, /^Title and/)).toHaveCount(0);
  const other = { ...homework, task: { text: "Last week’s." }, work: { answer: "Old" } };
  await lab.getByLabel("Open a scenario").setInputFiles({ name: "old.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(other)) });
  await expect(button(lab, "Back to the task")).toBeVisible();
  await page.goto(platform.origin);
  await expect(curve(await platform.launch(elsewhere, "ada"), "without Budget")).toBeAttached();
});

test("it finds the API in an opener, past a parent of another origin, and is an ordinary page with none", async ({ page, origin, platform }) => {
  const address = `${platform.origin}/package/${platform.page}`;
  const frame = (src) => document.body.append(Object.assign(document.createElement("iframe"), { src, width: 900, height: 680 }));
  await platform.launch(page, "ada");
  await page.locator("iframe").evaluate((frame) => frame.remove());
  await page.evaluate(() => window.API.LMSGetValue = ((get) => (key) => (key.endsWith("name") ? "From the opener" : get(key)))(window.API.LMSGetValue));
  const [popup] = await Promise.all([page.waitForEvent("popup"), page.evaluate((host) => void open(host), `${origin}/host`)]);
  await popup.waitForLoadState();
  await popup.evaluate(frame, address);
  await button(popup.frameLocator("iframe"), "Hand in").click();
  await expect(popup.frameLocator("iframe").getByRole("dialog")).toContainText("From the opener");
  await popup.close();

  await page.goto(`${origin}/host`);
  await page.evaluate(frame, address);
  const lab = page.frameLocator("iframe");
  await ablate(lab, "Budget");
  await button(lab, "Hand in").click();
  await expect(field(lab, "Your name")).toBeVisible();
  await expect(field(lab, "Link to hand in")).toHaveValue(/#v1-/);
});

test.describe("a lesson on a strict site", () => {
  const level = json("static/examples/lesson-level.json");
  const steps = [level.task.steps[0], { ask: "Why is that?", kind: "reason" }];
  const lesson = { ...level, title: "A lesson", task: { steps, rubric: { steps: 40, predictions: 40, written: 20 }, draft: true } };
  test.use({ scenario: lesson });

  test("tells a student of an answer that a replaced package has no step for", async ({ page, site, platform, elsewhere }) => {
    test.slow();
    let lab = await platform.launch(page, "ada");
    for (const name of ["More mistakes", "Do it for me", "Next question"]) await button(lab, name).click();
    await field(lab, "Your reason").fill("A bigger table.");
    await button(lab, "Give this reason").click();
    await handIn(lab);

    platform.upload(await packageOf(page, site, { ...lesson, task: { steps: [{ ask: "What do you expect?", kind: "reason" }, steps[0]], draft: true } }));
    lab = await platform.launch(elsewhere, "ada");
    await expect(lab.getByRole("region", { name: "Answers left out" })).toContainText("A bigger table.");
    await expect(lab.getByRole("region", { name: "Changed lesson" })).toBeVisible();
    await committed(platform, "ada", () => button(lab, "Replace it with this work").click());
    await field(lab, "Your reason").fill("Harm.");
    await button(lab, "Give this reason").click();
    await button(lab, "Next question").click();
    await expect(lab.getByRole("region", { name: "Lesson", exact: true })).toContainText("As you predicted");
  });

  test("goes on in another browser, and is marked again from the report", async ({ page, site, platform, elsewhere }) => {
    test.slow();
    platform.limits = "strict";
    let lab = await platform.launch(page, "bob");
    await handIn(lab);
    lab = await platform.launch(page, "ada");
    await button(lab, "More mistakes").click();
    await handIn(lab);
    await button(lab, "Do it for me").click();
    await button(lab, "Next question").click();
    await field(lab, "Your reason").fill("The parent’s table is bigger.");
    await committed(platform, "ada", () => page.goto(platform.origin));

    lab = await platform.launch(elsewhere, "ada");
    await expect(field(lab, "Your reason")).toHaveValue("The parent’s table is bigger.");
    await button(lab, "Give this reason").click();
    await button(lab, "Hand in").click();
    await expect(lab.getByRole("dialog")).toContainText("leaves out the points for written answers");
    await button(lab, "Close").click();
    await handIn(lab);
    expect([platform.records.bob.core.score.raw, platform.records.ada.core.score.raw]).toEqual(["0.00", "80.00"]);
    expect(Object.keys(platform.records.ada.interactions).length).toBeGreaterThan(2);

    platform.records.bob.core.score.raw = "100";
    const rows = await markAgain(page, site, lesson, platform);
    await expect(rows.locator(".grade")).toHaveText(["0.00", /^80.00/]);
    await expect(rows.last()).toContainText("The parent’s table is bigger.");
  });
});

test.describe("rules to mend, with cases held back", () => {
  const sanctions = json("static/examples/sanctions.json");
  const task = { preset: "mend_the_rules", hide: ["chart"], solution: sanctions.rules, draft: true };
  const mending = { ...sanctions, title: "Mend it", task, rules: sanctions.rules.slice(1) };
  test.use({ scenario: mending });

  test("report what the given cases can score, and get the rest from marking", async ({ page, site, platform }) => {
    test.slow();
    expect(platform.files[platform.page].match(/<script id="scenario".*?<\/script>/)[0]).not.toContain(sanctions.rules[0].name);
    const lab = await platform.launch(page, "ada");
    const given = JSON.parse((await downloaded(page, () => choose(lab, "File", "Save the scenario"))).text);
    const mended = { ...given, rules: sanctions.rules, work: { name: "Someone else" } };
    await button(lab, "File").click();
    await lab.getByLabel("Open a scenario").setInputFiles({ name: "mended.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(mended)) });
    await expect(button(lab, "Undo")).toBeEnabled();
    await handIn(lab);
    const reported = Number(platform.records.ada.core.score.raw);
    expect(reported).toBeGreaterThan(0);
    expect(reported).toBeLessThan(100);

    const rows = await markAgain(page, site, mending, platform);
    await expect(rows.locator(".grade")).toHaveText(["100.00"]);
    await expect(rows).not.toContainText("Someone else");
  });
});
