import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "least-action";
import { createRandom, range } from "../trust/random.ts";

const engine = await load();
const SIDE = 200;
/** Pixels to a unit of the window below, which has a margin of 2%. */
const SCALE = 48;
const FROM_X = [-0.5, -0.36];
const FROM_ABOVE = [-0.5, 2];
const RAY = range(200, (i) => 2 - 0.02 * i);
const NEAR = [-0.06, 0, 0.06];
const CORNERS = [
  [-2, -2, -2],
  [2, 2, 2],
];
const free = (name, shape) => ({ name, mass: 1, shape });
const sphere = (radius) => ({ type: "sphere", radius });

/** A function from (right, up) to a pixel's colour, with the camera at `orbit`. */
function look(bodies, initial, { shapes = [], orbit = FROM_X, t = 0, ...options } = {}) {
  const scene = { window: CORNERS, shapes: [{ type: "pivot", at: CORNERS[0] }, ...shapes] };
  const motion = engine.open({ model: { bodies, scene }, initial, duration: 1 });
  motion.advance(1);
  const { data } = engine.renderImage(motion, t, {
    width: SIDE,
    height: SIDE,
    camera: { orbit },
    ...options,
  });
  motion.dispose();
  return (right, up) => {
    const at = 4 * (Math.floor(SIDE / 2 - SCALE * up) * SIDE + Math.floor(SIDE / 2 + SCALE * right));
    return [...data.subarray(at, at + 3)];
  };
}

/** Which of the first three colours (blue, vermilion, green) a pixel has in any light, or -1. */
function owner([r, g, b]) {
  const top = Math.max(r, g, b);
  return top - Math.min(r, g, b) < 25 ? -1 : [b, r, g].indexOf(top);
}
const brightness = ([r, g, b]) => r + g + b;

test("each pixel shows the solid that a ray meets first, even where solids pass through one another", () => {
  const random = createRandom(5);
  const within = (size) => random.between(-size, size);
  let contested = 0;
  for (let round = 0; round < 6; round++) {
    const [a, b, c] = [0, 1, 2].map(() => [within(0.6), within(0.6), within(0.6)]);
    const turn = within(1.5);
    const at = look(
      [
        free("a", sphere(0.9)),
        free("b", { type: "cuboid", size: [0.6, 2.6, 1.2] }),
        free("c", { type: "cone", radius: 1, length: 2 }),
      ],
      { a, b, c, b_rotation: [0, 0, turn] },
      { theme: round % 2 ? "dark" : "light" },
    );
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const holds = [
      (x, y, z) => Math.hypot(x - a[0], y - a[1], z - a[2]) < 0.9,
      (x, y, z) =>
        Math.abs(cos * (x - b[0]) + sin * (y - b[1])) < 0.3 &&
        Math.abs(cos * (y - b[1]) - sin * (x - b[0])) < 1.3 &&
        Math.abs(z - b[2]) < 0.6,
      (x, y, z) => z > c[2] - 0.5 && Math.hypot(x - c[0], y - c[1]) < (c[2] + 1.5 - z) / 2,
    ];
    // The solids that a ray from +x meets, in order, each with the x where it does.
    const met = (y, z) =>
      holds
        .map((inside, index) => ({ index, x: RAY.find((x) => inside(x, y, z)) }))
        .filter(({ x }) => x !== undefined)
        .sort((p, q) => q.x - p.x);
    for (let y = -1.5; y < 1.5; y += 0.2) {
      for (let z = -1.5; z < 1.5; z += 0.2) {
        const order = met(y, z);
        const first = order[0]?.index ?? -1;
        // An edge may go either way, and so may two surfaces within a step of the ray.
        if (order[0]?.x - order[1]?.x < 0.01) continue;
        const differs = (dy, dz) => (met(y + dy, z + dz)[0]?.index ?? -1) !== first;
        if (NEAR.some((dy) => NEAR.some((dz) => differs(dy, dz)))) continue;
        assert.equal(owner(at(y, z)), first, `round ${round}, at ${y}, ${z}`);
        if (order.length > 1) contested++;
      }
    }
  }
  assert.ok(contested > 100, `${contested} rays met two solids`);
});

