// A browser's tab as a user handles it. Whatever is asked for is waited for.
import { expect } from "@playwright/test";
import { error } from "selenium-webdriver";
import { Pointer } from "selenium-webdriver/lib/input.js";
import { catchDownload, disguiseMouseAsFinger, firstMatch, restingMiddle, takeErrors } from "./in-page.js";

/** Describes the elements that fit a selector, and whose label or text is a string or matches a pattern. */
export function part(selector, words = /(?:)/) {
  const pattern = typeof words === "string" ? `^${words.replace(/[^\w\s]/g, "\\$&")}$` : words.source;
  return { selector, pattern };
}

export const button = (words) => part("button", words);
export const node = (name) => part('[role="treeitem"]', new RegExp(`^${name},`));
export const curve = (name) => part(`.chart[aria-busy="false"] [data-series="${name}"]`);

const DRAG_STEPS = 6;

export class Tab {
  pointer = new Pointer("mouse", Pointer.Type.MOUSE);
  errors = [];

  constructor(driver, browser) {
    this.driver = driver;
    this.browser = browser;
  }

  /** Runs a function in the page, and resolves to its result. */
  run(code, ...values) {
    return this.driver.executeScript(code, ...values);
  }

  async resize(width, height) {
    if (this.browser === "firefox") {
      // Its window can't be as narrow as a phone.
      const params = { context: await this.driver.getWindowHandle(), viewport: { width, height } };
      await (await this.driver.getBidi()).send({ method: "browsingContext.setViewport", params });
    } else {
      const toolbar = await this.run(() => outerHeight - innerHeight);
      await this.driver.manage().window().setRect({ width, height: height + toolbar });
    }
    await expect.poll(() => this.run(() => [innerWidth, innerHeight])).toEqual([width, height]);
  }

  async collectErrors() {
    this.errors.push(...await this.run(takeErrors));
  }

  async #navigate(go) {
    await this.collectErrors();
    await go();
    await this.collectErrors();
  }

  open(address) {
    return this.#navigate(() => this.driver.get(address));
  }

  reload() {
    return this.#navigate(() => this.driver.navigate().refresh());
  }

  back() {
    return this.#navigate(() => this.driver.navigate().back());
  }

  forward() {
    return this.#navigate(() => this.driver.navigate().forward());
  }

  /** Opens a new tab, uses it, and closes it. It gets a window of its own, or WebKitGTK wouldn't show it. */
  async inAnotherTab(use) {
    const first = await this.driver.getWindowHandle();
    await this.driver.switchTo().newWindow("window");
    await use();
    await this.collectErrors();
    await this.driver.close();
    await this.driver.switchTo().window(first);
  }

  /** Goes on inside the page's frame. */
  async enterFrame() {
    await this.driver.switchTo().frame(0);
    await this.collectErrors();
  }

  async leaveFrame() {
    await this.collectErrors();
    await this.driver.switchTo().defaultContent();
  }

  /** Tries again until `look` gives something. The page may replace an element at any moment. */
  async #waitFor(message, look) {
    let found;
    const lookOnce = async () => {
      try {
        found = await look();
      } catch (cause) {
        if (!(cause instanceof error.StaleElementReferenceError)) throw cause;
      }
      return Boolean(found);
    };
    await expect.poll(lookOnce, { message, intervals: [30, 100, 250] }).toBe(true);
    return found;
  }

  shows(part) {
    return this.#waitFor(`the page shows ${JSON.stringify(part)}`, () => this.run(firstMatch, part));
  }

  lacks(part) {
    return this.#waitFor(`the page lacks ${JSON.stringify(part)}`, async () => !await this.run(firstMatch, part));
  }

  middleOf(part) {
    return this.#waitFor(`${JSON.stringify(part)} can be pressed`, async () => {
      const element = await this.run(firstMatch, part);
      return element && this.run(restingMiddle, element);
    });
  }

  async valueOf(part) {
    return (await this.shows(part)).getProperty("value");
  }

  /** From now on, and until the next page, presses and drags are a finger's. */
  async useFinger() {
    if (this.browser === "webkit") await this.run(disguiseMouseAsFinger);
    else this.pointer = new Pointer("finger", Pointer.Type.TOUCH);
  }

  /** Puts the pointer down at the first point, and lifts it at the last. */
  #trace(first, ...others) {
    const { pointer } = this;
    const moveTo = ({ x, y }) => pointer.move({ x: Math.round(x), y: Math.round(y), duration: 0 });
    return this.driver.actions({ async: true }).insert(pointer, moveTo(first), pointer.press(), ...others.map(moveTo), pointer.release()).perform();
  }

  /** Clicks or taps each part in turn. */
  async press(...parts) {
    for (const part of parts) await this.#trace(await this.middleOf(part));
  }

  drag(from, to) {
    const along = (share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    return this.#trace(...Array.from({ length: DRAG_STEPS + 1 }, (_, step) => along(step / DRAG_STEPS)));
  }

  /** Types wherever the focus is. */
  type(...keys) {
    return this.driver.actions().sendKeys(...keys).perform();
  }

  choose(menu, item) {
    return this.press(button(menu), part(".menu > div button", item));
  }

  /** The name and the bytes of the file that an action offers. */
  async downloaded(action) {
    await this.run(catchDownload);
    await action();
    const { name, base64 } = await this.#waitFor("a file is offered", () => this.run(() => window.caughtFile));
    return { name, bytes: Buffer.from(base64, "base64") };
  }
}
