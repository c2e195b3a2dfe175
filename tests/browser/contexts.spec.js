// The places where a course puts the lab. Tests tagged @main also run in Firefox.
import { pathToFileURL } from "node:url";
import { button, choose, curve, expect, json, nativeRows, node, program, test } from "./fixtures.js";
import { embed, run } from "./host.js";
import { savedWork } from "./storage.js";

const scenarios = [json("tests/scenarios/paper.json"), json("static/examples/sanctions.json")];
const elsewhere = (address) => address.replace("127.0.0.1", "localhost");

async function runsBothLabs(page) {
  for (const scenario of scenarios) expect((await run(page, scenario)).rows).toEqual(nativeRows(scenario));
}

async function ablates(lab) {
  await node(lab, "Budget").click();
  await expect(curve(lab, "without Budget")).toBeVisible();
}

test("under a sub-path @main", async ({ page, site }) => {
  await page.goto(site);
  await ablates(page);
});

test("in a cross-origin frame @main", async ({ page, origin, site, browserName }) => {
  const lab = await embed(page, origin, elsewhere(site));
  // Playwright's pointer doesn't reach into such a frame in Firefox.
  if (browserName === "chromium") await ablates(lab);
  await runsBothLabs(page);
});

test("the one-file page in a sandbox @main", async ({ page, origin, site }) => {
  await embed(page, origin, `${site}faultline.html`, { sandbox: "allow-scripts" });
  await runsBothLabs(page);
});

test("the one-file page from file:// @main", async ({ page }) => {
  await page.goto(pathToFileURL("dist/faultline.html").href);
  await ablates(page);
});

test.describe(() => {
  test.use({ expected: /CORS|Failed to load|Fetch API|worker-src/ });

  test("the site in a sandbox turns to the one-file page", async ({ page, origin, site }) => {
    const lab = await embed(page, origin, `${site}#example=loan`, { sandbox: "allow-scripts" });
    await ablates(lab);
    await button(lab, "Share").click();
    await expect(lab.getByRole("textbox", { name: "Link" })).toHaveValue(/faultline\.html#v1-bank-loan-/);
  });

  test("the site from file:// turns to the one-file page", async ({ page }) => {
    await page.goto(pathToFileURL("dist/index.html").href);
    await ablates(page);
  });

  test("with workers forbidden @main", async ({ page, origin }) => {
    await embed(page, origin, `${origin}/no-workers/lab/`);
    await runsBothLabs(page);
  });

  test("with workers forbidden, in one file", async ({ page, origin }) => {
    await embed(page, origin, `${origin}/no-workers/lab/faultline.html`);
    await runsBothLabs(page);
  });
});

test("without WebAssembly it says so", async ({ page, site }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(site);
  await expect(page.getByRole("status")).toContainText("needs WebAssembly");
});

test.describe(() => {
  test.use({ javaScriptEnabled: false });

  test("without scripts it says so", async ({ page, site }) => {
    await page.goto(site);
    await expect(page.locator("noscript p")).toBeVisible();
  });
});

test("a frame reports its height, takes no focus or scroll, and hears only its parent", async ({ page, origin, site }) => {
  const lab = await embed(page, origin, elsewhere(site), { width: 700, height: 300, style: "margin-top: 2000px" });
  await run(page, scenarios[0]);
  await page.frames()[1].evaluate((scenario) => postMessage({ type: "faultline:load", scenario }, "*"), scenarios[1]);
  await expect(curve(lab, "prune level 2")).toBeAttached();
  const { heard, scrolled, focus } = await page.evaluate(() => ({ heard: window.heard, scrolled: scrollY, focus: document.activeElement.tagName }));
  expect([scrolled, focus, heard.filter(({ rows }) => rows).length]).toEqual([0, "BODY", 1]);
  const height = await page.frames()[1].evaluate(() => document.body.offsetHeight);
  expect(heard.find(({ type }) => type === "faultline:height").height).toBeGreaterThan(500);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expect.poll(() => page.evaluate(() => window.heard.slice(-9))).toEqual(expect.arrayContaining([
    { subject: "lti.frameResize", height },
    { context: "h5p", action: "resize", scrollHeight: height },
  ]));
});

test("work survives a reload at once, another link, and another tab @main", async ({ page, context, site }) => {
  const other = await context.newPage();
  await page.goto(site);
  await other.goto(site);
  await node(other, "Safety").click();
  await node(page, "Budget").click();
  await page.reload();
  await expect(curve(page, "without Budget")).toBeVisible();
  await node(page, "Record").click();
  await page.goto(site + program("link", scenarios[0]));
  await expect(curve(page, "prune level 2")).toBeVisible();
  await other.reload();
  await expect(curve(other, "without Safety")).toBeVisible();

  await page.goto(site);
  await button(page, "File").click();
  await expect(button(page, /^A loan decision, /)).toHaveCount(2);
  await page.keyboard.press("Escape");
  for (const [at, variant] of ["without Budget and Record", "without Safety"].entries()) {
    await button(page, "File").click();
    await button(page, /^A loan decision, /).nth(at).click();
    await expect(curve(page, variant)).toBeVisible();
  }
});

test("frames keep their own work, and never see the stand-alone page's", async ({ page, origin, site }) => {
  await page.goto(site);
  await ablates(page);
  const open = async () => {
    await embed(page, origin, site);
    await page.evaluate(() => document.body.append(document.querySelector("iframe").cloneNode()));
    return [0, 1].map((at) => page.locator("iframe").nth(at).contentFrame());
  };
  let [first, second] = await open();
  await expect(first.locator(".node")).toHaveCount(16);
  await expect(first.locator(".node.ghost")).toHaveCount(0);
  await node(first, "Means").click();
  await node(second, "Safety").click();
  [first, second] = await open();
  await expect(curve(first, "without Means")).toBeAttached();
  await expect(curve(second, "without Safety")).toBeAttached();
  expect(await savedWork(first)).toHaveLength(2);
  await page.goto(site);
  expect(await savedWork(page)).toHaveLength(3);
});

test("Back returns to the scenario that was open before, and each lab outlives a reload", async ({ page, site }) => {
  await page.goto(site);
  await ablates(page);
  await page.waitForURL(/#v1-bank-loan/);
  await choose(page, "Examples", "Figure 2");
  await page.waitForURL(/#v1-figure/);
  await page.goBack();
  await expect(curve(page, "without Budget")).toBeVisible();
  await button(page, "OCCAM").click();
  await page.waitForURL(/#v1-.*grain/);
  await page.reload();
  await button(page, "Networks").click();
  await expect(curve(page, "without Budget")).toBeVisible();
});

test.describe(() => {
  test.use({ expected: /broken|unreachable|unwrap_throw/ });

  test("after a crash the scenario can still be had", async ({ page, site }) => {
    await page.goto(site);
    await ablates(page);
    await page.evaluate(() => { SVGElement.prototype.setAttribute = () => { throw new Error("broken"); }; });
    await node(page, "Record").dispatchEvent("click");
    await expect(page.getByRole("heading")).toHaveText("Faultline has crashed");
    expect(JSON.parse(await page.locator("textarea").inputValue()).variants[1].faults).toEqual([{ ablate: "Budget" }, { ablate: "Record" }]);
  });
});
