import assert from "node:assert/strict";
import { test } from "node:test";
import { near, timesOf } from "../engine/support.ts";
import { degrees, g, play, spread, within } from "./support.ts";

const eventsOf = (run, name, kind) =>
  run.events.filter((event) => event.name === name && event.kind === kind).map((event) => event.t);

test("the block stays on the incline, or slides back from a steeper one", () => {
  const rates = (angle) => [1, -1].map((way) => g * (Math.sin(angle) + way * 0.3 * Math.cos(angle)));
  const held = play("rough-incline", {}, ["s"]);
  near(held.s.at(-1), 25 / (2 * rates(degrees(20))[0]), 1e-12);
  near(held.s.at(-1), 2.04, 0.005);
  const [up, down] = rates(degrees(30));
  near(play("rough-incline", { alpha: "30 deg" }, ["s_dot"]).s_dot.at(-1), -down * (2 - 5 / up), 1e-12);
});

test("the belt's cycle is a ride and an arc of a sine", () => {
  const [rate, v, reach] = [4, 0.2, (0.25 * g) / 16];
  const cycle = (2 * reach) / v + (2 * (Math.PI - Math.atan((reach * rate) / v))) / rate;
  const slips = timesOf(play("stick-slip-belt", {}, ["x"]), "slip");
  assert.ok(slips.length >= 3);
  for (const [i, t] of slips.entries()) near(t, (0.5 * g) / 16 / v + i * cycle, 1e-10);
  const { t, x } = play("stick-slip-belt", { extra: 0 }, ["t", "x"]);
  for (const [i, time] of t.entries())
    if (time > reach / v) near(x[i], reach + (v / rate) * Math.sin(rate * (time - reach / v)), 1e-7);
});

test("the bowling ball rolls at 5/7 of its speed, less what backspin takes", () => {
  for (const mu of [0.1, 0.2, 0.9]) {
    const run = play("bowling-ball", { mu }, ["x_dot"]);
    near(run.x_dot.at(-1), 15 / 7, 1e-12);
    near(timesOf(run, "stick")[0], 6 / (7 * mu * g), 1e-12);
  }
  const back = play("bowling-ball", { mu: 0.5, phi_dot: 80 }, ["x_dot"]).x_dot.at(-1);
  near(back, (15 - 2 * 0.108 * 80) / 7, 1e-12);
  assert.ok(back < 0);
});

test("the ladder slips where the balance of torques says", () => {
  const share = (0.4 * 82 * Math.tan(degrees(60)) - 6) / 70;
  near(share, 0.73, 0.005);
  const run = play("ladder", {}, ["theta"]);
  near(eventsOf(run, "foot", "slip")[0], (4 * share) / 0.5, 1e-9);
  near(run.theta.at(-1), 0, 1e-9);
  near(spread(play("ladder", { theta: "70 deg" }, ["x"]).x), 0, 1e-12);
});

test("the superball comes back from under the table, as Garwin found", () => {
  const run = play("superball", {}, ["x", "x_dot", "energy"]);
  assert.deepEqual(
    run.events.map((event) => event.name),
    ["floor", "table", "floor"],
  );
  near(run.x_dot.at(-1), (-6 * 333) / 343, 1e-12);
  assert.ok(run.x.at(-1) < 0);
  near(spread(run.energy), 0, 1e-12);
  near(play("superball", { k: 1 }, ["x_dot"], { times: [0.15] }).x_dot[0], 0, 1e-12);
});

test("the woodpecker pecks every 0.146 s, unless its sleeve is too smooth to jam", () => {
  const pecks = eventsOf(play("woodpecker", {}, ["y"]), "beak", "impact");
  near(pecks.at(-1) - pecks.at(-2), 0.146, 0.001);
  const { y } = play("woodpecker", {}, ["y"], { times: pecks.slice(-2) });
  near(y[0] - y[1], 0.0193, 0.0002);
  assert.ok(play("woodpecker", { mu: 0.1 }, ["y"]).y.at(-1) < -0.5);
});

test("the tippe top keeps Jellett's integral, and rises on its stem if it is fast enough", () => {
  const run = play("tippe-top", {}, ["t", "theta", "jellett", "ball_force", "stem_force"]);
  const [touch] = eventsOf(run, "stem", "impact");
  const before = run.jellett.filter((_, i) => run.t[i] < touch);
  assert.ok(before.length > 100);
  near(spread(before) / before[0], 0, 1e-9);
  const [sin, cos] = [Math.sin(0.2), Math.cos(0.2)];
  near(before[0], 180 * (0.015 * (8e-7 * sin ** 2 + 7e-7 * cos ** 2) - 0.003 * 7e-7 * cos), 1e-15);
  within(run.theta.at(-1), degrees(160), Math.PI);
  assert.equal(run.ball_force.at(-1), 0);
  within(Math.max(...play("tippe-top", { spin: 40 }, ["theta"]).theta), 0, degrees(45));
});