test("a rod is hidden inside and behind a sphere, and shows in front of it", () => {
  const rod = { type: "rod", from: [-1.9, -1.9, 0.2], to: [1.9, 1.9, 0.2], color: 1 };
  const at = look([free("ball", sphere(1))], {}, { shapes: [rod] });
  // It comes out of the sphere at y = 0.69.
  for (const y of [-0.9, -0.3, 0.3, 0.6]) assert.equal(owner(at(y, 0.2)), 0, `at ${y}`);
  for (let y = 0.78; y < 1.8; y += 0.02) assert.equal(owner(at(y, 0.2)), 1, `at ${y}`);
  assert.equal(owner(at(-1.3, 0.2)), 1);
});

test("a solid is lit from the upper left, and its paint turns with it", () => {
  const spinning = (t) => look([free("ball", sphere(1.5))], { ball_omega: [0, 0, Math.PI / 2] }, { t });
  const [before, after] = [spinning(0), spinning(1)];
  // These two lie on one patch of paint.
  assert.ok(brightness(before(-0.5, 0.8)) > brightness(before(0.9, 0.15)) + 60);
  assert.ok(Math.abs(brightness(before(0, 0.5)) - brightness(after(0, 0.5))) > 150);
});

test("a shadow lies straight under its solid, on a sloping ground, in both themes", () => {
  const ground = { name: "slope", at: [0, 0, -1], turns: [["y", 0.5]], shape: { type: "ground" } };
  for (const theme of ["light", "dark"]) {
    // From +x the slope shows its face, and under x = 1 it is at the height -1 - tan(0.5).
    const at = look([free("ball", sphere(0.4)), ground], { ball: [1, 0.5, 1] }, { theme });
    const height = -1 - Math.tan(0.5);
    assert.ok(brightness(at(0.4, height + 0.05)) < brightness(at(-0.4, height + 0.05)) - 45, theme);
    assert.equal(owner(at(0.4, height + 0.05)), -1);
    assert.deepEqual(at(0.4, height + 0.4), at(-0.4, height + 0.4));
  }
});

test("a cylinder seen along its axis is a disc of its radius", () => {
  const at = look([free("can", { type: "cylinder", radius: 1, length: 3 })], {}, { orbit: FROM_ABOVE });
  for (let angle = 0; angle < 6; angle += 0.5) {
    const along = (radius) => owner(at(radius * Math.cos(angle), radius * Math.sin(angle)));
    assert.deepEqual([along(0.93), along(1.07)], [0, -1]);
  }
});

/** The rows in which a column of the first picture has dark ink. */
function inkedRows(scenario, column, options = {}) {
  const motion = engine.open(scenario);
  motion.advance(motion.description.duration);
  const { data } = engine.renderImage(motion, 0, { width: SIDE, height: SIDE, ...options });
  motion.dispose();
  const rows = range(SIDE, (row) => row);
  return rows.filter((row) => Math.max(...data.subarray(4 * (row * SIDE + column)).subarray(0, 3)) < 110);
}

test("the ground is in view under a body that never lands, and has no end", () => {
  const pebble = free("pebble", { type: "disk", radius: 0.1 });
  const flat = {
    model: { bodies: [pebble, { name: "floor", shape: { type: "ground" } }] },
    initial: { pebble_y: 0.6 },
  };
  assert.ok(inkedRows(flat, 2)[0] > 0.8 * SIDE);
  const wavy = { name: "floor", shape: { type: "ground", height: "sin(s)" } };
  const far = { camera: { zoom: 1e-3 } };
  assert.ok(inkedRows({ ...flat, model: { bodies: [pebble, wavy] } }, 2, far).length > 0);
});

test("a sliding box has a friction arrow against its motion", () => {
  const motion = engine.open({
    model: {
      gravity: 10,
      bodies: [
        free("crate", { type: "box", width: 2, height: 1 }),
        { name: "floor", shape: { type: "ground" } },
      ],
      collisions: [{ between: ["crate", "floor"], restitution: 0, kinetic: 0.8 }],
      scene: { window: CORNERS.map((corner) => corner.slice(1)), shapes: [{ type: "pivot", at: [-2, -2] }] },
    },
    initial: { crate_y: 0.5, crate_x_dot: 3 },
    duration: 0.1,
  });
  motion.advance(0.1);
  const { data } = engine.renderImage(motion, 0, { width: SIDE, height: SIDE, show: { forces: true } });
  motion.dispose();
  const blueAt = (column) => data[4 * (75 * SIDE + column) + 2];
  assert.ok(blueAt(85) < 130 && blueAt(115) > 170, `${blueAt(85)}, ${blueAt(115)}`);
});
