// A user edits, writes lessons, sets tasks, follows links, goes Back, reloads, closes tabs and uses embeds, all at random.
// Each edit is a new title, so that it can be told from every other.
import { button, choose, expect, program, test, type } from "./fixtures.js";
import { embed } from "./host.js";
import { savedWork } from "./storage.js";

const EXAMPLES = ["loan", "cup", "lesson-half", "grain-embargo"];
const STEPS = 45;

class Wanderer {
  constructor(context, origin, site, seed) {
    Object.assign(this, { context, origin, site, state: seed * 7919 + 1, edits: 0 });
    /** The last edit of each piece of work, with where it was made. */
    this.kept = new Map();
  }

  pick(items) {
    this.state = this.state * 48271 % 2147483647;
    return items[this.state % items.length];
  }

  title() {
    return this.lab.getByRole("heading", { level: 1 });
  }

  async openTab() {
    await this.page?.close();
    this.page = await this.context.newPage();
    this.page.on("pageerror", (error) => { throw error; });
    await this.pick([this.followLink, this.visitEmbed]).call(this);
  }

  async followLink() {
    const example = this.pick(EXAMPLES);
    await this.page.goto(this.site + this.pick([`#example=${example}`, program("link", `#example=${example}`)]));
    this.lab = this.page;
    this.embedded = null;
  }

  async visitEmbed(example = this.pick(EXAMPLES)) {
    this.lab = await embed(this.page, this.origin, `${this.site}?visit=${this.edits}#example=${example}`);
    this.embedded = example;
  }

  async edit() {
    await choose(this.lab, "File", "Title and introduction");
    const before = await this.title().textContent(), after = `edit ${++this.edits}.`;
    await type(this.lab, "Title", after);
    await this.page.keyboard.press("Escape");
    this.kept.delete(before);
    this.kept.set(after, this.embedded);
    this.last = after;
  }

  /** With no pause at all, the work on show must come back by itself. */
  async editAndReload() {
    await this.edit();
    await (this.embedded ? this.visitEmbed(this.embedded) : this.page.reload());
    await expect(this.title()).toHaveText(this.last);
  }

  async editAndClose() {
    await this.edit();
    await this.openTab();
  }

  async editAndComeBack() {
    if (this.embedded) return;
    await this.edit();
    await choose(this.lab, "Examples", "Start from nothing");
    await this.page.reload();
    await expect(this.title()).toHaveText("Untitled");
    await this.page.goBack();
    await expect(this.title()).toHaveText(this.last);
  }

  /** Adds a step to a lesson, and reloads while its question is still being typed. */
  async writeAndReload() {
    if (this.embedded) return;
    await this.edit();
    await choose(this.lab, "Teach", "Write a lesson");
    await button(this.lab, "New step").click();
    await button(this.lab, /^(Record as a new step|Add a step with no change)$/).click();
    const question = this.lab.getByRole("textbox", { name: "Question", exact: true });
    await question.fill(`Why ${this.last}`);
    await this.page.reload();
    await expect(this.title()).toHaveText(this.last);
    await expect(question).toHaveValue(`Why ${this.last}`);
  }

  /** The same, for the points in a task's rubric. */
  async setPointsAndReload() {
    if (this.embedded) return;
    await this.edit();
    const points = this.lab.getByRole("textbox", { name: "Written answers" });
    await choose(this.lab, "Teach", "Set a task");
    await button(this.lab.getByRole("dialog"), /^Explore/).click();
    await points.fill(String(this.edits));
    await this.page.reload();
    await choose(this.lab, "Teach", "Set a task");
    await expect(points).toHaveValue(String(this.edits));
    await this.page.keyboard.press("Escape");
  }

  async switchLabs() {
    const other = this.lab.getByRole("navigation", { name: "Labs" }).getByRole("button", { pressed: false });
    const name = await other.textContent();
    await other.click();
    await expect(button(this.lab, name)).toHaveAttribute("aria-pressed", "true");
  }

  /** Every piece's last edit is listed, wherever it may be seen from, and the latest one opens. */
  async findEverything() {
    const visible = [...this.kept].filter(([, embedded]) => embedded || !this.embedded).map(([title]) => title);
    const listed = (await savedWork(this.lab)).map((label) => label.split(",")[0]);
    expect(listed).toEqual(expect.arrayContaining(visible));
    if (!visible.includes(this.last)) return;
    // Writing a lesson on a set task makes a copy with the same title, which is listed first.
    await button(this.lab, "File").click();
    await this.lab.getByRole("group", { name: "Saved work" }).getByRole("button", { name: this.last }).first().click();
    await expect(this.title()).toHaveText(this.last);
  }
}

for (const seed of [1, 2, 3].map((seed) => seed + 3 * Number(process.env.SEED ?? 0))) {
  test(`the last edit can always be found again, on walk ${seed}`, async ({ context, origin, site }) => {
    test.slow();
    const user = new Wanderer(context, origin, site, seed);
    await user.openTab();
    const moves = ["edit", "editAndReload", "editAndClose", "editAndComeBack", "writeAndReload", "setPointsAndReload",
      "followLink", "visitEmbed", "switchLabs", "findEverything"];
    for (let step = 0; step < STEPS; step++) {
      const move = user.pick(moves);
      await test.step(move, () => user[move]());
    }
    await user.followLink();
    await user.findEverything();
    expect(user.edits).toBeGreaterThan(10);
  });
}
