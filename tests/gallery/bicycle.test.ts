import assert from "node:assert/strict";
import { test } from "node:test";
import { largest, near } from "../engine/support.ts";
import { play, spread, within } from "./support.ts";

// Meijaard, Papadopoulos, Ruina and Schwab (2007), table 2: the speed, then weave, capsize and castor.
const PUBLISHED = [
  [4, [0.41325331521125, 3.07910818603206], -1.42944427361326, -12.15861426576447],
  [5, [-0.77534188219585, 4.46486771378823], -0.32286642900409, -14.07838969279822],
  [6, [-1.52644486584142, 5.87673060598709], -0.0040669007697, -16.08537123098026],
  [8, [-2.69348683581097, 8.46037971396931], 0.14327879765713, -20.27940894394569],
];
const [WEAVE_SPEED, CAPSIZE_SPEED] = [4.29238253634111, 6.02426201538837];
const STEP = 0.1;

/** The lean at even steps, after a push so small that the motion is linear. */
function lean(v, start, count) {
  const times = Array.from({ length: count }, (_, i) => start + i * STEP);
  return play("bicycle", { v, phi_dot: 1e-6, duration: times.at(-1) }, ["phi"], { times }).phi;
}

// Each of these takes one mode out of a sum of modes, and only scales the others.
const withoutReal = (y, rate) => y.slice(1).map((next, i) => next - Math.exp(rate * STEP) * y[i]);
function withoutPair(y, [rate, frequency]) {
  const gain = Math.exp(rate * STEP);
  return y
    .slice(2)
    .map((last, i) => last - 2 * gain * Math.cos(frequency * STEP) * y[i + 1] + gain ** 2 * y[i]);
}

// And these measure the one that is left.
const realRate = ([a, b]) => Math.log(b / a) / STEP;
function pairRate([a, b, c, d]) {
  const gain = Math.sqrt((c * c - b * d) / (b * b - a * c));
  return [Math.log(gain) / STEP, Math.acos((b * c - a * d) / (b * b - a * c) / (2 * gain)) / STEP];
}

test("a small lean of the bicycle has the published eigenvalues", () => {
  for (const [v, weave, capsize, castor] of PUBLISHED) {
    const y = lean(v, 0, 6);
    const [rate, frequency] = pairRate(withoutReal(withoutReal(y, capsize), castor));
    near(rate, weave[0], 1e-8);
    near(frequency, weave[1], 1e-8);
    near(realRate(withoutReal(withoutPair(y, weave), castor)), capsize, 1e-8);
    near(realRate(withoutReal(withoutPair(y, weave), capsize)), castor, 1e-4); // it barely shows in the lean
  }
});

test("the bicycle is stable only between the published speeds", () => {
  // By then only the least stable mode is left.
  const weave = (v) => pairRate(lean(v, 10, 4))[0];
  const capsize = (v) => realRate(lean(v, 10, 2));
  assert.ok(weave(WEAVE_SPEED - 0.001) > 0 && weave(WEAVE_SPEED + 0.001) < 0);
  assert.ok(capsize(CAPSIZE_SPEED - 0.001) < 0 && capsize(CAPSIZE_SPEED + 0.001) > 0);
});

test("the pushed bicycle keeps its energy and rights itself, but not when slow or fast", () => {
  const { phi, energy } = play("bicycle", {}, ["phi", "energy"], { samples: 101 });
  near(spread(energy) / energy[0], 0, 1e-11);
  within(largest(phi.slice(80)) / largest(phi), 0, 0.3);
  const slow = play("bicycle", { v: 4 }, ["phi"], { samples: 101 }).phi;
  assert.ok(largest(slow.slice(50)) > 1.3 * largest(slow.slice(0, 20)));
  const [early, late] = play("bicycle", { v: 8 }, ["phi"], { times: [2, 5] }).phi;
  within(late / early, 1.3, 1.7);
});
