// Bringing a table into either lab, as people do it.
import { readFileSync } from "node:fs";
import { button, expect, json, node, program, sharedLink, settled, test } from "./fixtures.js";
import { accessible, open, press, stage } from "./occam.js";

const FILES = "tests/import/files";
const dialog = (page) => page.getByRole("dialog");
const headerRow = (page) => page.getByRole("combobox", { name: "The header row" });
const give = (page, name) => page.locator(".dropzone input").setInputFiles(`${FILES}/${name}`);
const giveBytes = (page, name, buffer) => page.locator(".dropzone input").setInputFiles({ name, mimeType: "text/csv", buffer });
const rows = (count, row) => Array.from({ length: count }, (_, at) => row(at)).join("\n");

async function openData(page, address) {
  await page.goto(address);
  await settled(page);
  await button(page, "Use your own data").click();
}

async function use(page) {
  await button(page, "Use this data").click();
  await expect(dialog(page)).toHaveCount(0);
  await settled(page);
}

async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((cells) => navigator.clipboard.writeText(cells), text);
  await page.getByRole("textbox", { name: "Paste cells" }).press("ControlOrMeta+v");
}

async function openImport(page, site, scenario) {
  await open(page, site, scenario);
  await button(page, "Import…").first().click();
}

/** The rules of `occam-one-rule.json`, with no experiment. */
const oneRule = { ...json(`${FILES}/occam-one-rule.json`), experiment: undefined };

test("pasted cells become examples, and one Undo takes the import back", async ({ page, site }) => {
  await openData(page, site);
  await paste(page, `rent\tlate\r\n${rows(60, (at) => `$${(at * 70).toLocaleString("en")}\t${at > 29}\r`)}`);
  await expect(dialog(page)).toContainText("pasted cells. Rows: 60. Columns: 2.");
  await use(page);
  await expect(page.locator(".panel")).toContainText("“rent” is binned: under 1050; 1050 to under 2100;");
  await button(page, "Undo").click();
  await expect(node(page, "Budget")).toBeVisible();
  await expect(button(page, "Undo")).toHaveAttribute("aria-disabled", "true");
});

test("the user says where the header is, and a link remembers", async ({ page, site, browser }) => {
  await openData(page, site);
  await give(page, "no-header-binary.csv");
  await expect(dialog(page)).toContainText("Rows: 40.");
  await expect(headerRow(page).locator(":checked")).toHaveText("None: every row is data");
  await headerRow(page).selectOption("Line 1: sunny, hot, yes");
  await expect(dialog(page)).toContainText("Rows: 39.");
  await expect(page.getByRole("combobox", { name: "yes", exact: true }).locator(":checked")).toHaveText("the class");
  await accessible(page);
  await use(page);
  const link = await sharedLink(page);
  expect(() => program("run", link)).toThrow("no-header-binary.csv");

  const elsewhere = await browser.newContext();
  const other = await elsewhere.newPage();
  await other.goto(link);
  await give(other, "no-header-binary.csv");
  await expect(other.locator(".panel")).toContainText("The examples are the 39 rows");
  await elsewhere.close();
});

test("a header that is misjudged into a refusal can still be put right", async ({ page, site }) => {
  await openData(page, site);
  await giveBytes(page, "groups.csv", Buffer.from("Fruit,Fruit\nname,kind\nplum,stone\npear,pip\n"));
  await expect(dialog(page)).toContainText('Two columns are named "Fruit" on line 1.');
  await headerRow(page).selectOption("Line 2: name, kind");
  await use(page);
  await expect(node(page, "kind")).toBeVisible();
});

test("a column that others determine becomes a concept, and a row number is left out", async ({ page, site }) => {
  await openData(page, site);
  const row = (at) => [at + 1, at % 3, at % 4, at % 5, Math.max(at % 3, at % 4), (at % 7) % 2].join(",");
  await giveBytes(page, "marks.csv", Buffer.from(`id,essay,exam,talk,best,pass\n${rows(240, row)}`));
  await expect(dialog(page)).toContainText("“id” is not used. It only numbers the rows.");
  await expect(dialog(page)).toContainText("“best” follows from “essay” and “exam”.");
  await use(page);
  await expect(node(page, "exam")).toHaveAccessibleName(/under best/);
  await expect(node(page, "id")).toHaveCount(0);
});

test("UTF-16 is read, and other bytes are told what they are", async ({ page, site }) => {
  await openData(page, site);
  for (const [name, bytes, cause] of [
    ["book.xlsx", Buffer.from("PK\x03\x04\x14\0\0\0"), "book.xlsx: The file is a workbook"],
    ["latin.csv", Buffer.from("x,ok\nété,oui\n", "latin1"), "latin.csv: The file is not UTF-8"],
    ["huge.csv", Buffer.alloc(20_000_001, "a,b\n"), "huge.csv: The file is past the limit of 20 MB."],
  ]) {
    await giveBytes(page, name, bytes);
    await expect(page.locator(".panel")).toContainText(cause);
  }
  await give(page, "utf16.txt");
  await expect(dialog(page).getByRole("cell", { name: "été" })).toBeVisible();
});

test("a link of the first release takes the file that it misread", async ({ page, site }) => {
  await page.goto(site + readFileSync("tests/import/released/net-percent.link", "utf8").trim());
  await give(page, "net-percent.csv");
  await expect(page.locator(".panel")).toContainText("The examples are the 60 rows");
  await settled(page);
});

test("pasted cases are read in the rules' own spelling", async ({ page, site }) => {
  await openImport(page, site, oneRule);
  await paste(page, readFileSync(`${FILES}/occam-spellings.csv`, "utf8").replaceAll(",", "\t"));
  await expect(button(page, "Use these 4 cases")).toBeVisible();
  await accessible(page);
  await press(page, "Use these 4 cases");
  await expect(stage(page)).toContainText("The rules get 4 of 4 cases right.");
});

test("a lab that waits for its cases keeps its outcome and its default", async ({ page, site }) => {
  await openImport(page, site, { ...oneRule, source: "debts.csv" });
  await expect(dialog(page)).toContainText("runs on the cases in debts.csv");
  await giveBytes(page, "debts.csv", Buffer.from("unit,due,bankrupt\nnavy,0,0\nair force,1,1\n"));
  await expect(page.getByRole("combobox", { name: "outcome’s column" }).locator(":checked")).toHaveText("due");
  await expect(page.getByRole("combobox", { name: "default outcome" }).locator(":checked")).toHaveText("NO");
  await expect(dialog(page)).toContainText("A rule asks for what no cell in “unit” has: SANTÉ.");
  await press(page, "Use these 2 cases");
  await press(page, "All cases");
  await expect(stage(page)).toContainText("The rules get 2 of 2 cases right.");
});

test("the page draws while 100,000 cases are made", async ({ page, site }) => {
  await openImport(page, site, oneRule);
  await page.evaluate(() => {
    window.framesWhileMaking = 0;
    const count = () => {
      window.framesWhileMaking += document.querySelector("dialog").textContent.includes("Making the cases");
      requestAnimationFrame(count);
    };
    count();
  });
  const more = Array.from({ length: 20 }, (_, at) => `f${at}`).join(",");
  await giveBytes(page, "big.csv", Buffer.from(`name,unit,bankrupt,${more},due\n${rows(100_000, (at) => `s${at},navy,no,${more},no`)}`));
  await expect(button(page, "Use these 100,000 cases")).toBeVisible({ timeout: 60_000 });
  expect(await page.evaluate(() => window.framesWhileMaking)).toBeGreaterThan(3);
});
