// The page as a whole: loading it, staying responsive, and staying the same size in memory.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { program } from "../tests/browser/fixtures.js";
import { embed, run } from "../tests/browser/host.js";
import { scenarioOn, tree } from "../tests/browser/trees.js";
import { median, read, round, settled, timeFrame, timeProgram } from "./timing.mjs";

const paper = JSON.parse(read("tests/scenarios/paper.json"));
const button = (page, name) => page.getByRole("button", { name }).first();

export function download() {
  const files = readdirSync("dist").filter((name) => /\.(html|js|wasm)$/.test(name));
  return Object.fromEntries(files.map((name) => [name, { "KB gzipped": Math.round(gzipSync(readFileSync(`dist/${name}`), { level: 9 }).length / 1000) }]));
}

/** From the start of a first visit to its first words and its first curve, at 10 Mbit/s with 40 ms latency. */
export async function firstVisit({ page, site }) {
  const words = [], times = [];
  await page.goto(site);
  await page.goto("about:blank");
  for (let visit = 0; visit < 5; visit++) {
    const context = await page.context().browser().newContext(), fresh = await context.newPage();
    const link = await context.newCDPSession(fresh);
    await link.send("Network.emulateNetworkConditions", { offline: false, latency: 40, downloadThroughput: 1.25e6, uploadThroughput: 1.25e6 });
    await fresh.addInitScript(() => (window.drawn = new Promise(function look(resolve) {
      requestAnimationFrame(() => (document.querySelector(".series") ? resolve(performance.now()) : look(resolve)));
    })));
    await fresh.goto(site);
    times.push(await fresh.evaluate(() => window.drawn));
    words.push(await fresh.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0].startTime));
    await context.close();
  }
  return [{ "first words, ms": median(words), "first curve, ms": median(times), "slowest, ms": round(Math.max(...times)) }];
}

/** The longest main-thread task during `action`. The browser reports only those over 50 ms. */
async function longestTask(page, action) {
  await page.waitForTimeout(600);
  await page.evaluate(() => {
    window.longest = 0;
    window.watch?.disconnect();
    window.watch = new PerformanceObserver((tasks) => (window.longest = Math.max(window.longest, ...tasks.getEntries().map((task) => task.duration))));
    window.watch.observe({ type: "longtask" });
  });
  await action();
  await page.waitForTimeout(700);
  return { "longest task, ms": (await page.evaluate(() => window.longest)) || "under 50" };
}

export async function responsiveness({ page, site }) {
  const table = {}, click = (selector, at = 0) => page.evaluate(([selector, at]) => {
    setTimeout(() => document.querySelectorAll(selector)[at].dispatchEvent(new MouseEvent("click", { bubbles: true })));
  }, [selector, at]).then(() => page.waitForTimeout(450));
  await page.goto(site + program("link", { ...paper, trials: 10_000, examples: 2000, block: 20 }));
  await button(page, "Start").waitFor();
  table["a long run streams"] = await longestTask(page, () => click(".progress button").then(() => settled(page)));
  for (const size of [500, 1990]) {
    await page.goto(site + program("link", scenarioOn(tree(3, size, [2, 3], [3, 4]), { trials: 5 })));
    await settled(page);
    table[`ablating among ${size} nodes`] = await longestTask(page, async () => { for (const at of [3, 9, 14]) await click(".node.concept", at); });
    await button(page, "Edit the world").click();
    table[`drawing among ${size} nodes`] = await longestTask(page, async () => {
      for (const at of [3, 9, 14]) await click(".node.concept", at).then(() => click(".panel .row button"));
    });
    await button(page, "Edit the world").click();
    table[`stepping among ${size} nodes`] = await longestTask(page, async () => { for (const at of [2, 3, 2]) await click(".timeline button", at); });
  }
  return table;
}

