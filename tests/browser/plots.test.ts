import assert from "node:assert/strict";
import { test } from "node:test";
import { assertMeetsWcag } from "./accessible.ts";
import { button, linkTo, reading, seek, settle, timeOf, typeValue, useSite } from "./site.ts";

const open = useSite();
const oscillator = {
  model: {
    coordinates: [{ name: "x", unit: "rad" }],
    parameters: { k: 4 },
    lagrangian: "x_dot^2/2 - k*x^2/2",
  },
  initial: { x: 1 },
};
// Dropped from 1 m with g = 2, it lands at t = 1, 3, 5, ... at 2 m/s.
const ball = {
  model: { coordinates: ["y"], lagrangian: "y_dot^2/2 - 2*y", contacts: [{ name: "floor", gap: "y" }] },
  initial: { y: 1 },
};

const near = (actual, expected, slack = 1e-3) =>
  assert.ok(Math.abs(actual - expected) < slack, `${actual} is not ${expected}`);
const plot = (page, name) => page.getByRole("figure", { name, exact: true });
const cellsOf = (scope) =>
  scope
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.replace("−", "-"))),
    );

async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("a typed formula is plotted, a bad one is kept with its message, and the link holds the plots", async () => {
  const page = await open(linkTo(oscillator));
  await button(page, "Add a plot").click();
  await button(page, "Any formula…").click();
  await enter(page, "Title", "Mine");
  await enter(page, "Curve 1", "x^2 + oops");
  await plot(page, "Mine").locator("mark", { hasText: "oops" }).waitFor();
  assert.equal(await page.getByLabel("Curve 1").inputValue(), "x^2 + oops");
  await seek(page, 1);
  near(await reading(page, "x"), Math.cos(2), 0.006);

  await enter(page, "Curve 1", "x^2");
  await button(page, "Done").click();
  near(await reading(page, "x^2"), Math.cos(2) ** 2, 0.006);
  const before = page.url();
  await button(page, "Remove Energy").click();
  await page.waitForURL((url) => url.href !== before);
  await page.reload();
  await plot(page, "Mine").waitFor();
  assert.deepEqual(await page.locator(".plot h2").allInnerTexts(), ["x", "Mine"]);
});

test("the table follows the values and the degrees setting, and has a dash where there is no value", async () => {
  const view = { angles: "deg", plots: [{ title: "X", x: "x", y: ["sqrt(x)"] }] };
  const page = await open(linkTo({ ...oscillator, view }));
  await button(page, "Show X as a table").click();
  await typeValue(page, "k", "9");
  await plot(page, "X").getByRole("cell", { name: "−56.722" }).first().waitFor();
  assert.deepEqual(await plot(page, "X").getByRole("columnheader").allInnerTexts(), [
    "t (s)",
    "x (°)",
    "sqrt(x)",
  ]);
  const rows = await cellsOf(plot(page, "X"));
  assert.equal(rows.length, 41);
  for (const [t, x, root] of rows) {
    near(Number(x), (Math.cos(3 * t) * 180) / Math.PI);
    assert.equal(root === "–", x < 0);
  }
});

test("a phase portrait's dot follows the clock, and a click on the curve sets it", async () => {
  const view = { plots: [{ x: "x", y: ["x_dot/2"], equal: true }] };
  const page = await open(linkTo({ ...oscillator, duration: 3, view }));
  const dotAt = async (t) => {
    await seek(page, t);
    const { x, y, width } = await page.locator(".plot-dot").boundingBox();
    return { x: x + width / 2, y: y + width / 2 };
  };
  await page.locator(".plot canvas").scrollIntoViewIfNeeded();
  const [right, bottom, left] = [await dotAt(0), await dotAt(0.785), await dotAt(1.571)];
  assert.ok(right.x - left.x > 50);
  near(bottom.y - right.y, (right.x - left.x) / 2, 1);
  await page.mouse.click(bottom.x, bottom.y);
  near(await timeOf(page), 0.785, 0.03);
});

