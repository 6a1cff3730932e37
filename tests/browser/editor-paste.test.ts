import assert from "node:assert/strict";
import { test } from "node:test";
import { assertMeetsWcag } from "./accessible.ts";
import { button, linkTo, reading, seek, useSite } from "./site.ts";

const open = useSite();

const permissions = ["clipboard-read", "clipboard-write"];
const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const says = (page, text) => page.locator(".editor").getByText(text).first().waitFor();
const runs = (page) => says(page, "The model runs.");
const firstButton = (page) => page.locator(".cell-message button").first();
const typeset = (page) => page.locator(".reading .cell-tex annotation");
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.01, `${actual} ≠ ${expected}`);

async function blank(options = {}) {
  const page = await open("", { permissions, ...options });
  await button(page, "New model").click();
  await page.locator('[aria-label="Coordinate 1"]:focus').waitFor();
  return page;
}

async function edit(model, rest = {}) {
  const page = await open(linkTo({ model, ...rest }), { permissions });
  await page.getByRole("tab", { name: "Edit", exact: true }).click();
  await field(page, "Title").waitFor();
  return page;
}

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

async function pauseAt(page, time) {
  await button(page, "Pause").click();
  await seek(page, time);
}

test("by keyboard, LaTeX pasted into a new model is typeset, declared and run, and undo brings it back", async () => {
  const text = "L = \\frac{1}{2} m \\dot{x}^2 - \\frac{1}{2} k x^2";
  const page = await blank();
  await paste(page, text);
  await page.locator('[aria-label="Lagrangian"]:focus').waitFor();
  await typeset(page).waitFor({ state: "attached" });
  assert.match(await typeset(page).textContent(), /^\\displaystyle L = \\frac.*\\dot/);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").innerText(), "Declare x, m and k, and run");
  await page.keyboard.press("Enter");
  await runs(page);
  await button(page, "Pause").waitFor();
  await page.locator('[aria-label="Lagrangian"]:focus').waitFor();
  await page.keyboard.press("ControlOrMeta+z");
  await says(page, "This is understood as:");
  assert.equal(await field(page, "Lagrangian").inputValue(), text);
  assert.equal(await field(page, "Coordinate 1").inputValue(), "");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await runs(page);
  await pauseAt(page, 1);
  near(await reading(page, "x"), 0.5 * Math.cos(1));
});

test("first buttons alone make a falling body of mgy, with its coordinate declared or not", async () => {
  for (const coordinate of ["", "y"]) {
    const page = await blank();
    await page.keyboard.type(coordinate);
    await field(page, "Lagrangian").fill("1/2 m y'^2 - mgy");
    await firstButton(page).click();
    await runs(page);
    if (coordinate) await seek(page, 1);
    else await pauseAt(page, 1);
    near(await reading(page, "y"), (coordinate ? 0 : 0.5) - 9.81 / 2);
  }
});

test("on a phone, a notebook's cell becomes definitions and parameters with one tap", async () => {
  const page = await blank({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });
  await field(page, "Lagrangian").tap();
  await paste(
    page,
    "from sympy import *\nx = dynamicsymbols('x')\nk = 4  # stiff\nT = m*x.diff(t)**2/2\nV = k*x**2/2\nL = T - V\nplot(L, <b>)",
  );
  await says(page, "plot(L, <b>)");
  await assertMeetsWcag(page, ".editor");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  await firstButton(page).tap();
  await runs(page);
  assert.equal(await field(page, "Lagrangian").inputValue(), "T - V");
  assert.equal(await field(page, "Definition 2 name").inputValue(), "V");
  assert.equal(await field(page, "Parameter 2 name").inputValue(), "k");
  assert.equal(await field(page, "Parameter 2 value").inputValue(), "4");
});

test("in a model, each box offers its readings typeset, and the first button mends it", async () => {
  const page = await edit({
    coordinates: ["theta"],
    parameters: { L: 2 },
    definitions: { x: "theta" },
    lagrangian: "theta'^2/2 + cos(theta)",
    dissipation: "0",
  });
  await field(page, "Definition 1 formula").fill("L/2 cos(θ)");
  await typeset(page).nth(1).waitFor({ state: "attached" });
  assert.equal(new Set(await typeset(page).allTextContents()).size, 2);
  for (const [name, typed, mended] of [
    ["Definition 1 formula", "L/2 cos(θ)", /^\(L\/2\) cos\(θ\)$/],
    ["Definition 1 formula", "x = L Cos(θ)", /^L cos\(θ\)$/],
    ["Start of theta", "30 degrees", /^30 deg$/],
    ["Dissipation", "\\frac{b}{2}\\dot\\theta^2", /^[^\\]+$/],
  ]) {
    await field(page, name).fill(typed);
    await says(page, "There is a mistake in");
    await firstButton(page).click();
    await runs(page);
    assert.match(await field(page, name).inputValue(), mended);
  }
  assert.equal(await field(page, "Parameter 2 name").inputValue(), "b");
});

test("Newton's law moves to the equations, where a state can join it", async () => {
  const page = await edit({ coordinates: ["x"], lagrangian: "x'^2/2" });
  await field(page, "Lagrangian").fill("x'' = 2");
  await button(page, "Move it to the equations").click();
  await page.locator('[aria-label="Equation 1"]:focus').waitFor();
  await runs(page);
  await button(page, "Add equation").click();
  await field(page, "Equation 2").fill("u' = x'");
  await button(page, "Make u a state").click();
  await field(page, "Start of u").fill("3");
  await runs(page);
  await seek(page, 2);
  near(await reading(page, "u"), 7);
});

test("T - V offers its two definitions, and Newton's law is told apart", async () => {
  const page = await blank();
  await field(page, "Lagrangian").fill("m x'' = -k x");
  await says(page, /looks like an equation of motion/);
  await field(page, "Lagrangian").fill("T - V");
  await button(page, "Define T and V").click();
  await page.locator('[aria-label="Definition 1 formula"]:focus').waitFor();
  await page.keyboard.type("1/2 m x'^2");
  await field(page, "Definition 2 formula").fill("m g x");
  await field(page, "Coordinate 1").fill("x");
  await button(page, "Make m and g parameters").click();
  await runs(page);
});
