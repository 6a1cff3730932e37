import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../engine/support.ts";
import { g, play, spread, within } from "./support.ts";

test("the craft reaches the outer orbit in half a period of the ellipse, and stays there", () => {
  const arrival = play("hohmann-transfer", {}, ["t", "r", "speed"], { at: "arrival" });
  near(arrival.t[0], 3 + Math.PI * Math.sqrt(2 ** 3 / 4), 1e-11);
  near(arrival.speed[0], Math.sqrt(4 / 3), 1e-12);
  for (const r of play("hohmann-transfer", {}, ["r"], { times: [10, 17, 24] }).r) near(r, 3, 1e-11);
});

test("with no second burn it falls back to the inner orbit", () => {
  const { r } = play("hohmann-transfer", { share: 0 }, ["r"], { times: [3 + 2 * Math.PI * Math.SQRT2] });
  near(r[0], 1, 1e-11);
});

test("the rimless wheel tends to its limit cycle, from a fast start and from a slow one", () => {
  const alpha = Math.PI / 8;
  const steady = Math.sqrt(4 * g * Math.sin(alpha) * Math.sin(0.1)) / Math.tan(2 * alpha);
  for (const set of [{}, { theta_dot: 0.5 }]) {
    const { theta_dot } = play("rimless-wheel", { ...set, duration: 45 }, ["theta_dot"], { at: "step" });
    near(theta_dot.at(-1), steady, 1e-11);
  }
});

test("the walker with light feet finds the published gait", () => {
  const set = { beta: 1e-7, g: 1, duration: 200 };
  const { t, theta, theta_dot } = play("passive-walker", set, ["t", "theta", "theta_dot"], { at: "strike" });
  near(theta.at(-1), 0.2003109, 1e-6);
  near(theta_dot.at(-1), -0.1998325, 1e-6);
  near(t.at(-1) - t.at(-2), 3.88, 0.01);
});

test("the walker keeps walking, but falls on a steeper slope", () => {
  const { theta } = play("passive-walker", {}, ["theta"], { at: "strike" });
  assert.equal(theta.length, 16);
  within(spread(theta.slice(-4)), 0, 1e-4);
  assert.equal(play("passive-walker", { gamma: 0.03 }, ["t"]).events.at(-1).name, "fall");
});
