// Presets, rubrics and the table of marks.
import AxeBuilder from "@axe-core/playwright";
import { NASTY, button, choose, downloaded, expect, json, node, program, sharedLink, test, type } from "./fixtures.js";
import { drawn, homework, pile } from "./hand-ins.js";

const field = (page, name) => page.getByRole("textbox", { name });
const rows = (page) => page.locator(".marks tbody tr");
const grades = (page) => page.locator(".marks .grade");
const onShow = (page) => page.getByRole("region", { name: "Hand-in" });
const file = (name, content) => ({ name, mimeType: "application/json", buffer: Buffer.from(JSON.stringify(content)) });

async function mark(page, files) {
  await choose(page, "Teach", "Mark hand-ins");
  await page.getByLabel("Choose files").setInputFiles(files);
}

async function open(page, site, scenario) {
  await page.goto(site);
  await page.locator(".lab").waitFor();
  await page.locator("main").dispatchEvent("drop", { dataTransfer: await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "task.json"));
    return transfer;
  }, JSON.stringify(scenario)) });
  await expect(button(page, "Edit the task")).toBeVisible();
}

async function studentOf(page, browser) {
  await button(page.getByRole("dialog"), "Share the task").click();
  const link = await field(page, "Link").inputValue();
  await button(page, "Close").click();
  const student = await (await browser.newContext()).newPage();
  await student.goto(link);
  return student;
}

async function handIn(student, name, answer = "") {
  await button(student, "Hand in").click();
  await type(student, "Your name", name);
  if (answer) await type(student, "Your answer", answer);
  const link = await field(student, "Link to hand in").inputValue();
  await button(student, "Close").click();
  return link;
}

async function paste(page, links) {
  await choose(page, "Teach", "Mark hand-ins");
  await field(page, "Paste a column").fill(links.join("\n"));
  await button(page, "Mark these links").click();
}

test("a fault is set from a preset, found, and marked by the author's rubric", async ({ page, browser, site }) => {
  await page.goto(site);
  await node(page, "Job").dragTo(node(page, "Record"));
  await choose(page, "Teach", "Set a task");
  await expect(page.getByRole("group", { name: "Kind of task" }).locator("b")).toHaveText(["Explore", "Follow a lesson", "Find the fault", "Build the hierarchy"]);
  await expect(page.getByRole("combobox", { name: "Seed and settings" })).toBeHidden();
  await button(page.getByRole("dialog"), /^Find the fault/).click();
  await type(page, "Score", "lots");
  await expect(page.getByRole("alert")).toContainText("whole number");
  await type(page, "Score", "15");
  await type(page, "Written answers", "5");
  await expect(page.getByRole("group", { name: "Points, 20 in all" })).toBeVisible();

  const student = await studentOf(page, browser);
  const told = "You can earn 15 points for how well your hierarchy learns and 5 for what you write.";
  await expect(student.locator(".task")).toContainText(told);
  await button(student, "Hand in").click();
  await expect(student.getByRole("dialog")).toContainText(told);
  await expect(student.getByRole("dialog")).toContainText("You haven’t changed anything yet");
  await button(student, "Close").click();
  const untouched = await handIn(student, "Idle");
  await node(student, "Job").dragTo(node(student, "Stability"));
  const mended = await handIn(student, "Keen", NASTY);

  // What the marker has on show makes no difference.
  await button(page.getByRole("group", { name: "Variants" }), "intact").click();
  await paste(page, [untouched, mended]);
  await expect(grades(page)).toHaveText(["0.00", "15.00 so far"]);
  await expect(rows(page).nth(1)).toContainText(NASTY);
  await type(page, "Points for what Keen wrote", "6");
  await expect(page.getByRole("alert")).toContainText("from 0 to 5 points");
  await type(page, "Points for what Keen wrote", "3,5");
  await expect(grades(page)).toHaveText(["0.00", "18.50"]);
});

test("rules are kept as a solution, broken, and mended", async ({ page, browser, site }) => {
  await page.goto(`${site}#example=sanctions`);
  await choose(page, "Teach", "Set a task");
  await expect(page.getByRole("group", { name: "Kind of task" }).locator("b")).toHaveText(["Explore", "Follow a lesson", "Mend the rules"]);
  await button(page, /^Mend the rules/).click();
  await expect(page.getByRole("dialog")).toContainText("there is nothing to mend");
  await button(page, "Keep these rules as my solution").click();
  await button(page, "Close").click();
  const ours = JSON.parse((await downloaded(page, () => choose(page, "File", "Save the scenario"))).text);

  await open(page, site, { ...ours, rules: ours.rules.slice(1) });
  await button(page, "Edit the task").click();
  const student = await studentOf(page, browser);
  const given = JSON.parse((await downloaded(student, () => choose(student, "File", "Save the scenario"))).text);
  expect(JSON.stringify(given)).not.toContain(JSON.stringify(ours.rules[0].name));
  const handIns = [file("a.json", given), file("b.json", { ...given, rules: ours.rules }), file("c.json", { ...given, rules: [] })];
  await mark(page, handIns);
  await expect(grades(page)).toHaveText(["0.00", "100.00", "0.00"]);
});

