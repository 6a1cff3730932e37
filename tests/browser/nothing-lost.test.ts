import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { load } from "least-action";
import { rewrite } from "../../web/panels/editor/draft/rewrite.ts";
import { box, button, linkTo, settle, typeValue, useSite, valueRow } from "./site.ts";

const open = useSite();
const engine = await load();
const canonical = (name) => engine.readName(name).canonical;

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const tab = (page, name) => page.getByRole("tab", { name, exact: true });
const json = (page) => field(page, "The scenario as JSON");
const markedValues = (page) =>
  page
    .locator('.value-row:has([aria-invalid="true"])')
    .evaluateAll((rows) => rows.map((row) => row.dataset.name));
const cutShort = (page) =>
  page
    .locator(".amount-box")
    .evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map(({ value }) => value),
    );

const COMMENTED = `// Week 3
{
  "title": "A // swing", # for the class
  "model": {
    "coordinates": ["theta"], /* one, only */
    "parameters": {
      // measured
      "k": 4, // stiff
      "c": { /* spare */ "value": 1 },
    },
    "lagrangian": "1/2 theta'^2 - 1/2 k theta^2"
  },
  “initial”: { "θ": −1 } // pulled back
}
`;
const COMMENTS = [
  "// Week 3",
  "# for the class",
  "/* one, only */",
  "// measured",
  "// stiff",
  "/* spare */",
];

test("an impossible start is marked at its box, and can be mended after a reload", async () => {
  const page = await open("#preset=jack-in-a-box/shaken");
  await valueRow(page, "box_x").getByRole("slider").press("End");
  await page.waitForURL(/box_x/);
  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await valueRow(page, "box_x").getByText("inside the contact").waitFor();
    assert.deepEqual(await markedValues(page), ["box_x"]);
  }
  await typeValue(page, "box_x", "0");
  await page.getByText("This scenario cannot run.").waitFor({ state: "detached" });
  assert.deepEqual(await markedValues(page), []);
});

test("two bad parameters are mended one at a time", async () => {
  const page = await open(linkTo({ model: "elastic-pendulum", parameters: { m: -1, k: "1/" } }));
  await valueRow(page, "k").getByRole("alert").waitFor();
  await typeValue(page, "k", "30");
  await valueRow(page, "m").getByRole("alert").waitFor();
  await typeValue(page, "m", "1");
  await page.getByText("This scenario cannot run.").waitFor({ state: "detached" });
});

test("the editor marks the value that stops a start, and a new mass takes z", async () => {
  const lagrangian = "m (x'^2 + y'^2 + z'^2)/2 - z";
  const model = {
    coordinates: ["x", "y", "z"],
    parameters: { m: 1 },
    lagrangian,
    contacts: [{ name: "floor", gap: "z" }],
  };
  const page = await open(linkTo({ model, initial: { x: 2, z: -1 } }));
  await valueRow(page, "z").getByText("inside the contact").waitFor();
  await tab(page, "Edit").click();
  await page.getByText("There is a mistake in: Start of z").waitFor();
  await button(page, "JSON").click();
  assert.equal(await page.locator(".marked-copy mark").textContent(), "-1");
  await button(page, "Form").click();
  await field(page, "Start of z").fill("1");
  await page.getByText("The model runs.").waitFor();
  await field(page, "Parameter 1 value").fill("0");
  await page.getByText("There is a mistake in: Parameter 1 value").waitFor();

  await page.locator(".fold-toggle", { hasText: /^Scene/ }).click();
  await button(page, "Add shape: mass").click();
  assert.equal(await field(page, "Shape 1 at z").inputValue(), "z");
});

test("a file's comments outlast saving, a zoom, a slider, the form and a reload", async () => {
  const page = await open();
  const saved = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save file").click()]);
    return readFile(await download.path(), "utf8");
  };
  await tab(page, "Edit").click();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.json", mimeType: "", buffer: Buffer.from(COMMENTED) });
  await field(page, "Title").waitFor();
  assert.equal(await saved(), COMMENTED);

  await button(page, "Zoom in").click();
  await tab(page, "Values").click();
  await typeValue(page, "c", "3");
  await tab(page, "Edit").click();
  await field(page, "Parameter 1 value").fill("9");
  await field(page, "Lagrangian").fill("1/2 theta'^2 - k theta^2 - oops");
  const text = await saved();
  for (const kept of [...COMMENTS, '"k": 9, // stiff', '“initial”: { "θ": −1 }, // pulled back'])
    assert.ok(text.includes(kept), `${kept} is not in ${text}`);
  const read = engine.read(text.replace(" - oops", ""));
  assert.ok(read.view.camera && read.parameters.c === 3, text);

  await page.reload();
  await page.getByText("There is a mistake in: Lagrangian").waitFor();
  assert.equal(await saved(), text);
});

