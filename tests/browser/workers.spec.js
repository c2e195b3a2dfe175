import { run as baseline } from "../../benches/baseline.mjs";
import { button, curve, expect, json, nativeRows, node, program, settled, test, type } from "./fixtures.js";
import { embed, run } from "./host.js";
import { scenarioOn, tree } from "./trees.js";

const paper = json("tests/scenarios/paper.json");
const long = { ...paper, trials: 10_000, examples: 20_000, block: 2000 };

for (const workers of [0, 1, 3]) {
  test(`${workers} workers give the native program's rows`, async ({ page, origin, site }) => {
    await embed(page, origin, `${site}?workers=${workers}`);
    for (const scenario of [paper, json("static/examples/loan.json"), scenarioOn(tree(7, 90, [1, 9], [2, 7]), { examples: 1234 })]) {
      expect((await run(page, scenario)).rows).toEqual(nativeRows(scenario));
    }
    expect(page.workers()).toHaveLength(workers);
  });
}

for (const seed of [1, 2, 3]) {
  test(`irregular tree ${seed} agrees with the JavaScript baseline`, () => {
    const scenario = scenarioOn(tree(seed, 14 + 6 * seed, [1, 4], [2, 6]), { seed, trials: 600, examples: 500 });
    const ours = nativeRows(scenario);
    for (const [at, { error, se }] of baseline(scenario).entries()) {
      expect(Math.abs(ours[at].error - error), JSON.stringify(ours[at])).toBeLessThanOrEqual(4 * Math.hypot(se, ours[at].se));
    }
  });
}

test("a newer scenario cancels an older one, and a bad one changes nothing", async ({ page, origin, site }) => {
  const lab = await embed(page, origin, site);
  await page.evaluate((long) => void window.run(long), long);
  await expect(lab.getByText(/mean of .* runs/)).toBeVisible();
  const rows = nativeRows(paper);
  expect((await run(page, paper)).rows).toEqual(rows);
  expect((await run(page, { ...paper, trails: 1 })).message).toContain("trails");
  await expect(curve(lab, "prune level 2")).toBeVisible();
  expect((await run(page, paper)).rows).toEqual(rows);
  expect(await page.evaluate(() => window.heard.filter(({ rows }) => rows).length)).toBe(2);
});

test("a long run from a link waits for a click, streams, and can be stopped", async ({ page, site }) => {
  await page.goto(site + program("link", long));
  await expect(page.getByText("A long run")).toBeVisible();
  await expect(page.locator(".series")).toHaveCount(0);
  await button(page, "Start").click();
  await expect(page.locator('[data-series="intact"]')).toBeVisible();
  await button(page, "Stop").click();
  await expect(button(page, "Resume")).toBeVisible();
  await button(page, "Settings").click();
  await type(page, "Trials", "2");
  await settled(page);
});

test("old curves are dimmed until new ones arrive", async ({ page, site }) => {
  await page.goto(`${site}?workers=1`);
  await settled(page);
  await page.workers()[0].evaluate(() => void (self.postMessage = () => {}));
  await node(page, "Budget").click();
  await expect(page.locator(".chart.stale")).toBeVisible();
  await expect(page.locator(".verdict.stale")).toBeVisible();
  // The silent worker is given up for dead.
  await expect(curve(page, "without Budget")).toBeVisible();
});

test.describe(() => {
  test.use({ expected: /crash/ });

  test("a worker that crashes is replaced, and the rows are the same", async ({ page, origin, site }) => {
    await embed(page, origin, `${site}?workers=1`);
    await run(page, json("static/examples/loan.json"));
    const [doomed] = page.workers();
    await doomed.evaluate(() => void (self.postMessage = () => void setTimeout(() => { throw new Error("crash"); })));
    expect((await run(page, paper)).rows).toEqual(nativeRows(paper));
    await expect.poll(() => page.workers().map((worker) => worker === doomed)).toEqual([false]);
  });
});
