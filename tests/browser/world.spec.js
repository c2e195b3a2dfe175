// Editing the world: drawing it, rules, pasted tables, shared nodes and DEXi models.
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { NASTY, button, choose, expect, node, program, settled, sharedLink, test, type } from "./fixtures.js";

const TRIP = "tests/import/files/trip.dxi";
const FLU = {
  format: 1,
  lab: "networks",
  target: {
    name: "Flu",
    values: ["no", "yes"],
    children: [{ name: "Fever", values: ["none", "mild", "high"] }, { name: "Cough", values: ["dry", "wet"] }],
  },
};

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const rules = (page) => page.getByRole("textbox", { name: /^Rules for / });
const cells = (page) => page.locator(".true-table td");
const status = (page) => page.locator("#rules-status");
const edit = (page) => button(page, "Edit the world").click();

async function editFlu(page, site) {
  await page.goto(site + program("link", FLU));
  await edit(page);
}

async function outline(page) {
  await button(page, /^Outline/).click();
  const text = await field(page, /^Outline/).inputValue();
  await page.keyboard.press("Escape");
  return text;
}

test("a world is built from nothing with the keyboard", async ({ page, site }) => {
  await page.goto(site);
  await choose(page, "Examples", "Start from nothing");
  await expect(page.locator(".first-steps")).toBeVisible();
  await field(page, "Name").focus();
  await page.keyboard.press("ControlOrMeta+a");
  for (const text of ["Flu", "no, yes", "Fever", "low, high"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Tab");
  await expect(button(page, "Add an input")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(field(page, "Name of node 1")).toBeFocused();
  for (const text of ["Cough", "dry, wet"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  await expect(rules(page)).toHaveAttribute("placeholder", "yes if Fever is high or Cough is wet\notherwise no");
  await rules(page).pressSequentially("yes if fever is high or cough is wet\notherwise no");
  await page.keyboard.press("Control+Enter");
  await expect(cells(page).getByRole("button")).toHaveText(["no", "yes", "yes", "yes"]);
  await settled(page);
  expect(await outline(page)).toBe("Flu: no, yes\n  Fever: low, high\n  Cough: dry, wet\n");
});

test("the preview follows the typing, and a mistake is named", async ({ page, site }) => {
  await editFlu(page, site);
  await rules(page).fill("yes if Fevr is high");
  await expect(status(page)).toHaveText("Line 1: Nothing called “Fevr” feeds “Flu”. Did you mean “Fever”?");
  await rules(page).fill("yes if Fever is at least mild");
  await expect(cells(page)).toHaveText(["?", "?", "yes", "yes", "yes", "yes"]);
  await expect(status(page)).toContainText("when Fever is none and Cough is dry");
  await expect(button(page, "Use these rules")).toBeDisabled();
  await rules(page).fill(`yes if Fever is ${NASTY}`);
  await expect(page.locator(".inspector img")).toHaveCount(0);
});

test("typed rules outlast another selection, a new name and a reload", async ({ page, site }) => {
  await editFlu(page, site);
  await rules(page).fill("yes if Fever is");
  await button(page, "Edit Cough").click();
  await page.locator(".fed").getByRole("button", { name: "Flu" }).click();
  await type(page, "Name", "Influenza");
  await expect(field(page, "Rules for Influenza")).toHaveValue("yes if Fever is");
  await page.reload();
  await edit(page);
  await expect(rules(page)).toHaveValue("yes if Fever is");
  await button(page, "Discard this text").click();
  await expect(rules(page)).toHaveValue("");
});

test("one cell can be changed, and the rules then say what the table says", async ({ page, site }) => {
  const own = "Yes when Fever >= high\nNo otherwise";
  await editFlu(page, site);
  await rules(page).fill(own);
  await button(page, "Use these rules").click();
  await expect(rules(page)).toHaveValue(own);
  await page.keyboard.press("Tab");
  expect(await page.locator(".inspector:focus-within").count()).toBe(1);
  await button(page, "Fever none, Cough dry: no").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(button(page, "Fever high, Cough wet: no")).toBeFocused();
  await expect(rules(page)).toHaveValue("yes if Fever is high and Cough is dry\notherwise no");
  await button(page, "Show my own rules").click();
  await expect(rules(page)).toHaveValue(own);
});

test("the grid can be copied as it is shown, and pasted back", async ({ page, site }) => {
  await editFlu(page, site);
  await rules(page).fill("Cough\tFever\tFlu\ndry\tnone\tno\ndry\tmild\tno\ndry\thigh\tyes\nwet\tnone\tyes\nwet\tmild\tyes\nwet\thigh\tyes");
  await button(page, "Use this table").click();
  await expect(rules(page)).toHaveValue("yes if Fever is high or Cough is wet\notherwise no");
  await page.locator(".true-table").selectText();
  await page.keyboard.press("ControlOrMeta+c");
  await button(page, "Make the table random").click();
  await rules(page).focus();
  await page.keyboard.press("ControlOrMeta+v");
  await button(page, "Use this table").click();
  await expect(cells(page)).toHaveText(["no", "yes", "no", "yes", "yes", "yes"]);
});

test("a node is shared, cut loose, moved and deleted", async ({ page, site }) => {
  await editFlu(page, site);
  await button(page, "Add a concept").click();
  await type(page, "Name of node 1", "Risk");
  await button(page, "Edit Fever").click();
  const other = page.getByRole("combobox", { name: "Another node that it could feed" });
  await other.selectOption("Risk");
  await button(page, "Also feed that").click();
  expect(await outline(page)).toContain("  Risk: 2\n    node 2: 2\n    Fever: same\n");
  await settled(page);
  await button(page, "Stop feeding Flu").click();
  await other.selectOption("Cough");
  await button(page, "Feed that instead").click();
  expect(await outline(page)).toContain("  Cough: dry, wet\n    Fever: none, mild, high\n  Risk: 2\n    node 2: 2\n");
  await button(page, "Delete Fever").click();
  await expect(field(page, "Name")).toHaveValue("Cough");
  await expect(page.locator(".inspector")).toBeFocused();
});

test("a refused outline stays, and level sizes make a tree", async ({ page, site }) => {
  await editFlu(page, site);
  await button(page, /^Outline/).click();
  await type(page, "Outline", "a\n  b\nc");
  await button(page, "Use this outline").click();
  await expect(page.getByRole("dialog")).toContainText("Line 3");
  await type(page, "Level sizes", "9-3-1");
  await button(page, "Make this tree").click();
  await expect(page.getByRole("treeitem")).toHaveCount(13);
});

test("a DEXi model opens from the File menu, and shares the program's link", async ({ page, site }) => {
  await page.goto(site);
  await button(page, "File").click();
  await page.getByLabel("Open a scenario").setInputFiles(TRIP);
  await expect(node(page, "Fare")).toBeVisible();
  await settled(page);
  expect(program("run", await sharedLink(page))).toBe(program("run", TRIP));
});

test("a DEXi model opens when it is dropped", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "trip.dxi"));
    return transfer;
  }, readFileSync(TRIP, "utf8"));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(node(page, "Fare")).toBeVisible();
});

test("as one's own data, a DEXi model opens or says what it has that can't be expressed", async ({ page, site }) => {
  await page.goto(site);
  await button(page, "Use your own data").click();
  const vague = readFileSync(TRIP, "utf8").replace("0112</LOW>", "0112</LOW><HIGH>0122</HIGH>");
  await page.getByLabel("DEXi model").setInputFiles({ name: "vague.dxi", mimeType: "text/xml", buffer: Buffer.from(vague) });
  await expect(page.getByText("vague.dxi: The attribute “Trip” is the interval from “maybe” to “go”")).toBeVisible();
  await page.getByLabel("DEXi model").setInputFiles(TRIP);
  await expect(node(page, "Fare")).toBeVisible();
});

for (const colorScheme of ["light", "dark"]) {
  test(`the panel fits a phone and is accessible in ${colorScheme}`, async ({ page, site }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await page.emulateMedia({ colorScheme });
    await page.goto(site + program("link", TRIP));
    await edit(page);
    await button(page, "Edit Cost").click();
    for (const text of [null, "cheap if Fare is low"]) {
      if (text) await rules(page).fill(text);
      const { violations } = await new AxeBuilder({ page }).include(".inspector").analyze();
      expect(violations.map((violation) => violation.id)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    }
  });
}
