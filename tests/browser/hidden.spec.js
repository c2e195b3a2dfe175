// Concepts that can't be probed: soft tables, neural nodes, the share probed and its sweep.
import AxeBuilder from "@axe-core/playwright";
import { button, curve, expect, node, settled, test, type } from "./fixtures.js";

const choice = (page, label) => page.getByRole("combobox", { name: label });

/** Loans whose Budget is given for every other applicant, and whose other concepts are never given. */
function loans() {
  const values = [
    ["low", "middle", "high"], ["none", "some", "heavy"], ["low", "middle", "high"], ["casual", "fixed-term", "permanent"],
    ["months", "years", "decades"], ["never", "once", "often"], ["short", "medium", "long"], ["none", "some", "plenty"], ["none", "car", "house"],
  ];
  const row = (_, number) => {
    const inputs = values.map((names, place) => names[Math.floor(number * 61 / 3 ** place) % 3]);
    const income = values[0].indexOf(inputs[0]);
    return [...inputs, number % 2 ? ["tight", "modest", "ample"][income] : "", ["refuse", "review", "approve"][income]].join();
  };
  return ["Income,Debts,Rent,Job,Tenure,Arrears,History,Savings,Assets,Budget,Loan", ...Array.from({ length: 300 }, row)].join("\n");
}

test("a file that lacks concepts gets soft tables, and the page says so", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  await button(page, "Use your own data").click();
  await page.locator(".dropzone input").setInputFiles({ name: "loans.csv", mimeType: "text/csv", buffer: Buffer.from(loans()) });
  await expect(page.getByRole("dialog")).toContainText("it will be learnt from the class: Stability, Means");
  await button(page, "Use this data").click();
  await expect(page.getByText("the nodes now have soft tables").first()).toBeVisible();
  await expect(page.locator(".panel")).toContainText("“Budget” is blank in 150 rows, where it counts as not probed.");
  await expect(page.locator(".panel")).toContainText("“Means” has no column, so it is never probed");
  await expect(page.locator(".verdict:not(.stale)")).toContainText("By the end it is wrong 0% of the time");
  await button(page, "Learner").click();
  await expect(choice(page, "In each node").locator(":checked")).toHaveText("Soft table");
});

test("a hierarchy is made over a flat file by grouping its columns", async ({ page, site }) => {
  const columns = ["a", "b", "c", "d", "e", "f"];
  const row = (_, number) => {
    const values = columns.map((_, place) => Math.floor(number / 3 ** place) % 3);
    return [...values.map((value) => "xyz"[value]), values[0] + values[1] > values[2] + values[3] ? "yes" : "no"].join();
  };
  const text = [[...columns, "ok"].join(), ...Array.from({ length: 729 }, row)].join("\n");
  await page.goto(site);
  await button(page, "Use your own data").click();
  await page.locator(".dropzone input").setInputFiles({ name: "flat.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await button(page, "Use this data").click();
  await button(page, "Edit the world").click();
  const group = async (name, children) => {
    await expect(button(page, "Group them")).toBeDisabled();
    for (const child of children) await page.getByRole("checkbox", { name: child, exact: true }).check();
    await type(page, "What to call it", name);
    await button(page, "Group them").click();
    await expect(node(page, name)).toBeVisible();
  };
  await expect(button(page, "Group them")).toBeInViewport();
  await group("First", ["a", "b"]);
  await expect(page.getByRole("treeitem")).toHaveCount(8);
  await expect(page.getByText("the nodes now have neural networks").first()).toBeVisible();
  await expect(page.locator('[data-series="no hierarchy, neural"]')).toBeAttached();
  await group("Second", ["c", "d"]);
  expect((await new AxeBuilder({ page }).include(".grouping").analyze()).violations).toEqual([]);

  await button(page, /^Ablate/).click();
  await expect(page.locator(".verdict")).toContainText("than “no hierarchy, neural” makes");
  await expect(page.locator(".verdict")).not.toContainText("learners differ");
  await node(page, "First").click();
  await expect(page.locator(".prompt")).toContainText("Click a dashed box to put it back");
});

test("the new learners and the share probed are chosen in the panel", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  await button(page, "Learner").click();
  await choice(page, "In each node").selectOption("Neural network");
  await expect(choice(page, "Diagnosis")).toHaveCount(0);
  await type(page, "Examples probed", "150");
  await expect(page.getByRole("alert").first()).toContainText("from 0 to 1");
  await type(page, "Examples probed", "10 %");
  await expect(curve(page, "neural, 10% probed")).toBeAttached();
  await settled(page);
  expect((await new AxeBuilder({ page }).include(".panel").analyze()).violations).toEqual([]);
});

test("the sweep varies the share probed and the noise", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  await button(page, "Make it harder").click();
  await type(page, "Most faults", "12");
  await expect(page.locator(".answer:not(.stale) tbody tr")).toHaveCount(13);
  for (const [varied, line, last] of [["Share probed", "examples probed", "100"], ["Wrong probes", "wrong probes", "50"]]) {
    await button(page, varied).click();
    await expect(curve(page, line)).toBeAttached();
    await expect(page.locator(".answer:not(.stale) tbody th").last()).toHaveText(last);
  }
});
