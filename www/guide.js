/* exported showGuide, splitAtTerms */
"use strict";

/** Fills an element with a lab's introduction, and shows one of its sections at a time. */
function showGuide(lab, place) {
  const guide = Guide.of(lab).cloneNode(true);
  const sections = [...guide.querySelectorAll("section[aria-label]")];
  const buttons = sections.map((section) => Object.assign(document.createElement("button"), { textContent: section.getAttribute("aria-label") }));
  const show = (chosen) => sections.forEach((section, at) => {
    section.hidden = at !== chosen;
    buttons[at].setAttribute("aria-pressed", at === chosen);
  });
  buttons.forEach((button, at) => button.addEventListener("click", () => show(at)));
  show(0);
  const contents = Object.assign(document.createElement("div"), { className: "segments" });
  contents.append(...buttons);
  place.replaceChildren(contents, guide);
}

/** Cuts a text into pieces. Every second one is the first mention of a term that the lab's guide defines. */
function splitAtTerms(lab, text) {
  const { entries, pattern } = Guide.glossary(lab);
  const mentioned = new Set();
  const pieces = [];
  let start = 0;
  for (const { 0: words, index } of text.matchAll(pattern)) {
    const entry = entries.get(words.toLowerCase());
    if (!entry || mentioned.has(entry)) continue;
    mentioned.add(entry);
    pieces.push(text.slice(start, index), words);
    start = index + words.length;
  }
  return [...pieces, text.slice(start)];
}

const Guide = {
  /** Between a definition and its term, and between it and the window's edge. */
  GAP: 8,
  glossaries: {},

  of(lab) {
    return document.getElementById(`guide-${lab}`).content;
  },

  /** A lab's definitions by each spelling of their terms, and a pattern that finds any of those. */
  glossary(lab) {
    if (!this.glossaries[lab]) {
      const entries = new Map();
      for (const entry of this.of(lab).querySelectorAll("[data-words]")) {
        for (const words of entry.dataset.words.split(", ")) entries.set(words.toLowerCase(), entry);
      }
      const longestFirst = [...entries.keys()].sort((a, b) => b.length - a.length);
      this.glossaries[lab] = { entries, pattern: new RegExp(`\\b(?:${longestFirst.join("|")})\\b`, "gi") };
    }
    return this.glossaries[lab];
  },

  /** Opens a term's definition beside it. The browser closes it on Escape or a click elsewhere. */
  define(term) {
    const entry = this.glossary(term.dataset.lab).entries.get(term.dataset.words.toLowerCase());
    const [name, meaning] = entry.cloneNode(true).children;
    const box = Object.assign(document.createElement("div"), { className: "definition", popover: "auto", tabIndex: -1 });
    box.setAttribute("role", "dialog");
    box.setAttribute("aria-label", name.textContent);
    box.append(Object.assign(document.createElement("b"), { textContent: name.textContent }), ...meaning.childNodes);
    box.addEventListener("toggle", ({ newState }) => newState === "closed" && box.remove());
    box.addEventListener("keydown", ({ key }) => key === "Tab" && box.hidePopover());
    document.body.append(box);
    term.focus();
    box.showPopover();
    this.placeBeside(box, term.getBoundingClientRect());
    box.focus();
  },

  /** Under the term if there is room, and otherwise over it. */
  placeBeside(box, term) {
    const { width, height } = box.getBoundingClientRect();
    const left = Math.min(term.left, document.documentElement.clientWidth - width - this.GAP);
    const fitsBelow = term.bottom + height + 2 * this.GAP < innerHeight;
    const top = fitsBelow ? term.bottom + this.GAP : term.top - height - this.GAP;
    box.style.left = `${Math.max(left, this.GAP) + scrollX}px`;
    box.style.top = `${Math.max(top, this.GAP) + scrollY}px`;
  },
};

addEventListener("click", ({ target }) => {
  const term = target.closest?.("button.term");
  if (term) Guide.define(term);
});
