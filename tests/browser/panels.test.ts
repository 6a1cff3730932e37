import assert from "node:assert/strict";
import { test } from "node:test";
import { assertMeetsWcag } from "./accessible.ts";
import { angleOf, assertNear, numberIn, pendulum, tab } from "./explore-support.ts";
import { box, button, linkTo, seek, settle, stagePicture, typeValue, useSite, valueRow } from "./site.ts";

const open = useSite();
const oscillator = {
  model: { coordinates: ["x"], lagrangian: "x_dot^2/2 - 4*x^2/2" },
  initial: { x: 1 },
};
const onRing = {
  model: { coordinates: ["x", "y"], lagrangian: "(x_dot^2 + y_dot^2)/2 - y", constraints: ["x^2 + y^2 = 1"] },
  initial: { x: 1, y: 0 },
};

async function energyGained(page, row) {
  await settle(page);
  const cells = page.getByRole("row", { name: row }).getByRole("cell");
  await cells.last().filter({ hasText: /\d/ }).waitFor();
  return numberIn(await cells.last().innerText());
}

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

test("angles show and are typed in degrees, and stay radians underneath", async () => {
  const page = await open(linkTo({ ...pendulum, initial: { theta: 1 } }));
  await button(page, "degrees").click();
  assert.equal(await box(page, "theta").inputValue(), "57.2958");
  await valueRow(page, "theta").getByRole("slider").fill("-45");
  assert.equal(await angleOf(page), -45);
  await typeValue(page, "theta", "90/3");
  await button(page, "radians").click();
  assertNear(await angleOf(page), Math.PI / 6, 0.001);
});

test("the Euler ghost is drawn, gains the energy that theory says, and survives a reload", async () => {
  const page = await open(`${linkTo(oscillator)}&t=10`);
  const alone = await stagePicture(page);
  await tab(page, "Solver").click();
  await button(page, "See how Euler goes wrong").click();
  // Each step multiplies the energy by 1 + (omega h)^2.
  assertNear(await energyGained(page, "Ghost"), 2 * (1.0001 ** 2000 - 1), 0.001);
  assertNear(await energyGained(page, "Solver"), 0, 1e-12);
  await seek(page, 10);
  await page.locator(".stage-key").evaluate((key) => key.setAttribute("hidden", ""));
  assert.ok(!alone.equals(await stagePicture(page)));

  const address = page.url();
  await page.getByLabel("Ghost: Method").selectOption("midpoint");
  assertNear(await energyGained(page, "Ghost"), 0, 1e-9);
  await page.waitForURL((url) => url.href !== address);
  await page.reload();
  await page.getByText(/^Ghost: \D+, step 0.005 s$/).waitFor();
  await tab(page, "Solver").click();
  await button(page, "Remove the ghost").click();
  await seek(page, 10);
  assert.ok(alone.equals(await stagePicture(page)));
});

test("the solver's fields follow the method and the model, and keep a mistake", async () => {
  const page = await open(linkTo(oscillator));
  await tab(page, "Solver").click();
  await enter(page.getByLabel("Tolerance"), "5");
  assert.match(await page.getByRole("alert").innerText(), /tolerance must be/);
  assert.equal(await page.getByLabel("Stabilisation").count(), 0);
  await page.getByLabel("Method", { exact: true }).selectOption("euler");
  await enter(page.getByLabel("Step, in s"), "0.01");
  assertNear(await energyGained(page, "Solver"), 2 * (1.0004 ** 1000 - 1), 0.001);

  await page.goto(new URL(linkTo(onRing), page.url()).href);
  await page.getByLabel("Stabilisation").selectOption("baumgarte");
  await enter(page.getByLabel("Rate α"), "3");
  await page.getByLabel("Stabilisation").selectOption("none");
  await settle(page);
  assert.equal(await page.locator(".notice").count(), 0, "no warning about an unused alpha");
});

test("equations are typeset and copied, or shown as text where the clipboard is blocked", async () => {
  const page = await open(linkTo(pendulum), { permissions: ["clipboard-read", "clipboard-write"] });
  await tab(page, "Equations").click();
  await page.getByRole("list", { name: "Equations of motion" }).locator(".katex").first().waitFor();
  assert.equal(await page.locator(".katex-error").count(), 0);
  const copy = page.getByRole("button", { name: /of Equations of motion/ });
  await copy.click();
  const tex = await page.evaluate("navigator.clipboard.readText()");
  assert.match(tex, /\\ddot.*\\sin/);
  await page.evaluate("navigator.clipboard.writeText = () => Promise.reject(new Error('blocked')); 0");
  await copy.click();
  assert.equal(await page.getByLabel("The clipboard is blocked").inputValue(), tex);
});

for (const [colorScheme, width] of [
  ["light", 320],
  ["dark", 768],
]) {
  test(`${colorScheme}, ${width} px wide: each panel and the menu fit, with no WCAG 2.2 AA violation`, async () => {
    const ghost = { method: "rk4", step: 0.01, stabilization: "baumgarte" };
    const page = await open(linkTo({ ...onRing, view: { ghost } }), {
      colorScheme,
      viewport: { width, height: 800 },
    });
    for (const [opener, content, scope] of [
      [tab(page, "Solver"), ".solver-results", ".panels"],
      [tab(page, "Equations"), ".equations .katex", ".panels"],
      [tab(page, "About"), ".about", ".panels"],
      [page.getByLabel("Show and follow"), ".stage-follow", ".workspace-figure"],
    ]) {
      await opener.click();
      await page.locator(content).first().waitFor();
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
      await assertMeetsWcag(page, scope);
    }
  });
}
