// What the browser tests share. Every test fails on a console error or a request to another host.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { serve } from "./server.js";

export { expect };

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  origin: [async ({}, use) => {
    const server = await serve();
    await use(server.origin);
    server.close();
  }, { scope: "worker" }],
  site: async ({ origin }, use) => use(`${origin}/course/lab/`),
  /** Set this to a pattern for the console errors that a test causes on purpose. */
  expected: [null, { option: true }],
  page: async ({ page, expected }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1|localhost)/.test(request.url()) && errors.push(request.url()));
    await use(page);
    expect(errors.filter((error) => !expected?.test(error))).toEqual([]);
  },
});

export const json = (path) => JSON.parse(readFileSync(path, "utf8"));
export const button = (lab, name) => lab.getByRole("button", { name, exact: typeof name === "string" });
export const node = (lab, name) => lab.getByRole("treeitem", { name: new RegExp(`^${name},`) });
export const curve = (lab, name) => lab.locator(`.chart[aria-busy="false"] [data-series="${name}"]`);
export const settled = (lab) => expect(lab.locator('.chart[aria-busy="false"]').first()).toBeVisible();

/** On a phone, most of the header is folded behind one button. */
export async function unfoldHeader(lab) {
  await expect(button(lab, "How it works")).toBeVisible();
  const unfold = lab.getByRole("button", { name: "Menu", exact: true, expanded: false });
  if (await unfold.isVisible()) await unfold.click();
}

export async function choose(lab, menu, item) {
  await unfoldHeader(lab);
  await button(lab, menu).click();
  await lab.locator(".menu > div").getByRole("button", { name: item }).click();
}

export async function type(lab, label, text) {
  const field = lab.getByRole("textbox", { name: label }).first();
  await field.fill(text);
  await field.blur();
}

/** The native program's output. A scenario object is passed as a file. */
export function program(command, scenario, ...options) {
  const folder = mkdtempSync(join(tmpdir(), "faultline-")), file = join(folder, "scenario.json");
  writeFileSync(file, JSON.stringify(scenario));
  try {
    return execFileSync("target/release/faultline", [command, typeof scenario === "string" ? scenario : file, ...options], { encoding: "utf8" }).trim();
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The native program's rows, as a frame would post them. */
export function nativeRows(scenario, ...options) {
  const [header, ...lines] = program("run", scenario, ...options).split("\n").map((line) => line.split(","));
  const cell = (name, text) => [name, ["variant", "version", "source"].includes(name) ? text : Number(text)];
  return lines.map((line) => Object.fromEntries(header.map((name, at) => cell(name, line[at]))));
}

/** Text that must stay text wherever it goes. */
export const NASTY = `</script><img src=x onerror=alert(1)> "a" & 'b'`;

/** The file that an action downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return { path, text: readFileSync(path, "utf8") };
}

/** Opens Share, and returns its link. */
export async function sharedLink(page) {
  await unfoldHeader(page);
  await button(page, "Share").click();
  return page.getByRole("textbox", { name: "Link" }).inputValue();
}
