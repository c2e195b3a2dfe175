import { choose, expect, settled, test } from "./fixtures.js";
import { accessible, importCsv, next, onward, open, press, ripeness, sentence, stage } from "./occam.js";

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} OCCAM lab`, async ({ page, site }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const visit = async (...screens) => {
      for (const names of screens) {
        await press(page, ...names);
        await accessible(page);
      }
    };
    await open(page, site, "grain-embargo");
    await stage(page).waitFor();
    await visit([], ["Remember"], ["Next case", "Blame"], ["Mend"], ["the part of this case that rule 1 should have explained"], ["Close", "Remember", "Changes"]);
    await visit(["Ask", "Memory"], ["Experiment", "Memory"], ["Cases", "All cases"]);
    await page.getByRole("checkbox", { name: "Paper’s notation" }).click();
    await visit(["Why? US and USSR, 1980"]);
    await open(page, site, ripeness);
    await visit(["stubby", "Blame"], ["All cases"]);
    await importCsv(page, "colour,days,stalk,ripe\nred,12,long,yes\nred,,long,no\n");
    await page.getByText("Use these 2 cases").waitFor();
    await accessible(page);
    await open(page, site, "sanctions");
    await settled(page);
    await visit(["Settings"], ["Table"]);
  });
}

for (const [width, height] of [[1280, 720], [700, 720], [390, 844]]) {
  test(`the OCCAM lab fits a width of ${width}`, async ({ page, site }) => {
    await page.setViewportSize({ width, height });
    await open(page, site, "sanctions");
    await settled(page);
    for (const names of [[], ["Cases"], ["All cases"], ["Cases", "Explain"]]) {
      await press(page, ...names);
      const parts = "html, .card, .learning .panel";
      const overflow = await page.locator(parts).evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
      expect(Math.max(...overflow)).toBe(0);
      if (width === 1280) expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
    }
    await expect(stage(page).getByRole("group", { name: "Explanation" })).toBeVisible();
  });
}

for (const example of ["grain-embargo", "cup"]) {
  test(`on a phone the sentence and the way on stay in sight through ${example}`, async ({ page, site }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await open(page, site, example);
    while (await onward(page).isEnabled()) {
      await next(page);
      for (const part of [sentence(page), onward(page), stage(page).locator(".story")]) await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    await press(page, "Rules");
    await expect(page.getByRole("heading", { name: "Rules" })).toBeInViewport();
  });
}

for (const example of ["sanctions", "lesson-repair"]) {
  test(`in large type the chart of ${example} keeps its height`, async ({ page, site }) => {
    await open(page, site, example);
    await choose(page, "Teach", "Large type");
    await settled(page);
    await press(page, "Table");
    expect((await page.locator(".chart").boundingBox()).height).toBeGreaterThan(250);
  });
}
