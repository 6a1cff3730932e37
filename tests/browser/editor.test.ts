import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { load } from "least-action";
import { assertMeetsWcag } from "./accessible.ts";
import { box, button, linkTo, reading, seek, settle, stagePicture, typeValue, useSite } from "./site.ts";

const open = useSite();
const engine = await load();

const SPRING = {
  title: "Spring",
  model: { coordinates: ["x"], parameters: { k: 4 }, lagrangian: "1/2 x'^2 - 1/2 k x^2" },
  initial: { x: 1 },
};

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const json = (page) => field(page, "The scenario as JSON");
const tab = (page, name) => page.getByRole("tab", { name, exact: true });
const fold = (page, name) => page.locator(".fold-toggle", { hasText: new RegExp(`^${name}`) });
const says = (page, text) => page.locator(".editor").getByText(text).first().waitFor();
const runs = (page) => says(page, "The model runs.");
const focused = (page, name) => page.locator(`[aria-label="${name}"]:focus`).waitFor();
// A legend shows two decimals.
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.01, `${actual} ≠ ${expected}`);

async function edit(scenario, options) {
  const page = await open(linkTo(scenario), options);
  await tab(page, "Edit").click();
  await field(page, "Title").waitFor();
  return page;
}

async function scenarioIn(page) {
  await button(page, "JSON").click();
  const scenario = JSON.parse(await json(page).inputValue());
  await button(page, "Form").click();
  return scenario;
}

async function drop(page, bytes) {
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(content)], "dropped.json"));
    return transfer;
  }, Array.from(bytes));
  await page.locator("header").dispatchEvent("drop", { dataTransfer });
}

