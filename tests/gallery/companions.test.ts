// The built-ins' companions, which are made of bodies and have friction.
import assert from "node:assert/strict";
import { test } from "node:test";
import { at, engine, largest, near, timesOf } from "../engine/support.ts";
import { apart, g, play, spread, within } from "./support.ts";

const INSTANT = 1e-9;
const cross = ([ax, ay], [bx, by]) => ax * by - ay * bx;

const ELLIPSE = { a: 1.5, b: 0.8, m: 1, mo: 0.25 };
const street = (x) => ((0.275 * x) / 2) ** 2 + 0.6 * Math.sin(0.275 * x) + 0.3 * Math.sin(0.55 * x);
const slope = (x) => (0.275 ** 2 * x) / 2 + 0.165 * (Math.cos(0.275 * x) + Math.cos(0.55 * x));
const ellipse = (columns, times) => play("slipping-ellipse", {}, columns, { times });
const story = play("slipping-ellipse", {}, ["energy"]);
const [[skid], [takeOff], [landing]] = ["slip", "release", "impact"].map((kind) => timesOf(story, kind));

test("the ellipse rolls as the built-in does, until that needs more friction than there is", () => {
  const rolling = {
    model: "rolling-ellipse",
    parameters: ELLIPSE,
    initial: { x: -16, q: Math.atan(slope(-16)), q_dot: 0 },
    events: [{ when: "abs(friction_force) - 0.8 normal_force", stop: true }],
  };
  near(skid, engine.run(rolling).events[0].t, 1e-9);
  near(skid, 1.3, 0.05);
  const times = [0.3, 0.8, skid - INSTANT];
  const { columns } = engine.run(rolling, { times, columns: ["q", "mx", "normal_force"] });
  const found = ellipse(["ellipse_theta", "ellipse_x", "contact_force"], times);
  near(apart(found.ellipse_theta, columns.q), 0, 1e-10);
  near(apart(found.ellipse_x, columns.mx), 0, 1e-10);
  near(apart(found.contact_force, columns.normal_force), 0, 1e-8);
});

test("off the street, its centre of mass draws a parabola and its spin is steady", () => {
  near(takeOff, 1.9, 0.05);
  near(landing - takeOff, 2 / 3, 0.02);
  const [x, y] = ["x", "y"].map((axis) => `(m ellipse_${axis} + mo particle_${axis})/(m + mo)`);
  const step = (landing - takeOff) / 4;
  const times = [1, 2, 3].map((i) => takeOff + i * step);
  const flight = ellipse([x, y, "ellipse_omega"], times);
  const bend = ([before, now, after]) => (before - 2 * now + after) / step ** 2;
  near(bend(flight[x]), 0, 1e-9);
  near(bend(flight[y]), -g, 1e-9);
  near(spread(flight.ellipse_omega), 0, 1e-11);
});

test("it lands on the street and grips, with the same angular momentum about that point", () => {
  const { a, b, m, mo } = ELLIPSE;
  const places = ["ellipse_x", "ellipse_y", "particle_x", "particle_y", "ellipse_theta"];
  const names = [...places, ...places.map((name) => `${name}_dot`), "contact_s", "energy"];
  const run = ellipse(names, [landing - INSTANT, landing + INSTANT]);
  const s = run.contact_s[0];
  const armOf = (body, i) => [run[`${body}_x`][i] - s, run[`${body}_y`][i] - street(s)];
  const velocityOf = (body, i) => [run[`${body}_x_dot`][i], run[`${body}_y_dot`][i]];
  const moment = (body, i) => cross(armOf(body, i), velocityOf(body, i));
  const [spin, turn] = [run.ellipse_theta_dot, run.ellipse_theta[0]];
  const momentum = (i) =>
    (m * (a * a + b * b) * spin[i]) / 4 + m * moment("ellipse", i) + mo * moment("particle", i);

  const [x, y] = armOf("ellipse", 0);
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  near(
    Math.hypot((x * cos + y * sin) / a, (y * cos - x * sin) / b),
    1,
    1e-7,
    "the street's point on the rim",
  );
  near(momentum(1), momentum(0), 1e-6);
  near(apart(velocityOf("ellipse", 1), [-spin[1] * y, spin[1] * x]), 0, 1e-6);
  assert.ok(run.energy[1] < run.energy[0] - 1);
});

test("on a smooth street it neither tumbles nor loses energy", () => {
  const smooth = play("slipping-ellipse", { mu: 0 }, ["energy", "ellipse_theta"]);
  near(spread(smooth.energy), 0, 1e-9);
  within(largest(smooth.ellipse_theta), 0, Math.PI / 2);
});

const SMOOTH_JACK = {
  model: "jack-in-a-box",
  parameters: { force_amplitude: 0, box_corner_mass: 2 },
  initial: { ...engine.presets()["jack-in-a-box/no-force"].initial, jack_theta_dot: 6 },
};

test("between smooth walls the rough jack is the built-in", () => {
  const columns = ["box_x", "box_y", "box_theta", "jack_x", "jack_y", "jack_theta", "energy"];
  const wanted = at(SMOOTH_JACK, 2, columns);
  const found = play("rough-jack", { mu: 0 }, columns, { times: [2] });
  assert.ok(timesOf(wanted.run, "impact").length > 8);
  for (const name of columns) near(found[name][0], wanted[name], 1e-8, name);
});

test("a tip that scrapes along a wall gets Coulomb's impulse", () => {
  const mu = 0.05;
  const [blow] = timesOf(engine.run({ ...SMOOTH_JACK, duration: 1 }), "impact");
  const columns = ["jack_x_dot", "jack_y_dot", "jack_theta_dot"];
  const run = play("rough-jack", { mu }, columns, { times: [blow - INSTANT, blow + INSTANT] });
  const [x, y, turn] = columns.map((name) => run[name][1] - run[name][0]);
  // The box has not turned yet. The tip strikes its right wall, and is moving up it.
  assert.ok(x < 0);
  near(y, mu * x, 1e-12);
  const angle = 1.4 + 6 * blow - Math.PI;
  near(1.3 ** 2 * turn, cross([1.3 * Math.cos(angle), 1.3 * Math.sin(angle)], [x, y]), 1e-10);
});

test("rough walls take nine tenths of the energy, and none of the angular momentum", () => {
  const { energy, total } = play("rough-jack", {}, ["energy", "total"]);
  assert.ok(energy.every((value, i) => i === 0 || value <= energy[i - 1] + 1e-10));
  within(energy.at(-1) / energy[0], 0.08, 0.12);
  const start = 4 * 1.3 ** 2 * 6 + 4 * cross([0.1, -0.1], [1.6, 0.8]);
  for (const value of total) near(value, start, 1e-9);
});
