// Work is never lost: through reloads, Back, closed tabs, embeds, and storage that is full or blocked.
import { readFileSync, writeFileSync } from "node:fs";
import { button, choose, curve, downloaded, expect, json, node, program, settled, test, type } from "./fixtures.js";
import { embed, run } from "./host.js";
import { presentAll } from "./occam.js";
import { blockStorage, fillStorage, savedWork } from "./storage.js";

const field = (lab, name) => lab.getByRole("textbox", { name });
const title = (lab) => lab.getByRole("heading", { level: 1 });
const earlierWork = (lab) => lab.getByRole("region", { name: "Earlier work" });
const notSaved = (lab) => lab.getByText("Your work is not being saved");
const savedFile = async (page) => JSON.parse((await downloaded(page, () => choose(page, "File", "Save the scenario"))).text);
const homework = { ...json("static/examples/loan.json"), title: "Homework", task: { text: "Try a fault." } };

async function ablate(lab, name) {
  await node(lab, name).click();
  await expect(curve(lab, `without ${name}`)).toBeAttached();
}

async function openNotation(page, rule) {
  await page.getByRole("checkbox", { name: "Paper’s notation" }).check();
  await page.locator(`[data-rule="${rule}"]`).getByRole("button", { name: /^Edit / }).click();
}

test("looking inside a trial changes nothing", async ({ page, site }) => {
  await page.goto(`${site}#example=sanctions`);
  await button(page, "Settings").click();
  await type(page, "Trials", "7");
  const own = await savedFile(page);
  for (const leave of [() => page.reload(), () => page.goBack(), () => button(page, "Back to the experiment").click()]) {
    await button(page, "Open the first run").click();
    await expect(page.getByRole("region", { name: "First run" })).toContainText("Your own rules are unchanged");
    await leave();
    await expect(field(page, "Trials")).toHaveValue("7");
    expect(await savedFile(page)).toEqual(own);
  }
  expect(await savedWork(page)).toHaveLength(1);
});

test("an answer that is being typed stays with its own scenario on Back @main", async ({ page, site }) => {
  await page.goto(`${site}#example=lesson-level`);
  await page.goto(site + program("link", homework));
  await expect(title(page)).toHaveText("Homework");
  await button(page, "Hand in").click();
  await field(page, "Your answer").pressSequentially("mine");
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect((await savedFile(page)).work).toBeUndefined();
  await page.goForward();
  await button(page, "Hand in").click();
  await expect(field(page, "Your answer")).toHaveValue("mine");
});

test("words that are being typed survive the closing of the tab", async ({ page, context, site }) => {
  const tab = await context.newPage();
  await tab.goto(site + program("link", homework));
  await button(tab, "Hand in").click();
  await field(tab, "Your answer").pressSequentially("mine");
  await tab.close();
  await page.goto(site + program("link", homework));
  await button(earlierWork(page), "Go on with it").click();
  await expect(earlierWork(page)).toHaveCount(0);
  await button(page, "Hand in").click();
  await expect(field(page, "Your answer")).toHaveValue("mine");
});

test("format 1's entries are carried over, and a 51st deletes none", async ({ page, site }) => {
  const file = readFileSync("tests/frozen/homework.json", "utf8").trim();
  await page.goto(site);
  await page.evaluate((file) => {
    for (let at = 1; at <= 50; at++) localStorage.setItem(`faultline:work:1-2-${at}`, `${at}\nOld ${at}\n${file}`);
  }, file);
  await ablate(page, "Budget");
  expect(await savedWork(page)).toHaveLength(51);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await choose(page, "File", /^Old 1,/);
  await expect(title(page)).toHaveText(JSON.parse(file).title);
  expect(await savedFile(page)).toMatchObject(JSON.parse(file));
});

test("two tabs that go on with one entry each keep their own work", async ({ page, context, site }) => {
  await page.goto(site);
  await ablate(page, "Budget");
  await savedWork(page);
  const other = await context.newPage();
  await other.goto(site);
  await choose(other, "File", /^A loan decision, /);
  await expect(curve(other, "without Budget")).toBeVisible();
  await node(other, "Safety").click();
  expect(await savedWork(other)).toHaveLength(1);
  await node(page, "Record").click();
  for (const [tab, name] of [[page, "Record"], [other, "Safety"]]) {
    for (let reloads = 0; reloads < 3; reloads++) {
      await tab.reload();
      await expect(curve(tab, `without Budget and ${name}`)).toBeVisible();
    }
  }
  expect(await savedWork(page)).toHaveLength(2);
});

