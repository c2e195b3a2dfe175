// The ways in which a lab reaches a student: a link, an embed and a file.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Key } from "selenium-webdriver";
import { json, nativeRows } from "../fixtures.js";
import { embed, run } from "../host.js";
import { asPage, expect, test } from "./fixtures.js";
import { button, curve, node, part } from "./tab.js";

const loan = json("static/examples/loan.json");

test("shared work opens from its copied link, and from its one file with no server", async ({ tab, site }) => {
  await tab.open(site);
  await tab.press(node("Budget"), button("Share"), button("Copy"));
  await tab.shows(part('[role="status"]', "Copied."));
  const link = await tab.valueOf(part("textarea.copyable"));
  await tab.press(part("dialog .segments button", "File"));
  const { name, bytes } = await tab.downloaded(() => tab.press(part("dialog button", "Download one HTML file")));
  writeFileSync(test.info().outputPath(name), bytes);

  await tab.open("data:text/html,<textarea autofocus></textarea>");
  await (await tab.shows(part("textarea"))).sendKeys(Key.chord(process.platform === "darwin" ? Key.COMMAND : Key.CONTROL, "v"));
  await expect.poll(() => tab.valueOf(part("textarea"))).toBe(link);
  await tab.open(link);
  await tab.shows(curve("without Budget"));

  await tab.open(pathToFileURL(test.info().outputPath(name)).href);
  await tab.shows(curve("without Budget"));
  await tab.press(node("Record"));
  await tab.shows(curve("without Budget and Record"));
});

test("the site from file:// turns to the one-file page", async ({ tab }) => {
  await tab.driver.get(`${pathToFileURL("dist/index.html")}#example=figure-2`);
  await expect.poll(() => tab.driver.getCurrentUrl()).toContain("faultline.html");
  await tab.shows(curve("intact"));
});

const frames = { "a cross-origin frame": {}, "a sandboxed frame": { sandbox: "allow-scripts" } };
for (const [name, attributes] of Object.entries(frames)) {
  test(`${name} answers messages, and reports what is done in it`, async ({ tab, origin, site }) => {
    await embed(asPage(tab), origin, site.replace("127.0.0.1", "localhost"), attributes);
    expect((await run(asPage(tab), loan)).rows).toEqual(nativeRows(loan));
    expect((await run(asPage(tab), { ...loan, trials: -1 })).message).toContain("trials");

    await tab.enterFrame();
    await tab.press(node("Budget"));
    await tab.shows(curve("without Budget"));
    await tab.leaveFrame();
    await expect.poll(() => tab.run(() => window.heard.findLast(({ rows }) => rows).rows.at(-1).variant)).toBe("without Budget");
    expect(await tab.run(() => window.heard.findLast(({ type }) => type === "faultline:height").height)).toBeGreaterThan(400);
  });
}
