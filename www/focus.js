"use strict";

/**
 * When the control that has the focus is taken off the page, a browser gives the focus to the body,
 * and a keyboard's user has to start again from the top. This gives it to the nearest part of the
 * page that is still there.
 */
function keepFocusNearby() {
  /** The element that last had the focus, and then all that it was inside. */
  let lineage = [];
  document.addEventListener("focusin", (event) => {
    lineage = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  // A click on nothing in particular gives up the focus on purpose.
  document.addEventListener("pointerdown", () => {
    lineage = lineage[0] === document.activeElement ? lineage : [];
  });
  const mend = () => {
    if (lineage[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const nearest = lineage.find((element) => element.isConnected && element.getClientRects().length > 0);
    lineage = [];
    if (nearest && nearest !== document.body) lendFocus(nearest);
  };
  new MutationObserver(mend).observe(document.documentElement, { childList: true, subtree: true });
}

/** Focuses any element, from which Tab then goes on. It stays out of the usual order. */
function lendFocus(element) {
  if (element.tabIndex < 0 && !element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  }
  element.focus({ preventScroll: true });
}

keepFocusNearby();
