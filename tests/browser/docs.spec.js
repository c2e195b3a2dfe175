// The manual's links. These tests read the repository's files, and need no build and no browser.
import { expect, test } from "@playwright/test";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

function filesUnder(folder, ending) {
  const names = readdirSync(folder, { recursive: true });
  return names.filter((name) => ending.test(name)).map((name) => join(folder, name));
}

/** A Markdown file without its blocks of code, where nothing is a link or a heading. */
function prose(path) {
  return readFileSync(path, "utf8").replace(/^```.*?^```/gms, "");
}

/** The anchors that GitHub gives a file's headings. */
function anchors(path) {
  const headings = [...prose(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading);
  return headings.map((heading) => heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"));
}

function relativeLinks(path) {
  const text = prose(path).replace(/`[^`\n]*`/g, "");
  const links = [...text.matchAll(/\]\(([^)\s]+)\)/g)].map(([, link]) => link);
  return links.filter((link) => !URL.canParse(link));
}

function resolves(link, page) {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  return existsSync(target) && (!anchor || anchors(target).includes(anchor));
}

const pages = ["README.md", "CHANGELOG.md", ...filesUnder("docs", /\.md$/)];

test("every relative link in the manual leads to a file, and to a heading if it names one", () => {
  expect(relativeLinks("README.md")).toContain("docs/results.md");
  for (const page of pages) {
    const broken = relativeLinks(page).filter((link) => !resolves(link, page));
    expect.soft(broken, page).toEqual([]);
  }
});

test("every page of the manual that the code mentions exists", () => {
  const sources = ["src", "www", "tests", "benches"].flatMap((folder) => filesUnder(folder, /\.(rs|m?js|html|py)$/));
  for (const source of sources) {
    const mentioned = readFileSync(source, "utf8").match(/\bdocs\/[\w-]+\.md/g) ?? [];
    const missing = mentioned.filter((page) => !existsSync(page));
    expect.soft(missing, source).toEqual([]);
  }
});
