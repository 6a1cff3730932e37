import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, near } from "../engine/support.ts";
import { g, play } from "./support.ts";

test("the rocket reaches Tsiolkovsky's speed, less what gravity takes", () => {
  const ideal = 30 * Math.log(3);
  const speed = (set) => play("rocket", set, ["y_dot"], { times: [2.5] }).y_dot[0];
  near(speed({}), ideal - 2.5 * g, 1e-11);
  for (const burn of [0.3, 2]) near(speed({ g: 0, burn }), ideal, 1e-11);
});

test("the cart-pole's modes are the roots of its closed loop", () => {
  const [kp, ki, kd, a, b, M, m, l] = [50, 40, 9, 0.06, 0.12, 1, 0.2, 0.6];
  // (M + m) x'' + m l θ'' = F and x'' + l θ'' = g θ give x = (g - l s²) θ/s². Highest power first.
  const error = [-b * l, 1 - a * l, b * g, a * g];
  const loop = [M * l, kd, -(M + m) * g, 0, 0, 0];
  for (const [i, part] of error.entries()) {
    loop[i + 1] += kp * part;
    loop[i + 2] += ki * part;
  }
  const { modes, stability } = engine.modes(engine.presets()["gallery/cart-pole"]);
  assert.equal(stability, "asymptotically stable");
  assert.equal(modes.length + modes.filter(({ oscillation }) => oscillation > 0).length, 5);
  for (const { growth: x, oscillation: y } of modes) {
    const value = loop.reduce(([re, im], c) => [re * x - im * y + c, re * y + im * x], [0, 0]);
    near(Math.hypot(...value), 0, 1e-8);
  }
});

test("the cart-pole cancels the wind only with its integral, and falls with a weak gain", () => {
  const settled = (set) => play("cart-pole", { ...set, duration: 80 }, ["x"], { times: [80] }).x[0];
  near(settled({}), 0, 1e-9);
  near(settled({ k_i: 0 }), -1 / (50 * 0.06), 1e-9);
  assert.equal(play("cart-pole", { k_p: 8 }, ["theta"]).events.at(-1).name, "fall");
});