test("a new user types a cart with a pendulum in nine fields, sees it drawn, and shares it", async () => {
  const page = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
  await button(page, "New model").click();
  await focused(page, "Coordinate 1");
  await page.keyboard.type("s");
  await button(page, "Add coordinate").press("Enter");
  await focused(page, "Coordinate 2");
  await page.keyboard.type("θ");
  for (const [i, name, formula] of [
    [1, "x", "s + l sin(θ)"],
    [2, "y", "-l cos(θ)"],
  ]) {
    await button(page, "Add definition").click();
    await field(page, `Definition ${i} name`).fill(name);
    await field(page, `Definition ${i} formula`).fill(formula);
  }
  await field(page, "Lagrangian").fill("1/2 M s'^2 + 1/2 m (x'^2 + y'^2) - m g y");
  await page.getByRole("button", { name: /^Make \w, \w, \w and \w parameters$/ }).click();
  await field(page, "Start of θ").fill("90 deg");
  await field(page, "Title").fill("Cart and pendulum");
  await fold(page, "Scene").click();
  await button(page, "Add shape: mass").click();
  await runs(page);

  const atStart = await stagePicture(page);
  await seek(page, 0.5);
  assert.ok(!atStart.equals(await stagePicture(page)), "the picture moves");
  // With equal masses the centre of mass, s + sin(θ)/2, stays where it began.
  const [s, theta] = [await reading(page, "s"), await reading(page, "theta")];
  assert.ok(theta < 1);
  near(s + Math.sin(theta) / 2, 0.5);

  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await button(page, "Copied").waitFor();
  const other = await open(await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(await other.locator("h1").innerText(), "Cart and pendulum");
  await seek(other, 0.5);
  assert.equal(await reading(other, "theta"), theta);
});

test("a button that a message pushes away while it is held is still clicked, unless the pointer leaves", async () => {
  const page = await edit({ ...SPRING, model: { ...SPRING.model, definitions: { a: "x" } } });
  const add = button(page, "Add definition");
  const rows = page.getByRole("textbox", { name: /^Definition \d name$/ });
  await add.hover();
  const pressed = await add.boundingBox();
  await page.mouse.down();
  await field(page, "Definition 1 formula").fill("c sin(x)");
  await says(page, /c.? is not defined/);
  assert.ok((await add.boundingBox()).y > pressed.y + pressed.height);
  await page.mouse.up();
  await focused(page, "Definition 2 name");

  await add.hover();
  await page.mouse.down();
  await page.mouse.move(10, 10, { steps: 3 });
  await page.mouse.up();
  await settle(page);
  assert.equal(await rows.count(), 2);
});

test("a formula is typeset; a mistake is underlined while the last good model runs on", async () => {
  const page = await edit(SPRING);
  const lagrangian = field(page, "Lagrangian");
  await page.locator(".cell-tex annotation", { hasText: /L = \\frac.*\\dot/ }).waitFor({ state: "attached" });
  await lagrangian.fill("1/2 x'^2 - 1/2 c x^2");
  await says(page, /c.? is not defined/);
  assert.equal(await page.locator(".editor mark").textContent(), "c");
  assert.equal(await lagrangian.getAttribute("aria-invalid"), "true");
  await page.getByText("Showing the last good version").waitFor();
  await seek(page, 1);
  near(await reading(page, "x"), Math.cos(2));

  await button(page, "Make c a parameter").press("Enter");
  await focused(page, "Lagrangian");
  await runs(page);
  near(await reading(page, "x"), Math.cos(1));

  await tab(page, "Values").click();
  await typeValue(page, "c", "9");
  await tab(page, "Edit").click();
  assert.equal(await field(page, "Parameter 2 value").inputValue(), "9");
  await button(page, "Undo").click();
  assert.equal(await field(page, "Parameter 2 value").inputValue(), "1");
});

test("forces, constraints, contacts, events and shapes are all written through the form", async () => {
  const page = await edit({ model: { coordinates: ["x", "y", "u"], lagrangian: "(x'^2 + y'^2 + u'^2)/2" } });
  for (const name of ["Forces", "Constraints", "Contacts", "Events", "Scene", "Description"])
    await fold(page, name).click();
  for (const noun of ["force", "constraint", "velocity constraint", "contact", "event", "shape: mass"])
    await button(page, `Add ${noun}`).click();
  await button(page, "More about coordinate 1").click();
  const typed = {
    "Coordinate 1 unit": "m",
    "Force 1 name": "y",
    "Force 1 value": "-2",
    Dissipation: "x'^2",
    "Constraint 1": "x = y",
    "Velocity constraint 1": "u' = x'",
    "Contact 1 name": "floor",
    "Contact 1 gap": "y + 1",
    "Contact 1 restitution": "0.50",
    "Event 1 when": "floor.impact",
    "Shape 1 at z": "u",
    "Duration of the run": "5",
    Description: "Slides.",
  };
  for (const [name, text] of Object.entries(typed)) await field(page, name).fill(text);
  await page.getByLabel("Event 1 then").selectOption("Stop");
  await page.getByText("Ends at an event.").waitFor();
  assert.deepEqual(await scenarioIn(page), {
    description: "Slides.",
    model: {
      coordinates: [{ name: "x", unit: "m" }, "y", "u"],
      lagrangian: "(x'^2 + y'^2 + u'^2)/2",
      forces: { y: -2 },
      dissipation: "x'^2",
      constraints: ["x = y"],
      velocity_constraints: ["u' = x'"],
      contacts: [{ name: "floor", gap: "y + 1", restitution: "0.50" }],
      scene: [{ type: "mass", at: ["x", "y", "u"] }],
    },
    events: [{ when: "floor.impact", stop: true }],
    duration: 5,
  });
});

test("repeated names, unknown keys and broken JSON survive a reload, and another link", async () => {
  const page = await edit({ ...SPRING, author: "me" });
  await says(page, /author.? is not a key here/);
  await button(page, "Add parameter").click();
  await field(page, "Parameter 2 name").fill("k");
  await field(page, "Parameter 2 value").fill("2 +");
  await page.reload();
  assert.equal(await field(page, "Parameter 2 name").inputValue(), "k");
  assert.equal(await field(page, "Parameter 2 value").inputValue(), "2 +");
  assert.equal((await scenarioIn(page)).author, "me");

  await button(page, "JSON").click();
  const broken = '{ "title": "Half",\n  "model": oops';
  await json(page).fill(broken);
  await says(page, "not valid at line 2");
  await page.reload();
  assert.equal(await json(page).inputValue(), broken);

  await page.goto(page.url().replace(/#.*/, "#model=elastic-pendulum"));
  await page.locator("h1", { hasText: /elastic/i }).waitFor();
  await fold(page, "Drafts").click();
  await page.locator(".draft-open", { hasText: "Spring" }).click();
  await says(page, "not valid at line 2");
  assert.equal(await json(page).inputValue(), broken);
  await json(page).fill(`// mended\n${JSON.stringify({ ...SPRING, title: "Whole" })}`);
  await button(page, "Form").click();
  assert.equal(await field(page, "Title").inputValue(), "Whole");
  await runs(page);
});

test("a draft of version 1 opens, and one of a later version is left alone", async () => {
  const later = { version: 2, id: "b", parts: [] };
  const stored = JSON.stringify([later, { version: 1, id: "a", saved: 0, scenario: SPRING }]);
  const prepare = (page) =>
    page.addInitScript((text) => localStorage.setItem("least-action.drafts", text), stored);
  const page = await open("", { prepare });
  await tab(page, "Edit").click();
  await page.locator(".draft-open").click();
  await field(page, "Title").fill("Renamed");
  await field(page, "Title").blur();
  const drafts = JSON.parse(await page.evaluate(() => localStorage.getItem("least-action.drafts")));
  assert.deepEqual(drafts[0].scenario, { ...SPRING, title: "Renamed" });
  assert.deepEqual(drafts.slice(1), [later]);
});

test("with storage blocked the editor says so, and still opens, mends and saves files", async () => {
  const block = () => {
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Blocked", "SecurityError");
        },
      });
  };
  const page = await open("", { prepare: (blocked) => blocked.addInitScript(block) });
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  await drop(page, utf16(`// a comment\n${JSON.stringify({ ...SPRING, title: "Ressort étiré" })}`));
  await page.locator("h1", { hasText: "Ressort étiré" }).waitFor();
  assert.equal(await box(page, "k").inputValue(), "4");

  await drop(page, utf16(JSON.stringify({ ...SPRING, initial: { x: "1 + * π" } })));
  assert.equal(await field(page, "Start of x").inputValue(), "1 + * π");
  await page.locator(".editor mark", { hasText: "*" }).waitFor();
  await field(page, "Start of x").fill("1");
  await says(page, "This browser keeps no draft");
  const download = page.waitForEvent("download");
  await button(page, "Save file").click();
  assert.equal((await download).suggestedFilename(), "spring.json");
  assert.deepEqual(JSON.parse(await readFile(await (await download).path(), "utf8")), SPRING);

  const twice = '{ "model": "elastic-pendulum", "duration": 1, "duration": 2 }';
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open file").click();
  await (await chooser).setFiles({ name: "twice.json", mimeType: "text/plain", buffer: Buffer.from(twice) });
  await says(page, "given twice");
  assert.equal(await json(page).inputValue(), twice);
});

