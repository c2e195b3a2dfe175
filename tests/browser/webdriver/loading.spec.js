// Both ways in which the second part of the site's module arrives. See www/second-part.js.
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { json, nativeRows } from "../fixtures.js";
import { embed, run } from "../host.js";
import { asPage, expect, test } from "./fixtures.js";

test.skip(!readdirSync("dist").some((name) => name.endsWith("-2.wasm")), "This build was not split.");

const sanctions = json("static/examples/sanctions.json");
const scenario = { ...sanctions, experiment: { ...sanctions.experiment, trials: 4 } };

/** Runs in the page, where a driver's script sees its classes only through `eval`. */
const secondPartArrives = () => new Promise((arrive) => window.eval("SecondPart").onCompiled(() => arrive()));

test("the second part comes in the background", async ({ tab, origin, site }) => {
  await embed(asPage(tab), origin, site);
  await tab.enterFrame();
  await tab.run(secondPartArrives);
  await tab.leaveFrame();
  expect((await run(asPage(tab), scenario)).rows).toEqual(nativeRows(scenario));
});

test("if that fails, it is fetched when it is needed", async ({ tab, origin }) => {
  await embed(asPage(tab), origin, `${origin}/second-try/${randomUUID()}/`);
  expect((await run(asPage(tab), scenario)).rows).toEqual(nativeRows(scenario));
});
