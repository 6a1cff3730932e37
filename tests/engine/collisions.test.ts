import assert from "node:assert/strict";
import { test } from "node:test";
import { at, engine, near, refuses, timesOf } from "./support.ts";

const g = 9.81;
const disk = (radius) => ({ type: "disk", radius });
const box = (width, height, more) => ({ type: "box", width, height, ...more });
const FLOOR = { type: "ground" };

/** The body a is free, and b is fixed unless it is given a mass. */
const pair = (a, b, law, initial, more = {}) => ({
  model: {
    gravity: more.gravity ?? g,
    bodies: [
      { name: "a", mass: 1, shape: a, ...more.a },
      { name: "b", shape: b, ...more.b },
    ],
    collisions: [{ between: ["a", "b"], ...law }],
  },
  initial,
  duration: more.duration ?? 2,
  events: more.events ?? [],
});

test("a disk rolls over a corner, and leaves it where the normal force vanishes", () => {
  const [r, v] = [0.2, 0.5];
  const initial = { a_x: 0.5, a_y: 0.5 + r, a_x_dot: v, a_theta_dot: -v / r };
  const events = [{ when: "a_b.release", stop: true }];
  const scenario = pair(disk(r), box(2, 1), { restitution: 0, kinetic: 1e6 }, initial, { events });
  const { columns, events: found } = engine.run(scenario, { columns: ["a_y"], at: "a_b" });
  assert.ok(found.every(({ kind }) => kind !== "impact"));
  near((columns.a_y.at(-1) - 0.5) / r, (4 + (3 * v * v) / (g * r)) / 7, 1e-5);
});

test("forces that are not unique are warned of only where a column or the motion could show it", () => {
  const rough = { restitution: 0, kinetic: 0.5 };
  const warnings = (scenario) => engine.run({ ...scenario, duration: 0.1 }).warnings.join();
  for (const size of [1e-6, 1, 1e6])
    assert.equal(warnings(pair(box(size, size), FLOOR, rough, { a_y: size / 2 })), "");
  assert.equal(warnings(pair({ type: "cuboid", size: [1, 2, 3] }, FLOOR, rough, { a_z: 1.5 })), "");
  // The walls of a rough groove may squeeze a disk by any amount.
  const groove = box(2, 2, { hollow: true });
  const wedged = pair(disk(0.5), groove, rough, { a_y: -Math.SQRT1_2 }, { b: { angle: "pi/4" } });
  assert.match(warnings(wedged), /not unique/);
});

test("a box that slides off a table tips once its centre has passed the edge", () => {
  const scenario = pair(box(0.4, 0.2), box(2, 1), { restitution: 0 }, { a_y: 0.6, a_x_dot: 1 });
  const before = at(scenario, 0.999, ["a_theta", "a_b_force"]);
  near(before.a_theta, 0, 1e-12);
  near(before.a_b_force, g, 1e-9);
  // At first the weight turns it about the edge as (I/m + d²) theta'' = -g d, with d = t - 1.
  const turned = at(scenario, 1.002, ["a_theta"]).a_theta;
  near(turned / ((-g * 0.002 ** 3) / 6 / ((0.4 ** 2 + 0.2 ** 2) / 12)), 1, 2e-3);
  const end = at(scenario, 2, ["energy", "a_y"]);
  assert.ok(end.a_y < -2);
  near(end.energy, 0.5 + 0.6 * g, 1e-8);
  assert.deepEqual([end.run.events.map(({ kind }) => kind), end.run.warnings], [["release"], []]);
});

test("equal boxes stack corner on corner, and a rough one stops as Coulomb says", () => {
  const stacked = at(pair(box(1, 1), box(1, 1), { restitution: 0.5, kinetic: 0.4 }, { a_y: 1.2 }), 2, [
    "a_x",
    "a_y",
    "a_theta",
    "a_b_force",
  ]);
  for (const [name, value] of Object.entries({ a_x: 0, a_y: 1, a_theta: 0, a_b_force: g }))
    near(stacked[name], value, 1e-9, name);
  const shoved = at(pair(box(0.4, 0.2), box(4, 1), { kinetic: 0.3 }, { a_y: 0.6, a_x_dot: 2 }), 2, [
    "a_x",
    "a_b_work",
  ]);
  near(shoved.a_x, 2 / (0.3 * g), 1e-12);
  near(shoved.a_b_work, -2, 1e-11);
  assert.equal(timesOf(shoved.run, "stick").length, 1);
  near(timesOf(shoved.run, "stick")[0], 2 / (0.3 * g), 1e-12);
});

test("a fast point does not pass through a rod, and hands on its momentum as a textbook says", () => {
  const [speed, arm] = [1e6, 0.3];
  const initial = { a_x: arm, a_y: -1, a_y_dot: speed };
  const scenario = pair({ type: "point" }, { type: "rod", length: 1 }, {}, initial, {
    gravity: 0,
    b: { mass: 2 },
  });
  const impulse = (2 * speed) / (1 + 1 / 2 + 6 * arm * arm);
  const after = at(scenario, 1.01 / speed, ["a_y_dot", "b_y_dot", "b_omega"]);
  near(after.a_y_dot / speed, 1 - impulse / speed, 1e-12);
  near(after.b_y_dot / impulse, 1 / 2, 1e-12);
  near(after.b_omega / impulse, 6 * arm, 1e-12);
});