test("Edit a copy opens a built-in as formulas that move the same, and Back returns", async () => {
  const page = await open("#model=elastic-pendulum&p.k=50");
  await button(page, "Edit a copy").click();
  await field(page, "Title").fill("Mine");
  const copy = await scenarioIn(page);
  assert.equal(typeof copy.model.lagrangian, "string");
  const thetaOf = (scenario) => engine.run(scenario, { times: [1], columns: ["theta"] }).columns.theta[0];
  near(thetaOf(copy), thetaOf({ model: "elastic-pendulum", parameters: { k: 50 } }));
  await page.goBack();
  await says(page, "This system is built in.");
});

test("at 320 px, with every fold open and a mistake shown, nothing overflows and axe finds nothing", async () => {
  const model = { ...SPRING.model, contacts: [{ name: "wall", gap: "x + a + b" }] };
  const scene = [{ type: "mass", at: ["x", 0] }];
  const page = await edit(
    { ...SPRING, model: { ...model, scene } },
    { viewport: { width: 320, height: 640 } },
  );
  await button(page, "Make a and b parameters").waitFor();
  const closed = page.locator('.editor [aria-expanded="false"]');
  while (await closed.count()) await closed.evaluateAll((all) => all.map((toggle) => toggle.click()));
  for (const view of ["Form", "JSON"]) {
    await button(page, view).click();
    await assertMeetsWcag(page);
    for (const part of ["html", "#panel-editor"])
      assert.equal(await page.locator(part).evaluate((root) => root.scrollWidth - root.clientWidth), 0);
  }
});
