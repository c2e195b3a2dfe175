// Starts WebKit and Firefox under WebDriver. ./dev installs them, and says where they are.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Builder } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

/** Each takes a folder for the browser's files, and resolves to a driver and a way to stop it. */
export const start = { webkit: startWebKit, firefox: startFirefox };

async function startWebKit(folder) {
  // The toolbar would otherwise keep the window wider than a phone.
  mkdirSync(join(folder, "gtk-3.0"), { recursive: true });
  writeFileSync(join(folder, "gtk-3.0/gtk.css"), "* { min-width: 0; padding: 0; margin: 0 }");

  const screen = await startScreen();
  const port = await findFreePort();
  const service = new DriverService(process.env.WEBKIT_DRIVER, {
    port,
    loopback: true,
    args: [`--port=${port}`],
    env: {
      ...process.env,
      DISPLAY: screen.name,
      GDK_BACKEND: "x11",
      XDG_CONFIG_HOME: folder,
    },
  });
  const stopHelpers = async () => {
    await service.kill();
    screen.stop();
  };
  try {
    const driver = await new Builder().usingServer(await service.start()).withCapabilities({ browserName: "MiniBrowser" }).build();
    return { driver, stop: () => driver.quit().finally(stopHelpers) };
  } catch (error) {
    await stopHelpers();
    throw error;
  }
}

/** WebKit has no headless mode. With a screen to itself, it never loses the focus to another test. */
async function startScreen() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  await once(server, "spawn");
  const [number] = await once(server.stdout, "data");
  return { name: `:${Number(number)}`, stop: () => server.kill() };
}

async function startFirefox() {
  const options = new firefox.Options()
    .setBinary(process.env.FIREFOX)
    .addArguments("-headless")
    .enableBidi()
    // The driver would let a file read the files beside it, which no user's Firefox does.
    .setPreference("security.fileuri.strict_origin_policy", true)
    // Touches then enter where a screen's would, so Firefox itself decides which are taps and which scroll.
    .setPreference("dom.w3c_touch_events.enabled", 1)
    .setPreference("remote.events.async.touch.enabled", true)
    // On a busy machine, a tap would turn into a long press, and the page would be too late to claim a drag.
    .setPreference("ui.click_hold_context_menus.delay", 60_000)
    .setPreference("apz.max_tap_time", 60_000)
    .setPreference("apz.content_response_timeout", 60_000);
  const service = new firefox.ServiceBuilder(process.env.GECKODRIVER);
  const driver = await new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service).build();
  return { driver, stop: () => driver.quit() };
}
