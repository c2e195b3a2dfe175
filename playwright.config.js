import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/chromium.js";

const WEBDRIVER_TESTS = "**/webdriver/*.spec.js";

const firefox = {
  name: "firefox",
  grep: /@main/,
  use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: process.env.FIREFOX } },
};

/** Playwright only runs these tests. Each starts a browser of its own, and so is given longer. */
const overWebDriver = (browserName) => ({
  name: `${browserName}-webdriver`,
  testMatch: WEBDRIVER_TESTS,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: { browserName },
});

// ./dev test sets FIREFOX, GECKODRIVER and WEBKIT_DRIVER, or stops to say what is missing.
export default defineConfig({
  testDir: "tests/browser",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: { actionTimeout: 20_000, viewport: { width: 1280, height: 720 } },
  projects: [
    { name: "chromium", testIgnore: WEBDRIVER_TESTS, use: { launchOptions } },
    ...process.env.FIREFOX ? [firefox, overWebDriver("firefox")] : [],
    ...process.env.WEBKIT_DRIVER ? [overWebDriver("webkit")] : [],
  ],
});