test("a task that can't be done gets out by no way at all", async ({ page, site }) => {
  await page.goto(site);
  await choose(page, "Teach", "Set a task");
  await page.getByText("Hide or lock parts").click();
  await page.getByRole("combobox", { name: "The true hierarchy" }).selectOption("Hidden");
  await page.waitForURL(/#v1/);
  await page.getByRole("combobox", { name: "Vocabulary" }).selectOption("Hidden");
  await page.waitForURL(site);
  await button(page.getByRole("dialog"), "Share the task").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("Open the palette");
  await expect(dialog.getByRole("button")).toHaveText(["", "Edit the task"]);
  await expect(dialog.getByRole("textbox")).toHaveCount(0);

  await page.reload();
  await expect(page.locator("main > .obstacles")).toContainText("Open the palette");
  const ours = JSON.parse((await downloaded(page, () => choose(page, "File", "Save the scenario"))).text);
  expect(() => program("link", ours, "--shared")).toThrow(/Open the palette/);

  // Only a run shows that this one can't be done.
  await open(page, site, { ...homework, examples: 1, block: 1 });
  await button(page, "Share").click();
  await expect(dialog.getByRole("alert")).toContainText("isn’t clearly better than the starting point");
  expect(page.url()).toBe(site);
});

test("the table outlives a reload, stays out of links and frames, and can be cleared", async ({ page, site, origin }) => {
  await open(page, site, homework);
  const ann = drawn(0, { name: "SECRET Ann", answer: "Because." });
  await mark(page, [file("a.json", ann), file("b.json", drawn(1, { name: "SECRET Bob", answer: "Why not?" })), file("c.json", ann)]);
  await type(page, "Points for what SECRET Ann wrote", "12");
  await expect(grades(page).first()).toHaveText("92.00");
  // These are still being typed when the page goes.
  await field(page, "Points for what SECRET Bob wrote").fill("7");
  await page.reload();
  await choose(page, "Teach", "Mark hand-ins");
  await expect(grades(page).first()).toHaveText("92.00");
  await expect(field(page, "Points for what SECRET Bob wrote")).toHaveValue("7");
  const { text } = await downloaded(page, () => button(page, "Export as CSV").click());
  expect(text).toContain("SECRET Ann,a.json,92.00,80.00,");
  expect(text).toContain(`"the same as row 1; written answers not marked yet",Because.,,3`);

  await button(rows(page).first(), "SECRET Ann").click();
  await expect(onShow(page)).toContainText("Because.");
  expect(page.url()).toBe(site);
  await button(page, "Back to the marks").click();
  await button(page, "Close").click();
  const link = await sharedLink(page);
  const host = await page.context().newPage();
  await host.goto(link);
  expect((await downloaded(host, () => choose(host, "File", "Save the scenario"))).text).not.toContain("SECRET");
  await host.goto(`${origin}/host`);
  await host.setContent(`<iframe src="${site + program("link", homework)}" width="1200" height="700"></iframe>`);
  const frame = host.frameLocator("iframe");
  await choose(frame, "Teach", "Mark hand-ins");
  await expect(frame.getByText("no hand-ins yet")).toBeVisible();
  await expect(frame.getByRole("dialog")).not.toContainText("also keeps");

  await button(page, "Close").click();
  await choose(page, "Teach", "Mark hand-ins");
  await button(page, "Clear").click();
  await expect(rows(page)).toHaveCount(3);
  await button(page, /^Erase the table/).click();
  await page.reload();
  await choose(page, "Teach", "Mark hand-ins");
  await expect(page.getByText("no hand-ins yet")).toBeVisible();
});

test("each task has its own table, which can follow a new title and goes when all work is forgotten", async ({ page, site }) => {
  await open(page, site, homework);
  await mark(page, [file("a.json", drawn(0, { name: "Ann" }))]);
  await expect(rows(page)).toHaveCount(1);
  await button(page, "Close").click();
  await button(page, "Edit the task").click();
  await type(page, "Title", "Week 2");
  await type(page, "Score", "40");
  await button(page, "Close").click();
  await choose(page, "Teach", "Mark hand-ins");
  await expect(page.getByText("also keeps 1 hand-in for “Homework”")).toBeVisible();
  await expect(rows(page)).toHaveCount(0);
  await button(page, "Move them to this task").click();
  await expect(grades(page)).toHaveText(["40.00"]);

  await button(page, "Close").click();
  await choose(page, "File", "Forget all of it");
  await button(page, "Erase it for good").click();
  await expect(page.getByText("has been erased")).toBeVisible();
  await choose(page, "Teach", "Mark hand-ins");
  await expect(page.getByText("no hand-ins yet")).toBeVisible();
  await expect(page.getByRole("dialog")).not.toContainText("also keeps");
});

test("a task with the same title gets neither the last one's table nor its gradebook, and a correction keeps the table", async ({ page, site }) => {
  const grades = { name: "grades.csv", mimeType: "text/csv", buffer: Buffer.from("Name,HW1,HW2\nAnn,,\n") };
  const reword = async (text) => {
    await button(page, "Close").click();
    await button(page, "Edit the task").click();
    await type(page, "Task text", text);
    await button(page, "Close").click();
    await choose(page, "Teach", "Mark hand-ins");
  };
  await open(page, site, { ...homework, task: { ...homework.task, text: "Biuld the hierarchy." } });
  await mark(page, [file("a.json", drawn(0, { name: "Ann" }))]);
  await expect(rows(page)).toHaveCount(1);
  await reword("Build the hierarchy.");
  await expect(rows(page)).toHaveCount(1);

  await page.getByLabel("Choose the gradebook").setInputFiles(grades);
  await page.getByRole("combobox", { name: "Column to fill" }).selectOption("HW1");
  await reword("Now build it with fewer concepts.");
  await expect(page.getByText("1 hand-in for another task called “Homework”")).toBeVisible();
  await expect(rows(page)).toHaveCount(0);
  await expect(page.getByRole("region", { name: "Gradebook" })).not.toContainText("grades.csv");
});

test("a student who is to find a fault gets none of the tools that would show it", async ({ page, browser, site }) => {
  await page.goto(site);
  await choose(page, "Teach", "Set a task");
  await button(page.getByRole("dialog"), /^Find the fault/).click();
  await expect(page.getByRole("dialog")).toContainText("can see it in the example “A loan decision”");
  const student = await studentOf(page, browser);
  await button(student, "How it works").click();
  await expect(student.getByRole("dialog")).toContainText("A fault has a price");
  await expect(student.getByRole("dialog")).not.toContainText(/Budget|Stability/);
  await button(student, "Close").click();
  await button(student, "Teach").click();
  await expect(student.locator(".menu > div").getByRole("button")).toHaveText(["Large type", "Hold results until revealed"]);
  await expect(student.getByText("open your own copy")).toBeVisible();
});

test("a file that was given by mistake can be taken out, and the other marks stay", async ({ page, browser, site }) => {
  await page.goto(site);
  await choose(page, "Teach", "Set a task");
  await button(page.getByRole("dialog"), /^Explore/).click();
  await paste(page, [await handIn(await studentOf(page, browser), "Ada", "Because.")]);
  await type(page, "Points for what Ada wrote", "101");
  await expect(page.getByText("Give from 0 to 100 points")).toBeVisible();
  await type(page, "Points for what Ada wrote", "80");
  await expect(page.getByText("Give from 0 to 100 points")).toHaveCount(0);
  await page.getByLabel("Choose files").setInputFiles({ name: "holiday.png", mimeType: "image/png", buffer: await page.screenshot() });
  await expect(rows(page)).toHaveCount(2);
  await button(page, "Remove this row").click();
  await expect(rows(page)).toHaveText([/Ada.*80\.00/]);
  await page.reload();
  await choose(page, "Teach", "Mark hand-ins");
  await expect(rows(page)).toHaveText([/Ada.*80\.00/]);
});

test("after the starting point is changed no hand-in gets a grade, not even an untouched one", async ({ page, browser, site }) => {
  await page.goto(site);
  await choose(page, "Teach", "Set a task");
  await button(page.getByRole("dialog"), /^Find the fault/).click();
  const student = await studentOf(page, browser);
  const untouched = await handIn(student, "Idle");
  await node(student, "Job").dragTo(node(student, "Record"));
  const links = [untouched, await handIn(student, "Keen")];
  await paste(page, links);
  await expect(rows(page).first()).toContainText("changed nothing that is scored");
  await expect(grades(page)).toHaveCount(2);

  await button(page, "Close").click();
  await button(page, "Edit the task").click();
  await page.getByRole("combobox", { name: "Students start from" }).selectOption("A random input lost");
  await button(page, "Close").click();
  await paste(page, links);
  await expect(rows(page)).toHaveText([/Idle.*different starting point/, /Keen.*different starting point/]);
  await expect(grades(page)).toHaveCount(0);
});

test("Undo never shows one student's work under another's name", async ({ page, site }) => {
  await open(page, site, homework);
  await mark(page, [file("a.json", drawn(0, { name: "Ann", answer: "Mine." })), file("b.json", drawn(3, { name: "Bob", answer: "His." }))]);
  await button(rows(page).first(), "Ann").click();
  await field(page, "Points for what Ann wrote").fill("9");
  // An edit makes Ann's work a step that Undo returns to.
  await node(page, "Record").click();
  await button(page, "Next hand-in").click();
  await expect(onShow(page)).toContainText("Bob");
  await expect(field(page, "Points for what Bob wrote")).toHaveValue("");
  await expect(node(page, "Income")).toHaveCount(0);
  for (const [step, name, incomes] of [["Undo", "Ann", 1], ["Undo", "Ann", 1], ["Redo", "Ann", 1], ["Redo", "Bob", 0]]) {
    await button(page, step).click();
    await expect(onShow(page).getByRole("status")).toContainText(name);
    await expect(node(page, "Income")).toHaveCount(incomes);
  }
  await button(page, "Back to the marks").click();
  await expect(field(page, "Points for what Ann wrote")).toHaveValue("9");
  await expect(grades(page).first()).toHaveText("89.00");
});

test("of one student's two hand-ins the later counts, and the marker can choose the other", async ({ page, site }) => {
  await open(page, site, homework);
  const first = file("leeann_101_9001_work.json", drawn(0, { name: "Ann", answer: "First." }));
  await mark(page, [first]);
  await type(page, "Points for what", "10");
  await page.getByLabel("Choose files").setInputFiles([file("leeann_101_9002_work.json", drawn(3, { name: "Ann", answer: "Second." }))]);
  await expect(rows(page)).toHaveText([/so far.*Second\..*hand-in 2 of 2 counts/]);
  // The same download again changes nothing.
  await page.getByLabel("Choose files").setInputFiles([first]);
  await button(page, "Count hand-in 1").click();
  await expect(rows(page)).toHaveText([/90\.00.*First\..*hand-in 1 of 2 counts/]);
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 390]]) {
  test(`the task form and the marks are accessible, ${colorScheme}, ${width} px wide`, async ({ page, site }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 720 });
    const check = async (screen) => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`)), screen).toEqual([]);
      const overflow = await page.evaluate(() => [document.documentElement, ...document.querySelectorAll("dialog")].map((it) => it.scrollWidth - it.clientWidth));
      expect.soft(Math.max(...overflow), screen).toBeLessThanOrEqual(0);
    };
    await open(page, site, { ...json("static/examples/cup.json"), task: { draft: true, preset: "mend_the_rules", lock: ["rules"] } });
    await button(page, "Edit the task").click();
    await check("form");
    await open(page, site, homework);
    await mark(page, pile(12).map((work, at) => file(`${at}.json`, work)));
    await expect(page.getByText("12 of 12 read")).toBeVisible();
    await check("table");
    await button(page, "Student 2").click();
    await check("hand-in");
  });
}

test("300 hand-ins are marked while the page goes on answering, and one can be found", async ({ page, site }) => {
  test.slow();
  await open(page, site, { ...homework, trials: 5 });
  await mark(page, pile(300).map((work, at) => file(`${at}.json`, work)));
  // The table can be used before it is complete.
  await page.getByRole("searchbox", { name: "Find a student" }).fill("student 29");
  await expect(page.getByText("300 of 300 read, 0 with no score, 300 with written answers to mark")).toBeVisible({ timeout: 120_000 });
  await expect(rows(page)).toHaveCount(11);
  await type(page, "Points for what Student 29 wrote", "20");
  await page.getByRole("searchbox").fill("");
  await page.getByLabel("Only those that need me").check();
  await expect(rows(page)).toHaveCount(299);

  // The marker comes back to where they were.
  await button(page, "Student 200").click();
  await button(page, "Next hand-in").click();
  await button(page, "Back to the marks").click();
  await expect(button(page, "Student 201")).toBeFocused();
  await expect(button(page, "Student 201")).toBeInViewport();
});
