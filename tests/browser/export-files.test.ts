import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./accessible.ts";
import { CROSSING, decode, dialogOf, download, fill } from "./export-support.ts";
import { button, linkTo, typeValue, useSite } from "./site.ts";

const open = useSite();

function tableOf({ bytes }) {
  const [header, ...rows] = String(bytes).trimEnd().split("\n");
  return { header, rows: rows.map((row) => row.split(",").map(Number)) };
}

test("CSV has the chosen columns and times at full precision, and no live formula", async () => {
  const page = await open(linkTo({ ...CROSSING, initial: { x: 0, x_dot: "1/3" } }));
  await fill(page, "Data", { Rows: 5001, "End time": 5, Formulas: "-x\nnope" });
  await dialogOf(page).locator(".export-refusal").getByText("nope").first().waitFor();
  await fill(page, "Data", { Formulas: "-x" });
  for (const box of await dialogOf(page).getByRole("checkbox").all()) await box.uncheck();
  for (const name of ["x", "t"]) await dialogOf(page).getByRole("checkbox", { name, exact: true }).check();
  const { header, rows } = tableOf(await download(page));
  assert.equal(header, "t,x,'-x");
  assert.equal(rows.length, 5001);
  for (const [i, [t, x, minus]] of rows.entries()) {
    assert.equal(t, i / 1000);
    assert.ok(Math.abs(x - t / 3) < 1e-15 && minus === 0 - x, `row ${i}`);
  }

  await fill(page, "Data", { Sampling: "step", "Time step": "0,1", "Start time": 0.1, "End time": 0.45 });
  assert.deepEqual(
    tableOf(await download(page)).rows.map(([t]) => t),
    [0.1, 0.2, 0.3, 0.4],
  );
});

test("a motion that ends early gives shorter files, and says so", async () => {
  const page = await open(linkTo({ ...CROSSING, events: [{ name: "half", when: "x", stop: true }] }));
  await fill(page, "Data", { Rows: 16, "End time": 1.5 });
  assert.equal(tableOf(await download(page)).rows.at(-1)[0], 0.7);
  await dialogOf(page).getByText("The motion ends at t = 0.75.").waitFor();
  await fill(page, "Animation", { Format: "gif", Width: 64, Height: 32, "Frames a second": 5 });
  assert.equal((await decode(page, (await download(page)).bytes, "image/gif")).length, 4);
  await fill(page, "Picture", { Time: 1 });
  await button(page, "Download").click();
  await page.getByRole("alert").getByText("Choose an earlier time.").waitFor();
});

test("a plot is an SVG whose words stay words, and a PNG of the chosen size", async () => {
  const title = `</text><script>alert("&")</script>`;
  const page = await open(linkTo({ ...CROSSING, view: { plots: [{ y: ["energy"] }, { title, y: ["x"] }] } }));
  await fill(page, "Plot", { Plot: 1, Format: "svg", Width: 900, Height: 500 });
  const svg = await download(page);
  const parsed = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, "image/svg+xml");
    const words = [...root.querySelectorAll("text")].map((element) => element.textContent);
    return { words, strays: root.querySelectorAll("script, parsererror").length };
  }, String(svg.bytes));
  assert.equal(parsed.strays, 0);
  for (const word of [title, "x", "t (s)", "1.4"])
    assert.ok(parsed.words.includes(word), `${word} in ${parsed.words}`);

  await fill(page, "Plot", { Format: "png" });
  const [{ width, height, ball }] = await decode(page, (await download(page)).bytes, "image/png");
  assert.deepEqual([width, height], [900, 500]);
  assert.ok(ball > 400 && ball < 550, "a blue line crosses the plot");
});

test("the scenario is saved as edited, and every form is accessible", async () => {
  const page = await open(linkTo(CROSSING));
  await typeValue(page, "x", "0.5");
  await fill(page, "Scenario");
  const file = await download(page);
  assert.equal(file.name, "a-crossing.json");
  assert.deepEqual(JSON.parse(file.bytes), { ...CROSSING, initial: { x: 0.5, x_dot: 1 } });
  for (const kind of ["Scenario", "Animation", "Picture", "Plot", "Data"]) {
    await fill(page, kind);
    await assertAccessible(page, "dialog");
  }
});

test("where downloads and the clipboard are blocked, the text is offered selected", async () => {
  const page = await open(linkTo(CROSSING));
  const host = new URL("/course", page.url()).href;
  const body = `<iframe sandbox="allow-scripts allow-same-origin" allow="clipboard-write 'none'" width="900" height="700" src="${page.url()}"></iframe>`;
  await page.route(host, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(host);
  const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
  async function selectedIn(name) {
    const dialog = frame.getByRole("dialog", { name });
    const text = await dialog
      .locator("textarea:focus")
      .evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));
    await button(dialog, "Close").click();
    return text;
  }
  await fill(frame, "Data", { Rows: 2 });
  await button(frame, "Download").click();
  assert.match(await selectedIn("If no download started"), /^t,x,.*\n0,-0\.75,.*\n1\.5,0\.75,.*\n$/);
  await fill(frame, "Scenario");
  await button(frame, "Copy JSON").click();
  assert.deepEqual(JSON.parse(await selectedIn("Copy the JSON")), CROSSING);
});
