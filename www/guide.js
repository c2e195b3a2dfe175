/* exported keepScriptOn, showGuide, splitAtTerms */
/* global screenBounds */
"use strict";

/** Fills an element with a lab's introduction, and shows one of its sections at a time. */
function showGuide(lab, place, isWorldHidden) {
  const guide = Guide.of(lab).cloneNode(true);
  // The pictures and the lecture are about the loan, whose hierarchy may be the one to find.
  if (isWorldHidden) for (const part of guide.querySelectorAll(".pictures svg, section:has(> ol)")) part.remove();
  const sections = [...guide.querySelectorAll("section[aria-label]")];
  const buttons = sections.map((section, at) => Guide.button(section.getAttribute("aria-label"), () => show(at)));
  const show = (chosen) => sections.forEach((section, at) => {
    section.hidden = at !== chosen;
    buttons[at].setAttribute("aria-pressed", at === chosen);
  });
  show(0);
  const contents = Object.assign(document.createElement("div"), { className: "segments" });
  contents.append(...buttons);
  guide.querySelector(Script.STEPS)?.before(Script.offer(lab, place));
  place.replaceChildren(contents, guide);
}

/** If a lecture's script is being followed, changes to this lab's. */
function keepScriptOn(lab) {
  if (Script.bar || Script.recall()) Script.follow(lab);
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

  button(textContent, onclick) {
    return Object.assign(document.createElement("button"), { textContent, onclick });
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

  /** Opens a term's definition beside it. Escape, Tab or a press elsewhere closes it. */
  define(term) {
    const entry = this.glossary(term.dataset.lab).entries.get(term.dataset.words.toLowerCase());
    const [name, meaning] = entry.cloneNode(true).children;
    const box = Object.assign(document.createElement("div"), { className: "definition", tabIndex: -1 });
    box.setAttribute("role", "dialog");
    box.setAttribute("aria-label", name.textContent);
    box.append(Object.assign(document.createElement("b"), { textContent: name.textContent }), ...meaning.childNodes);
    document.body.append(box);
    this.placeBeside(box, screenBounds(term));
    box.focus();
    this.closeWhenLeft(box, term);
  },

  /** What `popover` does, which Safari 16 lacks. */
  closeWhenLeft(box, term) {
    const listening = new AbortController();
    const { signal } = listening;
    const close = () => {
      listening.abort();
      box.remove();
    };
    const closeIfOutside = ({ target }) => box.contains(target) || close();
    addEventListener("pointerdown", closeIfOutside, { signal });
    addEventListener("focusin", closeIfOutside, { signal });
    box.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" && key !== "Tab") return;
      term.focus();
      close();
    });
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

/** A lecture's script, which stands above the page and shows one step at a time. */
const Script = {
  STEPS: "section > ol",
  KEY: "faultline:script",
  bar: null,
  /** How far each lab's lecture has got. */
  places: {},

  /** Keeps the places through a reload. A frame would share it with its page, and a sandbox forbids it. */
  storage() {
    try {
      return parent === self ? sessionStorage : null;
    } catch {
      return null;
    }
  },

  /** Returns whether a script was being followed before the page was reloaded. */
  recall() {
    const kept = this.storage()?.getItem(this.KEY);
    if (kept) this.places = JSON.parse(kept);
    return Boolean(kept);
  },

  /** The dialog covers the lab, so this button moves the script out of it. */
  offer(lab, guide) {
    const offer = Guide.button("Follow this script beside the lab", () => {
      guide.closest("dialog").close();
      this.follow(lab);
    });
    offer.className = "leading";
    return offer;
  },

  follow(lab) {
    const steps = Guide.of(lab).querySelector(this.STEPS).children;
    const words = Object.assign(document.createElement("div"), { role: "status" });
    const go = (by) => {
      const place = Math.min(Math.max((this.places[lab] ?? 0) + by, 0), steps.length - 1);
      this.places[lab] = place;
      this.storage()?.setItem(this.KEY, JSON.stringify(this.places));
      words.replaceChildren(...this.titleAndText(steps[place], `${place + 1} of ${steps.length}. `));
      back.ariaDisabled = place === 0;
      on.ariaDisabled = place === steps.length - 1;
    };
    const back = this.control("Go back", "‹", () => go(-1));
    const on = this.control("Go on", "›", () => go(1));
    this.bar?.remove();
    this.bar = Object.assign(document.createElement("aside"), { className: "script", ariaLabel: "Lecture script" });
    this.bar.append(words, back, on, this.control("Put away", "×", () => this.putAway()));
    go(0);
    document.body.prepend(this.bar);
  },

  /** Where the bar is narrow, the title stays beside the buttons and the text scrolls. */
  titleAndText(step, number) {
    const [title, ...rest] = step.cloneNode(true).childNodes;
    title.prepend(number);
    const text = Object.assign(document.createElement("p"), { tabIndex: 0 });
    text.append(...rest);
    return [title, text];
  },

  /** Where the bar is narrow, a button shows its sign in place of its label. */
  control(label, sign, onclick) {
    const button = Object.assign(Guide.button(label, onclick), { ariaLabel: label });
    button.dataset.sign = sign;
    return button;
  },

  putAway() {
    this.bar.remove();
    this.bar = null;
    this.places = {};
    this.storage()?.removeItem(this.KEY);
    document.querySelector(".bar .help").focus();
  },
};

addEventListener("click", ({ target }) => {
  const term = target.closest?.(".term[data-words]");
  if (term) Guide.define(term);
});

addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.matches?.(".term[data-words]")) return;
  event.preventDefault();
  Guide.define(event.target);
});
