import assert from "node:assert/strict";
import { test } from "node:test";
import { shown, soak } from "../soak/soak.ts";
import { range } from "../trust/random.ts";
import { ball, engine, preset, refusal, typed } from "./support.ts";

const { PI, sin, cos, sqrt, abs } = Math;

function withPaths(scenario, work) {
  const paths = engine.trialPaths(shown(scenario));
  try {
    return work(paths);
  } finally {
    paths.dispose();
  }
}

function close(found, wanted, share, size = abs(wanted)) {
  assert.ok(abs(found - wanted) <= share * size, `${found} is not within ${share} of ${wanted}`);
}

/** The sum of these sines at as many handles. */
const throughSines = (amplitudes) =>
  amplitudes.map((_, j) =>
    amplitudes.reduce((sum, a, k) => sum + a * sin(((k + 1) * (j + 1) * PI) / (amplitudes.length + 1)), 0),
  );

const withParameters = (model, parameters, initial, duration) => ({
  model: { ...model, parameters },
  initial,
  duration,
});
const spring = (more) => ({ ...typed(["x"], "(x_dot^2 - x^2)/2", { x: 1 }), ...more });
const anyUnit = (random) => 10 ** random.between(-12, 12);

soak(
  "an oscillator has its foci at each half period, and the action of the closed form",
  { quick: 24, long: 2000 },
  (random, seed) => {
    const [m, length, w] = range(3, () => anyUnit(random));
    const [x0, v0] = [length * random.between(-1, 1), length * w * random.between(-1, 1)];
    const hamiltonian = seed % 2 === 1;
    const scenario = withParameters(
      {
        coordinates: ["x"],
        ...(hamiltonian
          ? { hamiltonian: "p_x^2/(2*m) + m*w^2*x^2/2" }
          : { lagrangian: "m*(x_dot^2 - w^2*x^2)/2" }),
      },
      { m, w },
      hamiltonian ? { x: x0, p_x: m * v0 } : { x: x0, x_dot: v0 },
      20 / w,
    );
    withPaths(scenario, (paths) => {
      assert.equal(paths.foci.length, 3);
      for (const [i, focus] of paths.foci.entries()) close(focus, ((i + 1) * PI) / w, 1e-10);
      const end = random.between(0.2, 10) / w;
      const amplitudes = range(1 + random.below(7), () => length * random.between(-1, 1));
      const terms = amplitudes.map((a, k) => ((m * end) / 4) * a * a * ((((k + 1) * PI) / end) ** 2 - w * w));
      const trial = paths.trial({ end, offsets: { x: throughSines(amplitudes) } });
      const unit = m * length * length * w;
      close(
        trial.excess,
        terms.reduce((a, b) => a + b),
        1e-10,
        unit + Math.max(...terms.map(abs)),
      );
      const [x1, v1] = [
        x0 * cos(w * end) + (v0 / w) * sin(w * end),
        v0 * cos(w * end) - x0 * w * sin(w * end),
      ];
      close(trial.trueAction, (m * (x1 * v1 - x0 * v0)) / 2, 1e-10, unit);
      const lower = paths.lower(end);
      assert.equal(lower !== null, end > PI / w);
      if (lower) assert.ok(paths.trial(lower).excess < 0);
      const { method, arrival } = paths.relax({ end, offsets: trial.offsets });
      assert.deepEqual([method, arrival], [lower ? "newton" : "descent", "true"]);
    });
  },
);

soak(
  "a throw has no focus, and any deviation costs its own kinetic energy",
  { quick: 8, long: 500 },
  (random) => {
    const [m, length, end] = range(3, () => anyUnit(random));
    const [g, u, v] = [length / end ** 2, length / end, (random.between(0, 2) * length) / end];
    const model = { coordinates: ["x", "y"], lagrangian: "m*(x_dot^2 + y_dot^2)/2 - m*g*y" };
    withPaths(withParameters(model, { m, g }, { x_dot: u, y_dot: v }, end), (paths) => {
      assert.deepEqual([paths.foci, paths.usualEnd, paths.mainCoordinate], [[], end, "y"]);
      const a = length * 10 ** random.between(-3, 1);
      const trial = paths.trial({ offsets: { x: throughSines([a, 0, 0]), y: throughSines([0, 0, a]) } });
      close(trial.excess, (10 * m * a * a * PI * PI) / (4 * end), 1e-8);
      close(trial.trueAction, m * end * ((u * u + v * v) / 2 - v * g * end + (g * end) ** 2 / 3), 1e-12);
    });
  },
);

