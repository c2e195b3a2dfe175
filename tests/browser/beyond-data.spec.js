// The networks lab on the rows of a file.
import { existsSync, readFileSync } from "node:fs";
import { button, choose, curve, expect, json, nativeRows, node, program, settled, sharedLink, test } from "./fixtures.js";

const NURSERY = "../shared/data/nursery.csv";
const give = (page, name, text) => page.locator(".dropzone input").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

/** A ward's patients, as a spreadsheet in Europe saves them. */
const ward = "\ufeffWard 3;;;;\r\n\r\nname;weight;smokes;risk;state\r\n" + Array.from({ length: 200 }, (_, at) => {
  const smokes = ["yes", "No", "no", ""][at % 4], risk = at >= 100 && smokes === "yes" ? "high" : "low";
  return `patient ${at};${50 + at},5;${smokes};${risk};${risk === "high" ? "ill" : "well"}\r\n`;
}).join("");

async function openData(page, address) {
  await page.goto(address);
  await settled(page);
  await button(page, "Use your own data").click();
}

async function use(page, label = "Use this data") {
  await button(page, label).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await settled(page);
}

async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return readFileSync(await download.path(), "utf8").replace("\ufeff", "");
}

const summary = (page) => downloaded(page, () => choose(page, "File", "Summary as CSV"));
/** A summary as the program prints it, without the curves that the page adds for comparison. */
const ownRows = (csv) => csv.trim().split("\n").filter((row) => !/^(flat|guessing),/.test(row)).join("\n");

test("the nursery curves are the program's", async ({ page, site }) => {
  test.skip(!existsSync(NURSERY), "needs the public data sets");
  const scenario = { ...json("tests/scenarios/nursery.json"), trials: 400 };
  await openData(page, site + program("link", scenario));
  await page.locator(".dropzone input").setInputFiles(NURSERY);
  await expect(page.getByRole("dialog")).toContainText("Rows: 12,960. Columns: 13. Empty cells: 0.");
  await use(page);
  expect(ownRows(await summary(page))).toBe(ownRows(program("run", scenario, "--data", NURSERY)));
  const errors = nativeRows(scenario, "--data", NURSERY).filter((row) => row.variant === "intact").map((row) => row.error);
  expect(errors[1]).toBeCloseTo(0.055, 2);
});

test("a file starts a flat hierarchy, which drawing groups", async ({ page, site }) => {
  await openData(page, site);
  await give(page, "ward.csv", ward);
  await expect(page.getByRole("dialog")).toContainText("Rows: 200. Columns: 5. Empty cells: 50.");
  await expect(page.getByRole("combobox", { name: "name" }).locator(":checked")).toHaveText("not used");
  await page.getByRole("checkbox", { name: "Make these concepts" }).uncheck();
  await expect(page.getByRole("dialog")).toContainText("it will look better than it is");
  await use(page);
  await expect(page.locator(".panel")).toContainText("So far every column is an input");
  await expect(page.locator(".panel")).toContainText("“weight” is binned: under 100; 100 to under 150; 150 to under 200; 200 or more.");
  await expect(page.locator(".panel")).toContainText("Empty cells in “smokes” count as a value of their own: 50.");
  await button(page, "Edit the world").click();
  for (const name of ["weight", "smokes"]) await node(page, name).dragTo(node(page, "risk"));
  await expect(node(page, "smokes")).toHaveAccessibleName(/under risk/);
  await expect(page.locator(".verdict:not(.stale)")).toContainText("By the end it is wrong 0% of the time");
});

test("a link asks for its file, unless it carries the rows", async ({ page, site, browser }) => {
  await openData(page, site);
  await give(page, "ward.csv", ward);
  await use(page);
  const rows = await summary(page);
  const link = await sharedLink(page);
  expect(() => program("run", link)).toThrow("ward.csv");
  await button(page, "Include the rows").click();
  await expect(page.getByRole("dialog")).toContainText("This holds the rows of ward.csv");
  expect(program("run", await page.getByRole("textbox", { name: "Link" }).inputValue())).toBe(ownRows(rows));
  // The link is opened where nothing has been saved.
  const elsewhere = await browser.newContext();
  page = await elsewhere.newPage();
  await page.goto(link);
  await expect(page.locator(".panel")).toContainText(/runs on ward.csv \(200 rows, hash [0-9a-f]{16}\)/);
  await give(page, "other.csv", ward.replace("well", "ill"));
  await expect(page.getByRole("dialog")).toContainText("The rows of other.csv are not those of the ward.csv");
  await button(page, "Close").click();
  await give(page, "copy.csv", ward.replaceAll(",", ".").replaceAll(";", ","));
  await settled(page);
  expect(await summary(page)).toBe(rows);

  await page.getByRole("checkbox", { name: "Put the rows in" }).check();
  await expect(() => expect(program("run", page.url())).toBe(ownRows(rows))).toPass();
  await page.reload();
  await expect(curve(page, "intact")).toBeVisible();
  await elsewhere.close();
});

test("exported examples come back, and a concept with no column stays", async ({ page, site }) => {
  await openData(page, site);
  const csv = await downloaded(page, () => button(page, "Export these examples as CSV").click());
  await give(page, "loans.csv", csv.replace("Budget", "Spare").replace("Income", "Pay"));
  await expect(page.getByRole("dialog")).toContainText("learnt from the class: Budget.");
  await page.getByRole("combobox", { name: "Pay" }).selectOption("Income");
  await use(page);
  await expect(node(page, "Income")).toHaveAccessibleName(/under Budget/);
  await expect(page.locator(".panel")).toContainText("“Budget” has no column, so it is never probed");
  await button(page, "Go back to synthetic examples").click();
  await expect(page.locator(".panel")).toContainText("The examples are synthetic");
});

test("a file that can't be used says why, and the work stays", async ({ page, site }) => {
  await openData(page, site);
  await give(page, "empty.csv", "a,b\n");
  await expect(page.getByRole("dialog")).toContainText("empty.csv: The file has a header but no rows");
  await button(page, "Close").click();
  await give(page, "typo.csv", "Job,Loan\ncasual,refuse\n<b>x</b>,approve\n");
  await button(page, "Use this data").click();
  await expect(page.getByRole("dialog")).toContainText('Line 3, column "Job": “<b>x</b>” is not a value of “Job”');
  await button(page, "Close").click();
  await expect(page.locator(".panel")).toContainText("The examples are synthetic");
});