/** Links and exports, small and large. */
export async function sharing({ page, site }) {
  const table = {}, timed = async (action) => { const start = performance.now(); await action(); return round(performance.now() - start); };
  const large = scenarioOn(tree(3, 1990, [2, 3], [3, 4]), { trials: 100, examples: 1000, block: 10 });
  for (const [name, scenario] of Object.entries({ paper, "1,990 nodes, 100 points": large })) {
    let link;
    const row = { "faultline link": await timed(() => (link = program("link", scenario))), characters: link.length };
    await page.goto(site + link);
    await Promise.race([settled(page), button(page, "Start").click({ timeout: 600_000 }).catch(() => {})]);
    await settled(page);
    for (const item of ["Chart as SVG", "Diagram as PNG", "Every trial as CSV"]) {
      await button(page, "File").click();
      row[item] = await timed(() => Promise.all([page.waitForEvent("download"), button(page, item).dispatchEvent("click")]));
    }
    await button(page, "Teach").click();
    await button(page, "Mark hand-ins").click();
    const count = scenario === paper ? 120 : 12;
    await page.getByRole("textbox", { name: "Paste" }).fill(Array.from({ length: count }, (_, at) =>
      program("link", { ...scenario, variants: [{ name: "v", faults: [{ prune: scenario === paper ? `L0.${1 + at % 16}` : `n${at + 50}` }, ...at < 16 ? [] : [{ ablate: `L1.${1 + ((at >> 4) + (at % 16 >> 1)) % 8}` }]] }] })).join("\n"));
    row["marking, each"] = round(await timed(() => button(page, "Mark these").click().then(() => page.getByText(`${count} of ${count} read`).waitFor({ timeout: 600_000 }))) / count);
    await button(page, "Clear").click();
    await button(page, "Close").click();
    table[name] = row;
  }
  return table;
}

/** Ten times each size should take ten times as long. Without the flat learner, whose scan is quadratic. */
export async function scaling({ page, origin, site }) {
  await embed(page, origin, `${site}?workers=1`);
  const base = (nodes, settings) => {
    const scenario = scenarioOn(tree(3, nodes, [2, 3], [3, 4]), { trials: 200, ...settings });
    return { ...scenario, variants: scenario.variants.slice(0, 4) };
  };
  const table = {};
  for (const [name, scenario] of Object.entries({ base: base(100), nodes: base(1000), trials: base(100, { trials: 2000 }), examples: base(100, { examples: 10_000, block: 1000 }) })) {
    table[name] = { "frame, ms": round(await timeFrame(page, { ...scenario, seed: name.length })), "program, ms": round(timeProgram(scenario)) };
  }
  return table;
}

/** 3,600 edits and reruns, an hour's worth at one a second, with the memory in use after every 900. */
export async function memory({ page, origin, site }) {
  await embed(page, origin, site);
  await run(page, paper);
  const lab = page.frames()[1], tools = await page.context().newCDPSession(page), table = [];
  for (let edits = 900; edits <= 3600; edits += 900) {
    await lab.evaluate(async () => {
      const press = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      const named = (name) => [...document.querySelectorAll("button")].find((button) => button.textContent === name);
      if (!named("New seed")) await press(named("Settings"));
      for (let edit = 0; edit < 900; edit++) {
        await new Promise((resolve) => setTimeout(resolve));
        press(edit % 3 ? document.querySelectorAll(".node.concept")[Math.floor(edit / 3) % 14] : named("New seed"));
        do await new Promise((resolve) => setTimeout(resolve)); while (document.querySelector('[aria-busy="true"]'));
      }
    });
    await page.evaluate(() => void (window.heard.length = 0));
    await tools.send("HeapProfiler.collectGarbage");
    const [heap, { nodes, jsEventListeners }] = await Promise.all([tools.send("Runtime.getHeapUsage"), tools.send("Memory.getDOMCounters")]);
    const wasm = (where) => where.evaluate("wasm_bindgen.initSync().memory.buffer.byteLength / 1e6").then(round);
    table.push({ edits, "page wasm, MB": await wasm(lab), "worker wasm, MB": await wasm(page.workers()[0]), "JS heap, MB": round(heap.usedSize / 1e6), nodes, listeners: jsEventListeners });
  }
  return table;
}