const SPHERES = {
  angles: (r, speed, tilt) =>
    withParameters(
      { coordinates: ["theta", "phi"], lagrangian: "r^2*(theta_dot^2 + sin(theta)^2*phi_dot^2)/2" },
      { r },
      { theta: PI / 2, theta_dot: (speed * sin(tilt)) / r, phi_dot: (speed * cos(tilt)) / r },
      (7 * r) / speed,
    ),
  constraint: (r, speed, tilt) =>
    withParameters(
      {
        coordinates: ["x", "y", "z"],
        lagrangian: "(x_dot^2 + y_dot^2 + z_dot^2)/2",
        constraints: ["x^2 + y^2 + z^2 = r^2"],
      },
      { r },
      { x: r, y_dot: speed * cos(tilt), z_dot: speed * sin(tilt) },
      (7 * r) / speed,
    ),
};

soak("a great circle is shortest as far as the antipode", { quick: 8, long: 300 }, (random, seed) => {
  const [r, speed] = range(2, () => anyUnit(random));
  withPaths(Object.values(SPHERES)[seed % 2](r, speed, random.between(-1, 1)), (paths) => {
    const antipode = (PI * r) / speed;
    assert.equal(paths.foci.length, 2);
    close(paths.foci[0], antipode, 1e-8);
    close(paths.foci[1], 2 * antipode, 1e-8);
    const end = random.between(1.1, 1.8) * antipode;
    const lower = paths.lower(end);
    const { action, excess, trueAction, curves } = paths.trial(lower);
    close(trueAction, (speed * speed * end) / 2, 1e-10);
    // No path beats the short way round.
    assert.ok(excess < 0 && action > (2 * PI * r - speed * end) ** 2 / (2 * end));
    const { x, y, z } = curves.trial;
    for (const i of x?.keys() ?? []) close(Math.hypot(x[i], y[i], z[i]), r, 1e-9);
    assert.equal(paths.relax(lower).arrival, "true");
  });
});

test("on a constraint, a path's action is that of the same path in an angle", () => {
  withPaths(SPHERES.constraint(1, 1, 0), (paths) => {
    const [end, a, count] = [2, 0.5, 2000];
    // Lifted by z, the path has the latitude asin(z). The midpoint rule is exact for a smooth periodic integrand.
    const wanted = range(count, (i) => {
      const phase = (PI * (i + 0.5)) / count;
      const [z, rate] = [a * sin(phase), ((a * PI) / end) * cos(phase)];
      return ((rate ** 2 / (1 - z * z) - z * z) / 2) * (end / count);
    }).reduce((sum, term) => sum + term);
    close(paths.trial({ end, offsets: { z: [a] } }).excess, wanted, 1e-10);
    assert.ok(Number.isNaN(paths.trial({ end, offsets: { z: [1.2] } }).excess));
    const pulled = paths.pull({ end }, "z", 2, 5);
    assert.ok(pulled.offsets.z[2] > 0.8 && paths.trial(pulled).excess > 0);
  });
});

soak(
  "a Kepler orbit refocuses opposite its start out of its plane, and after a period in it",
  { quick: 4, long: 200 },
  (random) => {
    const [a, n, e] = [anyUnit(random), anyUnit(random), random.between(0, 0.8)];
    const model = {
      coordinates: ["x", "y", "z"],
      lagrangian: "(x_dot^2 + y_dot^2 + z_dot^2)/2 + mu/sqrt(x^2 + y^2 + z^2)",
    };
    const initial = { x: a * (1 - e), y_dot: n * a * sqrt((1 + e) / (1 - e)) };
    withPaths(withParameters(model, { mu: n * n * a ** 3 }, initial, 6.5 / n), (paths) => {
      assert.equal(paths.foci.length, 3);
      for (const [i, turns] of [0.5, 1, 1].entries()) close(paths.foci[i], (2 * PI * turns) / n, 1e-7);
      // By the virial theorem, L averages -3 E.
      close(paths.trial({ end: (2 * PI) / n }).trueAction, 3 * PI * n * a * a, 1e-10);
    });
  },
);

test("a relativistic Hamiltonian has the action of its Lagrangian", () => {
  const [first, second] = [
    { model: { coordinates: ["x"], hamiltonian: "sqrt(1 + p_x^2) + x^2/2" }, initial: { x: 1 } },
    typed(["x"], "-sqrt(1 - x_dot^2) - x^2/2", { x: 1 }),
  ].map((scenario) =>
    withPaths(scenario, (paths) => [
      paths.foci[0],
      paths.trial({ end: 2, offsets: { x: [0.05, 0.1, 0.05] } }).action,
    ]),
  );
  for (const i of [0, 1]) close(first[i], second[i], 1e-9);
});

