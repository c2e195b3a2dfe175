// The files of a release, unpacked away from the repository.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import JSZip from "jszip";
import { curve, expect, json, nativeRows, node, program, test } from "./fixtures.js";
import { embed, run } from "./host.js";

const [, version] = readFileSync("Cargo.toml", "utf8").match(/^version = "(.*)"/m);
const stem = `faultline-${version}`;
const pack = (...options) => spawnSync("node", ["build/package.mjs", ...options], { encoding: "utf8" });

let folder;
test.beforeEach(() => (folder = mkdtempSync(join(tmpdir(), "faultline-"))));
test.afterEach(() => rmSync(folder, { recursive: true }));

/** Checks a folder's list of checksums, and returns the paths in it. */
function checkedFiles(folder) {
  return readFileSync(join(folder, "SHA256SUMS"), "utf8").trim().split("\n").map((line) => {
    const [sum, path] = line.split("  ");
    expect(createHash("sha256").update(readFileSync(join(folder, path))).digest("hex"), path).toBe(sum);
    return path;
  });
}

async function unpack(name) {
  const zip = await JSZip.loadAsync(readFileSync(join(folder, `${name}.zip`)));
  for (const file of Object.values(zip.files)) {
    const path = join(folder, file.name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, await file.async("nodebuffer"), { mode: file.unixPermissions });
  }
  const unpacked = join(folder, name);
  expect(checkedFiles(unpacked)).toEqual(expect.arrayContaining(["LICENSE-MIT", "LICENSE-APACHE", "THIRD-PARTY-LICENSES.txt"]));
  return unpacked;
}

const thirdParties = (unpacked) => readFileSync(join(unpacked, "THIRD-PARTY-LICENSES.txt"), "utf8");

test("a release's site, page and program each run an experiment", async ({ page, context, origin }) => {
  test.slow();
  const programs = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc"].map((target) => `${target}=target/release/faultline`);
  expect(pack(`v${version}`, folder, ...programs)).toMatchObject({ status: 0 });
  expect(checkedFiles(folder)).toEqual([".html", "-site.zip", "-linux-x86_64.zip", "-windows-x86_64.zip"].map((end) => stem + end));

  const linux = await unpack(`${stem}-linux-x86_64`);
  const rows = execFileSync("./faultline", ["run", "examples/figure-2.json"], { cwd: linux, encoding: "utf8" });
  expect(rows.trim()).toBe(program("run", "#example=figure-2"));
  expect(thirdParties(linux)).toMatch(/^rayon \d/m);
  expect(thirdParties(linux)).not.toMatch(/^(yew|windows-sys) \d/m);

  const windows = await unpack(`${stem}-windows-x86_64`);
  expect(existsSync(join(windows, "faultline.exe"))).toBe(true);
  expect(thirdParties(windows)).toMatch(/^windows-sys \d/m);

  const site = await unpack(`${stem}-site`);
  expect(thirdParties(site)).toMatch(/^yew \d/m);
  await context.route(`${origin}/unpacked/**`, (route) => route.fulfill({ path: join(site, route.request().url().split("/unpacked/")[1]) }));
  await embed(page, origin, `${origin}/unpacked/index.html`);
  for (const scenario of [json("tests/scenarios/paper.json"), json("static/examples/sanctions.json")]) {
    expect((await run(page, scenario)).rows).toEqual(nativeRows(scenario));
  }

  await page.goto(pathToFileURL(join(folder, `${stem}.html`)).href);
  await node(page, "Budget").click();
  await expect(curve(page, "without Budget")).toBeVisible();
});

test("a tag that isn't the version, or an unknown target, packs nothing", () => {
  expect(pack("v99.0.0", folder)).toMatchObject({ status: 1, stderr: expect.stringContaining(`Cargo.toml has version ${version}`) });
  expect(pack(`v${version}`, folder, "vax=target/release/faultline")).toMatchObject({ status: 1, stderr: expect.stringContaining("one of these targets") });
  expect(readdirSync(folder)).toEqual([]);
});