test("thousands of events are listed with their values, and a click goes to one", async () => {
  const events = [{ name: "apex", when: "y_dot", direction: "down" }];
  const page = await open(linkTo({ ...ball, events, duration: 3999.5, view: { plots: [{ y: ["y_dot"] }] } }));
  await page.getByLabel("Events to list").selectOption("floor impact");
  await page.getByText("1–8 of 2,000").waitFor();
  await button(page, "Last events").click();
  assert.deepEqual((await cellsOf(page.locator(".event-list"))).at(-1), ["3999", "floor impact", "2"]);
  await button(page, "Go to 3997 s").click();
  near(await timeOf(page), 3997, 1e-6);
});

test("a ghost is drawn over the curves", async () => {
  const view = { plots: [{ y: ["x"] }] };
  const page = await open(linkTo({ ...oscillator, view }));
  const picture = () => page.locator(".plot canvas").evaluate((canvas) => canvas.toDataURL());
  await settle(page);
  const alone = await picture();
  const ghost = { method: "euler", step: 0.02 };
  await page.goto(new URL(linkTo({ ...oscillator, view: { ...view, ghost } }), page.url()).href);
  await page.locator(".legend-ghost").waitFor();
  await page.waitForFunction((old) => document.querySelector(".plot canvas")?.toDataURL() !== old, alone);
});

test("every built-in opens with plots of its own that can be drawn", async () => {
  const page = await open("#model=elastic-pendulum");
  const stories = {
    "elastic-pendulum": "Bounce",
    "spherical-pendulum": "Seen from above",
    "double-spherical-pendulum": "Projection plane",
    "rolling-ellipse": "Contact forces",
    "piston-crank": "Constraint error",
    "jack-in-a-box": "Spin",
  };
  for (const [model, title] of Object.entries(stories)) {
    await page.goto(new URL(`#model=${model}`, page.url()).href);
    await plot(page, title).locator("canvas").waitFor();
    assert.equal(await page.locator(".plot .notice").count(), 0, model);
  }
});

test("an endless run can be stopped, keeps its plots, and goes on when asked", async () => {
  const page = await open(linkTo({ ...oscillator, parameters: { k: 1e20 } }));
  await page.locator(".plot canvas").first().waitFor();
  await button(page, "Stop").click();
  const state = page.getByText("Computed as far as");
  const stoppedAt = await state.innerText();
  await settle(page);
  assert.equal(await state.innerText(), stoppedAt);
  assert.equal(await page.locator(".plot canvas").count(), 2);
  await button(page, "Continue").click();
  await page.getByText("Computing…").waitFor();
});

test("a large model is announced before it is opened", async () => {
  const coordinates = Array.from({ length: 12 }, (_, i) => `q${i}`);
  const lagrangian = coordinates.map((q) => `${q}_dot^2 - ${q}^2`).join(" + ");
  const watch = `new MutationObserver(() => {
    window.announced ||= !!document.body?.textContent.includes("Preparing the model") && !document.querySelector(".plot");
  }).observe(document, { childList: true, subtree: true });`;
  const page = await open(linkTo({ model: { coordinates, lagrangian } }), {
    prepare: (page) => page.addInitScript(watch),
  });
  await page.locator(".plot canvas").first().waitFor();
  assert.equal(await page.evaluate("window.announced"), true);
});

test("form, table, choices and events fit 320 px with no WCAG 2.2 AA violation", async () => {
  const page = await open(linkTo({ ...ball, duration: 30 }), { viewport: { width: 320, height: 800 } });
  await button(page, "Add a plot").click();
  await button(page, "Energy error").click();
  for (const name of ["Show Energy as a table", "Edit Energy error", "Add a plot"])
    await button(page, name).click();
  await enter(page, "Curve 2", "1 +");
  await page.getByText("This cannot be plotted.").waitFor();
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
  await assertMeetsWcag(page, ".plots");
});
