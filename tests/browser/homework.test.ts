import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { oneFileHtml, readPlayerAssets } from "../../src/package/one-file.ts";
import { findColumn, numbersOf, readTable } from "../../src/package/read-table.ts";
import { g, SPRING, THROW } from "../analysis/thrown.ts";
import { siteDir } from "../support/browser.ts";
import { assertAccessible } from "./accessible.ts";
import { playerIn, useCourse } from "./embed-support.ts";
import { button, linkTo, typeValue } from "./site.ts";

const course = useCourse();
const SHOT = {
  ...THROW,
  title: "A throw",
  answers: {
    range: { formula: "at(landing, x)", unit: "m", label: "How far it flies" },
    time: { formula: "at(landing, t)", unit: "s", label: "Time in the air" },
  },
};
const LIST = "\ufeffName;v;a\r\n<b id=bold>Zoë</b>;12,5;0,7\r\n=Bo;30;45 deg\r\nCy;fast;1\r\n";
const range = (v, a) => (v * v * Math.sin(2 * a)) / g;
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

const textbox = (page, name) => page.getByRole("textbox", { name, exact: true });
const verdict = (page, name, text) =>
  page.locator(`[data-question="${name}"]`).getByRole("status").filter({ hasText: text }).waitFor();

async function open(link, options = {}) {
  const page = await course.newPage({
    reducedMotion: "reduce",
    viewport: { width: 1100, height: 800 },
    ...options,
  });
  await page.goto(new URL(link, course.siteUrl()).href);
  return page;
}

async function openHomework(scenario, options) {
  const page = await open(linkTo(scenario), options);
  await button(page, "Share").click();
  await page.getByRole("radio", { name: "Homework" }).check();
  return page;
}

async function assertUsable(page, selector) {
  await assertAccessible(page, selector, { iframes: false });
  assert.equal(await page.locator(selector).evaluate((part) => part.scrollWidth - part.clientWidth), 0);
}

test("a dropped class list becomes links, and a student's answer is marked", async () => {
  const teacher = await openHomework(SHOT);
  const dataTransfer = await teacher.evaluateHandle((list) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([list], "class.csv"));
    return transfer;
  }, LIST);
  await teacher.locator("dialog h2").dispatchEvent("drop", { dataTransfer });
  await textbox(teacher, "Students").waitFor({ state: "detached" });
  await button(teacher, "Make links").click();
  await teacher.getByText(/^Row 3: .*fast/).waitFor();
  assert.equal(await teacher.locator("#bold").count(), 0);
  await assertUsable(teacher, "dialog");
  const [file] = await Promise.all([
    teacher.waitForEvent("download"),
    button(teacher, "Download CSV").click(),
  ]);
  const table = readTable(await readFile(await file.path()));
  assert.deepEqual([table.separator, table.columns[0].cells], [";", ["<b id=bold>Zoë</b>", "'=Bo", "Cy"]]);
  assert.ok(Math.abs(numbersOf(table, findColumn(table, "range"))[0] - range(12.5, 0.7)) < 1e-8);

  const student = await open(findColumn(table, "link").cells[1]);
  await student.getByText(/Given v\s=\s30, a\s=\s45°/).waitFor();
  const box = textbox(student, "How far it flies");
  await box.fill("89");
  await button(student, "Check").first().click();
  await verdict(student, "range", /^Not yet/);
  assert.doesNotMatch(await student.locator(".workspace-figure").innerText(), /91\.7|4\.32/);
  assert.equal(await student.locator("[data-answer]").count(), 0);
  for (const [typed, said] of [
    ["92 kg", /wrong dimension/],
    ["0,091 km", /^Correct: 91 m/],
  ]) {
    await box.fill(typed);
    await box.press("Enter");
    await verdict(student, "range", said);
  }
  await assertUsable(student, ".marking");
});

test("on a phone, drawn values open in the compact player, and the boxes outlive the dialog", async () => {
  const teacher = await openHomework(SHOT, { ...PHONE, colorScheme: "dark" });
  await textbox(teacher, "Draw values from ranges").fill("v=10:30:1");
  await teacher.getByText("Open in the compact player").tap();
  await teacher.keyboard.press("Escape");
  await teacher.locator("dialog").waitFor({ state: "detached" });
  await button(teacher, "Share").tap();
  await teacher.getByRole("radio", { name: "Homework" }).check();
  await button(teacher, "Make links").tap();
  await teacher.getByText(/^30 links/).waitFor();
  await assertUsable(teacher, "dialog");
  const row = teacher.locator(".homework-key tbody tr").last();
  const v = Number(await row.locator("td").nth(1).innerText());

  const student = await open(await row.getByRole("link").getAttribute("href"), {
    ...PHONE,
    colorScheme: "dark",
  });
  await student.getByRole("combobox", { name: "Question" }).selectOption({ index: 1 });
  await textbox(student, "Time in the air").fill(`${Math.round((2000 * v * Math.sin(0.6)) / g)} ms`);
  await button(student, "Check").tap();
  await verdict(student, "time", /^Correct/);
  await assertUsable(student, ".embed");
});

test("long work shows its progress, and stops", async () => {
  const page = await openHomework({ ...SPRING, duration: 2000, answers: { T: "period(x)" } });
  await textbox(page, "Draw values from ranges").fill("k=1:9");
  await textbox(page, "Students").fill("20000");
  await button(page, "Make links").press("Enter");
  await page.getByRole("progressbar", { name: "Progress of the links" }).waitFor();
  await page.keyboard.press("Enter");
  await button(page, "Make links").waitFor();
  assert.equal(await button(page, "Download CSV").count(), 0);
});

test("a changed value clears the verdict, is pointed out, and can be restored", async () => {
  const page = await open(`${linkTo(SHOT)}&view.ask.answers=range`);
  const box = textbox(page, "How far it flies");
  async function answer(v, said) {
    await box.fill(range(v, 0.6).toFixed(2));
    await box.press("Enter");
    await verdict(page, "range", said);
  }
  await answer(20, /^Correct/);
  await typeValue(page, "v", "10");
  await page.getByText("Values have changed").waitFor();
  await verdict(page, "range", /^$/);
  await answer(20, /^Not yet/);
  await button(page, "Restore").click();
  await page.getByText("Values have changed").waitFor({ state: "detached" });
  await answer(20, /^Correct/);
});

test("a sandboxed player tells its page of each mark, and the one-file page marks too", async () => {
  const scenario = { ...SHOT, view: { ask: { answers: ["range"], within: { range: "10 cm" } } } };
  async function answerTwice(player) {
    for (const [typed, said] of [
      ["38.2", /^Not yet/],
      ["3800 cm", /^Correct/],
    ]) {
      await textbox(player, "How far it flies").fill(typed);
      await textbox(player, "How far it flies").press("Enter");
      await verdict(player, "range", said);
    }
  }
  const page = await course.open(course.frame(`${linkTo(scenario)}&embed=1`));
  await answerTwice(await playerIn(page));
  await page.waitForFunction(() => heard.length === 3);
  const mark = { leastAction: 1, event: "marked", name: "range", unit: "m", changed: false };
  assert.deepEqual(await page.evaluate("heard.slice(1)"), [
    { ...mark, typed: "38.2", value: 38.2, correct: false, attempt: 1 },
    { ...mark, typed: "3800 cm", value: 38, correct: true, attempt: 2 },
  ]);

  const file = join(course.folder, "one.html");
  await writeFile(
    file,
    oneFileHtml(scenario, await readPlayerAssets((name) => readFile(join(siteDir, name), "utf8"))),
  );
  await answerTwice(await open(pathToFileURL(file).href, { offline: true }));
});
