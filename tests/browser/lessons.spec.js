// Writing a lesson in the page, and following one.
import { NASTY, button, choose, curve, expect, node, settled, test, type } from "./fixtures.js";
import { accessible, next, onward, open, pick, press, side, stage } from "./occam.js";

const editor = (page) => page.getByRole("region", { name: "Lesson editor" });
const card = (page) => page.getByRole("region", { name: "Lesson", exact: true });
const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const pad = (page) => page.getByRole("slider", { name: "Your sketch" });

async function write(page, site, example) {
  await open(page, site, example);
  await choose(page, "Teach", "Write a lesson");
}

async function record(page, kind) {
  await button(page, /^(Record as a new step|Add a step with no change)$/).click();
  if (kind) await pick(page, "Students answer with", kind);
}

/** Draws from left to right, through heights that are given as the chart's own tick labels. */
async function sketch(page, labels, draw = withTheMouse) {
  await settled(page);
  await pad(page).scrollIntoViewIfNeeded();
  const centre = async (element) => {
    const { x, y, width, height } = await element.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const points = [];
  for (const [stop, label] of Object.entries(labels)) {
    const { x } = await centre(pad(page).locator("circle").nth(Number(stop)));
    const { y } = await centre(page.locator(".curves .tick").getByText(label, { exact: true }));
    points.push({ x, y });
  }
  await draw(page, points);
}

async function withTheMouse(page, [first, ...rest]) {
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

async function withAFinger(page, points) {
  const session = await page.context().newCDPSession(page);
  for (const [at, point] of points.entries()) {
    await session.send("Input.dispatchTouchEvent", { type: at ? "touchMove" : "touchStart", touchPoints: [point] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Has one student do every step, one the first two and one none, and returns their marks. */
async function marksOfThreeStudents(page, browser, steps) {
  await button(page, "Share the task").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await button(page, "Close").click();
  const handIns = [];
  for (const count of [3, 2, 0]) {
    const student = await (await browser.newContext()).newPage();
    await student.goto(link);
    for (const [place, step] of steps.slice(0, count).entries()) {
      if (place > 0) await button(student, "Next question").click();
      await step(student);
    }
    await button(student, "Hand in").click();
    await type(student, "Your name", `Did ${count}`);
    handIns.push(await field(student, "Link to hand in").inputValue());
    await student.context().close();
  }
  await choose(page, "Teach", "Mark hand-ins");
  await page.getByRole("textbox", { name: "Paste a column" }).fill(handIns.join("\n"));
  await button(page, "Mark these links").click();
  return page.locator(".marks .grade");
}

test("a lesson on the loan is written, followed and marked", async ({ page, browser, site }) => {
  test.slow();
  await page.goto(site);
  await choose(page, "Teach", "Set a task");
  await button(page, /^Follow a lesson/).click();
  await node(page, "Record").click();
  await record(page);
  await type(page, "Question", NASTY);
  await expect(field(page, "Choice 3, which is right")).toHaveValue("More mistakes");
  await button(page, "Compare another").click();
  await node(page, "Savings").click();
  await record(page, "A sketch of a curve");
  await button(page, "New step").click();
  await record(page, "The costliest concept to ablate");
  await pick(page, "About", "intact");
  await expect(editor(page)).toContainText("Losing Budget costs most");
  await accessible(page);

  const marks = await marksOfThreeStudents(page, browser, [
    async (student) => {
      await expect(card(student)).toContainText(NASTY);
      await expect(button(student, "without Record")).toHaveCount(0);
      await button(student, "More mistakes").click();
      await node(student, "Record").click();
      await expect(card(student)).toContainText("As you predicted.");
    },
    async (student) => {
      await sketch(student, { 0: "60%", 1: "40%", 3: "20%", 8: "20%" });
      await press(student, "Use this sketch", "Do it for me");
      await expect(card(student)).toContainText(/[Aa]s you predicted\..*Your sketch was/);
      await expect(curve(student, "Savings pruned")).toBeAttached();
      await expect(student.locator(".sketch")).toContainText("your sketch");
    },
    async (student) => {
      await node(student, "Budget").click();
      await expect(student.getByRole("combobox", { name: "Node" })).toHaveValue("Budget");
      await button(student, "Use this node").click();
      await expect(card(student)).toContainText("As you predicted. Losing Budget costs most");
    },
  ]);
  await expect(marks).toHaveText([/^(100|9\d)\.\d\d$/, /^6\d\.\d\d$/, "0.00"]);
});

test("a lesson on the grain embargo is written, followed and marked", async ({ page, browser, site }) => {
  test.slow();
  const finishTheCase = async (page) => {
    while (!/Next case|The end|Done for now/.test(await onward(page).innerText())) await next(page);
  };
  await write(page, site, "grain-embargo");
  await finishTheCase(page);
  await record(page);
  await expect(field(page, "Choice 2, which is right")).toHaveValue("The rules explain it");
  await next(page);
  await record(page, "The condition that is blamed");
  await expect(editor(page)).toContainText("OCCAM blamed “the buyer has a free economy”");
  await pick(page, "Repair", "Off");
  await record(page);
  await expect(field(page, "Instruction")).toHaveValue(/^Set Repair to “Off”/);
  await accessible(page);

  const marks = await marksOfThreeStudents(page, browser, [
    async (student) => {
      await button(student, "The rules explain it").click();
      await finishTheCase(student);
      await expect(card(student)).toContainText("As you predicted.");
    },
    async (student) => {
      await button(side(student), /buyer has a free economy/).click();
      await expect(student.getByRole("combobox", { name: "Condition" })).toHaveValue(/buyer has a free economy/);
      await accessible(student);
      await press(student, "Use this condition", "Do it for me");
      await expect(card(student)).toContainText("As you predicted. OCCAM blamed");
    },
    async (student) => {
      await button(student, "OCCAM is stuck").click();
      await pick(student, "Repair", "Off");
      await expect(card(student)).toContainText("As you predicted.");
    },
  ]);
  await expect(marks).toHaveText(["100.00", /^66\.6\d$/, "0.00"]);
});

test("a half-written lesson survives a reload, a preview and Undo", async ({ page, site }) => {
  await write(page, site, "loan");
  await node(page, "Budget").click();
  await record(page);
  await node(page, "Record").click();
  await field(page, "Question").fill("What if");
  await page.reload();
  await expect(field(page, "Question")).toHaveValue("What if");

  await button(page, "Preview as a student").click();
  await expect(card(page)).toContainText("What if");
  await press(page, "More mistakes", "Do it for me", "End the preview");
  await expect(editor(page)).toContainText("Not yet recorded");
  await button(page, "Preview as a student").click();
  await button(page, "Fewer mistakes").click();
  await page.reload();
  await expect(editor(page)).toContainText("Not yet recorded");

  await button(page, "Delete this step").click();
  await expect(field(page, "Question")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(field(page, "Question")).toHaveValue("What if");
  await button(page, "Record in step 1 instead").click();
  await expect(field(page, "Question")).toHaveValue("What if");
  await expect(field(page, "Instruction")).toHaveValue(/Budget.*Record/);
  await button(page, "Done").click();
  await expect(card(page)).toContainText("This lesson has 1 step");
});

test("a copy of a bundled lesson is edited, and a step that is broken keeps it from being shared", async ({ page, site }) => {
  await write(page, site, "loan");
  await pick(page, "Or start from a copy of", "Is a miswired node as bad as a lost one?");
  await button(page, "Move this step later").click();
  await expect(button(page, "Step 2")).toHaveAttribute("aria-pressed", "true");
  await expect(field(page, "Question")).toHaveValue(/^One learner hangs Record/);
  await button(page, "Move this step earlier").click();
  await button(page, "Remove choice 2").click();
  const problem = "Step 1 has no choice for what the run gives";
  await expect(editor(page).getByRole("alert")).toContainText(problem);
  await button(page, "Share the task").click();
  await expect(page.getByRole("dialog")).toContainText(problem);
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveCount(0);
});

test("a prediction comes first, and stands through Undo, Reset and Back", async ({ page, site }) => {
  await open(page, site, "lesson-level");
  await node(page, "Record").click();
  await expect(page.getByText("Make your prediction first")).toBeVisible();
  await press(page, "Fewer mistakes", "Do it for me");
  await expect(card(page)).toContainText("Not what you predicted");
  await button(page, "Undo").click();
  await expect(card(page)).toContainText("You predicted: Fewer mistakes");
  await press(page, "Do it for me", "Reset to the task");
  await page.reload();
  await expect(card(page)).toContainText("You predicted: Fewer mistakes");
  await page.goBack();
  await expect(card(page)).toContainText("Not what you predicted");
});

async function goToTheSketch(page, site) {
  await open(page, site, "lesson-half");
  for (let step = 0; step < 2; step++) await press(page, "No clear difference", "Do it for me", "Next question");
}

test("a curve is sketched by keyboard, and a reason is written", async ({ page, site }) => {
  await goToTheSketch(page, site);
  await expect(button(page, "Use this sketch")).toBeDisabled();
  await settled(page);
  await pad(page).press("ArrowRight");
  const before = Number(await pad(page).getAttribute("aria-valuenow"));
  await pad(page).press("Shift+ArrowUp");
  await pad(page).press("ArrowDown");
  await page.reload();
  await pad(page).press("ArrowRight");
  await expect(pad(page)).toHaveAttribute("aria-valuetext", `${before + 4}% wrong after 55`);
  await accessible(page);
  await press(page, "Use this sketch", "Do it for me");
  await expect(card(page)).toContainText("Not what you predicted");

  await button(page, "Next question").click();
  await field(page, "Your reason").fill(NASTY);
  await page.reload();
  await expect(field(page, "Your reason")).toHaveValue(NASTY);
  await button(page, "Give this reason").click();
  await expect(card(page)).toContainText("Your reason is kept. Two applicants");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a curve is sketched with a finger", async ({ page, site }) => {
    await goToTheSketch(page, site);
    await sketch(page, { 0: "60%", 1: "40%", 3: "20%", 8: "20%" }, withAFinger);
    await press(page, "Use this sketch", "Do it for me");
    await expect(card(page)).toContainText(/[Aa]s you predicted\./);
  });

  test("a step is recorded without leaving the lab", async ({ page, site }) => {
    await write(page, site, "loan");
    await node(page, "Budget").tap();
    await expect(button(page, "Record as a new step")).toBeInViewport();
    await record(page);
    await expect(field(page, "Question")).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await accessible(page);
  });
});

test("the question of held results covers none of the chart", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  await choose(page, "Teach", "Hold results");
  await node(page, "Budget").click();
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 720 });
    const question = await page.locator(".progress.held").boundingBox();
    const plot = await page.locator(".plot").boundingBox();
    expect(question.y + question.height).toBeLessThanOrEqual(plot.y);
  }
});

test("a lesson quotes the very figures that its chart shows", async ({ page, site }) => {
  await open(page, site, "lesson-repair");
  await press(page, "Less often", "Do it for me");
  await expect(card(page)).toContainText("ended at");
  const quoted = [...(await card(page).innerText()).matchAll(/“([^”]+)” (?:ended )?at ([\d.]+%)/g)];
  expect(quoted).toHaveLength(2);
  await stage(page).getByRole("group", { name: /^Wrong or no answer/ }).press("ArrowLeft");
  for (const [, name, figure] of quoted) {
    const row = page.locator(".readout tr").filter({ has: page.getByText(name, { exact: true }) });
    await expect(row).toContainText(figure);
  }
});

test("setting a task on a student's lesson leaves their work whole", async ({ page, site }) => {
  await page.goto(`${site}#example=lesson-level`);
  await press(page, "More mistakes", "Do it for me", "Hand in");
  await expect(page.getByRole("dialog")).toContainText("You have finished 1 of");
  await type(page, "Your name", "Ada");
  await press(page, "Close");
  await choose(page, "Teach", "Set a task");
  await button(page.getByRole("dialog"), /^Explore/).click();
  await press(page, "Close", "Undo", "Undo", "Hand in");
  await expect(page.getByRole("textbox", { name: "Your name" })).toHaveValue("Ada");
  await expect(page.getByRole("dialog")).toContainText("You have finished 1 of");
});

test("a lesson that asks for a reason in a step doesn't ask again at Hand in", async ({ page, site }) => {
  await page.goto(`${site}#example=lesson-half`);
  await button(page, "Hand in").click();
  await expect(page.getByRole("textbox", { name: "Your name" })).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Your answer" })).toHaveCount(0);
});