test("a disk rocks in a round container, and in a parabola, with the period of rolling", () => {
  const period = 2 * Math.PI * Math.sqrt((1.5 * 0.8) / g);
  const law = { restitution: 0, kinetic: 1 };
  const shapes = [
    { ...disk(1), hollow: true, at: [0, 1] },
    { type: "ground", height: "s^2/2" },
  ];
  for (const shape of shapes) {
    const initial = { a_y: 0.2, a_x_dot: 1e-4, a_theta_dot: -5e-4 };
    const run = engine.run(
      pair(disk(0.2), shape, law, initial, { events: [{ when: "a_x", direction: "up" }], duration: 3 }),
    );
    near(timesOf(run, "crossing")[0], period, 1e-7);
  }
});

test("in space a sliding sphere rolls on at 5/7, and spheres and cuboids bounce", () => {
  const sphere = { type: "sphere", radius: 0.1 };
  const rolled = at(
    pair(sphere, FLOOR, { restitution: 0, kinetic: 0.3 }, { a_z: 0.1, a_x_dot: 2.1, a_y_dot: -1.4 }),
    1,
    ["a_x_dot", "a_y_dot"],
  );
  near(rolled.a_x_dot, 1.5, 1e-10);
  near(rolled.a_y_dot, -1, 1e-10);
  const glancing = pair(
    sphere,
    sphere,
    {},
    { a_x: -1, a_z: 0.12, a_x_dot: 1 },
    { gravity: 0, b: { mass: 1 } },
  );
  near(at(glancing, 2, ["b_z_dot"]).b_z_dot, -0.48, 1e-12);
  const dropped = pair(
    { type: "cuboid", size: [1, 2, 0.4] },
    FLOOR,
    { restitution: 0.3, kinetic: 0.5 },
    { a_z: 0.5 },
  );
  const rest = at(dropped, 2, ["a_z", "a_b_force"]);
  near(rest.a_z, 0.2, 1e-12);
  near(rest.a_b_force, g, 1e-10);
});

test("a plank rocks on a hill as on the circle of its curvature", () => {
  const [length, half, height, k] = [1, 0.05, 0.3, 2];
  const hill = { type: "ground", height: `${height} cos(${k} s)` };
  const initial = { a_y: height + half, a_theta_dot: 1e-4, a_x_dot: -1e-4 * half };
  const events = [{ name: "level", when: "a_theta = 0", direction: "up" }];
  const scenario = pair(box(length, 2 * half), hill, { restitution: 0, kinetic: 1 }, initial, { events });
  const aboutContact = (length ** 2 + 4 * half ** 2) / 12 + half ** 2;
  const period = 2 * Math.PI * Math.sqrt(aboutContact / (g * (1 / (height * k * k) - half)));
  near(timesOf(engine.run(scenario), "crossing").find((t) => t > 0.1) / period, 1, 1e-8);
});

test("a rod that falls across two crests rests on them, and is refused where one runs through it", () => {
  const [rod, waves] = [
    { type: "rod", length: 9 },
    { type: "ground", height: "-cos(s)" },
  ];
  const rest = at(pair(rod, waves, { restitution: 0.3, kinetic: 0.5 }, { a_y: 1.2 }), 2, [
    "a_y",
    "a_b_force",
  ]);
  near(rest.a_y, 1, 1e-12);
  near(rest.a_b_force, g, 1e-9);
  refuses(pair(rod, waves, {}, { a_y: 0.9 }), /a and b overlap/);
});

test("boxes that begin far apart collide as those that begin near", () => {
  const row = (gap) => ({
    model: {
      bodies: [{ for: "i=1..5", name: "b[i]", mass: 1, shape: box(1, 1) }],
      collisions: [{ for: "i=1..5, j=i+1..5", between: ["b[i]", "b[j]"], kinetic: 0.3 }],
    },
    initial: { "b[i=1..5]": `(${1 + gap} i, 0)`, b1_x_dot: 1 },
    duration: 5 * gap,
  });
  for (const gap of [0.1, 10]) near(at(row(gap), 5 * gap, ["b5_x"]).b5_x, 5 + 6 * gap, 1e-9);
});

test("an event may carry a body to another side of its neighbour", () => {
  const events = [{ when: "t = 0.1", set: { a_x: 3, a_y: 0, a_x_dot: -1 } }];
  const scenario = pair(box(1, 1), box(1, 1), {}, { a_y: 1.1 }, { gravity: 0, events, duration: 3 });
  near(at(scenario, 3, ["a_x"]).a_x, 1.9, 1e-12);
});

test("overlaps, and shapes that cannot collide, are refused with both names", () => {
  const rod = { type: "rod", length: 2 };
  for (const [a, b] of [
    [rod, rod],
    [box(1, 1), box(3, 3)],
    [disk(0.1), box(1, 1)],
    [disk(1), disk(1)],
    [disk(2), { ...disk(1), hollow: true }],
  ])
    refuses(pair(a, b, {}, { a_theta: 1 }), /a and b overlap/);
  refuses(
    pair({ type: "ellipse", a: 2, b: 1 }, disk(1), {}, { a_x: 9 }),
    /collisions\[0\].*a and b cannot collide/,
  );
  refuses(
    pair(box(1, 1), { type: "ground", height: "-abs(s)" }, {}, { a_y: 9 }),
    /sides of a cannot collide with b yet, as its height is not one smooth formula/,
  );
  refuses(pair(disk(1), { type: "ground", height: "s^2" }, {}, { a_y: 9 }), /b curves more tightly than a/);
  refuses(pair(disk(1), FLOOR, { between: ["a", "c"] }, {}), /between\[1\].*"c" is not a body/);
  refuses(pair(disk(0), FLOOR, {}, { a_y: 9 }), /shape\.radius.*must be positive/);
  refuses(pair(disk(1), FLOOR, { restitution: 2 }, { a_y: 9 }), /collisions\[0\]\.restitution/);
});
