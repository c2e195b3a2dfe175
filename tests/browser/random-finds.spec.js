// What random use of the page has found.
import { button, choose, downloaded, expect, json, program, settled, test } from "./fixtures.js";

test("a message doesn't cover an open menu", async ({ page, site }) => {
  await page.goto(site);
  await button(page, "File").click();
  const damaged = { name: "a file with a long name.json", mimeType: "application/json", buffer: Buffer.from(`{"long ${"key ".repeat(40)}": 1}`) };
  await page.getByLabel("Open a scenario").setInputFiles(damaged);
  await expect(page.locator(".toast")).toBeVisible();
  const { text } = await downloaded(page, () => choose(page, "File", "Save the scenario"));
  expect(JSON.parse(text).lab).toBe("networks");
});

test("a sketch comes back with its chart, and with no console error", async ({ page, site }) => {
  const lesson = json("static/examples/lesson-half.json");
  const work = { predictions: [0, 0, { sketch: Array(9).fill(30) }], finished: 2, step: 2 };
  await page.goto(site + program("link", { ...lesson, work }));
  await settled(page);
  await button(page, "Make it harder").click();
  await button(page, "Make it harder").click();
  await expect(page.locator(".sketch")).toContainText("your sketch");
});
