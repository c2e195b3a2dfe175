import { pathToFileURL } from "node:url";
import { NASTY, button, choose, curve, downloaded, expect, json, node, program, settled, test, type } from "./fixtures.js";

const field = (page, name) => page.getByRole("textbox", { name });
const marks = (page) => page.locator(".marks tbody tr");
const file = (name, content) => ({ name, mimeType: "application/json", buffer: Buffer.from(typeof content === "string" ? content : JSON.stringify(content)) });

/** Sets a task on the open scenario, and returns a page with the students' link open. */
async function setTask(page, context, parts) {
  await choose(page, "Teach", "Set a task");
  await type(page, "Title", "Homework 1");
  await type(page, "Task text", NASTY);
  await page.getByText("Hide or lock parts").click();
  for (const [part, state] of Object.entries(parts)) await page.getByRole("combobox", { name: part }).selectOption(state);
  await button(page.getByRole("dialog"), "Share the task").click();
  await expect(page.getByRole("dialog")).toContainText(/determined (student|one)/);
  const student = await context.newPage();
  await student.goto(await field(page, "Link").inputValue());
  await button(page, "Close").click();
  await expect(student.locator(".task")).toHaveText(NASTY);
  return student;
}

async function handIn(student) {
  await button(student, "Hand in").click();
  await type(student, "Your name", "=Student 1");
  // Words that are still being typed survive a reload.
  await field(student, "Your answer").fill(NASTY);
  await student.reload();
  await button(student, "Hand in").click();
  await expect(field(student, "Your answer")).toHaveValue(NASTY);
  const saved = await downloaded(student, () => button(student, "Save as a file").click());
  return { link: await field(student, "Link to hand in").inputValue(), work: JSON.parse(saved.text) };
}

test("a networks task is set, handed in and marked, 120 at a time", async ({ page, context, site }) => {
  test.slow();
  await page.goto(site);
  const student = await setTask(page, context, { "The true hierarchy": "Hidden", "Seed and settings": "Locked" });
  await expect(student.getByRole("treeitem")).toHaveCount(1);
  await expect(button(student, "Edit the world")).toHaveCount(0);
  for (const name of ["intact", "Examples"]) await expect(button(student, name)).toHaveCount(0);
  const add = (name) => button(student.getByRole("group", { name: "Palette" }), name).click();
  await add("Rent");
  await button(student, "Reset to the task").click();
  await expect(student.getByRole("treeitem")).toHaveCount(1);
  for (const name of ["Income", "Arrears"]) await add(name);
  await button(student, "Settings").click();
  await expect(field(student, "Seed")).toBeDisabled();
  const { link, work } = await handIn(student);

  const inputs = ["Income", "Debts", "Rent", "Job", "Tenure", "Arrears", "History"];
  const others = Array.from({ length: 117 }, (_, at) => {
    const children = inputs.filter((_, bit) => (at + 1) >> bit & 1).map((name) => ({ name }));
    return program("link", { ...work, work: { name: `Student ${at + 2}` }, variants: [work.variants[0], { name: "mine", hierarchy: { name: "Loan", children } }] });
  });
  await choose(page, "Teach", "Mark hand-ins");
  await field(page, "Paste a column").fill([link, program("link", { ...work, seed: 5, trials: 2 }), link.slice(0, -20), ...others].join("\n"));
  await button(page, "Mark these links").click();
  await expect(page.getByText("120 of 120 read, 1 with no score")).toBeVisible({ timeout: 60_000 });
  const cells = (row) => marks(page).nth(row).locator("th, td").allTextContents();
  const [honest, tampered, damaged] = [await cells(0), await cells(1), await cells(2)];
  expect(Number(honest[2])).toBeGreaterThan(33);
  expect(tampered.slice(2)).toEqual([honest[2], honest[3], "changed “seed”; changed “trials”"]);
  expect(damaged[4]).toContain("cut short or damaged");
  const { text } = await downloaded(page, () => button(page, "Export as CSV").click());
  expect(text.trim().split("\n")).toHaveLength(121);
  expect(text).toContain(`\n'=Student 1,line 1,${honest[2]},`);

  await button(marks(page).nth(1), "=Student 1").click();
  await expect(page.getByRole("region", { name: "Hand-in" })).toContainText(NASTY);
  await expect(page.getByRole("treeitem")).toHaveCount(3);
  await button(page, "Next hand-in").click();
  await expect(page.getByRole("region", { name: "Hand-in" })).toContainText("Student 2");
  await button(page, "Back to the marks").click();
  await expect(marks(page)).toHaveCount(120);
  await button(page, "Close").click();
  await expect(button(page, "Edit the task")).toBeVisible();
  await choose(page, "Teach", "Mark hand-ins");
  await button(marks(page).nth(5), "Student 4").click();
  await page.reload();
  await expect(button(page, "Edit the task")).toBeVisible();
});

