import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../engine/support.ts";
import { assertAccessible } from "./accessible.ts";
import { assertNear, pendulum, tab } from "./explore-support.ts";
import { answerOf, answerText, CLIFF, PHONE, parabola } from "./questions-support.ts";
import { box, button, linkTo, settle, timeline, typeValue, useSite, valueRow } from "./site.ts";

const open = useSite();
const cliff = engine.presets()["gallery/cliff-throw"];
const answers = (page) => page.getByRole("region", { name: "Answers" });
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

test("answers have units, and follow the values and the degrees switch", async () => {
  const page = await open(CLIFF);
  assert.equal(await answerText(page, "range"), `${Number(parabola().range.toPrecision(5))} m`);
  assert.equal(await answerText(page, "dive"), `${((180 / Math.PI) * parabola().dive).toPrecision(5)}°`);
  await typeValue(page, "h", "25");
  assertNear(await answerOf(page, "flight"), parabola({ h: 25 }).flight, 1e-4);
  await valueRow(page, "v").getByRole("slider").press("End");
  assertNear(await answerOf(page, "top"), parabola({ h: 25, v: 30 }).top, 1e-3);
  await button(page, "radians").click();
  assert.equal(await answerText(page, "dive"), `${parabola({ h: 25, v: 30 }).dive.toPrecision(5)} rad`);
  await assertAccessible(page, ".workspace-figure");
});

test("the compact player shows answers, which follow its sliders", async () => {
  const page = await open(`${CLIFF}&embed=1`, { viewport: { width: 700, height: 480 } });
  assertNear(await answerOf(page, "range"), parabola().range, 1e-3);
  await valueRow(page, "v").getByRole("slider").press("End");
  assertNear(await answerOf(page, "range"), parabola({ v: 30 }).range, 1e-2);
  await assertAccessible(page, ".embed");
});

test("an answer with no value says why, a warning shows, and a label stays text", async () => {
  const asked = { range: { formula: "at(landing, x)", label: "<b>Range</b>" }, last: "final(x)" };
  const page = await open(linkTo({ ...cliff, duration: 1, answers: asked }));
  assert.equal(await answerText(page, "range"), "no value");
  const [reason, warning, ...others] = await answers(page).locator("p").allInnerTexts();
  assert.match(reason, /^<b>Range<\/b> has no value: .*landing/);
  assert.match(warning, /stop/);
  assert.deepEqual(others, []);
});

test("long work shows no old number, and can be stopped and continued", async () => {
  const slow = { ...pendulum, initial: { theta: 1 }, duration: "T", answers: { top: "highest(theta)" } };
  const page = await open(linkTo({ ...slow, model: { ...slow.model, parameters: { g: 9.81, T: 1 } } }));
  assert.equal(await answerOf(page, "top"), 1);
  await typeValue(page, "T", "1000000");
  await button(page, "Stop answering").click();
  assert.equal(await answers(page).locator("dd").innerText(), "…");
  const progress = () => answers(page).getByRole("progressbar").getAttribute("value");
  const stoppedAt = await progress();
  await page.waitForTimeout(300);
  assert.equal(await progress(), stoppedAt);
  await button(page, "Continue answering").click();
  await typeValue(page, "T", "2");
  assert.equal(await answerOf(page, "top"), 1);
  assert.equal(await answers(page).getByRole("progressbar").count(), 0);
});

test("nothing shows without answers, or while a student is asked", async () => {
  for (const scenario of [pendulum, { ...cliff, view: { ask: {} } }]) {
    const page = await open(linkTo(scenario));
    await box(page, "g").waitFor();
    await tab(page, "Analyse").click();
    await button(page, "Solve").waitFor();
    await settle(page);
    assert.equal(await answers(page).count(), 0);
    assert.equal(await page.getByText("at(landing, x)").count(), 0);
  }
});

test("a built-in gets a question by keyboard, which keeps what was refused and travels in the link", async () => {
  const page = await open("#model=piston-crank");
  await tab(page, "Analyse").click();
  await button(page, "Add a question").press("Enter");
  await page.keyboard.type("energy\n");
  await page.getByRole("alert").getByText("changes during the run").waitFor();
  assert.equal(await field(page, "Question").inputValue(), "energy");
  await assertAccessible(page, ".panels");
  await page.keyboard.press("Control+A");
  for (const text of ["final(t)/2", "half", "", "Half time"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  const half = engine.run({ model: "piston-crank" }, { columns: ["t"] }).columns.t.at(-1) / 2;
  assert.equal(await answerText(page, "half"), `${half} s`);
  await page.waitForURL((url) => url.hash !== "#model=piston-crank");
  await page.reload();
  await answers(page).getByText("Half time").waitFor();
});

test("questions are added and removed by touch, but for one that another uses", async () => {
  const page = await open(CLIFF, PHONE);
  await answerText(page, "range");
  assert.ok(await answers(page).evaluate((list) => list.scrollWidth <= list.clientWidth));
  await tab(page, "Analyse").tap();
  await button(page, "Add a question").tap();
  await field(page, "Question").fill("range/flight");
  await field(page, "Name").fill("top");
  await button(page, "Add").tap();
  await page.getByText("already an answer named top").waitFor();
  await field(page, "Name").fill("");
  await button(page, "Add").tap();
  assertNear(await answerOf(page, "answer1"), parabola().range / parabola().flight, 1e-3);
  await button(page, "Remove the question range").tap();
  await page.getByText("It cannot be removed.").waitFor();
  await button(page, "Remove the question answer1").tap();
  await page.locator('[data-answer="answer1"]').waitFor({ state: "detached" });
});

test("the editor has boxes for answers, marks a mistake at its box, and writes the rest unchanged", async () => {
  const page = await open(CLIFF);
  await tab(page, "Edit").click();
  await field(page, "Answer 2 formula").fill("at(lending, t)");
  await page.locator('[data-place="answers[1].formula"][aria-invalid="true"]').waitFor();
  assert.deepEqual(await answers(page).locator("dd").allInnerTexts(), ["…", "…", "…", "…"]);
  await field(page, "Answer 2 formula").fill("at(landing, t)");
  await button(page, "Add answer").click();
  await field(page, "Answer 5 name").fill("rise");
  await field(page, "Answer 5 formula").fill("top - h");
  await button(page, "More about answer 5").click();
  await field(page, "Answer 5 label").fill("Rise");
  await answers(page).getByText("Rise").waitFor();
  assertNear(await answerOf(page, "rise"), parabola().top - 10, 1e-3);
  await assertAccessible(page, ".panels");
  await button(page, "JSON").click();
  const written = JSON.parse(await page.locator(".editor textarea").inputValue());
  assert.deepEqual(written.answers, { ...cliff.answers, rise: { formula: "top - h", label: "Rise" } });
});

test("the timeline ends at the stopping event, wherever the values put it", async () => {
  const page = await open(CLIFF);
  for (const v of [15, 25]) {
    await typeValue(page, "v", String(v));
    const { flight } = engine.answers(engine.read(cliff, { set: { v } })).answers;
    await page.waitForFunction(
      ([slider, end]) => Math.abs(slider.max - end) < 1e-9,
      [await timeline(page).elementHandle(), flight],
    );
  }
});
