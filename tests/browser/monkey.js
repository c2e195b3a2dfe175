// Random use of the page's controls. Both functions run in the page.

/**
 * Most turns go to the parts of the page that `favourite` selects. With `staysInMain`, none goes to the header.
 * None goes to a control whose name matches `avoided`.
 */
export async function useAtRandom({ seed, actions, favourite, staysInMain, avoided }) {
  const TEXTS = ["", " ", "0", "1", "2", "3", "7", "40", "-1", "1.5", "99999999999999999999", "a", "a, b, c", "Budget", "?X", "=TARGET", "@US",
    "(A B (C))", "(A B (", "<b>&\"", "é🙂", "4-2-1", "x\n  y\n  z: 2", "Ann\t#example=loan"];
  const KEYS = ["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp", "Enter"];
  const CONTROLS = "button, summary, select, textarea, input:not([type=file]), .node, .plot, [role=tree], .sketch.pad";
  const UNWANTED = /^(Save|Download|Export|Forget|Embed)| as (SVG|PNG|CSV|text)$/;

  let state = seed * 7919 + 1;
  const below = (count) => (state = state * 48271 % 2147483647) % count;
  const pick = (items) => items[below(items.length)];

  function scope() {
    const onTop = document.querySelector("dialog[open]") ?? document.querySelector(".menu > div");
    const favoured = favourite && below(3) ? pick(document.querySelectorAll(favourite)) : null;
    // The header would otherwise take most turns in the smaller labs.
    return onTop ?? favoured ?? (staysInMain || below(25) ? document.querySelector("main") : document.body);
  }

  function change(control, property, value) {
    control[property] = value;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /** A stroke that may stray over the edges. */
  function draw(pad) {
    const { x, y, width, height } = pad.getBoundingClientRect();
    const along = (length) => length * (below(120) - 10) / 100;
    for (const type of ["pointerdown", "pointermove", "pointermove", pick(["pointerup", "pointercancel"])]) {
      const place = { clientX: x + along(width), clientY: y + along(height) };
      pad.dispatchEvent(new PointerEvent(type, { ...place, pointerId: 1, isPrimary: true, buttons: 1, bubbles: true }));
    }
  }

  function use(control) {
    if (control.matches("select")) change(control, "selectedIndex", below(control.length));
    else if (control.matches("[type=range]")) change(control, "value", below(Number(control.max) + 1));
    else if (control.matches("textarea, input:not([type=checkbox], [type=radio])")) change(control, "value", pick(TEXTS));
    else if (control.matches(".pad") && below(2)) draw(control);
    else if (control.matches(".plot, [role=tree], .pad")) control.dispatchEvent(new KeyboardEvent("keydown", { key: pick(KEYS), bubbles: true }));
    else control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }

  const isWanted = (text) => !UNWANTED.test(text) && !avoided?.test(text);
  const isUsable = (control) => control.checkVisibility() && !control.matches(":disabled, [readonly]") && isWanted(control.ariaLabel ?? control.textContent);
  for (let done = 0; done < actions; done++) {
    if (!document.querySelector(".bar")) throw new Error("The page has crashed.");
    use(pick([...scope().querySelectorAll(CONTROLS)].filter(isUsable)) ?? document.body);
    await new Promise((resolve) => setTimeout(resolve));
  }
  for (let dialog; (dialog = document.querySelector("dialog[open]")); await new Promise(requestAnimationFrame)) dialog.close();
  if (document.querySelector(".menu > div")) document.body.click();
}

/** Returns how many undos that took. */
export async function undoEverything() {
  const undo = () => document.querySelector("[aria-label=Undo]");
  let undone = 0;
  for (; !undo().ariaDisabled; undone++) {
    undo().click();
    await new Promise((resolve) => setTimeout(resolve));
  }
  return undone;
}
