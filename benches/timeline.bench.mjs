// Watching a network learn: frames a second, the wait after a drag, and the longest task.
import { json, program } from "../tests/browser/fixtures.js";
import { scenarioOn, tree } from "../tests/browser/trees.js";
import { median, round, settled } from "./timing.mjs";

const paper = json("tests/scenarios/paper.json");
const big = scenarioOn(tree(3, 200, [2, 3], [3, 4]));
const only = (variant) => ({ ...paper, variants: [{ name: "it", ...variant }] });
const scenarios = {
  "the loan": json("static/examples/loan.json"),
  "the paper's tree": only({}),
  "4,096 cells": only({ faults: ["L1.1", "L1.2", "L2.1", "L2.2"].map((ablate) => ({ ablate })) }),
  "no hierarchy": only({ flat: true }),
  mending: only({ faults: [{ move: "L1.1", to: "L2.3" }], method: { diagnosis: "unsure", mend: true } }),
  "soft tables": { ...only({ method: { learner: "soft", probed: 0.2 } }), trials: 2 },
  "200 nodes": big,
};

/** Runs in the page. Notes every task of over 50 ms. */
function watchTasks() {
  window.tasks = [];
  new PerformanceObserver((list) => window.tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
}

/** Runs in the page. Presses Play, and returns the time between each two frames until the run ends. */
async function play() {
  const button = document.querySelector(".play");
  const frames = [];
  button.click();
  do frames.push(await new Promise(requestAnimationFrame));
  while (frames.length < 3 || button.ariaLabel === "Pause");
  return frames.slice(1).map((time, at) => time - frames[at]);
}

/** Runs in the page. Jumps about, and returns the time from each jump until its tiles are laid out. */
async function drag() {
  const slider = document.querySelector(".slider");
  const card = document.querySelector(".hierarchy");
  const times = [];
  for (let jump = 1; jump <= 60; jump++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    slider.value = 1 + (jump * 617) % slider.max;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    do await window.nextTask();
    while (card.ariaBusy === "true");
    card.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  slider.dispatchEvent(new Event("change", { bubbles: true }));
  return times;
}

export async function timeline({ page, site }) {
  const table = {};
  for (const [name, scenario] of Object.entries(scenarios)) {
    await page.goto("about:blank");
    await page.goto(site + program("link", scenario));
    await settled(page);
    await page.evaluate(watchTasks);
    const frames = await page.evaluate(play);
    const tasksInPlay = await page.evaluate(() => window.tasks);
    // The drags start on a fresh page, which has not been through the run.
    await page.goto("about:blank");
    await page.goto(site + program("link", scenario));
    await settled(page);
    await page.evaluate(watchTasks);
    const drags = await page.evaluate(drag);
    await page.locator(".node").nth(2).dispatchEvent("click");
    await page.waitForTimeout(500);
    await page.getByRole("button", { name: "Next mistake" }).dispatchEvent("click");
    for (let step = 0; step < 6; step++) await page.getByRole("button", { name: "One step on" }).dispatchEvent("click");
    const seconds = frames.reduce((sum, time) => sum + time) / 1000;
    table[name] = {
      "a run, s": round(seconds),
      "frames a second": round(frames.length / seconds),
      "longest frame, ms": round(Math.max(...frames)),
      "median drag, ms": median(drags),
      "slowest drag, ms": round(Math.max(...drags)),
      "longest task, ms": Math.max(0, ...tasksInPlay, ...await page.evaluate(() => window.tasks)) || "under 50",
    };
  }
  return table;
}
