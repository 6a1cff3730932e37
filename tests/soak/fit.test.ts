import assert from "node:assert/strict";
import { evenTimes, fitFrom, gaussian, madeUpReadings } from "../analysis/readings.ts";
import { range } from "../trust/random.ts";
import { shown, soak } from "./soak.ts";

const randomUnits = (random) => [random.pick([1, 1e-9, 1e11]), random.pick([1, 1e-12, 1e7])];

/** Each has the values w, c and x, for a swing of size L at about the rate w. */
const MODELS = [
  { lagrangian: "x'^2/2 - w^2 x^2/2", dissipation: "c x'^2/2" },
  { lagrangian: "x'^2/2 + w^2 L^2 cos(x/L)", dissipation: "c x'^2/2" },
  { lagrangian: "(1 + x^2/L^2) x'^2/2 - w^2 (x^2/2 + x^4/(4 L^2))", dissipation: "c x'^2/2" },
  { equations: ["x'' = 10 c (1 - x^2/L^2) x' - w^2 x"] },
  { hamiltonian: "p_x^2/2 + w^2 x^2/2 + 10 c w x^4/L^2" },
  { lagrangian: "x'^2/2 - w^2 x^2/2", forces: { x: "-c x' abs(x')/(w L)" } },
  { lagrangian: "x'^2/2 - w^2 x^2/2", forces: { x: "-c w L sign(x')/4" } },
  {
    lagrangian: "x'^2/2 - w^2 x^2/2",
    dissipation: "c x'^2/2",
    contacts: [{ name: "wall", gap: "x + L/4", restitution: 1 }],
  },
  {
    coordinates: ["x", "y"],
    lagrangian: "(x'^2 + y'^2)/2 - w^2 L y",
    dissipation: "c x'^2/2",
    constraints: ["y = x^2/(2 L)"],
  },
];

soak("the true values are found from 30% off, in any units", { quick: 18, long: 900 }, (random, seed) => {
  const [L, time] = randomUnits(random);
  const w = random.between(1, 3) / time;
  const truths = { w, c: random.between(0.005, 0.02) * w, x: random.between(0.6, 1.2) * L };
  const scenario = {
    model: { coordinates: ["x"], parameters: { w, c: truths.c, L }, ...MODELS[seed % MODELS.length] },
    initial: { x: truths.x },
    solver: { method: random.pick(["taylor", "taylor", "taylor", "dop853"]) },
  };
  const swings = random.between(4, 25);
  const times = evenTimes(
    random.between(0, 2) / w,
    (2 * Math.PI * swings) / w,
    Math.ceil(swings * random.between(10, 30)),
  );
  const noise = random.pick([1e-4, 0.01, 0.03]) * L;
  const readings = madeUpReadings(shown(scenario), ["x"], times, () => noise * gaussian(random));
  const guess = Object.fromEntries(
    Object.entries(truths).map(([name, truth]) => [name, truth * random.pick([0.7, 1.3])]),
  );
  if (random.below(4) === 0) guess.c = 0;
  const { values, uncertainties, rms, converged, inseparable, warnings } = fitFrom(scenario, guess, readings);
  assert.ok(converged && inseparable.length === 0, warnings.join());
  assert.ok(rms < 1.5 * noise, `the rms is ${rms / noise} times the noise`);
  for (const [name, truth] of Object.entries(truths)) {
    const errors = Math.abs(values[name] - truth) / uncertainties[name];
    assert.ok(errors < 5.5, `${name} is ${errors} standard errors off`);
  }
});

soak(
  "a uniform motion has the line and the errors of linear regression",
  { quick: 8, long: 400 },
  (random) => {
    const [length, time] = randomUnits(random);
    const count = 6 + random.below(200);
    const times = range(count, () => random.between(0.5, 4) * time);
    const values = times.map((t) => (2 + (3 * t) / time + 0.1 * gaussian(random)) * length);

    const mean = (list) => list.reduce((a, b) => a + b) / count;
    const [t0, x0] = [mean(times), mean(values)];
    const spread = mean(times.map((t) => (t - t0) ** 2));
    const slope = mean(times.map((t, i) => (t - t0) * (values[i] - x0))) / spread;
    const squares = mean(times.map((t, i) => (values[i] - x0 - slope * (t - t0)) ** 2));
    const slopeError = Math.sqrt(squares / (count - 2) / spread);
    const startError = slopeError * Math.sqrt(spread + t0 ** 2);

    const scenario = {
      model: { coordinates: ["x"], lagrangian: "x'^2/2" },
      solver: { method: random.pick(["taylor", "dop853"]) },
    };
    const guess = { x: random.pick([0, length]), x_dot: random.pick([0, length / time]) };
    const fit = fitFrom(shown(scenario), guess, { times, match: [{ formula: "x", values }] });
    const close = (found, truth, margin) =>
      assert.ok(Math.abs(found - truth) <= margin, `${found}, not ${truth}`);
    close(fit.values.x_dot, slope, 1e-3 * slopeError);
    close(fit.values.x, x0 - slope * t0, 1e-3 * startError);
    close(fit.uncertainties.x_dot, slopeError, 1e-6 * slopeError);
    close(fit.uncertainties.x, startError, 1e-6 * startError);
    close(fit.correlations.x.x_dot, -t0 / Math.sqrt(spread + t0 ** 2), 1e-6);
    close(fit.rms, Math.sqrt(squares), 1e-6 * Math.sqrt(squares));
  },
);
