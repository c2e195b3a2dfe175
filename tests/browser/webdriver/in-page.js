// Functions that are sent to the page as text, so none may use anything outside itself.

/** The first element on show that fits a selector, and whose label or text matches a pattern. */
export function firstMatch({ selector, pattern }) {
  const words = new RegExp(pattern);
  return [...document.querySelectorAll(selector)].find((element) => (
    element.getClientRects().length > 0 && words.test(element.getAttribute("aria-label") ?? element.textContent.trim())
  )) ?? null;
}

/** The middle of an element on the screen, once it has come to rest. Null if something covers it. */
export async function restingMiddle(element) {
  const middle = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    // Under Large type, WebKit leaves the zoom out of an element's bounds.
    const app = document.getElementById("app");
    const zoom = Math.round(100 * getComputedStyle(app).zoom * app.offsetWidth / app.getBoundingClientRect().width) / 100;
    return { x: Math.round((x + width / 2) * zoom), y: Math.round((y + height / 2) * zoom) };
  };
  const isAt = ({ x, y }) => element.contains(document.elementFromPoint(x, y));
  if (!isAt(middle())) element.scrollIntoView({ block: "center" });
  const before = middle();
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const after = middle();
  return before.x === after.x && before.y === after.y && isAt(after) ? after : null;
}

/** The errors that nothing has caught since the last call. The first call starts to listen. */
export function takeErrors() {
  if (!window.uncaught) {
    window.uncaught = [];
    addEventListener("error", ({ message }) => window.uncaught.push(message));
    addEventListener("unhandledrejection", ({ reason }) => window.uncaught.push(String(reason)));
  }
  return window.uncaught.splice(0);
}

/** Keeps the next download in the page, since WebDriver can't answer WebKit's Save dialog. */
export function catchDownload() {
  window.caughtFile = null;
  HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader();
    reader.onload = () => (window.caughtFile = { name: this.download, base64: reader.result.split("base64,")[1] });
    reader.readAsDataURL(await (await fetch(this.href)).blob());
  };
}

/**
 * Makes the mouse pass for a finger, since WebKitGTK's driver has no touch. As in Safari, the first
 * move of a press decides: unless the page claims it, the press is cancelled and the page scrolls.
 */
export function disguiseMouseAsFinger() {
  Object.defineProperty(PointerEvent.prototype, "pointerType", { get: () => "touch" });
  const forbidsScrolling = (element) => element !== null && (
    (element instanceof HTMLElement && getComputedStyle(element).touchAction === "none") || forbidsScrolling(element.parentElement));
  const isClaimed = (target) => forbidsScrolling(target) || !target.dispatchEvent(new Event("touchmove", { bubbles: true, cancelable: true }));

  let press = null;
  addEventListener("pointerdown", ({ target, clientY }) => (press = { target, clientY }), true);
  addEventListener("pointermove", (event) => {
    if (!press || event.buttons === 0) return;
    press.scrolls ??= !isClaimed(press.target);
    if (!press.scrolls) return;
    event.stopImmediatePropagation();
    press.target.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true }));
    scrollBy(0, press.clientY - event.clientY);
    press.clientY = event.clientY;
  }, true);
  for (const type of ["pointerup", "click"]) addEventListener(type, (event) => press?.scrolls && event.stopImmediatePropagation(), true);
}
