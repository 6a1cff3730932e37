import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, largest, near, timesOf } from "../engine/support.ts";
import { apart, g, play, spread, within } from "./support.ts";

const presetOf = (name, set) => engine.read(engine.presets()[`gallery/${name}`], { set });

test("each racer gains speed by its inertia, and without friction they tie", () => {
  const shares = { "|hoop'|": 1, "|disk'|": 1 / 2, "|sphere'|": 2 / 5 };
  for (const mu of [0.5, 0]) {
    const speeds = play("rolling-race", { mu }, Object.keys(shares), { times: [1] });
    for (const [name, share] of Object.entries(shares))
      near(speeds[name][0], (g * Math.sin(0.3)) / (1 + (mu && share)), 1e-11);
  }
});

test("a rocking block keeps Housner's share of its rate at each landing", () => {
  for (const b of [0.3, 0.6]) {
    const scenario = presetOf("rocking-block", { b });
    const [first] = timesOf(engine.run(scenario), "impact");
    const [before, after] = engine.run(scenario, { times: [first - 1e-12, first], columns: ["block_omega"] })
      .columns.block_omega;
    near(after / before, 1 - 1.5 * Math.sin(Math.atan(b)) ** 2, 1e-9);
  }
});

test("the first domino falls as a pendulum about its corner, and the rest follow in turn", () => {
  const strikes = (d) => {
    const run = play("dominoes", { N: 6, d, duration: 0.4 }, ["t"], { samples: 2 });
    return [1, 2, 3, 4, 5].map((i) => run.events.find(({ name }) => name === `domino${i}_domino${i + 1}`).t);
  };
  const [h, w] = [0.05, 0.008];
  const [lean, reach] = [Math.atan(w / h), Math.hypot(w, h)];
  const [from, to] = [0.25 - lean, Math.asin((0.035 - w) / h) - lean];
  // With angle = from + u², the integrand has no pole.
  const du = Math.sqrt(to - from) / 2000;
  let time = 0;
  for (let u = du / 2; u * u < to - from; u += du)
    time += (2 * u * du) / Math.sqrt(((3 * g) / reach) * (Math.cos(from) - Math.cos(from + u * u)));
  const [close, wide] = [strikes(0.035), strikes(0.045)];
  near(close[0], time, 1e-7);
  const delays = (times) => times.slice(1).map((t, i) => t - times[i]);
  assert.ok(delays(close).every((delay, i, all) => delay > 0 && !(delay > all[i - 1])));
  assert.ok(delays(wide).at(-1) > 1.2 * delays(close).at(-1));
});

test("as many balls fly out of the cradle as came in", () => {
  for (const lifted of [1, 2]) {
    const names = [1, 2, 3, 4, 5].map((i) => `theta${i}`);
    const swing = play("newtons-cradle", { lifted, duration: 0.6 }, names, { samples: 601 });
    for (const [i, name] of names.entries())
      near(Math.max(0, ...swing[name]), i < 5 - lifted ? 0 : 0.6, 1e-5, name);
  }
});

test("a break keeps its momentum until a cushion, and an elastic one its energy", () => {
  const total = "sum(ball[i]_x', i=0..15)";
  const run = play("billiard-break", { e: 1 }, [total, "energy"], { times: [0, 0.42, 2] });
  assert.ok(run.events.filter(({ t }) => t < 0.42).length > 10);
  near(run[total][1], 3 * Math.cos(0.01), 1e-13);
  near(spread(run.energy), 0, 1e-12);
});

test("the handle follows Euler's equations, and flips unless its stem is long", () => {
  const own = (axis) => `handle_omega·(handle(${axis}) - handle)`;
  const columns = [own("1, 0, 0"), own("0, 1, 0"), own("0, 0, 1")];
  const [a, b, w] = [0.16, 0.08, 0.02];
  const offset = ((a * b) / (a + b)) * ((b + w) / 2) ** 2;
  const [x, y, z] = [(a ** 3 + b * w * w) / 12, ((a + b) * w * w) / 12, (a * w * w + b ** 3) / 12 + offset];
  const model = {
    states: ["p", "q", "r"],
    parameters: { A: y + z, B: x + z, C: x + y },
    equations: ["A p' = (B - C) q r", "B q' = (C - A) r p", "C r' = (A - B) p q"],
  };
  const euler = engine.run({ model, initial: { p: 0.1, r: 10 }, duration: 8 }, { columns: ["r"] }).columns.r;
  const found = play("t-handle", {}, columns)[columns[2]];
  near(apart(found, euler), 0, 1e-8);
  within(Math.min(...found), -10.1, -9.9);
  within(Math.min(...play("t-handle", { b: 0.2 }, columns)[columns[2]]), 9.9, 10.1);
});

test("the gyroscope precesses level at m g l/(I omega), and nods with no push", () => {
  const steady = play("gyroscope", { duration: 1 }, ["theta", "phi"]);
  near(spread(steady.theta), 0, 1e-11);
  near(largest(steady.phi), (2 * g * 0.1) / (0.08 ** 2 * 100), 1e-10);
  within(spread(play("gyroscope", { push: 0, duration: 1 }, ["theta"]).theta), 0.1, 1);
});
