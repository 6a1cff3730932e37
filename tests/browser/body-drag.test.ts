import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, numberIn, placeOf, stage, stageText } from "./explore-support.ts";
import { linkTo, settle, stagePicture, useSite } from "./site.ts";

const open = useSite();
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** In pixels: how far a handle stands beyond its body's farthest point. */
const HANDLE_GAP = 26;

const inWindow = (...corners) => ({ window: corners, shapes: [{ type: "pivot", at: corners[0] }] });
const crate = (name) => ({ name, mass: 1, shape: { type: "box", width: 0.8, height: 0.6 } });

/** Two crates on the floor y = -1, in the window that `placeOf` knows. */
const crates = {
  model: {
    gravity: 9.81,
    bodies: [crate("a"), crate("b"), { name: "floor", shape: { type: "ground", height: -1 } }],
    collisions: [
      ["a", "floor"],
      ["b", "floor"],
      ["a", "b"],
    ].map((between) => ({ between, restitution: 0 })),
    scene: inWindow([-2, -2], [2, 2]),
  },
  initial: { a: [-1, -0.7], b: [1, -0.7] },
  duration: 1,
};

async function startOf(page, name) {
  return numberIn(new RegExp(`\\b${name} = (\\S+)`).exec(await stageText(page))[1]);
}

async function drag(page, from, ...stops) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  for (const { x, y } of stops) {
    await page.mouse.move(x, y);
    await settle(page);
  }
  await page.mouse.up();
}

/** The knob of an upright crate at (x, y). */
async function handleOf(page, x, y) {
  const corner = await placeOf(page, x + 0.5, y);
  return { x: corner.x + HANDLE_GAP, y: corner.y };
}

test("a crate slides along the floor without tipping, and its handle turns it", async () => {
  const page = await open(linkTo(crates));
  await drag(page, await placeOf(page, -1.3, -0.7), await placeOf(page, -0.8, -1.5));
  assertNear(await startOf(page, "a_x"), -0.5);
  assertNear(await startOf(page, "a_y"), -0.7, 1e-3);
  assert.equal(await startOf(page, "a_theta"), 0);

  await drag(page, await placeOf(page, -0.5, -0.7), await placeOf(page, -0.5, 0.5));
  await drag(
    page,
    await handleOf(page, -0.5, 0.5),
    await placeOf(page, 0.5, 1.5),
    await placeOf(page, -0.5, 1.5),
  );
  assertNear(await startOf(page, "a_theta"), Math.PI / 2);
  assertNear(await startOf(page, "a_x"), -0.5);
  await page.keyboard.press("Control+z");
  assert.equal(await startOf(page, "a_theta"), 0);

  const withHandle = await stagePicture(page);
  await stage(page).blur();
  assert.notDeepEqual(await stagePicture(page), withHandle);
});

test("a drag into another body leaves a start that runs", async () => {
  const page = await open(linkTo(crates));
  await drag(
    page,
    await placeOf(page, -1, -0.7),
    await placeOf(page, -0.5, -0.7),
    await placeOf(page, 1, -0.7),
  );
  const [a, b] = [await startOf(page, "a_x"), await startOf(page, "b_x")];
  assert.ok(a > -0.6 && b - a > 0.79, `${a} and ${b}`);
  assert.equal(await page.getByText("overlap").count(), 0);
  await page.waitForURL((url) => url.hash !== new URL(linkTo(crates), url).hash);
  await page.reload();
  await stage(page).waitFor();
  assert.equal(await startOf(page, "a_x"), a);
});

test("keys turn a body, which the floor lifts", async () => {
  const page = await open(linkTo(crates));
  await settle(page);
  await stage(page).press("Enter");
  await page.getByText("Q and E turn it").waitFor();
  for (const key of ["q", "q", "Shift+E"]) {
    await page.keyboard.press(key);
    await settle(page);
  }
  const angle = (9 * Math.PI) / 180;
  assertNear(await startOf(page, "a_theta"), angle, 1e-3);
  assert.ok((await startOf(page, "a_y")) > -1 + 0.3 * Math.cos(angle) + 0.4 * Math.sin(angle) - 1e-3);
});

test("a tap brings the handle, and a finger turns it", async () => {
  const page = await open(linkTo({ ...crates, initial: { ...crates.initial, a: [-1, 0.5] } }), PHONE);
  const centre = await placeOf(page, -1, 0.5);
  await page.touchscreen.tap(centre.x, centre.y);
  const session = await page.context().newCDPSession(page);
  for (const [type, ...touchPoints] of [
    ["touchStart", await handleOf(page, -1, 0.5)],
    ["touchMove", await placeOf(page, 0, -0.5)],
    ["touchEnd"],
  ]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  assertNear(await startOf(page, "a_theta"), -Math.PI / 4);
});

test("in space a drag takes the nearer solid, and keys tilt it", async () => {
  const ball = (name) => ({ name, mass: 1, shape: { type: "sphere", radius: 0.6 } });
  const page = await open(
    linkTo({
      model: { bodies: [ball("a"), ball("b")], scene: inWindow([-2, -2, -2], [2, 2, 2]) },
      initial: { a: [1, 0.3, 0], b: [-1, 0, 0] },
      // From +x, with y to the right.
      view: { camera: { orbit: [-0.5, -0.36] } },
    }),
  );
  await drag(page, await placeOf(page, 0, 0), await placeOf(page, 0.96, 0.48));
  assertNear(await startOf(page, "a_y"), 1.3);
  assertNear(await startOf(page, "a_z"), 0.5);
  await stage(page).press("Enter");
  await settle(page);
  await page.keyboard.press("q");
  assertNear(await startOf(page, "a_rotation_x"), Math.PI / 36, 1e-3);
});
