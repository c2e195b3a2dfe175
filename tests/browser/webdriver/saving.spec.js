// Saved work and Back, which lean on the parts of a browser that differ most.
import { json, program } from "../fixtures.js";
import { expect, test } from "./fixtures.js";
import { button, curve, node, part } from "./tab.js";

const homework = { ...json("static/examples/loan.json"), title: "Homework", task: { text: "Try a fault." } };
const answer = part("dialog textarea:not([readonly])");
const address = (tab) => expect.poll(() => tab.run(() => location.hash));

test("work survives a reload at once, and the closing of its tab in the middle of a word", async ({ tab, site }) => {
  const link = site + program("link", homework);
  await tab.inAnotherTab(async () => {
    await tab.open(link);
    await tab.press(node("Budget"));
    await tab.reload();
    await tab.shows(curve("without Budget"));
    await tab.press(button("Hand in"), answer);
    await tab.type("mine");
  });

  await tab.inAnotherTab(async () => {
    await tab.open(link);
    await tab.press(button("Go on with it"));
    await tab.shows(curve("without Budget"));
    await tab.press(button("Hand in"));
    expect(await tab.valueOf(answer)).toBe("mine");
  });
});

test("Back returns to earlier work, and from another site", async ({ tab, origin, site }) => {
  await tab.open(site);
  await tab.press(node("Budget"));
  await address(tab).toMatch(/^#v1-bank-loan/);
  await tab.choose("Examples", /^Figure 2/);
  await address(tab).toMatch(/^#v1-figure/);
  await tab.back();
  await tab.shows(curve("without Budget"));
  await tab.forward();
  await tab.shows(node("L1.1"));
  await tab.back();

  await tab.press(node("Record"));
  await tab.open(`${origin}/host`);
  await tab.back();
  await tab.shows(curve("without Budget and Record"));
  // The browser may have kept the page frozen, and its workers and its storage must wake with it.
  await tab.press(node("Safety"));
  await tab.shows(part('.chart[aria-busy="false"] [data-series^="without Budget and 2 more"]'));
  await tab.reload();
  await tab.shows(part('.chart[aria-busy="false"] [data-series^="without Budget and 2 more"]'));
});

test("work that is opened while the browser refuses to change the address is found again", async ({ tab, site }) => {
  await tab.open(site);
  await tab.press(node("Budget"));
  await address(tab).toMatch(/^#v1-bank-loan/);
  // This is what Safari does for a while, after a hundred changes.
  await tab.run(() => {
    window.refusals = 0;
    history.pushState = history.replaceState = () => {
      window.refusals++;
      throw new DOMException("Too many calls", "SecurityError");
    };
  });
  await tab.choose("Examples", /^Figure 2/);
  await expect.poll(() => tab.run(() => window.refusals)).toBeGreaterThan(0);
  await tab.run(() => delete history.pushState && delete history.replaceState);

  await address(tab).toMatch(/^#v1-figure/);
  await tab.back();
  await tab.shows(curve("without Budget"));
});
