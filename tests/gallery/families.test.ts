import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, largest, near } from "../engine/support.ts";
import { g, play, spread, within } from "./support.ts";

const frequencies = (name, set) =>
  engine.modes(engine.read(engine.presets()[`gallery/${name}`], { set })).frequencies;

function laguerre(n, x) {
  let [before, value] = [1, 1 - x];
  for (let k = 1; k < n; k++) [before, value] = [value, ((2 * k + 1 - x) * value - k * before) / (k + 1)];
  return value;
}

test("a hanging chain's frequencies are the zeros of a Laguerre polynomial, as Daniel Bernoulli found", () => {
  for (const N of [1, 6, 11]) {
    const zeros = Array.from(frequencies("n-link-chain", { N, tilt: 0 }), (omega) => omega ** 2 / (N * g));
    assert.equal(new Set(zeros).size, N);
    for (const x of zeros)
      assert.ok(laguerre(N, x * (1 - 1e-10)) * laguerre(N, x * (1 + 1e-10)) < 0, `${x} is no zero`);
  }
});

test("beads on a string have Lagrange's frequencies", () => {
  for (const N of [1, 23]) {
    const found = frequencies("beads-on-a-string", { N, T: 0.49 });
    assert.equal(found.length, N);
    for (const [k, omega] of found.entries())
      near(omega, 1.4 * (N + 1) * Math.sin(((k + 1) * Math.PI) / (2 * N + 2)), 1e-11);
  }
});

/** When the first mode's energy is greatest in the run's second half, in its periods, by the leapfrog method of 1955. */
function leapfrogRecurrence(step) {
  const shape = Float64Array.from({ length: 33 }, (_, i) => Math.sin((Math.PI * i) / 32));
  const [u, v] = [shape.slice(), new Float64Array(33)];
  const omega = 2 * Math.sin(Math.PI / 64);
  const along = (values) => values.reduce((total, value, i) => total + value * shape[i], 0);
  const pull = (d) => d + (d * d) / 4;
  let best = { energy: 0 };
  for (let t = 0; t < 11000; t += step) {
    for (let i = 1; i < 32; i++) u[i] += (step / 2) * v[i];
    for (let i = 1; i < 32; i++) v[i] += step * (pull(u[i + 1] - u[i]) - pull(u[i] - u[i - 1]));
    for (let i = 1; i < 32; i++) u[i] += (step / 2) * v[i];
    const energy = t > 5500 ? along(v) ** 2 + (omega * along(u)) ** 2 : 0;
    if (energy > best.energy) best = { energy, t };
  }
  return (best.t * omega) / (2 * Math.PI);
}

test("the first mode has its energy back after 147 periods, or the published 157 with the step of 1955", () => {
  const { t, E1 } = play("fput-recurrence", {}, ["t", "E1"], { samples: 1101 });
  const late = E1.slice(550);
  const back = Math.max(...late);
  within(Math.min(...E1) / E1[0], 0, 0.1);
  within(back / E1[0], 0.97, 1);
  near((t[550 + late.indexOf(back)] * Math.sin(Math.PI / 64)) / Math.PI, leapfrogRecurrence(0.05), 1);
  near(leapfrogRecurrence(0.05), 147, 1);
  near(leapfrogRecurrence(Math.sqrt(1 / 8)), 157, 2);
});

test("a ring of stars turns at the rate of Maxwell's sum, and a nudge breaks it up", () => {
  for (const N of [2, 3, 7]) {
    const terms = Array.from({ length: N - 1 }, (_, k) => 1 / Math.sin((Math.PI * (k + 1)) / N));
    const omega = Math.sqrt(terms.reduce((a, b) => a + b) / 4);
    const ring = play("n-bodies", { N, epsilon: 0, nudge: 0, duration: 1 }, ["r[N]_x", "r[N]_y"], {
      times: [1],
    });
    near(ring["r[N]_x"][0], Math.cos(omega), 1e-12);
    near(ring["r[N]_y"][0], Math.sin(omega), 1e-12);
  }
  within(spread(play("n-bodies", {}, ["|r1|"])["|r1|"]), 0.3, 10);
});

test("Foucault's plane turns at Omega sin(latitude)", () => {
  for (const lambda of [0.853, -0.3, 0]) {
    const set = { lambda, swing: 1e-4, day: 5000 };
    const t = 15 * 2 * Math.PI * Math.sqrt(5 / g);
    const { r_x, r_y } = play("foucault-pendulum", set, ["r_x", "r_y"], { times: [t] });
    near(Math.atan2(r_y[0], r_x[0]), ((-2 * Math.PI) / 5000) * Math.sin(lambda) * t, 1e-6);
  }
});

test("a charge keeps its speed, and turns back at the mirror point", () => {
  const { r_x, kinetic } = play("magnetic-bottle", { B: 100, duration: 2 }, ["r_x", "kinetic"], {
    samples: 400,
  });
  near(largest(r_x), 1 / Math.tan(0.7), 1e-3);
  near(spread(kinetic), 0, 1e-11);
});

test("what the descriptions suggest trying happens", () => {
  const tipSpeed = (N) =>
    largest(play("n-link-chain", { N, duration: 2 }, ["|r[N]'|"], { samples: 800 })["|r[N]'|"]);
  within(tipSpeed(15) / tipSpeed(1), 1.5, 10);
  near(play("beads-on-a-string", { N: 99 }, ["y25"], { times: [4] }).y25[0], 0.15, 0.01);
  near(spread(play("fput-recurrence", { alpha: 0, duration: 1000 }, ["E1"]).E1), 0, 1e-13);
  near(spread(play("n-bodies", { N: 2 }, ["|r1 - r2|"])["|r1 - r2|"]), 0, 1e-4);
});
