import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, drawn, embedOf, playerIn, spacer, stateOf, useCourse } from "./embed-support.ts";
import { assertNear, placeOf, stage } from "./explore-support.ts";
import { box, button, settle, valueRow } from "./site.ts";

const course = useCourse();
const PAUSED = { autoplay: false };
const names = (frame, selector, name) =>
  frame.locator(selector).evaluateAll((all, name) => all.map((one) => one.getAttribute(name)), name);

async function openPlayer(link, frameOptions, options) {
  const page = await course.open(course.frame(link, frameOptions) + spacer, options);
  const player = await playerIn(page);
  await drawn(player);
  return { page, player };
}

async function dragBob(page, player, to) {
  const from = await placeOf(player, 0, -1);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await settle(player);
}

test("students get the sliders, plots, buttons and theme that were chosen", async () => {
  const settings =
    'view.embed={"sliders":["theta","k"],"plots":[3],"buttons":["step"],"theme":"dark","autoplay":false}';
  const link = `#model=elastic-pendulum&${settings.replaceAll('"', "%22")}&embed=1`;
  const { page, player } = await openPlayer(link, { width: 800, height: 500 });
  assert.deepEqual(await names(player, ".value-row", "data-name"), ["theta", "k"]);
  assert.deepEqual(await names(player, ".plot", "aria-label"), ["Energy"]);
  assert.deepEqual(await names(player, ".embed-controls > *", "aria-label"), ["Step back", "Step forward"]);
  assert.equal(await player.locator("a, .stage-input").count(), 0);
  assert.equal(await player.locator("html").getAttribute("data-theme"), "dark");
  assert.equal((await stateOf(page)).playing, false);
  await box(player, "k").fill("41");
  await box(player, "k").press("Enter");
  assert.equal((await stateOf(page)).parameters.k, 41);
});

test("a problem with answers keeps most of a low frame's height for its stage", async () => {
  const { player } = await openPlayer("#preset=problems/atwood-machine&embed=1", { width: 800, height: 500 });
  await player.locator('.embed-plots[data-place="corner"] canvas').first().waitFor();
  await player.getByText("Ends at an event.").waitFor();
  // In one call, as the answers may still be moving all three.
  const [picture, sliders, plot] = await player.evaluate(
    (parts) => parts.map((part) => document.querySelector(part).getBoundingClientRect().toJSON()),
    [".embed-stage", ".embed-values", ".embed-plots"],
  );
  assert.ok(picture.height > 280);
  assert.ok(picture.x + picture.width <= Math.min(sliders.x, plot.x) + 0.5);
  assert.ok(sliders.y + sliders.height <= plot.y + 0.5 && plot.height > 150);
});

test("it starts at no size without playing or taking the focus, and then fits 280x200", async () => {
  const link =
    "#model=jack-in-a-box&view.embed.buttons=[%22play%22,%22reset%22,%22step%22,%22timeline%22,%22speed%22,%22open%22]&embed=1";
  const page = await course.open(`<input autofocus>${course.frame(link, { width: 0, height: 0 })}`);
  const player = await playerIn(page);
  await stateOf(page);
  await settle(page);
  assert.equal((await stateOf(page)).time, 0);
  await page.locator("iframe").evaluate((frame) => Object.assign(frame, { width: 280, height: 200 }));
  await drawn(player);
  await player.waitForFunction(() => document.querySelector(".timeline input").valueAsNumber > 0);
  assert.equal(await page.evaluate("document.activeElement.tagName"), "INPUT");
  await ask(page, { command: "pause" });
  for (const pane of ["Values", "Plots"]) {
    await button(player, pane).click();
    await player.getByRole("region", { name: pane }).waitFor();
    await settle(player);
    const faults = await player.locator("main, main *").evaluateAll((all) =>
      all.flatMap((one) => {
        const { left, top, right, bottom } = one.getBoundingClientRect();
        const outside =
          one.matches("button, input, select, a, canvas") &&
          (Math.min(left, top) < 0 || right > 280 || bottom > 200);
        const scrolls = getComputedStyle(one).overflowY === "auto" && one.scrollHeight > one.clientHeight;
        return outside || scrolls ? [one.className] : [];
      }),
    );
    assert.deepEqual(faults, []);
  }
});

