// Seeded random use of every control on the page. The fixture fails the test on any panic or console error.
// SEED=100 tries other seeds.
import { readFileSync } from "node:fs";
import { button, choose, downloaded, expect, json, program, test } from "./fixtures.js";
import { homework, pile } from "./hand-ins.js";
import { undoEverything, useAtRandom } from "./monkey.js";
import { Platform, unzipped } from "./platform.js";

const SEED = Number(process.env.SEED ?? 1);
const SAMPLES = "tests/platforms/samples";
/** A screen is opened again so many times, since random use soon leaves it. */
const ROUNDS = 6;
const WAYS_OUT = /^(Close|Done|Share the task|Remove the task|Open the first run)/;
/** A lesson's card, and the chart while it takes a sketch. */
const QUESTION = ".lesson, :has(> .sketch.pad)";

test.slow();

/** All of the work but its view. */
async function saved(page, lab = page) {
  const { text } = await downloaded(page, () => choose(lab, "File", "Save the scenario"));
  return { ...JSON.parse(text), view: null };
}

const withoutAnswers = (scenario) => ({ ...scenario, work: null });

async function endAnyPreview(page) {
  if (await button(page, "End the preview").isVisible()) await button(page, "End the preview").click();
}

/** `target` is a page or a frame. */
async function useInRounds(target, open, { seed, ...options }) {
  for (let round = 0; round < ROUNDS; round++) {
    await open();
    await target.evaluate(useAtRandom, { seed: (SEED + seed) * ROUNDS + round, actions: 30, staysInMain: true, ...options });
  }
}

async function expectItToOutliveAReload(page) {
  const before = await saved(page);
  await page.reload();
  expect(await saved(page)).toEqual(before);
}

for (const [seed, example] of ["loan", "figure-2", "lesson-find", "grain-embargo", "cup", "kidnapping", "lesson-two-faults", "sanctions"].entries()) {
  test(`400 random actions on ${example}, all undone`, async ({ page, site }) => {
    await page.goto(`${site}#example=${example}`);
    const start = await saved(page);
    await page.evaluate(useAtRandom, { seed: SEED + seed, actions: 400 });
    await endAnyPreview(page);
    expect(await page.evaluate(undoEverything)).toBeGreaterThan(5);
    expect(withoutAnswers(await saved(page))).toEqual(withoutAnswers(start));
  });
}

// Between them, these have every kind of question that a student answers without choices.
for (const [seed, example] of ["lesson-half", "lesson-level", "lesson-find", "lesson-two-faults"].entries()) {
  test(`random answers to ${example} outlive a reload`, async ({ page, site }) => {
    await page.goto(`${site}#example=${example}`);
    await expect(page.getByRole("region", { name: "Lesson", exact: true })).toBeVisible();
    await page.evaluate(useAtRandom, { seed: SEED + seed, actions: 240, staysInMain: true, favourite: QUESTION });
    expect((await saved(page)).work.predictions).not.toHaveLength(0);
    await expectItToOutliveAReload(page);
  });
}

async function addAStep(page) {
  await button(page, "New step").click();
  await button(page, /^(Record as a new step|Add a step with no change)$/).click();
}

const AUTHORS_SCREENS = [
  { item: "Write a lesson", begin: addAStep, favourite: ".lesson-editor", examples: ["loan", "grain-embargo", "lesson-half"] },
  { item: "Set a task", examples: ["loan", "sanctions"] },
];

for (const { item, begin, favourite, examples } of AUTHORS_SCREENS) {
  for (const [seed, example] of examples.entries()) {
    test(`random use of ${item} on ${example} can be undone, and outlives a reload`, async ({ page, site }) => {
      const open = async () => {
        await endAnyPreview(page);
        await choose(page, "Teach", item);
        await begin?.(page);
      };
      await page.goto(`${site}#example=${example}`);
      const start = await saved(page);
      await useInRounds(page, open, { seed, favourite, avoided: WAYS_OUT });
      await endAnyPreview(page);
      expect(await page.evaluate(undoEverything)).toBeGreaterThan(5);
      expect(withoutAnswers(await saved(page))).toEqual(withoutAnswers(start));

      await useInRounds(page, open, { seed: seed + 1000, favourite, avoided: WAYS_OUT, actions: 10 });
      await endAnyPreview(page);
      await expectItToOutliveAReload(page);
    });
  }
}

const asFile = (scenario, at) => ({ name: `${at}.json`, mimeType: "application/json", buffer: Buffer.from(JSON.stringify(scenario)) });
const PILES = [
  { name: "written answers", task: homework, files: pile(4).map(asFile), book: "canvas-gradebook.csv" },
  { name: "Moodle's zip", task: json(`${SAMPLES}/teacher-copy.json`), files: [`${SAMPLES}/moodle-submissions-folders.zip`], book: "moodle-grades-export.csv" },
];

for (const [seed, { name, task, files, book }] of PILES.entries()) {
  test(`the marks for ${name} outlive random use and a reload`, async ({ page, site }) => {
    const open = async () => {
      const back = button(page, "Back to the marks");
      await (await back.isVisible() ? back.click() : choose(page, "Teach", "Mark hand-ins"));
    };
    const give = async () => {
      await open();
      await page.getByLabel("Choose files").setInputFiles(files);
      await page.getByLabel(/Choose the gradebook|Choose another/).setInputFiles(`${SAMPLES}/${book}`);
      await expect(page.getByRole("region", { name: "Gradebook" })).toContainText(book);
    };
    const marks = async () => {
      await expect(page.getByText(/^([1-9]\d*) of \1 read/)).toBeVisible();
      return (await downloaded(page, () => button(page, "Export as CSV").click())).text;
    };
    await page.goto(site + program("link", { ...task, trials: 10 }));
    await useInRounds(page, give, { seed, actions: 20, favourite: '[aria-label="Hand-in"]', avoided: /^Close/ });
    await give();
    const before = await marks();
    await page.reload();
    await open();
    expect(await marks()).toBe(before);
  });
}

for (const [seed, example] of ["lesson-half", "lesson-two-faults"].entries()) {
  test(`random work on ${example} in a SCORM package resumes in another browser`, async ({ page, browser, site }) => {
    await page.goto(`${site}#example=${example}`);
    await button(page, "Share").click();
    const { path } = await downloaded(page, () => button(page, /SCORM/).click());
    const platform = new Platform();
    platform.upload(unzipped(readFileSync(path)));
    await platform.start();
    try {
      const lab = await platform.launch(page, "ada");
      await expect(button(lab, "Hand in")).toBeVisible();
      const frame = page.frames()[1];
      await useInRounds(frame, () => {}, { seed, favourite: QUESTION });
      await useInRounds(frame, () => button(lab, "Hand in").click(), { seed, actions: 4 });
      const before = await saved(page, lab);
      await page.goto(platform.origin);
      await expect.poll(() => platform.records.ada?.core.exit).toBeTruthy();

      const elsewhere = await browser.newPage();
      expect(await saved(elsewhere, await platform.launch(elsewhere, "ada"))).toEqual(before);
      await elsewhere.close();
    } finally {
      platform.stop();
    }
  });
}
