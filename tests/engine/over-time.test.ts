import assert from "node:assert/strict";
import { test } from "node:test";
import { at, engine, near, refuses, timesOf, withMotion } from "./support.ts";

const SOLVERS = [
  [{ method: "taylor" }, 1e-12],
  [{ method: "dop853" }, 1e-8],
  [{ method: "radau" }, 1e-6],
  [{ method: "rk4", step: 0.01 }, 1e-7],
  [{ method: "midpoint", step: 0.01 }, 1e-3],
  [{ method: "euler", step: 0.001 }, 0.02],
];
const line = (more = {}) => ({ coordinates: ["x"], lagrangian: "x'^2/2", ...more });
const spring = { model: line({ lagrangian: "x'^2/2 - x^2/2" }), initial: { x: 1 } };
const ball = {
  model: line({ lagrangian: "x'^2/2 - x", contacts: [{ name: "ground", gap: "x", restitution: 0.5 }] }),
  initial: { x: 0.5 },
};

function endsAs(scenario, t, wanted, solvers = SOLVERS) {
  for (const [solver, error] of solvers) {
    const end = at({ ...scenario, solver }, t, Object.keys(wanted));
    assert.deepEqual(end.run.warnings, []);
    for (const [name, value] of Object.entries(wanted))
      near(end[name], value, error, `${solver.method}: ${name}`);
  }
}

test("columns integrate along the motion", () => {
  const wanted = {
    "integral(x)": Math.sin(5),
    "integral(integral(p_x') + initial(p_x'))": Math.cos(5) - 1 - 5,
    "integral(|x|)": 4 + Math.sin(5),
    "integral(step(x - 0.5))": Math.PI / 3,
    lagrangian: -Math.cos(10) / 2,
    action: -Math.sin(10) / 4,
  };
  endsAs(spring, 5, wanted);
  endsAs({ model: { coordinates: ["x"], hamiltonian: "p_x^2/2 + x^2/2" }, initial: { x: 1 } }, 5, wanted);
});

test("an integrand's own pulses and waves are found within the motion's long steps", () => {
  const wanted = {
    "integral(1000 (step(t - 30) - step(t - 30.001)))": 1,
    "integral(exp(-(100 (t - 30))^2))": Math.sqrt(Math.PI) / 100,
    "integral(cos(20 x))": Math.sin(1000) / 20,
    "integral(floor(x))/1000": 1.225,
  };
  endsAs({ model: line(), initial: { x_dot: 1 } }, 50, wanted, [[{}, 1e-10], SOLVERS[1]]);
});

test("an integral goes through impacts, rest and sticking", () => {
  // The flights last 1, 1, 1/2, ..., and the ball rests from t = 3.
  const wanted = { "integral(ground_force)": 2, "integral(|x'|)": 5 / 6, "integral(1 - step(-x'))": 1 };
  endsAs(ball, 5, wanted, [[{}, 1e-6]]);
  const block = { model: line({ forces: { x: "-sign(x')" } }), initial: { x_dot: -1 } };
  endsAs(block, 3, { "integral(step(x'))": 2, "integral(x'')": 1 });
});

test("an integral has no value from where its integrand has none", () => {
  const columns = ["integral(sqrt(1 - t))", "integral(log(x - 2))", "integral(x)"];
  const run = engine.run({ ...spring, duration: 2 }, { times: [0.75, 2], columns });
  near(run.columns[columns[0]][0], 7 / 12, 1e-14);
  assert.ok(Number.isNaN(run.columns[columns[0]][1]) && Number.isNaN(run.columns[columns[1]][0]));
  near(run.columns[columns[2]][1], Math.sin(2), 1e-14);
});

