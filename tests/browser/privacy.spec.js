// Nothing goes out, or shows, that its owner wouldn't expect.
import { button, choose, expect, json, program, sharedLink, test, type } from "./fixtures.js";
import { savedWork } from "./storage.js";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** The text of the scenario that someone else gets from a link. */
async function received(browser, link) {
  const page = await browser.newPage();
  await page.goto(link);
  await button(page, "File").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the scenario").click()]);
  const text = JSON.stringify(json(await download.path()));
  await page.close();
  return text;
}

test("an author's address is the students' copy, and a reload returns to their own", async ({ page, browser, site }) => {
  await page.goto(site);
  await button(page, "File").click();
  await page.getByLabel("Open a scenario").setInputFiles("tests/scenarios/task-held-back-presented.json");
  await page.waitForURL(/#v1/);
  const text = await received(browser, page.url());
  expect(text).toContain("mug");
  expect(text).not.toMatch(/SECRET|draft/);
  await page.reload();
  await expect(button(page, "Edit the task")).toBeVisible();
  await expect(page.getByText("SECRET jug").first()).toBeVisible();

  const address = page.url();
  await page.goto("about:blank");
  await page.goto(address);
  await choose(page, "Teach", "Mark hand-ins");
  await expect(page.getByRole("dialog")).toContainText("open your own copy");
  await page.keyboard.press("Escape");
  await button(page, "Open my own copy").click();
  await expect(button(page, "Edit the task")).toBeVisible();
});

test("a student's name and answer are in neither the address nor Share", async ({ page, browser, site }) => {
  const lesson = json("static/examples/lesson-half.json");
  await page.goto(site + program("link", { ...lesson, task: { ...lesson.task, text: "Say what you learnt." } }));
  await button(page, "Hand in").click();
  await type(page, "Your name", "SECRET name");
  await type(page, "Your answer", "SECRET answer");
  expect(await received(browser, await page.getByRole("textbox", { name: "Link to hand in" }).inputValue())).toContain("SECRET answer");
  await page.reload();
  expect(await received(browser, await sharedLink(page))).not.toContain("SECRET");
  expect(await received(browser, page.url())).not.toContain("SECRET");
});

test("imported cases stay in the browser until their owner shares them", async ({ page, browser, site }) => {
  await page.goto(site + program("link", { format: 1, lab: "occam", domain: { predict: ["ILL"] } }));
  await button(page, "Import…").click();
  await page.getByLabel("Choose a CSV file").setInputFiles(file("ward.csv", "note,ill\nsecret,yes\nsecret,no\nother,no\n"));
  await button(page, /^Use these/).click();
  await savedWork(page);
  await page.reload();
  await button(page, /^Edit /).first().click();
  await expect(page.getByText("secret").first()).toBeVisible();
  expect(await received(browser, page.url())).not.toContain("SECRET");
  expect(await received(browser, await sharedLink(page))).not.toContain("SECRET");
  await button(page, "Include the cases").click();
  expect(await received(browser, await page.getByRole("textbox", { name: "Link" }).inputValue())).toContain("SECRET");
});

test("with results held, OCCAM's verdicts wait for Reveal", async ({ page, site }) => {
  await page.goto(`${site}#example=grain-embargo`);
  await button(page, "All cases").click();
  await expect(page.getByText("The rules get 1 of 2 cases right")).toBeVisible();
  await choose(page, "Teach", "Hold results");
  await button(page, "Edit refusal raises demand").click();
  await button(page, "Delete").click();
  await expect(page.getByText("What do you predict?")).toBeVisible();
  await expect(page.getByText(/The rules get|Unexplained/)).toHaveCount(0);
  await button(page, "Reveal").click();
  await expect(page.getByText("The rules get 0 of 2 cases right")).toBeVisible();
});

test("a lesson shows no verdict that it has yet to ask for, or that is held", async ({ page, site }) => {
  await page.goto(`${site}#example=lesson-order`);
  await button(page, "All cases").click();
  await expect(page.getByText("would give the lesson’s answers away")).toBeVisible();
  await expect(page.getByText(/^(Unexplained|Explained)$/)).toHaveCount(0);
  await choose(page, "Teach", "Hold results");
  const lesson = page.getByRole("region", { name: "Lesson" });
  await button(lesson, "OCCAM is stuck").click();
  await button(lesson, "Do it for me").click();
  await expect(lesson).toContainText("The result is held back");
  await expect(page.getByText(/nothing to compare/)).toHaveCount(0);
  await button(lesson, "Reveal the result").click();
  await expect(lesson).toContainText("As you predicted");
  await expect(page.getByText("What do you predict?")).toHaveCount(0);

  await page.goto(`${site}#example=lesson-level`);
  await button(lesson, "Fewer mistakes").click();
  await button(lesson, "Do it for me").click();
  await button(lesson, "Reveal the result").click();
  await expect(lesson).toContainText("Not what you predicted");
});
