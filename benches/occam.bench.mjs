// The OCCAM lab in the page. Every repeat has a new seed, so nothing is cached.
import { existsSync, readFileSync } from "node:fs";
import { embed } from "../tests/browser/host.js";
import { longestTask, median, read, round, timeFrame } from "./timing.mjs";

const PROMOTERS = new URL("../../shared/data/promoters.csv", import.meta.url);
const changed = (scenario, settings) => ({ ...scenario, experiment: { ...scenario.experiment, ...settings } });

function promoters() {
  const [header, ...rows] = readFileSync(PROMOTERS, "utf8").trim().split(/\r?\n/).map((line) => line.split(","));
  const frame = (row) => `(SEQUENCE ${row.map((cell, at) => `${header[at]} (${cell})`).slice(1).join(" ")})`;
  const scenario = { ...JSON.parse(read("tests/outside/promoters.json")), cases: rows.map((row) => ({ name: row[0], frame: frame(row) })) };
  return changed(scenario, { trials: 1 });
}

/**
 * An invented theory of three classes over 60 features, with 1,000 cases to learn from. Each of two
 * classes leans towards a motif, but its rule asks for the whole motif and denies nine vetoes.
 */
function motifs() {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const letter = () => "ABCD"[Math.floor(4 * random())];
  const row = (features) => features.map(([at, value]) => `F${at} (${value})`).join(" ");
  const rule = (name, antecedents, then) => ({ name, if: antecedents, link: "IMPLIES", then });
  const leanings = [0.99, 0.99, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3];
  const classes = [0, 1].map((kind) => leanings.map((_, place) => [20 * kind + place, letter()]));
  const rules = classes.flatMap((motif, kind) => [
    rule(`class ${kind}`, [`(ROW ${row(motif)})`, `NOT (VETO-${kind})`], `(CLASS-${kind})`),
    ...leanings.map((_, veto) => rule(`veto ${kind} ${veto}`, [`(ROW ${row([40, 45, 50].map((at) => [at + veto, letter()]))})`], `(VETO-${kind})`)),
  ]);
  const cases = Array.from({ length: 1100 }, (_, number) => {
    const features = Array.from({ length: 60 }, (_, at) => [at, letter()]);
    const kind = number % 4;
    classes[kind]?.forEach((feature, place) => {
      if (random() < leanings[place]) features[feature[0]] = feature;
    });
    const outcome = kind < 2 ? `CLASS-${kind}` : "NEITHER";
    return { name: `case ${number}`, held_back: number >= 1000, frame: `(ROW ${row(features)} IS (${outcome}))` };
  });
  const experiment = { trials: 1, variants: ["nearest"], examples: [1000], predict_from: "rules", test_on: "held_back" };
  return { format: 1, lab: "occam", domain: { predict: ["IS"], default: "NEITHER" }, rules, cases, experiment };
}

/** From a host's message to the rows of the finished experiment. */
export async function experiments({ page, origin, site }) {
  const generate = { chains: 50, steps: 4, conditions: 3, features: 30, cases: 2000, held_back: 100 };
  const big = { format: 1, lab: "occam", experiment: { trials: 1, examples: [2000], faults: { borrowed: 1 }, generate } };
  const scenarios = {
    "Figure 3, 100 orders": JSON.parse(read("static/examples/sanctions.json")),
    "200 rules, 2,000 cases, the paper's repair": changed(big, { variants: ["repaired"] }),
    "200 rules, 2,000 cases, nearest": changed(big, { variants: ["nearest"] }),
    "revising on 1,000 cases of 60 features": motifs(),
    ...(existsSync(PROMOTERS) && { "promoters, one leave-one-out run": promoters() }),
  };
  const table = {};
  for (const [name, scenario] of Object.entries(scenarios)) {
    await embed(page, origin, site);
    const times = [];
    for (let seed = 0; seed < 6; seed++) times.push(await timeFrame(page, changed(scenario, { seed })));
    table[name] = { "first, ms": round(times[0]), "median of the next five, ms": median(times.slice(1)) };
  }
  return table;
}

/** Editing with 1,000 invented students. */
export async function editing({ page, origin, site }) {
  const yes = (n, every) => (n % every ? "NO" : "YES");
  const student = (n) => `(STUDENT ABSENCE ${n % 11} UNITS ${n % 16} ENLISTED (${n % 9 ? "NONE" : "ARMY"}) UNEMPLOYED (${yes(n, 13)})
    BANKRUPT (${yes(n, 17)}) DISABLED (${yes(n, 19)}) MALE (${yes(n, 2)}) NO_PAYMENT_DUE (${n % 11 < 6 && n % 16 > 3 ? "YES" : "NO"}))`;
  const cases = Array.from({ length: 1000 }, (_, n) => ({ name: `student ${n}`, frame: student(n) }));
  await embed(page, origin, site);
  await timeFrame(page, changed({ ...JSON.parse(read("tests/outside/student-loan.json")), cases }, { trials: 10 }));
  const frame = page.frames()[1];
  // Straight to the elements: a search by role would itself keep the thread busy.
  const click = (text) => frame.evaluate((text) => [...document.querySelectorAll("button, [role=button]")].find((it) => (it.ariaLabel ?? it.textContent).trim() === text).click(), text);
  const fill = (value) => frame.evaluate((value) => {
    const field = document.querySelector(".edit-panel .filler input");
    field.value = value;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }, String(value));
  const table = {};
  const measure = async (name, action, repeats = 1) => {
    const runs = [];
    for (let repeat = 0; repeat < repeats; repeat++) runs.push(await longestTask(page, () => action(repeat)));
    const [busy, elapsed] = [0, 1].map((at) => runs.map((run) => run[at]));
    table[name] = { "CPU, median ms": median(busy), "CPU, slowest": round(Math.max(...busy)), "elapsed, slowest": round(Math.max(...elapsed)) };
  };
  await measure("open a phrase", () => click("a student’s absence is under 6"));
  await measure("edit it, beside the experiment", (n) => fill(7 + n), 5);
  await measure("open the walk-through", () => click("Cases"));
  await click("More");
  await measure("present all", () => click("Present all the cases"));
  await measure("edit it, with all presented", (n) => fill(2 + n), 5);
  await measure("list the cases", () => click("All cases"));
  await measure("open a case", () => click("Edit student 3"));
  await click("Done");
  await click("Its absence is 3.");
  await measure("edit it", (n) => fill(4 + n), 5);
  await measure("undo", () => click("Undo"), 5);
  return table;
}
