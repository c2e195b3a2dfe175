// What the tests of the OCCAM lab share.
import AxeBuilder from "@axe-core/playwright";
import { button, expect, program } from "./fixtures.js";

export const stage = (page) => page.getByRole("region", { name: "Learning" });
export const side = (page) => page.getByRole("region", { name: "What OCCAM knows" });
export const sentence = (page) => stage(page).locator(".foot .sentence, .result");
export const onward = (page) => page.locator("[data-action=next]");
/** A case's row under "All cases". */
export const verdict = (page, name) => stage(page).getByRole("row").filter({ has: page.getByText(name, { exact: true }) });
export const group = (lab, name) => lab.getByRole("group", { name, exact: true });
export const pick = (lab, name, label) => lab.getByRole("combobox", { name, exact: true }).first().selectOption({ label });

/** Opens an example by its name, or an OCCAM scenario. */
export async function open(page, site, what) {
  await page.goto("about:blank");
  await page.goto(site + (typeof what === "string" ? `#example=${what}` : program("link", { format: 1, lab: "occam", ...what })));
}

/** Clicks buttons in turn. */
export async function press(lab, ...names) {
  for (const name of names) await button(lab, name).first().click();
}

/** Presses the button that goes on through the cases. */
export async function next(page, presses = 1) {
  for (let press = 0; press < presses; press++) await onward(page).click();
}

export const presentAll = (lab) => press(lab, "More", "Present all the cases");

export async function importCsv(page, text) {
  await button(page, "Import…").first().click();
  await page.getByRole("dialog").locator("input[type=file]").setInputFiles({ name: "cases.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
}

export async function accessible(page) {
  const { violations } = await new AxeBuilder({ page }).options({ rules: { "target-size": { enabled: true } } }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))).toEqual([]);
}

/** An invented domain whose one rule is too narrow in three ways. */
export const ripeness = {
  domain: { predict: ["RIPE"], default: "NO" },
  kinds: [{ name: "WARM", members: ["RED", "ORANGE"] }],
  rules: [{ name: "ripe", if: ["(FRUIT COLOUR (RED) DAYS >10 ~STALK (LONG))"], link: "IMPLIES", then: "(YES)" }],
  repair: "nearest",
  cases: [
    { name: "green", frame: "(FRUIT COLOUR (GREEN) DAYS 12 STALK (LONG) RIPE (NO))" },
    { name: "orange", frame: "(FRUIT COLOUR (ORANGE) DAYS 12 STALK (LONG) RIPE (YES))" },
    { name: "early", frame: "(FRUIT COLOUR (RED) DAYS 8 STALK (LONG) RIPE (YES))" },
    { name: "stubby", frame: "(FRUIT COLOUR (RED) DAYS 12 STALK (SHORT) RIPE (YES))" },
    { name: "young", frame: "(FRUIT COLOUR (RED) DAYS 2 STALK (LONG) RIPE (NO))" },
  ],
};
