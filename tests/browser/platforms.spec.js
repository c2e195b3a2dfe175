// Marking reads what course platforms hand out, and fills in their gradebooks.
import { readFileSync, readdirSync } from "node:fs";
import { crc32, deflateRawSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { NASTY, button, choose, downloaded, expect, program, test, type } from "./fixtures.js";

const SAMPLES = "tests/platforms/samples";
const sample = (name) => ({ name: name.split("/").pop(), bytes: readFileSync(`${SAMPLES}/${name}`) });
const textOf = (name) => sample(name).bytes.toString();
const file = (name, content) => ({ name, bytes: Buffer.from(content) });
const emptied = (name) => file(name, textOf(name).replace("33.52", "").replace("39.67", ""));
const canvasFiles = () => readdirSync(`${SAMPLES}/canvas-submissions`).map((name) => sample(`canvas-submissions/${name}`));

const rows = (page) => page.locator(".marks tbody tr");
const gradebook = (page) => page.getByRole("region", { name: "Gradebook" });
const list = (page, name) => gradebook(page).getByRole("group", { name, exact: true }).locator("tbody tr");
const filled = async (page) => (await downloaded(page, () => button(page, "Download the filled gradebook").click())).text;

/** A zip of some files. Each may claim a `size` other than its own. */
function zip(name, files) {
  const little = (...fields) => Buffer.concat(fields.map(([length, value]) => {
    const bytes = Buffer.alloc(length);
    bytes.writeUIntLE(value, 0, length);
    return bytes;
  }));
  let contents = Buffer.alloc(0);
  let directory = Buffer.alloc(0);
  for (const { name, bytes, size = bytes.length } of files) {
    const path = Buffer.from(name);
    const packed = deflateRawSync(bytes);
    const header = little([2, 20], [2, 0x800], [2, 8], [4, 0], [4, crc32(bytes)], [4, packed.length], [4, size], [2, path.length], [2, 0]);
    directory = Buffer.concat([directory, little([4, 0x02014b50], [2, 20]), header, little([6, 0], [4, 0], [4, contents.length]), path]);
    contents = Buffer.concat([contents, little([4, 0x04034b50]), header, path, packed]);
  }
  const end = little([4, 0x06054b50], [4, 0], [2, files.length], [2, files.length], [4, directory.length], [4, contents.length], [2, 0]);
  return file(name, Buffer.concat([contents, directory, end]));
}

/** Gives files to the button with this label. */
function give(page, label, ...files) {
  return page.getByLabel(label).setInputFiles(files.map(({ name, bytes }) => ({ name, mimeType: "application/octet-stream", buffer: bytes })));
}

async function drop(target, { name, bytes }) {
  const dataTransfer = await target.page().evaluateHandle(([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, [name, [...bytes]]);
  await target.dispatchEvent("drop", { dataTransfer });
}

test.beforeEach(async ({ page, site }) => {
  await page.goto(site);
  await expect(button(page, "Teach")).toBeVisible();
  await drop(page.locator("main"), sample("teacher-copy.json"));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Homework 1");
  await choose(page, "Teach", "Mark hand-ins");
});

test("a stray table among the hand-ins doesn't take the worksheet's place", async ({ page }) => {
  await give(page, "Choose files", sample("moodle-worksheet.csv"));
  await expect(gradebook(page)).toContainText("2 grades are filled in.");
  await give(page, "Choose files", file("survey.csv", "Name,Sleep hours\nAnn Lee,7\nBob Roy,8\n"));
  await expect(page.getByText("Found 0 hand-ins.")).toBeVisible();
  await expect(gradebook(page)).toContainText("moodle-worksheet.csv");
});

test("Moodle's zip, given twice, and its worksheet make one row for each student", async ({ page }) => {
  await drop(page.getByRole("heading", { name: "Mark hand-ins" }), sample("moodle-submissions-folders.zip"));
  await expect(rows(page)).toHaveText([/Student One.*Participant 12.*33\.52/, /Student Two.*Participant 11.*39\.67/]);
  await drop(page.locator(".marks"), sample("moodle-submissions-folders.zip"));
  await drop(gradebook(page), sample("moodle-worksheet.csv"));
  await expect(gradebook(page)).toContainText("2 grades are filled in.");
  await expect(rows(page)).toHaveCount(2);
  expect(await filled(page)).toBe(textOf("moodle-worksheet.csv").replace(",,100", ",33.52,100").replace(",,100", ",39.67,100"));
});

test("the worksheet's hand-ins fill every other gradebook, which may ask for its maximum", async ({ page }) => {
  await give(page, "Choose files", sample("moodle-worksheet.csv"));
  await expect(gradebook(page)).toContainText("2 grades are filled in.");
  const maximumIsGiven = {
    "moodle-worksheet-minimal-upload.csv": false,
    "moodle-grades-export.csv": false,
    "moodle-grades-import.csv": false,
    "canvas-import-minimal.csv": false,
    "brightspace-grades.csv": true,
    "blackboard-grades.csv": true,
  };
  for (const [name, isGiven] of Object.entries(maximumIsGiven)) {
    await give(page, "Choose another", emptied(name));
    await expect(gradebook(page)).toContainText(name);
    if (!isGiven) {
      await expect(button(page, "Download the filled gradebook")).toHaveCount(0);
      await type(page, "Out of", "100");
    }
    expect(await filled(page)).toBe(textOf(name));
  }
});

test("Canvas's gradebook may come first, and where the hand-ins go", async ({ page }) => {
  await give(page, "Choose files", sample("canvas-gradebook.csv"));
  await expect(gradebook(page)).toContainText("once you give the hand-ins");
  await give(page, "Choose another", zip("submissions.zip", [...canvasFiles(), file("fourstudent_104_9002_essay.pdf", "%PDF")]));
  await expect(rows(page)).toHaveText([/Student One.*33\.52/, /Student Three.*39\.67/, /Student Two.*39\.67.*late/, /fourstudent.*no link/]);
  await expect(list(page, "Hand-ins that match no row")).toHaveText([/Student Three \(Canvas ID 103\)/, /Canvas ID 104/]);
  expect(await filled(page)).toBe(textOf("canvas-gradebook.csv").replace("student2,Section A,", "$&39.67"));
});

test("a worksheet that is given for its hand-ins leaves the gradebook in place", async ({ page }) => {
  await give(page, "Choose the gradebook", emptied("blackboard-grades.csv"));
  await expect(gradebook(page)).toContainText("Blackboard");
  await give(page, "Choose files", sample("moodle-worksheet.csv"));
  expect(await filled(page)).toBe(textOf("blackboard-grades.csv"));
});

test("the marker chooses a column, and sees which grades would change", async ({ page }) => {
  const nasty = `"${NASTY.replaceAll('"', '""')}"`;
  const grades = (one, two) => `Student;ID;Section;Quiz (1);Lab (2)\r\nPoints;;;5,00;20,00\r\nOne;101;;1;${one}\r\nTwo;102;;2;${two}\r\nThree;103;;3;EX\r\n${nasty};105;;4;9,50\r\n`;
  await give(page, "Choose files", ...canvasFiles(), file("grades.csv", grades("12,00", "")));
  await page.getByRole("combobox", { name: "Column to fill" }).selectOption("Lab (2)");
  await expect(gradebook(page)).toContainText("1 grade is filled in. 1 existing grade changes. 1 row is left as it was.");
  await expect(list(page, "Existing grades that differ")).toHaveText([/One.*12,006,70Replaces.*the platform’s id/]);
  await page.getByText("Students with no hand-in (1)").click();
  await expect(list(page, "Students with no hand-in")).toContainText([NASTY]);
  expect(await filled(page)).toBe(grades("6,70", "7,93"));
  await page.getByRole("checkbox", { name: "Keep the grades" }).check();
  expect(await filled(page)).toBe(grades("12,00", "7,93"));
  const audit = new AxeBuilder({ page }).include("dialog").withTags(["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"]);
  expect((await audit.analyze()).violations).toEqual([]);

  // The file and the choices last while a hand-in is on show.
  await button(rows(page).first(), "Student One").click();
  await button(page, "Back to the marks").click();
  expect(await filled(page)).toBe(grades("12,00", "7,93"));
});

test("a leftover hand-in is matched by hand, and a maximum that could be read two ways is refused", async ({ page }) => {
  await give(page, "Choose files", canvasFiles()[0], file("class.csv", "Name,Mark\nBo Li,\nUna One,\n"));
  await type(page, "Out of", "1,000");
  await expect(gradebook(page)).toContainText("no mark between the thousands");
  await type(page, "Out of", "100");
  await page.getByRole("combobox", { name: "It belongs to" }).selectOption("Una One");
  await button(page, "Match them").click();
  expect(await filled(page)).toBe("Name,Mark\nBo Li,\nUna One,33.52\n");
  await button(page, "Undo the matches that I made").click();
  await expect(list(page, "Hand-ins that match no row")).toHaveCount(1);
});

test("a SCORM report, a pasted row and a one-file page are marked", async ({ page, context, site }) => {
  await give(page, "Choose files", sample("moodle-scorm-interactions.txt"));
  await expect(rows(page)).toHaveText([/Student One.*student1@example.com.*33\.52/]);
  const link = textOf("canvas-submissions/twostudent_LATE_102_text.html").match(/https:[^<]*/)[0];
  await page.getByRole("textbox", { name: "Paste a column" }).fill(`Student Two\t${link}. This is #2\thttps://example.org/#notes`);
  await button(page, "Mark these links").click();
  await expect(rows(page).nth(1)).toHaveText(/Student Two.*39\.67/);

  const student = await context.newPage();
  await student.goto(site + link.slice(link.indexOf("#")));
  await button(student, "Share").click();
  await button(student.getByRole("dialog"), "File").click();
  const saved = await downloaded(student, () => button(student, "Download one HTML file").click());
  // An unoptimized build is past the limit for a file, so its module is cut to a released one's size.
  const lab = saved.text.split('"').map((part) => part.slice(0, 5e6)).join('"');
  await give(page, "Choose files", zip("all.zip", [file("Ann Lee_5_assignsubmission_file_lab.html", lab)]));
  await expect(rows(page).nth(2)).toHaveText(/Ann Lee.*Participant 5.*39\.67/);
});

test("a damaged or huge zip is refused by name, and the other files are read", async ({ page }) => {
  const whole = sample("moodle-submissions-folders.zip");
  const bomb = zip("bomb.zip", [{ ...file("a.html", "x"), size: 4e9 }]);
  await give(page, "Choose files", file("cut.zip", whole.bytes.subarray(0, 2000)), bomb, zip("nested.zip", [whole]), file("grades.xlsx", "PK\x03\x04\0"), whole);
  await expect(page.locator(".intake-news .problem")).toHaveText([/^cut.zip: .*cut short/, /^bomb.zip: .*limit of 20 MB/, /^nested.zip: .*one level/, /^grades.xlsx: .*workbook/]);
  await expect(rows(page)).toHaveCount(2);
});

test("300 hand-ins in one zip are marked and filled in", async ({ page }) => {
  test.slow();
  const work = JSON.parse(canvasFiles()[1].bytes);
  const numbers = Array.from({ length: 300 }, (_, at) => at + 1);
  const link = program("link", work);
  const handIn = (number) => (number % 2
    ? file(`S ${number}_${number}_assignsubmission_file/work.json`, JSON.stringify({ ...work, work: { name: `S ${number}` } }))
    : file(`S ${number}_${number}_assignsubmission_onlinetext/onlinetext.html`, `<p>${link}</p>`));
  const worksheet = (grade) => ["Identifier,Grade,Maximum grade,Last modified (grade)", ...numbers.map((number) => `Participant ${number},${grade},10.00,-`)].join("\n");
  await give(page, "Choose files", zip("all.zip", numbers.map(handIn)), file("worksheet.csv", worksheet("")));
  await expect(gradebook(page)).toContainText("300 grades are filled in.", { timeout: 150_000 });
  expect(await filled(page)).toBe(worksheet("3.97"));
});
