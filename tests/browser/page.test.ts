import assert from "node:assert/strict";
import { test } from "node:test";
import { assertMeetsWcag } from "./accessible.ts";
import {
  box,
  button,
  linkTo,
  reading,
  seek,
  settle,
  stagePicture,
  timeOf,
  typeValue,
  useSite,
  valueRow,
} from "./site.ts";

const open = useSite();
const MOVING = { reducedMotion: "no-preference" };
const oscillator = {
  title: "<b>Spring</b>",
  model: { coordinates: ["x"], parameters: { k: 4 }, lagrangian: "x_dot^2/2 - k*x^2/2" },
  initial: { x: 1 },
};

const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 0.006, `${actual} is not ${expected}`);
const timePasses = (page, time) =>
  page.waitForFunction((t) => document.querySelector(".timeline input").value > t, time);

async function dragSlider(page, name, ...shares) {
  const { x, y, width, height } = await valueRow(page, name).getByRole("slider").boundingBox();
  for (const [i, share] of shares.entries()) {
    await page.mouse.move(x + share * width, y + height / 2);
    if (i === 0) await page.mouse.down();
  }
}

const sharedLink = (page) => `${page.url().replace("#", "#begin&")}&end`;

test("a link opens moving, a slider changes it, and the new link gives the same state", async () => {
  const page = await open("#model=elastic-pendulum&p.k=55", {
    ...MOVING,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  assert.equal(await box(page, "k").inputValue(), "55");
  const first = await stagePicture(page);
  await timePasses(page, (await timeOf(page)) + 0.2);
  assert.ok(!first.equals(await stagePicture(page)), "the canvas moves");

  await seek(page, 3);
  const before = await stagePicture(page);
  await dragSlider(page, "m", 0.4, 0.5, 0.6);
  const after = await stagePicture(page);
  assert.ok(!before.equals(after), "the picture follows the slider before it is let go");
  await page.mouse.up();
  assert.equal(await timeOf(page), 3);

  const mass = await box(page, "m").inputValue();
  await page.waitForURL((url) => url.hash === `#model=elastic-pendulum&p.k=55&p.m=${mass}`);
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), sharedLink(page));

  const again = await open(sharedLink(page));
  await seek(again, 3);
  assert.equal(await box(again, "m").inputValue(), mass);
  assert.equal(await reading(again, "theta"), await reading(page, "theta"));
  assert.ok(after.equals(await stagePicture(again)), "the same pixels");
});

test("a typed model shows its closed form, and its title as text", async () => {
  const page = await open(`${linkTo(oscillator)}&p.k=9&i.x=2&t=1`);
  near(await reading(page, "x"), 2 * Math.cos(3));
  near(await reading(page, "energy"), 18);
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), "<b>Spring</b>");
  await typeValue(page, "k", "16");
  await page.waitForURL((url) => !url.hash.includes("p.k=9"));
  await page.reload();
  await seek(page, 1);
  near(await reading(page, "x"), 2 * Math.cos(4));
});

