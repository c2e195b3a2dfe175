// The WebKit that the tests run is newer than the oldest Safari that the page supports, which is 16.5.
// These tests read the sources for what that version would get wrong.
import { expect, test } from "@playwright/test";
import { readFileSync, readdirSync } from "node:fs";

const STYLE_TRAPS = {
  "user-select needs -webkit-user-select before it": /(?<!-webkit-|-webkit-user-select: \w+; )user-select:/,
  "content with an alternative text needs a plain content before it": /(?<!content: "[^"]*"; )content: "[^"]*" \//,
  "text-decoration takes one value, so use its longhands": /text-decoration: [^; ]+ [^;]+;/,
  "this came after Safari 16.5": /light-dark\(|\(from |@starting-style|@scope|anchor-name|:popover-open/,
};
const NEWER_APIS = /checkVisibility|showPopover|requestIdleCallback|withResolvers|(Object|Map)\.groupBy|URL\.(canParse|parse)\b|fromBase64|toBase64|Array\.fromAsync|AbortSignal\.any/;

function sources(ending) {
  const names = readdirSync("www", { recursive: true }).filter((name) => name.endsWith(ending));
  expect(names).not.toEqual([]);
  return names.map((name) => ({ name, text: readFileSync(`www/${name}`, "utf8").replace(/\/\*.*?\*\//gs, "") }));
}

/** The selectors that stand inside another rule and start with an element's name. */
function nestedElementSelectors(css) {
  const open = [];
  const found = [];
  for (const [, before, mark] of css.matchAll(/([^{};]*)([{};])/g)) {
    const selector = before.trim();
    if (mark === "}") open.pop();
    if (mark !== "{") continue;
    if (/^[a-z]/.test(selector) && open.some((outer) => !outer.startsWith("@"))) found.push(selector);
    open.push(selector);
  }
  return found;
}

test("the styles keep to what Safari 16.5 reads", () => {
  expect(nestedElementSelectors("@media print { a { b { top: 0; } & i { top: 0; } } }")).toEqual(["b"]);
  for (const { name, text } of sources(".css")) {
    expect.soft(nestedElementSelectors(text), `${name}: a nested selector that starts with an element needs & before it`).toEqual([]);
    for (const [advice, trap] of Object.entries(STYLE_TRAPS)) {
      expect.soft(text.split("\n").filter((line) => trap.test(line)), `${name}: ${advice}`).toEqual([]);
    }
  }
});

test("the scripts call none of the usual functions that Safari 16.5 lacks", () => {
  for (const { name, text } of sources(".js")) expect.soft(text.match(NEWER_APIS)?.[0], name).toBeUndefined();
});
