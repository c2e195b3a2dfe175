// The SCORM package, as Share gives it, running under scorm-again.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { NASTY, button, choose, curve, downloaded, expect, json, node, program, settled, test as base, type } from "./fixtures.js";
import { Platform, unzipped } from "./platform.js";
import { blockStorage } from "./storage.js";

const loan = json("static/examples/loan.json");
const homework = { ...loan, title: "Homework", task: { text: "Try a fault.", draft: true } };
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

const test = base.extend({
  scenario: [homework, { option: true }],
  platform: async ({ page, site, scenario }, use) => {
    const platform = new Platform();
    platform.upload(await packageOf(page, site, scenario));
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

test("work resumes in a fresh browser, and the next student to log in sees none of it @main", async ({ page, platform, elsewhere }) => {
  let lab = await platform.launch(page, "ada");
  await committed(platform, "ada", () => ablate(lab, "Budget"));
  await button(lab, "Hand in").click();
  await expect(lab.getByRole("dialog")).toContainText("ada, Student");
  // This is still being typed when the page goes away.
  await field(lab, "Your answer").fill(NASTY);
  await committed(platform, "ada", () => page.goto(platform.origin));
  expect(platform.records.ada.core).toMatchObject({ lesson_status: "incomplete", exit: "suspend", score: { raw: "" } });

  lab = await platform.launch(page, "bob");
  await settled(lab);
  await expect(curve(lab, "without Budget")).toHaveCount(0);
  await expect(lab.locator(".work-bar")).toHaveCount(0);
  await expect(button(lab, "Undo")).toBeDisabled();
  await button(lab, "File").click();
  await expect(lab.getByRole("group", { name: "Saved work" })).toHaveCount(0);
  await expectAnswer(lab, "");
  await page.goto(platform.origin);
  await expect.poll(() => platform.records.bob.core.exit).toBe("suspend");
  expect(platform.records.bob.core.lesson_status).toBe("incomplete");

  lab = await platform.launch(elsewhere, "ada");
  await expect(curve(lab, "without Budget")).toBeAttached();
  await expectAnswer(lab, NASTY);
  await button(lab, "Reset to the task").click();
  await expect(curve(lab, "without Budget")).toHaveCount(0);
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