test("the wheel and a swipe scroll the course page, and only a drag of a body does not", async () => {
  const { page, player } = await openPlayer(embedOf(PAUSED), { width: 800, height: 500 }, { hasTouch: true });
  const input = await page.context().newCDPSession(page);
  async function swipe({ x, y }, dx, dy) {
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (const share of [0.3, 0.6, 1, 1]) {
      const touchPoints = [{ x: x + share * dx, y: y + share * dy }];
      await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
      await settle(page);
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await swipe(await placeOf(player, 0, -1), 60, -60);
  assert.ok((await stateOf(page)).initial.theta > 1);
  assert.equal(await page.evaluate("scrollY"), 0);

  for (const part of [".stage-input", ".embed-values .slider", ".plot-layer"]) {
    await player.locator(part).hover();
    const before = await page.evaluate("scrollY");
    await page.mouse.wheel(0, 8);
    await page.waitForFunction((before) => scrollY > before, before);
  }
  const before = await page.evaluate("scrollY");
  await swipe(await placeOf(player, -1.5, -1.5), 0, -80);
  await page.waitForFunction((before) => scrollY > before, before);
});

test("a drag that is released outside the frame ends", async () => {
  const { page, player } = await openPlayer(embedOf({ ...PAUSED, sliders: [], plots: [] }));
  await dragBob(page, player, { x: 700, y: (await placeOf(player, 0, 0)).y });
  const { theta } = (await stateOf(page)).initial;
  assert.ok(theta > 1);
  await stage(player).hover({ position: { x: 20, y: 20 } });
  await settle(player);
  assert.equal((await stateOf(page)).initial.theta, theta);
});

test("it asks for no frames while paused or off screen", async () => {
  const prepare = (page) =>
    page.addInitScript(`{
      const [request, cancel] = [requestAnimationFrame, cancelAnimationFrame];
      window.pending = new Set();
      window.requestAnimationFrame = (act) => {
        const id = request((time) => (pending.delete(id), act(time)));
        pending.add(id);
        return id;
      };
      window.cancelAnimationFrame = (id) => (pending.delete(id), cancel(id));
    }`);
  // Sandboxed frames are not tested here, as the browser itself stops their frames when they are off screen.
  const { page, player } = await openPlayer(embedOf(), { sandbox: "" }, { prepare });
  const idle = () => player.waitForFunction(() => pending.size === 0, null, { polling: 50 });
  assert.ok(await player.evaluate("pending.size > 0"));
  await ask(page, { command: "pause" });
  await idle();
  await ask(page, { command: "play" });
  await page.evaluate("scrollTo(0, 2000)");
  await player.waitForFunction(() => document.querySelector(".stage-canvas canvas").width === 300, null, {
    polling: 50,
  });
  const { time, playing } = await stateOf(page);
  await settle(page);
  assert.ok(playing);
  assert.equal((await stateOf(page)).time, time);
  await page.evaluate("scrollTo(0, 0)");
  await player.waitForFunction(
    (time) => document.querySelector(".timeline input").valueAsNumber > time,
    time,
  );
});

test("locked values stay, and hidden panels stay hidden, also in the full page", async () => {
  const settings = {
    ...PAUSED,
    sliders: ["g"],
    locked: ["g", "theta"],
    hidden: ["equations", "export", "plots"],
  };
  const { page, player } = await openPlayer(embedOf(settings), { sandbox: "" });
  assert.ok(await valueRow(player, "g").getByRole("slider").isDisabled());
  await dragBob(page, player, await placeOf(player, 1, 0));
  assert.equal((await stateOf(page)).initial.theta, 0);

  const opening = page.context().waitForEvent("page");
  await player.getByRole("link", { name: "Open in full" }).click();
  const full = await opening;
  await valueRow(full, "g").waitFor();
  const editable = ["g", "theta", "theta_dot"].map((name) => box(full, name).isEditable());
  assert.deepEqual(await Promise.all(editable), [false, false, true]);
  const tabs = await full.getByRole("tab").allInnerTexts();
  assert.deepEqual(
    ["Edit", "Equations", "Solver"].filter((tab) => tabs.includes(tab)),
    ["Solver"],
  );
  assert.equal(await full.getByRole("button", { name: /^(Edit|Export|Add)/ }).count(), 0);
  assert.equal(await full.locator(".plot").count(), 1);
});

test("a slider cannot move a locked value through a constraint", async () => {
  const model = {
    coordinates: ["x", "y"],
    lagrangian: "x_dot^2 + y_dot^2 - y",
    constraints: ["x^2 + y^2 = 1"],
  };
  const link = embedOf({ ...PAUSED, sliders: ["y"], locked: ["x"] }, { model, initial: { x: 0.6, y: -0.8 } });
  const { page, player } = await openPlayer(link);
  await box(player, "y").fill("-0.5");
  await box(player, "y").press("Enter");
  assert.match(await player.getByRole("alert").innerText(), /x is locked/);
  assertNear((await stateOf(page)).initial.x, 0.6, 1e-12);
});

test("where the sandbox blocks a new tab, the address is offered as selected text", async () => {
  const { player } = await openPlayer("#model=elastic-pendulum&p.k=40&t=1&embed=1");
  await player.getByRole("link", { name: "Open in full" }).click();
  await player.waitForFunction(
    () => document.activeElement.selectionEnd > document.activeElement.selectionStart,
  );
  const address = await player.getByRole("dialog").getByRole("textbox").inputValue();
  assert.equal(address, `${course.siteUrl()}#model=elastic-pendulum&p.k=40`);
});

test("a damaged link says what is wrong, also one that has lost its embed=1", async () => {
  const cut = embedOf().slice(0, 60);
  const page = await course.open(
    course.frame("#model=elastic-pendulum&p.kk=1&embed=1", { height: 200 }) + course.frame(cut),
  );
  assert.match(await (await playerIn(page, 0)).getByRole("alert").innerText(), /kk/);
  assert.match(await (await playerIn(page, 1)).getByRole("alert").innerText(), /cut short/);
  assert.match((await ask(page, { command: "state" }, 1)).error.message, /cut short/);
});

test("twenty players all draw, hold WebGL contexts only on screen, and survive a lost one", async () => {
  const link = embedOf({ ...PAUSED, plots: [] });
  const page = await course.open(course.frame(link, { width: 280, height: 310 }).repeat(20));
  const players = await Promise.all(Array.from({ length: 20 }, (_, i) => playerIn(page, i)));
  for (const [i, player] of players.entries()) {
    await page.evaluate(`scrollTo(0, ${310 * i})`);
    await drawn(player);
  }
  // A canvas that has had WebGL gives no other context, and a released one is replaced by a blank.
  const hasWebGl = () => !document.querySelector(".stage-canvas canvas").getContext("2d");
  const holders = await Promise.all(players.slice(0, 16).map((player) => player.evaluate(hasWebGl)));
  assert.deepEqual(holders, Array(16).fill(false));

  const last = players[19];
  assert.ok(await last.evaluate(hasWebGl));
  const canvas = await last.locator(".stage-canvas canvas").elementHandle();
  await canvas.evaluate((lost) => lost.getContext("webgl").getExtension("WEBGL_lose_context").loseContext());
  await last.waitForFunction((lost) => !lost.isConnected, canvas);
  await drawn(last);
});
