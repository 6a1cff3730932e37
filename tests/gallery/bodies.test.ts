import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, largest, near, timesOf } from "../engine/support.ts";
import { degrees, g, period, play, spread, within } from "./support.ts";

test("the heavy top nods down to the root of its cubic, and can precess steadily", () => {
  const ratio = (0.005 * 120) ** 2 / (4 * 0.025 * g * 0.15);
  const lowest = Math.acos(ratio - Math.sqrt(1 - 2 * ratio * Math.cos(degrees(50)) + ratio ** 2));
  const nod = period("heavy-top", {});
  const top = play("heavy-top", {}, ["theta", "phi_dot"], { times: [nod / 2, nod] });
  near(top.theta[0], lowest, 1e-12);
  near(top.phi_dot[1], 0, 1e-10);
  within(spread(play("heavy-top", { phi_dot: 2.6 }, ["theta"]).theta), 0, degrees(0.05));
});

test("the upright disk wobbles at a squared frequency of (12 spin² - 4g/R)/5", () => {
  const exact = (2 * Math.PI) / Math.sqrt((12 * 25 - (4 * g) / 0.3) / 5);
  near(period("rolling-disk", { theta: 1e-6 }), exact, 1e-8);
});

test("the disk stays up when it is fast, and keels over when it is slow", () => {
  const lean = (set) => largest(play("rolling-disk", set, ["theta"]).theta);
  within(lean({}), 0, degrees(45));
  within(lean({ theta: "2 deg" }), 0, degrees(6));
  within(lean({ theta: "2 deg", psi_dot: 2 }), degrees(45), degrees(90));
});

test("Chebyshev's linkage draws a line four cranks up, straight to a quarter of a percent", () => {
  const stroke = (set) => {
    const { y, xa, theta1 } = play("four-bar", set, ["y", "xa", "theta1"]);
    assert.ok(theta1.at(-1) > 6 * Math.PI);
    return y.filter((_, i) => xa[i] < 0);
  };
  near(Math.min(...stroke({})), 0.8, 1e-5);
  within(spread(stroke({})), 0.0019, 0.002);
  within(spread(stroke({ c: 0.4 })), 0.05, Infinity);
});

test("the linkage's energy is that of three uniform rods and a flywheel", () => {
  // With the crank upright, the rocker is upright too and the coupler does not turn.
  const speed = 0.2 * 6;
  const kinetic = (0.3 * 36 + (0.2 / 3 + 1 + 0.5 / 3) * speed ** 2) / 2;
  const potential = g * (0.2 * 0.1 + 1 * 0.5 + 0.5 * 0.25);
  for (const energy of play("four-bar", {}, ["energy"]).energy) near(energy, kinetic + potential, 1e-11);
});

test("the ball's bounces sum to a geometric series", () => {
  for (const [e, stated] of Object.entries({ 0.8: 4.06, 0.5: 1.35 })) {
    const [rest] = timesOf(play("bouncing-ball", { e }, ["y"]), "rest");
    near(rest, (Math.sqrt(2 / g) * (1 + Number(e))) / (1 - Number(e)), 1e-4);
    near(rest, stated, 0.005);
  }
});

test("the blocks count the digits of pi", () => {
  const impacts = (set) => timesOf(play("pi-blocks", set, ["x1"]), "impact").length;
  assert.deepEqual([{ m2: 1 }, {}, { m2: 10000 }].map(impacts), [3, 31, 314]);
});

test("every gallery model has its text, a scene, bounded sliders and plots that exist", () => {
  const gallery = Object.entries(engine.presets()).filter(([name]) => name.startsWith("gallery/"));
  assert.ok(gallery.length >= 16);
  for (const [name, { model, description, view }] of gallery) {
    assert.match(description, /\. Try /, name);
    assert.ok(model.scene ?? model.bodies, name);
    for (const { label, min, max } of [...(model.coordinates ?? []), ...Object.values(model.parameters)])
      assert.ok(label && min !== undefined && max !== undefined, name);
    const plotted = new Set(view.plots.flatMap(({ x = [], y }) => [x, y].flat()));
    const { columns } = play(name.slice("gallery/".length), {}, [...plotted]);
    for (const values of Object.values(columns)) assert.ok(values.every(Number.isFinite), name);
  }
});