for (const name of [
  "gallery/double-pendulum",
  "gallery/magnetic-bottle",
  "spherical-pendulum/conical",
  "double-spherical-pendulum/regular",
]) {
  test(`${name}: the true path is stationary, the gradient is the action's, and relaxing only descends`, () => {
    withPaths(preset(name), (paths) => {
      const path = paths.example();
      const [down, up] = paths.profile(path, [-1e-4, 1e-4]);
      close(down, up, 1e-2);
      const gradient = paths.gradient(path);
      const [less, more] = paths.profile(path, [1 - 1e-5, 1 + 1e-5]);
      const products = paths.coordinates.flatMap((q) =>
        gradient[q].map((slope, j) => slope * path.offsets[q][j]),
      );
      close(
        products.reduce((a, b) => a + b),
        (more - less) / 2e-5,
        1e-6,
      );
      const { arrival, steps } = paths.relax(path);
      const excesses = steps.map((step) => paths.trial(step).excess);
      assert.equal(arrival, "true");
      assert.ok(excesses.every((excess, i) => i === 0 || excess <= excesses[i - 1] + 1e-10 * excesses[0]));
    });
  });
}

test("a trial path opens as a motion, and a body can be pulled to a place", () => {
  withPaths(preset("gallery/double-pendulum"), (paths) => {
    const body = engine.describeScene(paths.open({})).bodies.at(-1).name;
    const [x, y] = paths.track({}, body).handles[2];
    const rows = [
      { direction: [1, 0, 0], value: 0.9 * x },
      { direction: [0, 1, 0], value: 0.8 * y },
    ];
    const path = paths.pullBody({}, 2, { body, rows });
    const [at] = paths.track(path, body).handles.slice(2);
    close(at[0], 0.9 * x, 1e-8, 1);
    close(at[1], 0.8 * y, 1e-8, 1);
    const motion = paths.open(path);
    motion.advance(path.end);
    const count = 2000;
    const times = range(count, (i) => ((i + 0.5) * path.end) / count);
    const [L] = Object.values(motion.sample(times, ["kinetic - potential"]));
    close((L.reduce((a, b) => a + b) * path.end) / count, paths.trial(path).action, 1e-5);
    motion.dispose();
  });
});

test("a poor solver does not spoil the true path", () => {
  const scenario = spring({ solver: { method: "euler", step: 0.1 } });
  withPaths(scenario, (paths) => close(paths.trial({ end: 1 }).trueAction, -sin(2) / 4, 1e-12));
});

test("paths end where the principle does", () => {
  const kicked = spring({ events: [{ name: "kick", when: "t - 2", set: { x_dot: 3 } }] });
  const cases = [
    [ball(0.5), engine.run(ball(0.5)).events[0].t, /impact/],
    [kicked, 2, /the event kick/],
    [typed(["x"], "x_dot^2/2 - abs(x)", { x: 2 }), 2, /switches/],
  ];
  for (const [scenario, time, limit] of cases) {
    withPaths(scenario, (paths) => {
      close(paths.longest, time, 1e-5);
      assert.match(paths.limit, limit);
      assert.ok(paths.trial(paths.example(paths.longest)).excess > 0);
      refusal(() => paths.trial({ end: 1.01 * time }), limit);
    });
  }
});

test("a model without the principle, or a bad path, is refused with the reason", () => {
  const damped = (b) => ({
    model: {
      coordinates: ["x"],
      parameters: { b },
      lagrangian: "(x_dot^2 - x^2)/2",
      dissipation: "b*x_dot^2/2",
    },
    initial: { x: 1 },
  });
  refusal(() => engine.trialPaths(damped(0.1)), /damping/);
  refusal(() => engine.trialPaths(preset("gallery/rough-incline")), /friction/);
  refusal(() => engine.trialPaths(preset("gallery/rolling-disk")), /velocities/);
  refusal(() => engine.trialPaths(preset("gallery/fput-recurrence")), /12 coordinates/);
  refusal(
    () => engine.trialPaths({ model: { coordinates: ["x"], equations: ["x_ddot = -x"] } }),
    /no Lagrangian/,
  );
  withPaths(damped(0), (paths) => {
    refusal(() => paths.trial({ end: -1 }), /^end:/);
    refusal(() => paths.trial({ offsets: { y: [1] } }), /^offsets.y: there is no such coordinate/);
    refusal(() => paths.trial({ offsets: { x: [Number.NaN] } }), /^offsets.x:/);
    refusal(() => paths.trial({ offsets: { x: range(24, () => 0) } }), /1 to 23/);
    refusal(() => paths.pull({}, "x", 5, 0), /^handle:/);
  });
});

test("a path through a singularity has no action", () => {
  withPaths(typed(["x"], "x_dot^2/2 + 1/abs(x)^3", { x: 1, x_dot: 2 }), (paths) => {
    const trial = paths.trial({ end: 1, offsets: { x: [-3] } });
    assert.ok(Number.isNaN(trial.action) && trial.trueAction > 0);
  });
});
