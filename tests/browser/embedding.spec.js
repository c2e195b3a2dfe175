// The snippet from Share on an ordinary page, and frames in a Moodle that several students use.
import { button, curve, expect, json, node, program, settled, test, type } from "./fixtures.js";
import { embed } from "./host.js";
import { blockStorage, savedWork } from "./storage.js";

const homework = { ...json("static/examples/loan.json"), title: "Homework", task: { text: "Try a fault." } };
const elsewhere = (address) => address.replace("127.0.0.1", "localhost");

async function snippetOf(page, address) {
  await page.goto("about:blank");
  await page.goto(elsewhere(address));
  await button(page, "Share").click();
  await button(page, "Embed").click();
  return page.getByRole("textbox", { name: "HTML for a course page" }).inputValue();
}

async function host(page, origin, html) {
  await page.goto(`${origin}/host`);
  await page.setContent(`<body style="margin: 0">${html}`);
}

/** The frame's height, once it is that of the page in it and has stayed so for twenty of its frames. */
async function fittedHeight(frame) {
  await frame.scrollIntoViewIfNeeded();
  const steadyHeight = () => frame.contentFrame().locator("body").evaluate(async (body) => {
    const heights = new Set();
    for (let count = 0; count < 20; count++) {
      await new Promise(requestAnimationFrame);
      heights.add(innerHeight).add(body.offsetHeight);
    }
    return heights.size === 1;
  });
  await expect.poll(steadyHeight).toBe(true);
  return (await frame.boundingBox()).height;
}

for (const width of [1200, 714, 390]) {
  test(`two snippets each grow and shrink with their own lab, ${width} px wide`, async ({ page, origin, site }) => {
    const snippets = [await snippetOf(page, `${site}#example=loan`), await snippetOf(page, `${site}#example=grain-embargo`)];
    await page.setViewportSize({ width, height: 720 });
    await host(page, origin, snippets.join(""));
    const frames = await page.locator("iframe").all();
    const heights = [];
    for (const frame of frames) {
      await frame.contentFrame().locator('.lab:not(:has([aria-busy="true"]))').waitFor();
      heights.push(await fittedHeight(frame));
    }
    for (const [at, frame] of frames.entries()) {
      expect(heights[at]).toBeLessThan(1_800);
      const intro = frame.contentFrame().locator(".intro");
      await intro.evaluate((intro) => intro.style.height = "900px");
      expect(await fittedHeight(frame)).toBeGreaterThan(heights[at] + 500);
      expect((await frames[1 - at].boundingBox()).height).toBe(heights[1 - at]);
      await intro.evaluate((intro) => intro.style.height = "");
      expect(await fittedHeight(frame)).toBe(heights[at]);
    }
  });
}

test("the snippet heeds only its own frame, and without its script the frame keeps its height", async ({ page, origin, site }) => {
  const snippet = await snippetOf(page, `${site}#example=loan`);
  const [bare] = snippet.match(/<iframe.*<\/iframe>/);
  const released = bare.replace('class="faultline" ', "").replace('height="680"', 'height="900"');
  await host(page, origin, snippet + released);
  const [own, other] = await page.locator("iframe").all();
  await settled(own.contentFrame());
  await settled(other.contentFrame());
  const height = await fittedHeight(own);
  await other.contentFrame().locator("body").evaluate(() => parent.postMessage({ type: "faultline:height", height: 50 }, "*"));
  await page.evaluate(() => [null, { type: "faultline:height", height: 50 }].forEach((data) => postMessage(data, "*")));
  expect([await fittedHeight(own), await fittedHeight(other)]).toEqual([height, 900]);

  await host(page, origin, bare);
  await settled(own.contentFrame());
  expect(await fittedHeight(own)).toBe(680);
});

test("a frame from another site says at the first edit that storage is blocked", async ({ page, origin, site }) => {
  await page.addInitScript(blockStorage);
  const lab = await embed(page, origin, elsewhere(site) + program("link", homework));
  await node(lab, "Budget").click();
  await expect(lab.getByText("Your work is not being saved")).toBeVisible();
});

test("in Moodle, a file keeps each student's work from the next, wherever it moves", async ({ page, origin, site }) => {
  await page.addInitScript(() => {
    if (parent === self) window.M = { cfg: { userId: Number(sessionStorage.user) } };
  });
  const openAs = async (user, folder) => {
    await page.goto(`${origin}/host`);
    await page.evaluate((user) => sessionStorage.user = user, user);
    return embed(page, origin, site.replace("/lab/", `/${folder}/faultline.html`) + program("link", homework));
  };
  let lab = await openAs(3, "first");
  await node(lab, "Budget").click();
  await button(lab, "Hand in").click();
  await type(lab, "Your name", "Ada");

  lab = await openAs(4, "first");
  await settled(lab);
  await expect(curve(lab, "without Budget")).toHaveCount(0);
  await expect(lab.getByText(/Ada/)).toHaveCount(0);
  expect(await savedWork(lab)).toEqual([]);
  await page.goto(`${site}faultline.html`);
  expect(await savedWork(page)).toEqual([]);

  lab = await openAs(3, "moved");
  await expect(curve(lab, "without Budget")).toBeAttached();
});
