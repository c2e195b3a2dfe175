// Ways to edit OCCAM's sentences, as a user with a mouse or with only a keyboard would.
import { button, expect } from "./fixtures.js";
import { group } from "./occam.js";

export const rule = (page, number) => page.locator(`[data-rule="${number - 1}"]`);
export const field = (within, name) => within.getByRole("textbox", { name, exact: true }).first();
export const list = (within, name) => within.getByRole("combobox", { name, exact: true }).first();
export const showNotation = (page) => page.getByRole("checkbox", { name: "Paper’s notation" }).click();

export const mouse = {
  press: (control) => control.click(),
  async write(control, text) {
    await control.click();
    await control.press("ControlOrMeta+a");
    await control.pressSequentially(text);
  },
};

/** Presses Tab or Shift+Tab until a control has the focus. */
async function tabTo(control) {
  await expect(control).toBeVisible();
  for (let presses = 0; presses < 80; presses++) {
    const key = await control.evaluate((wanted) => {
      if (wanted === document.activeElement) return null;
      return wanted.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab";
    });
    if (!key) return;
    await control.page().keyboard.press(key);
  }
  throw new Error(`Tab never reaches ${control}`);
}

export const keyboard = {
  async press(control) {
    await tabTo(control);
    await control.page().keyboard.press("Enter");
  },
  async write(control, text) {
    await tabTo(control);
    await control.page().keyboard.press("ControlOrMeta+a");
    await control.page().keyboard.type(text);
  },
};

/** Adds a phrase to a rule, case or party. */
export async function addPhrase(item, { about, feature, sort, value }, hands = mouse) {
  await hands.press(button(item, "Add a phrase").first());
  const panel = group(item, "Add a phrase");
  if (about) await list(panel, "About").selectOption({ label: about });
  if (feature) await hands.write(field(panel, "Feature"), feature);
  if (sort) await list(panel, "Sort of value").selectOption({ label: sort });
  await hands.write(panel.getByRole("textbox").last(), value);
  await hands.press(button(panel, "Add"));
  await expect(panel).toHaveCount(0);
}

/** Opens a phrase, and types in one of the fields behind it. */
export async function changePhrase(item, phrase, label, text, hands = mouse) {
  await hands.press(button(item, phrase).first());
  await hands.write(field(group(item, "Change the phrase"), label), text);
  await hands.press(button(item, "Done"));
}

/** Types over the text of the field that the page has just given the focus. */
export async function typeOver(page, old, text) {
  await expect(page.locator("input:focus")).toHaveValue(old);
  await page.keyboard.type(text);
}