test("a column's integral leaves the motion's bits alone, and scrubbing gives its own again", () => {
  const scenario = { model: "double-spherical-pendulum", duration: 30 };
  const times = Array.from({ length: 31 }, (_, t) => t);
  const plain = engine.run(scenario, { times, columns: ["x2"] });
  const columns = ["x2", "action", "integral(|x2|) - initial(x2)"];
  const full = engine.run(scenario, { times, columns });
  assert.deepEqual([full.columns.x2, full.steps], [plain.columns.x2, plain.steps]);
  const long = { ...spring, solver: { method: "rk4", step: 0.002 }, duration: 30 };
  for (const [which, names] of [
    [scenario, columns],
    [long, ["action"]],
  ]) {
    const wanted = engine.run(which, { times, columns: names }).columns;
    withMotion(which, (motion) => {
      while (!motion.advance(30));
      for (const t of [30, 1, 17, 0, 29, 2]) {
        const row = motion.sample([t], names);
        for (const name of names) assert.equal(row[name][0], wanted[name][t], `${name} at ${t}`);
      }
    });
  }
});

test("the dynamics may use integrals and initial values", () => {
  const wanted = { x: Math.sin(4), "integral(x')": Math.sin(4) };
  endsAs({ model: line({ forces: { x: "-integral(x')" } }), initial: { x_dot: 1 } }, 4, wanted);
  endsAs({ model: line({ lagrangian: "x'^2/2 - x integral(x')" }), initial: { x_dot: 1 } }, 4, wanted);
  const hamiltonian = { coordinates: ["x"], hamiltonian: "p_x^2/2", forces: { x: "-integral(x')" } };
  endsAs({ model: hamiltonian, initial: { p_x: 1 } }, 4, wanted);
  const anchored = line({ definitions: { x0: "initial(x)" }, lagrangian: "x'^2/2 - (x - x0)^2/2" });
  endsAs({ model: anchored, initial: { x: 7, energy: 0.5 } }, 4, { "|x - x0|": -Math.sin(4) });
  const fuel = line({ forces: { x: "step(2 - integral(x'))" } });
  endsAs({ model: fuel, initial: {} }, 4, { "x'": 2 });
  const rod = {
    coordinates: ["x", "y"],
    lagrangian: "(x'^2 + y'^2)/2",
    constraints: ["x^2 + y^2 = initial(x^2 + y^2)"],
    forces: { x: "-y integral(step(t))/t0", y: "x integral(step(t))/t0" },
    parameters: { t0: 2 },
  };
  endsAs({ model: rod, initial: { x: 3 } }, 2, { x: 3 * Math.cos(2 / 3) });
});

test("so may events", () => {
  const events = [{ when: "integral(|x'|) = 3" }, { when: "x'' = -initial(x'')/2", direction: "up" }];
  for (const [solver, error] of SOLVERS) {
    const [first, second] = timesOf(engine.run({ ...spring, events, solver, duration: 5 }), "crossing");
    near(first, (2 * Math.PI) / 3, error, solver.method);
    near(second, 1.5 * Math.PI, error, solver.method);
  }
  const rested = engine.run({ ...ball, events: [{ when: "integral(ground_force) = 1" }], duration: 5 });
  near(timesOf(rested, "crossing")[0], 4, 1e-6);
});

test("what would depend on itself is refused", () => {
  refuses({ model: line({ forces: { x: "initial(x'')" } }) }, /forces\.x.*depend on itself/);
  refuses({ model: line({ forces: { x: "integral(x'')" } }) }, /forces\.x.*integral in the dynamics/);
  refuses({ model: line({ forces: { x: "action" } }) }, /action is an output/);
  refuses({ model: line(), initial: { x: "initial(x) + 1" } }, /initial\.x.*depends on itself/);
  refuses({ model: line(), duration: "integral(2)" }, /duration.*only parameters/);
  refuses({ model: line({ constraints: ["x = integral(x)"] }) }, /may use coordinates and t/);
  near(at({ model: line(), initial: { x: 2, x_dot: "initial(x)" } }, 1, ["x"]).x, 4, 1e-15);
});

test("an analysis takes an integral, or says why not", () => {
  const scenario = { model: line({ forces: { x: "-integral(x')" } }), initial: { x_dot: 1 }, duration: 200 };
  for (const analysis of ["modes", "lyapunov", "conserved"])
    assert.throws(() => engine[analysis](scenario), /uses integral\(x_dot\), and/);
  near(engine.spectrum(scenario).peaks[0].frequency, 1, 1e-6);
});