test("an OCCAM task is marked from files, on the instructor's cases", async ({ page, context, site }) => {
  await page.goto(`${site}#example=sanctions`);
  const student = await setTask(page, context, { "Cases and parties": "Locked" });
  const { work } = await handIn(student);
  expect(work.cases.filter((it) => it.held_back)).toEqual([]);
  await choose(page, "Teach", "Mark hand-ins");
  await page.getByLabel("Choose files").setInputFiles([
    file("whole.json", work),
    file("fewer-cases.json", { ...work, cases: work.cases.slice(0, 1) }),
    file("no-rules.json", { ...work, rules: [] }),
    file("essay.json", "{ my essay"),
    file("copy.json", work),
  ]);
  await expect(page.getByText("5 of 5 read, 1 with no score")).toBeVisible();
  expect((await downloaded(page, () => button(page, "Export as CSV").click())).text).toContain("the same as row 1");
  const rows = await marks(page).evaluateAll((rows) => rows.map((row) => [...row.cells].slice(2).map((cell) => cell.textContent)));
  expect(rows[1]).toEqual([rows[0][0], rows[0][1], "changed “cases”"]);
  expect([rows[0][0], rows[2][0]]).toEqual(["100.00", "0.00"]);
  expect(rows[3][2]).toContain("not valid JSON");
});

test("a scenario is saved, dropped back, embedded and downloaded as one page", async ({ page, context, site }) => {
  await page.goto(site + program("link", { ...json("static/examples/loan.json"), title: NASTY }));
  await node(page, "Budget").click();
  await button(page, "Step by step").click();
  await button(page, "Next mistake").click();
  await expect(page.locator(".passage.to-come")).toHaveCount(2);
  const narration = await page.locator(".strip").textContent();
  const saved = await downloaded(page, () => choose(page, "File", "Save the scenario"));
  await choose(page, "Examples", "Figure 1");
  const drop = async (text) => page.locator("main").dispatchEvent("drop", { dataTransfer: await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "work.json"));
    return transfer;
  }, text) });
  await drop(saved.text.slice(0, 200));
  await expect(page.getByRole("alert")).toContainText("work.json: The scenario is cut short");
  await drop(saved.text);
  await expect(page.locator(".strip")).toHaveText(narration);

  await button(page, "Share").click();
  await button(page, "Embed").click();
  await expect(page.frameLocator(".preview").locator(".strip")).toHaveText(narration);
  const host = await context.newPage();
  await host.goto(new URL("/host", site).href);
  await host.setContent(await field(page, "HTML for a course page").inputValue());
  await expect(host.locator("body > :not(script)")).toHaveAttribute("title", `Faultline: ${NASTY}`);

  await button(page.getByRole("dialog"), "File").click();
  await context.route(/^http/, (route) => (route.request().frame().page() === host ? route.abort() : route.continue()));
  let source = page;
  // A downloaded page can make another, with no network.
  for (const generation of [1, 2]) {
    const { path } = await downloaded(source, () => button(source, "Download one HTML file").click());
    await host.goto(`${pathToFileURL(path).href}?copy=${generation}`);
    await expect(host.getByRole("heading", { level: 1 })).toHaveText(NASTY);
    await expect(host.locator(".strip")).toHaveText(narration);
    await settled(host);
    await button(host, "Share").click();
    await button(host.getByRole("dialog"), "File").click();
    source = host;
  }
});

test("a lecturer holds results back, in large type", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  const size = async () => (await button(page, "Share").boundingBox()).height, before = await size();
  await choose(page, "Teach", "Large type");
  expect(await size()).toBeGreaterThan(before * 1.2);
  await choose(page, "Teach", "Hold results");
  await node(page, "Job").dragTo(node(page, "Record"));
  await expect(page.getByText("What do you predict?")).toBeVisible();
  await page.waitForURL(/#v1/);
  await expect(page.locator("[data-series^=Job], .verdict:not(.stale)")).toHaveCount(0);
  await button(page, "Reveal").click();
  await expect(curve(page, "Job under Record")).toBeVisible();
  await choose(page, "Examples", "Figure 2");
  await page.waitForURL(/#v1-figure/);
  for (const step of [() => {}, () => page.reload()]) {
    await step();
    await expect(page.getByText("What do you predict?")).toBeVisible();
    await expect(page.locator(".series")).toHaveCount(0);
  }
});

test("a lesson asks, waits for the student, and tells what the run showed @main", async ({ page, site }) => {
  await page.goto(site);
  await choose(page, "Examples", "Does the level");
  const lesson = page.getByRole("region", { name: "Lesson" });
  await button(lesson, "Fewer mistakes").click();
  await node(page, "Record").click();
  await expect(lesson).toContainText(/Not what you predicted\. “without Record” made [\d.]+ mistakes and “intact” [\d.]+\. The gap of [\d.]+ \(95% interval/);
  await button(lesson, "Next question").click();
  await button(lesson, "No clear difference").click();
  await button(lesson, "Do it for me").click();
  await expect(lesson).toContainText("“without Safety” made");

  await page.goto(`${site}#example=lesson-order`);
  await button(lesson, "OCCAM is stuck").click();
  await button(page, "Explain it").click();
  await expect(lesson).toContainText("Try it");
  await button(page, "Place the blame").click();
  await expect(lesson).toContainText("As you predicted. OCCAM learnt nothing from “US and USSR, 1980”.");
});