test("any change written into a text reads back as that change, with every comment", () => {
  let seed = 1;
  const random = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const fresh = () => [1, "a # b", [], {}, [1, [2]], { n: { a: 1 } }][random(6)];
  function mutate(value) {
    if (random(12) === 0) return fresh();
    if (typeof value !== "object") return value;
    const entries = Object.entries(value)
      .filter(() => random(5) > 0)
      .map(([key, item]) => [random(8) ? key : `${key}2`, mutate(item)]);
    if (random(3) === 0) entries.splice(random(entries.length + 1), 0, [`new${random(99)}`, fresh()]);
    if (random(6) === 0) entries.reverse();
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }
  const list = "[ // head\n 1 /* a */, /* b */ 2 // c\n , [3, /* d\n */ 4], # e\n ]";
  for (let round = 0; round < 100; round++) {
    let text = `{ "model": "elastic-pendulum", "view": { "list": ${list}, "all": ${COMMENTED} } }`;
    for (let step = 0; step < 3; step++) {
      const wanted = engine.read(text);
      wanted.view = { list: mutate(wanted.view.list), all: mutate(wanted.view.all) };
      text = rewrite(text, wanted, canonical);
      assert.deepEqual(engine.read(text), wanted, text);
      for (const comment of [...COMMENTS, "// head", "/* a */", "/* b */", "// c", "/* d\n */", "# e"])
        assert.equal(text.split(comment).length, 2, `${comment} in ${text}`);
    }
  }
});

test("a copy keeps a built-in's plots, and starts from no rounding noise", async () => {
  const page = await open("#model=jack-in-a-box");
  const titles = () => page.locator(".plot h2").allInnerTexts();
  await page.locator(".plot h2").first().waitFor();
  const before = await titles();
  await button(page, "Edit a copy").click();
  await button(page, "JSON").click();
  await settle(page);
  assert.deepEqual(await titles(), before);
  assert.ok(JSON.parse(await json(page).inputValue()).model.bodies);

  const builtIns = [
    ...engine.models().map(({ name }) => ({ model: name })),
    ...Object.values(engine.presets()),
  ];
  for (const scenario of builtIns.filter(({ model }) => typeof model === "string")) {
    const { model, initial } = engine.typedCopy(scenario);
    assert.doesNotMatch(JSON.stringify([model.parameters, initial]), /e-(1[5-9]|[2-9]\d)|"0\*/);
  }
});

test("the jack keeps the panel's width and a plain time cursor, and no value is cut short", async () => {
  const page = await open();
  const width = async () => (await page.locator(".panels").boundingBox()).width;
  const usual = await width();
  await page.evaluate("location.hash = 'model=jack-in-a-box'");
  await box(page, "box_x").waitFor();
  assert.equal(await width(), usual);
  assert.equal((await page.locator(".plot-cursor").first().boundingBox()).width, 2);

  const initial = {
    x: -0.000123456789012345,
    y: -0.5235987755982988,
    x_dot: 1.23456789012,
    y_dot: "sqrt(2*g)/100 + 1/3",
  };
  const model = { coordinates: ["x", "y"], parameters: { g: 6.6743e-11 }, lagrangian: "x'^2 + y'^2 - g y" };
  for (const options of [{}, { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true }]) {
    const values = await open(linkTo({ model, initial }), options);
    assert.equal(await box(values, "x_dot").inputValue(), "1.23456789012");
    assert.deepEqual(await cutShort(values), []);
  }
});

test("the compact player keeps its sliders when the scenario cannot run", async () => {
  const page = await open("#model=jack-in-a-box&p.box_side=2&embed=1");
  await valueRow(page, "box_side").locator('[aria-invalid="true"]').waitFor();
  await typeValue(page, "box_side", "4");
  await page.getByText("This scenario cannot run.").waitFor({ state: "detached" });
  assert.deepEqual(await markedValues(page), []);
  assert.deepEqual(await cutShort(page), []);
});