test("a number box takes a decimal comma and a formula, and keeps a mistake", async () => {
  const page = await open();
  await typeValue(page, "g", "1,62");
  await typeValue(page, "theta", "30 deg");
  near(await reading(page, "theta"), Math.PI / 6);
  await page.waitForURL(/#model=elastic-pendulum&p.g=1.62&i.theta=30%20deg$/);

  await typeValue(page, "theta", "2*oops");
  await box(page, "g").focus();
  assert.match(await valueRow(page, "theta").getByRole("alert").innerText(), /oops/);
  assert.equal(await box(page, "theta").inputValue(), "2*oops");
  near(await reading(page, "theta"), Math.PI / 6);
  await box(page, "theta").press("Escape");
  assert.equal(await box(page, "theta").inputValue(), "30 deg");
});

test("one drag is one step to undo", async () => {
  const page = await open("#model=elastic-pendulum&p.k=55");
  await dragSlider(page, "k", 0.5, 0.7, 0.9);
  await page.mouse.up();
  const dragged = await box(page, "k").inputValue();
  assert.notEqual(dragged, "55");
  await button(page, "Undo").click();
  assert.equal(await box(page, "k").inputValue(), "55");
  await button(page, "Redo").click();
  assert.equal(await box(page, "k").inputValue(), dragged);
});

test("reduced motion starts paused; step, plot cursor, speed, playing past the duration, and reset", async () => {
  const page = await open(linkTo({ ...oscillator, duration: 2 }));
  await settle(page);
  await button(page, "Step forward").click();
  assert.equal(await timeOf(page), 0.02);

  const cursor = page.locator(".plot-cursor").first();
  await cursor.scrollIntoViewIfNeeded();
  const placeAt = async (time) => {
    await seek(page, time);
    return cursor.boundingBox();
  };
  const [start, end] = [await placeAt(0), await placeAt(2)];
  const middle = (start.x + end.x) / 2;
  await page.mouse.click(middle, start.y + start.height / 2);
  assert.ok(Math.abs((await timeOf(page)) - 1) < 0.02);
  assert.ok(Math.abs((await cursor.boundingBox()).x - middle) < 2);

  await page.getByLabel("Speed").selectOption("5");
  await button(page, "Play").click();
  await timePasses(page, 5);
  await button(page, "Pause").click();
  near(await reading(page, "x"), Math.cos(2 * (await timeOf(page))));
  await button(page, "Back to the start").click();
  assert.equal(await reading(page, "x"), 1);
});

test("the picker opens a preset, and Back returns to the edits", async () => {
  const page = await open();
  await typeValue(page, "k", "77");
  await page.getByLabel("System and preset").selectOption({ index: 1 });
  await page.waitForURL(/#preset=elastic-pendulum\/[\w-]+$/);
  await settle(page);
  assert.notEqual(await box(page, "k").inputValue(), "77");
  await page.goBack();
  await settle(page);
  assert.equal(await box(page, "k").inputValue(), "77");
});

test("src= loads a file, and changes to it stay readable", async () => {
  const prepare = (page) => page.route("**/spring.json", (route) => route.fulfill({ json: oscillator }));
  const page = await open("#src=spring.json&t=1", { prepare });
  near(await reading(page, "x"), Math.cos(2));
  await typeValue(page, "k", "9");
  await page.waitForURL(/#src=spring.json&p.k=9$/);
});

test("a bad link says what is wrong, stays in the address, and offers a way on", async () => {
  const page = await open();
  for (const [link, message] of [
    [linkTo(oscillator).slice(0, 60), /cut short/],
    ["#model=elastic-pendulm", /elastic-pendulm/],
    ["#preset=elastic-pendulum/none", /no preset/],
    ["#src=missing.json", /404/],
    ["#src=data:,1", /relative, or begin with https/],
    ["#model=elastic-pendulum&p.kk=1", /kk/],
  ]) {
    await page.goto(new URL(link, page.url()).href);
    await page.getByRole("alert").filter({ hasText: message }).waitFor();
    assert.ok(page.url().endsWith(link));
  }
  await button(page, "Open it without its changes").click();
  await page.locator(".stage canvas").waitFor();
});

test("mistakes, unknown keys and an early stop are shown", async () => {
  const misspelt = { model: { ...oscillator.model, lagrangian: "x_dot^2/2 - q*x^2" } };
  const page = await open(`${linkTo(misspelt)}&k=3`);
  assert.equal(await page.getByRole("alert").locator("mark").innerText(), "q");
  await page.getByText("These keys had no effect: k.").waitFor();

  const runaway = {
    model: { coordinates: ["x"], lagrangian: "x_dot^2/2 + x^4/2" },
    initial: { x: 1, x_dot: 1 },
  };
  await page.goto(new URL(`${linkTo(runaway)}&t=0.5`, page.url()).href);
  await page.getByText("Stopped early.").waitFor();
  assert.equal(await page.locator(".plot-chart:visible").count(), 2);
});

test("nonsense in the view falls back to the defaults", async () => {
  const view = {
    camera: { zoom: "big", pan: [1] },
    show: 7,
    speed: -1,
    plots: [null, { y: [3] }, { y: ["x", "1 +"] }, { y: "x" }],
  };
  const page = await open(linkTo({ ...oscillator, view }));
  await page.getByText("This cannot be plotted.").waitFor();
  assert.equal(await page.locator(".plot").count(), 2);
  assert.equal(await page.locator(".plot-chart:visible").count(), 1);
  assert.equal(await page.getByLabel("Speed").inputValue(), "1");
});

test("a very long run leaves the page working", async () => {
  const page = await open("#model=elastic-pendulum&duration=1e9");
  await page.getByText("Computing…").waitFor();
  await page.getByLabel("Duration").fill("5");
  await page.keyboard.press("Enter");
  await page.getByText("Computing…").waitFor({ state: "detached" });
});

test("it works with storage and the clipboard blocked", async () => {
  const block = `for (const [owner, name] of [[window, "localStorage"], [navigator, "clipboard"]])
    Object.defineProperty(owner, name, { get() { throw new DOMException("blocked", "SecurityError"); } });`;
  const page = await open("#model=elastic-pendulum&p.k=55", { prepare: (page) => page.addInitScript(block) });
  await button(page, "Use the dark theme").click();
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  assert.equal(await page.getByLabel("The clipboard is blocked").inputValue(), sharedLink(page));
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 320],
]) {
  test(`${colorScheme}, ${width} px wide: no sideways scrolling, and no WCAG 2.2 AA violation`, async () => {
    const page = await open("#model=elastic-pendulum&stray=1", {
      colorScheme,
      viewport: { width, height: 800 },
    });
    await typeValue(page, "k", "oops");
    await settle(page);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
    await assertMeetsWcag(page);
  });
}
