/** Runs in the page: uses its controls at random, then undoes everything. Returns how many undos that took. */
export async function useAtRandom({ seed, actions }) {
  let state = seed * 7919 + 1;
  const below = (count) => (state = state * 48271 % 2147483647) % count, pick = (items) => items[below(items.length)];
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const TEXTS = ["", " ", "0", "1", "2", "3", "7", "40", "-1", "1.5", "99999999999999999999", "a", "a, b, c", "Budget", "?X", "=TARGET", "@US",
    "(A B (C))", "(A B (", "<b>&\"", "é🙂", "4-2-1", "x\n  y\n  z: 2"];
  const UNWANTED = /^(Save|Download|Export|Forget|Embed)| as (SVG|PNG|CSV|text)$/;
  for (let done = 0; done < actions; done++) {
    // The header would otherwise take most turns in the smaller labs.
    const scope = document.querySelector("dialog[open]") ?? document.querySelector(".menu > div") ?? (below(25) ? document.querySelector("main") : document.body);
    if (!document.querySelector(".bar")) throw new Error("The page has crashed.");
    const controls = [...scope.querySelectorAll("button, summary, select, textarea, input:not([type=file]), .node, .plot, [role=tree]")];
    const control = pick(controls.filter((control) => control.checkVisibility() && !control.matches(":disabled") && !UNWANTED.test(control.textContent)));
    const send = (event) => control.dispatchEvent(event), change = () => ["input", "change"].forEach((type) => send(new Event(type, { bubbles: true })));
    if (!control) document.body.click();
    else if (control.matches("select")) change(control.selectedIndex = below(control.length));
    else if (control.matches("[type=range]")) change(control.value = below(Number(control.max) + 1));
    else if (control.matches("textarea, input:not([type=checkbox], [type=radio])")) change(control.value = pick(TEXTS));
    else if (control.matches(".plot, [role=tree]")) send(new KeyboardEvent("keydown", { key: pick(["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp", "Enter"]), bubbles: true }));
    else send(new MouseEvent("click", { bubbles: true }));
    await pause();
  }
  for (let dialog; (dialog = document.querySelector("dialog[open]")); await new Promise(requestAnimationFrame)) dialog.close();
  const undo = document.querySelector("[aria-label=Undo]");
  let undone = 0;
  for (; !undo.ariaDisabled; undone++) await pause(undo.click());
  return undone;
}
