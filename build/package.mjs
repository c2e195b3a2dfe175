// Packs what has been built into the files of a release. It builds nothing, so one machine can pack
// the programs of every platform.
//
//   node build/package.mjs TAG FOLDER [TARGET=PROGRAM...]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import JSZip from "jszip";

const PAGE_TARGET = "wasm32-unknown-unknown";
const PLATFORMS = {
  "x86_64-unknown-linux-gnu": "linux-x86_64",
  "aarch64-unknown-linux-gnu": "linux-arm64",
  "aarch64-apple-darwin": "macos-arm64",
  "x86_64-apple-darwin": "macos-x86_64",
  "x86_64-pc-windows-msvc": "windows-x86_64",
};
const LICENCE_FILE = /^(licen[sc]e|copying|copyright|notice|unlicense)/i;

function refuse(message) {
  console.error(`package: ${message}`);
  process.exit(1);
}

function cargo(...options) {
  return execFileSync("cargo", [...options, "--locked"], { encoding: "utf8", maxBuffer: Infinity });
}

/** The files in a folder and below it, as a map from their paths to their bytes. */
function filesIn(folder, prefix = "") {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return new Map(paths.sort().map((path) => [prefix + path.replaceAll(sep, "/"), readFileSync(join(folder, path))]));
}

/** A list that `sha256sum --check` reads. */
function checksums(files) {
  return [...files].map(([path, bytes]) => `${createHash("sha256").update(bytes).digest("hex")}  ${path}\n`).join("");
}

/** The crates of other people that are compiled into the build for a target. */
function cratesIn(target) {
  const tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none");
  const used = new Set(tree.match(/^\S+ v\S+/gm));
  return crates.filter(({ name, version, source }) => source && used.has(`${name} v${version}`));
}

function licenceNotice({ name, version, license, authors, repository, manifest_path }) {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder, { withFileTypes: true }).filter((file) => file.isFile() && LICENCE_FILE.test(file.name));
  const heading = [`${name} ${version} (${license})`, ...authors, repository].filter(Boolean).join("\n");
  return [heading, ...files.map((file) => readFileSync(join(folder, file.name), "utf8").trim())].join("\n\n");
}

function thirdPartyLicences(target) {
  const introduction = "Faultline includes Rust's standard library (MIT OR Apache-2.0) and these crates.";
  return `${[introduction, ...cratesIn(target).map(licenceNotice)].join(`\n\n${"=".repeat(79)}\n`)}\n`;
}

/** A zip file of one folder, which holds the files, their licences and their checksums. */
function archive(folder, target, contents) {
  const files = new Map(contents);
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) files.set(licence, readFileSync(licence));
  files.set("THIRD-PARTY-LICENSES.txt", thirdPartyLicences(target));
  files.set("SHA256SUMS", checksums(files));

  const zip = new JSZip();
  for (const [path, bytes] of files) {
    zip.file(`${folder}/${path}`, bytes, { unixPermissions: path === "faultline" ? 0o100755 : 0o100644, createFolders: false });
  }
  return zip.generateAsync({ type: "nodebuffer", platform: "UNIX", compression: "DEFLATE" });
}

function programFiles(target, path) {
  const name = target.includes("windows") ? "faultline.exe" : "faultline";
  return [[name, readFileSync(path)], ...filesIn("static/examples", "examples/")];
}

const [tag, destination, ...programs] = process.argv.slice(2);
if (!destination) refuse("usage: node build/package.mjs TAG FOLDER [TARGET=PROGRAM...]");
const crates = JSON.parse(cargo("metadata", "--format-version", "1")).packages;
const { version } = crates.find(({ name }) => name === "faultline");
if (tag !== `v${version}`) refuse(`the tag is ${tag}, but Cargo.toml has version ${version}. Every row of results would name the wrong one.`);

const stem = `faultline-${version}`;
const release = new Map([
  [`${stem}.html`, readFileSync("dist/faultline.html")],
  [`${stem}-site.zip`, await archive(`${stem}-site`, PAGE_TARGET, filesIn("dist"))],
]);
for (const program of programs) {
  const [target, path] = program.split("=");
  if (!PLATFORMS[target] || !path) refuse(`expected TARGET=PROGRAM, with one of these targets: ${Object.keys(PLATFORMS).join(", ")}.`);
  const folder = `${stem}-${PLATFORMS[target]}`;
  release.set(`${folder}.zip`, await archive(folder, target, programFiles(target, path)));
}
release.set("SHA256SUMS", checksums(release));

mkdirSync(destination, { recursive: true });
for (const [name, bytes] of release) writeFileSync(join(destination, name), bytes);
