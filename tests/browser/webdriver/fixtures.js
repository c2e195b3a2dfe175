// Tests in this folder run in WebKit and in Firefox, each in a browser of its own with nothing saved.
import { writeFileSync } from "node:fs";
import { test as base, expect } from "../fixtures.js";
import { start } from "./browsers.js";
import { Tab } from "./tab.js";

export { expect };

export const test = base.extend({
  tab: async ({ browserName, viewport }, use, testInfo) => {
    const { driver, stop } = await start[browserName](testInfo.outputPath("browser"));
    const tab = new Tab(driver, browserName);
    try {
      await driver.manage().setTimeouts({ script: testInfo.timeout });
      await tab.resize(viewport.width, viewport.height);
      await use(tab);
      if (testInfo.status !== "passed") writeFileSync(testInfo.outputPath("screen.png"), await driver.takeScreenshot(), "base64");
      await tab.collectErrors();
    } finally {
      await stop();
    }
    // That notice only means that a change of size will be drawn a frame later.
    expect(tab.errors.filter((error) => !error.startsWith("ResizeObserver loop"))).toEqual([]);
  },
});

/** Gives the functions of host.js what they need of a Playwright page. */
export const asPage = (tab) => ({
  goto: (address) => tab.open(address),
  evaluate: (code, value) => tab.run(code, value),
  frameLocator: () => null,
});
