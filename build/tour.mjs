// What a visitor may do in the first second or two. The code that this runs is downloaded first, so
// each step added here makes every first visit a little slower.
import { button, curve, json, node, program, settled } from "../tests/browser/fixtures.js";
import { embed, run } from "../tests/browser/host.js";

async function drawn(lab) {
  await settled(lab);
  await lab.locator('.hierarchy[aria-busy="false"]').waitFor();
}

/** A page that is closing may not wait for a download, so all that it does then must be in the first part. */
export async function ablateAndLeave(lab) {
  const leave = () => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    dispatchEvent(new Event("beforeunload"));
    document.dispatchEvent(new Event("visibilitychange"));
    dispatchEvent(new Event("pagehide"));
    delete document.hidden;
  };
  await lab.evaluate(leave);
  // The click and the leaving come in one task, so that the change is not yet saved.
  await lab.evaluate(`
    document.querySelectorAll("[role=treeitem]")[1].dispatchEvent(new MouseEvent("click", { bubbles: true }));
    (${leave})()`);
}

async function ablateAndComeBack({ page, site, keepProfiles }) {
  await page.goto(site);
  await drawn(page);
  await page.locator(".plot").hover();
  await node(page, "Budget").click();
  await curve(page, "without Budget").waitFor();
  await button(page, "Play").click();
  await button(page, "Pause").click();
  await drawn(page);
  await keepProfiles();
  await page.reload();
  await drawn(page);
}

/** A slow machine draws runs that are half done, and its user doesn't wait for them. */
async function inAHurry({ page, site }) {
  await page.goto(site + program("link", { ...json("static/examples/loan.json"), trials: 3000 }));
  await page.locator(".series").first().waitFor({ state: "attached" });
  await node(page, "Budget").click();
  await button(page, "Play").click();
  await curve(page, "without Budget").waitFor();
  await page.waitForTimeout(1500);
}

async function onAPhone({ page, site }) {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(site);
  await drawn(page);
}

async function inAFrame({ page, origin, site }) {
  const lab = await embed(page, origin, site);
  for (const name of ["paper", "wide", "deep"]) {
    await run(page, { ...json(`tests/scenarios/${name}.json`), trials: 2 });
    await drawn(lab);
  }
}

const byLink = (link) => async ({ page, site }) => {
  await page.goto(site + link);
  await drawn(page);
};

export const VISITS = [
  ablateAndComeBack,
  inAHurry,
  onAPhone,
  inAFrame,
  byLink("#example=figure-2"),
  byLink("#example=lesson-half"),
  byLink(program("link", { ...json("static/examples/loan.json"), seed: 2, task: { text: "Explore.", lock: ["settings"] } })),
];