test("a reset can be undone after a reload", async ({ page, site }) => {
  await page.goto(site + program("link", homework));
  await ablate(page, "Budget");
  await button(page, "Reset to the task").click();
  await page.reload();
  await settled(page);
  await expect(curve(page, "without Budget")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(curve(page, "without Budget")).toBeVisible();
  await page.reload();
  await expect(curve(page, "without Budget")).toBeVisible();
  await page.goto("about:blank");
  await page.goto(site + program("link", homework));
  await button(earlierWork(page), "Go on with it").click();
  await expect(curve(page, "without Budget")).toBeVisible();
});

test("forgetting asks first, and then erases for good", async ({ page, site }) => {
  await page.goto(site);
  await ablate(page, "Budget");
  await button(page, "OCCAM").click();
  await presentAll(page);
  await choose(page, "File", "Forget all of it");
  await button(page, "Cancel").click();
  expect(await savedWork(page)).toHaveLength(2);
  await choose(page, "File", "Forget all of it");
  await button(page, "Erase it for good").click();
  await expect(page.getByText("has been erased")).toBeVisible();
  await expect(button(page, "Undo")).toHaveAttribute("aria-disabled", "true");
  await page.reload();
  await settled(page);
  await expect(curve(page, "without Budget")).toHaveCount(0);
  await button(page, "OCCAM").click();
  await expect(page.getByText("OCCAM has met no case yet")).toBeVisible();
  expect(await savedWork(page)).toEqual([]);
});

test("some work can be erased to make room", async ({ page, site }) => {
  await page.goto(site);
  await ablate(page, "Budget");
  await choose(page, "Examples", "Figure 1");
  await node(page, "L1.1").click();
  await choose(page, "File", "Forget all of it");
  await page.getByText("I only want to make room").click();
  await page.getByRole("checkbox", { name: /^A loan/ }).check();
  await button(page, "Erase the ticked work").click();
  await expect(page.getByText("has been erased")).toBeVisible();
  expect(await savedWork(page)).toEqual([expect.stringMatching(/^Figure 1/)]);
});

for (const [trouble, cause] of Object.entries({ blocked: blockStorage, full: fillStorage })) {
  test(`storage that is ${trouble} is reported at once, and a reload still has the latest work`, async ({ page, site }) => {
    if (trouble === "blocked") await page.addInitScript(cause);
    await page.goto(site + program("link", homework));
    await ablate(page, "Budget");
    if (trouble === "full") {
      await savedWork(page);
      await page.evaluate(cause);
      await page.addInitScript(cause);
    }
    await button(page, "Hand in").click();
    await type(page, "Your answer", "latest");
    await page.keyboard.press("Escape");
    await expect(notSaved(page)).toBeVisible();
    await page.reload();
    await expect(curve(page, "without Budget")).toBeVisible();
    expect(JSON.parse((await downloaded(page, () => button(page, "Save it now").click())).text).work.answer).toBe("latest");
  });
}

test("notation that doesn't parse yet outlives a new title and a reload", async ({ page, site }) => {
  await page.goto(`${site}#example=grain-embargo`);
  await openNotation(page, 0);
  await field(page, "Notation").fill("(ACT TYPE (");
  await choose(page, "File", "Title and introduction");
  await type(page, "Title", "Another");
  await page.reload();
  await expect(page.getByText("It has notation that isn’t applied yet")).toHaveCount(1);
  await openNotation(page, 0);
  await expect(field(page, "Notation")).toHaveValue("(ACT TYPE (");
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("has not been applied");
});

test("a typed outline outlives Escape and a reload", async ({ page, site }) => {
  await page.goto(site);
  const open = async () => {
    await button(page, "Edit the world").click();
    await button(page, "Outline or level sizes…").click();
  };
  await open();
  await field(page, "Outline").fill("Trip\n  Cost");
  await page.keyboard.press("Escape");
  await page.reload();
  await open();
  await expect(field(page, "Outline")).toHaveValue("Trip\n  Cost");
  await button(page, "Discard this text").click();
  await expect(field(page, "Outline")).toHaveValue(/^Loan/);
});

test("imported rows outlive a reload, and stay out of the address", async ({ page, site }) => {
  const target = { name: "ok", values: 2, children: [{ name: "x", values: 2 }] };
  await page.goto(site + program("link", { format: 1, lab: "networks", target, view: { panel: "Data" } }));
  await page.getByLabel("Choose a CSV file").setInputFiles({ name: "rows.csv", mimeType: "text/csv", buffer: Buffer.from(`x,ok\n${"a,yes\nb,no\n".repeat(20)}`) });
  await button(page, "Use this data").click();
  await expect(title(page)).toHaveText("rows.csv");
  await page.reload();
  await settled(page);
  await expect(page.getByText("the 40 rows of rows.csv")).toBeVisible();
  expect(page.url()).toBe(site);
});

test("a refusal inside a dialog can be read and dismissed there", async ({ page, site }) => {
  await page.goto(site);
  await ablate(page, "Budget");
  await choose(page, "Variant", "Rename");
  await type(page, "Name", "intact");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("intact");
  await button(page, "Dismiss").click();
  await expect(page.locator(".toast")).toHaveCount(0);
  await type(page, "Name", "intact");
  await page.keyboard.press("Escape");
  await expect(page.locator(".toast")).toBeVisible();
  await button(page, "Share").click();
  await expect(page.locator(".toast")).toHaveCount(0);
});

test("a scenario of over 20 MB, with no link, is kept, saved and opened again", async ({ page, site }) => {
  test.slow();
  const roles = Array.from({ length: 50 }, (_, at) => `FEATURE-NUMBER-${at} (A)`).join(" ");
  const cases = Array.from({ length: 20_000 }, (_, at) => ({ name: `case ${at}`, frame: `(CASE ${roles} OUTCOME (YES))` }));
  const path = test.info().outputPath("big.json");
  writeFileSync(path, JSON.stringify({ format: 1, lab: "occam", title: "Big", cases }));
  await page.goto(site);
  await button(page, "File").click();
  await page.getByLabel("Open a scenario").setInputFiles(path);
  await expect(title(page)).toHaveText("Big");
  await button(page, "+ New rule").click();
  expect(await savedWork(page)).toHaveLength(1);
  expect(page.url()).toBe(site);
  await page.reload();
  await expect(page.locator('[data-rule="0"]')).toBeVisible();
  const saved = await downloaded(page, () => choose(page, "File", "Save the scenario"));
  expect(saved.text.length).toBeGreaterThan(20_000_000);
  await choose(page, "Examples", "Start from nothing");
  await button(page, "File").click();
  await page.getByLabel("Open a scenario").setInputFiles(saved.path);
  await expect(title(page)).toHaveText("Big");
});

test.describe("in an embed", () => {
  test("work reopens after the tab is closed and the address changed, until it is started afresh", async ({ page, context, origin, site }) => {
    const address = site + program("link", homework);
    const tab = await context.newPage();
    await ablate(await embed(tab, origin, address), "Budget");
    await tab.close();
    let lab = await embed(page, origin, address.replace("/lab/", "/moved/faultline.html"));
    await expect(curve(lab, "without Budget")).toBeAttached();
    await button(earlierWork(lab), "Start afresh").click();
    await expect(curve(lab, "without Budget")).toHaveCount(0);
    lab = await embed(page, origin, address);
    await settled(lab);
    await expect(curve(lab, "without Budget")).toHaveCount(0);
    await expect(earlierWork(lab)).toHaveCount(0);
    await button(lab, "File").click();
    await button(lab, /^Homework, /).last().click();
    await expect(curve(lab, "without Budget")).toBeAttached();
  });

  test("a look at the other lab loses nothing, and presented cases are kept", async ({ page, origin, site }) => {
    const reload = () => embed(page, origin, site + program("link", homework));
    let lab = await reload();
    await button(lab, "OCCAM").click();
    await presentAll(lab);
    lab = await reload();
    await expect(lab.getByText("Memory now predicts this case too.")).toBeVisible();
    await button(lab, "Networks").click();
    await expect(title(lab)).toHaveText("Homework");
    await ablate(lab, "Budget");
    await choose(lab, "Examples", "Figure 1");
    lab = await reload();
    await expect(curve(lab, "without Budget")).toBeAttached();
    await button(lab, "OCCAM").click();
    await expect(lab.getByText("Memory now predicts this case too.")).toBeVisible();
  });

  test("a host's scenario is shown as it is sent, with earlier work on offer", async ({ page, origin, site }) => {
    let lab = await embed(page, origin, site);
    await ablate(lab, "Means");
    const { rows } = await run(page, homework);
    await ablate(lab, "Budget");
    lab = await embed(page, origin, site);
    await expect(curve(lab, "without Means")).toBeAttached();
    expect(await page.evaluate(() => window.heard.filter(({ rows }) => rows))).toEqual([]);
    expect((await run(page, homework)).rows).toEqual(rows);
    await button(earlierWork(lab), "Go on with it").click();
    await expect(curve(lab, "without Budget")).toBeAttached();
  });

  test("a sandbox, which stores nothing, says so at the first edit", async ({ page, origin, site }) => {
    const lab = await embed(page, origin, `${site}faultline.html`, { sandbox: "allow-scripts" });
    await settled(lab);
    await expect(notSaved(lab)).toHaveCount(0);
    await ablate(lab, "Budget");
    await expect(notSaved(lab)).toBeVisible();
    await choose(lab, "Examples", "Figure 1");
    await expect(button(lab, "Save “A loan decision”")).toBeVisible();
  });

  test("going on with an embed's work in a tab leaves the embed its own", async ({ page, origin, site }) => {
    await ablate(await embed(page, origin, site), "Budget");
    await page.goto(site);
    await choose(page, "File", /^A loan decision, /);
    await expect(curve(page, "without Budget")).toBeVisible();
    await node(page, "Record").click();
    await expect(curve(await embed(page, origin, site), "without Budget")).toBeAttached();
  });
});

test("a reload at the moment that the address is rewritten loses nothing", async ({ page, site }) => {
  await page.goto(`${site}#example=loan`);
  for (let delay = 296; delay <= 320; delay += 3) {
    await choose(page, "File", "Title and introduction");
    await field(page, "Title").fill(`After ${delay}`);
    await field(page, "Title").evaluate((field, delay) => new Promise((resolve) => setTimeout(resolve, delay, field.blur())), delay);
    await page.reload();
    await expect(title(page)).toHaveText(`After ${delay}`, { timeout: 5000 });
  }
  expect(await savedWork(page)).toHaveLength(1);
});
