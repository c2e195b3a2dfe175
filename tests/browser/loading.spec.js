// The site's module comes in two parts. See build/split.mjs and www/second-part.js.
import { readdirSync } from "node:fs";
import { button, curve, expect, json, nativeRows, node, settled, test } from "./fixtures.js";
import { embed, run } from "./host.js";

const SECOND_PART = /-2\.wasm$/;
test.skip(!readdirSync("dist").some((name) => SECOND_PART.test(name)), "This build was not split.");
// Which functions run depends a little on timing, so one attempt may stray into the second part.
test.describe.configure({ retries: 2 });

/** Holds up the background download for ever, and lists the requests that had to be waited for. */
async function holdUpSecondPart(context) {
  const waitedFor = [];
  await context.route(SECOND_PART, (route) => {
    if (route.request().resourceType() === "fetch") return;
    waitedFor.push(route.request().url());
    return route.continue();
  });
  return waitedFor;
}

for (const link of ["", "#example=figure-2", "#example=lesson-half"]) {
  test(`the first part alone draws the curves of “${link}”`, async ({ page, context, site }) => {
    const waitedFor = await holdUpSecondPart(context);
    await page.goto(site + link);
    await settled(page);
    await expect(page.locator('.hierarchy[aria-busy="false"]')).toBeVisible();
    expect(waitedFor).toEqual([]);
  });
}

test("the first part alone ablates a concept and plays", async ({ page, context, site }) => {
  const waitedFor = await holdUpSecondPart(context);
  await page.goto(site);
  await settled(page);
  await node(page, "Budget").click();
  await expect(curve(page, "without Budget")).toBeVisible();
  await button(page, "Play").click();
  await button(page, "Pause").click();
  expect(waitedFor).toEqual([]);
});

for (const isFramed of [false, true]) {
  test(`a ${isFramed ? "frame" : "page"} that is left before the second part has come keeps its work`, async ({ page, context, origin, site }) => {
    await holdUpSecondPart(context);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const link = `${site}#example=figure-2`;
    const open = () => isFramed ? embed(page, origin, link) : page.goto(link).then(() => page);
    await settled(await open());
    await page.goto("about:blank");
    const lab = await open();
    await settled(lab);
    await node(lab, "L2.3").click();
    const reopened = isFramed ? await open() : await page.reload().then(() => page);
    await expect(curve(reopened, "without L2.3")).toBeAttached();
    expect(errors).toEqual([]);
  });
}

test("what needs the second part before it has come waits for it, and works", async ({ page, context, origin, site }) => {
  const waitedFor = await holdUpSecondPart(context);
  await embed(page, origin, site);
  const sanctions = json("static/examples/sanctions.json");
  expect((await run(page, sanctions)).rows).toEqual(nativeRows(sanctions));
  expect(waitedFor).not.toEqual([]);
});

test("once the page has loaded, neither it nor its workers need the network", async ({ page, context, origin, site }) => {
  const lab = await embed(page, origin, site);
  await settled(lab);
  await page.frames()[1].evaluate("new Promise((compiled) => SecondPart.onCompiled(() => compiled()))");
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  const sanctions = json("static/examples/sanctions.json");
  expect((await run(page, sanctions)).rows).toEqual(nativeRows(sanctions));
  expect(requests.filter((url) => url.startsWith("http"))).toEqual([]);
});
