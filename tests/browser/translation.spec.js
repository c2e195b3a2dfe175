// A browser that translates the page puts nodes of its own in place of the page's text nodes.
import { button, curve, expect, node, settled, test } from "./fixtures.js";

/** Does what a browser does, now and to any text that appears later. Its translation is upper case. */
function translate() {
  const translateAll = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      const parent = text.parentElement;
      if (!text.data.trim() || !(parent instanceof HTMLElement) || !parent.translate) continue;
      if (parent.closest("script, style, textarea, option, font")) continue;
      const font = Object.assign(document.createElement("font"), { textContent: text.data.toUpperCase() });
      // Browsers differ in whether they do this in one step or two.
      if (text.length % 2) {
        text.replaceWith(font);
      } else {
        text.before(font);
        text.remove();
      }
    }
  };
  translateAll();
  setInterval(translateAll, 30);
}

test("a translated page goes on changing, and is translated again", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  await page.evaluate(translate);
  await expect(page.locator(".verdict font").first()).toContainText("THE LEARNER");
  await node(page, "Budget").click();
  await expect(curve(page, "without Budget")).toBeVisible();
  await expect(page.locator(".verdict")).toHaveText(/^WITHOUT BUDGET, THE LEARNER MAKES \d+ MORE MISTAKES IN 300 APPLICANTS, BECAUSE/);
});

test("nodes can be put before translated text, and the text can be taken away", async ({ page, site }) => {
  await page.goto(site);
  await settled(page);
  const texts = await page.evaluate(async () => {
    const add = (parent, child) => parent.insertBefore(child, null);
    const line = add(document.getElementById("app"), document.createElement("p"));
    const first = add(line, new Text("one ")), bold = add(line, document.createElement("b")), last = add(line, new Text("three"));
    const inner = add(bold, new Text("two "));
    // A translation may reorder a sentence, and replace the elements in it too.
    const translateLine = async () => {
      line.replaceChildren(Object.assign(document.createElement("font"), { textContent: "translated" }));
      await Promise.resolve();
    };
    const texts = [];
    for (const change of [() => line.insertBefore(new Text("and "), last), () => line.removeChild(first), () => (inner.nodeValue = "2 ")]) {
      await translateLine();
      change();
      texts.push(line.textContent);
    }
    return texts;
  });
  expect(texts).toEqual(["one two and three", "two and three", "2 and three"]);
});

for (const example of ["loan", "grain-embargo"]) {
  test(`${example} reads the same with and without translation, click after click`, async ({ page, site, browser }) => {
    test.slow();
    const plain = await browser.newPage();
    const clicks = example === "loan"
      ? [/^Table$/i, /^Step by step$/i, /^Try a case$/i, /^Look inside$/i, /^Settings$/i, /^Best possible error$/i, /^Make it harder$/i, /^Find the fault$/i]
      : [/^Explain it$/i, /^Remember it$/i, /^Next case$/i, /^Explain it$/i, /^Place the blame$/i, /^Mend rule 1$/i, /^Remember it$/i, /^All cases$/i, /^Changes$/i, /^Ask$/i];
    for (const tab of [page, plain]) {
      await tab.goto(`${site}#example=${example}`);
      await expect(tab.locator(".lab")).toBeVisible();
    }
    await page.evaluate(translate);
    // Capitals take more room, so fewer rules are in view.
    const words = async (tab) => (await tab.locator("main").textContent()).toUpperCase().replace(/\d+ MORE RULES? BELOW/, "");
    for (const name of clicks) {
      for (const tab of [page, plain]) await button(tab, name).first().dispatchEvent("click");
      await expect(async () => expect(await words(page)).toBe(await words(plain))).toPass();
    }
    await plain.close();
  });
}
