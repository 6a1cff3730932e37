import assert from "node:assert/strict";
import { engine } from "../engine/support.ts";
import { shown, soak, solverFor } from "./soak.ts";

const ACCURACY = { taylor: 1e-11, dop853: 1e-7, radau: 1e-6, rk4: 1e-6, midpoint: 1e-4, euler: 0.1 };

function close(found, truth, size, solver, what) {
  assert.ok(Math.abs(found - truth) <= ACCURACY[solver.method] * size, `${what}: ${found}, not ${truth}`);
}

const randomUnits = (random) => [random.pick([1, 1e-9, 1e11]), random.pick([1, 1e-12, 1e7])];

soak("questions about an oscillator have their closed forms", { quick: 12, long: 1200 }, (random, seed) => {
  const [length, time] = randomUnits(random);
  const [w, size, middle] = [
    random.between(1, 3) / time,
    random.between(1, 2) * length,
    random.between(-9, 9) * length,
  ];
  const [phase, turn] = [random.between(0.1, 1.4), random.between(11, 14)];
  const solver = solverFor(seed, 1e-3 / w);
  const truths = {
    "final(x)": [middle + size * Math.cos(turn + phase), size],
    "highest(x) - lowest(x)": [2 * size, size],
    "mean(x')": [(size * w * (Math.cos(turn + phase) - Math.cos(phase))) / turn, size * w],
    "period(x)": [(2 * Math.PI) / w, 1 / w],
    "at(passing, t, 2)": [(1.5 * Math.PI - phase) / w, 1 / w],
    "count(passing)": [Math.floor((turn + phase) / Math.PI + 0.5), 1],
    "initial(x'')": [-size * w * w * Math.cos(phase), size * w * w],
  };
  const scenario = {
    model: { coordinates: ["x"], parameters: { w, middle }, lagrangian: "x'^2/2 - w^2 (x - middle)^2/2" },
    initial: { x: middle + size * Math.cos(phase), x_dot: -size * w * Math.sin(phase) },
    events: [{ name: "passing", when: "x = middle" }],
    duration: turn / w,
    solver,
  };
  const { answers } = engine.answers(shown(scenario), { ask: Object.keys(truths) });
  for (const [question, [truth, scale]] of Object.entries(truths))
    close(answers[question], truth, scale, solver, question);
});

soak("a throw is aimed as the closed forms say", { quick: 6, long: 600 }, (random, seed) => {
  const [length, time] = randomUnits(random);
  const [g, v, slope] = [
    (random.between(5, 15) * length) / time ** 2,
    (random.between(5, 15) * length) / time,
    random.between(-0.4, 0.4),
  ];
  const solver = solverFor(seed % 5, (0.05 * v) / g);
  const scenario = shown({
    model: {
      coordinates: ["x", "y"],
      parameters: { g, v, slope, a: 0.9 },
      lagrangian: "(x'^2 + y'^2)/2 - g y",
    },
    initial: { x_dot: "v cos(a)", y_dot: "v sin(a)" },
    events: [{ name: "landing", when: "y = x tan(slope)", direction: "down", stop: true }],
    duration: (20 * v) / g,
    solver,
  });
  const best = engine.solve(scenario, { vary: "a=0.45:1.5", maximize: "at(landing, x)" }).values.a;
  assert.ok(Math.abs(best - Math.PI / 4 - slope / 2) < 1e-6, `the best angle is not ${best}`);

  const [speed, angle] = [v * random.between(0.6, 1.6), random.between(0.6, 1.3)];
  const flight = (2 * speed * Math.sin(angle - slope)) / (g * Math.cos(slope));
  const want = [`at(landing, x) = ${speed * Math.cos(angle) * flight}`, `final(t) = ${flight}`];
  const both = engine.solve(scenario, { vary: ["v", "a"], want }).values;
  close(both.v, speed, speed, solver, "v of two");
  close(both.a, angle, 1, solver, "a of two");
  close(
    engine.solve({ ...scenario, parameters: { a: angle } }, { vary: "v", want: want[0] }).values.v,
    speed,
    speed,
    solver,
    "v",
  );
});
