// Two coupled pendulums, written four ways. The equations are derived by hand, mixed and shuffled.
import assert from "node:assert/strict";
import { engine, near } from "../engine/support.ts";
import { shown, soak, solverFor } from "./soak.ts";

const ERRORS = { taylor: 1e-9, dop853: 1e-7, radau: 1e-5, rk4: 1e-7, midpoint: 1e-4, euler: 0.1 };

function systemOf(random) {
  const between = (low, high) => random.between(low, high);
  return {
    parameters: {
      A: between(1, 3),
      B: between(1, 3),
      C: between(-0.7, 0.7),
      G: between(1, 4),
      K: between(0, 3),
      D: between(0, 0.5),
    },
    start: [between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)],
  };
}

function byLagrangian({ parameters, start: [a, b, a_dot, b_dot] }) {
  const lagrangian = "A a'^2/2 + B b'^2/2 + C cos(a - b) a' b' + G cos(a) - K b^2/2";
  const model = { coordinates: ["a", "b"], parameters, lagrangian, forces: { a: "-D a'" } };
  return { model, initial: { a, b, a_dot, b_dot }, duration: 2 };
}

/** The first `reduced` coordinates become pairs of states. Each variable has a unit of its own. */
function byEquations({ parameters, start }, reduced, random) {
  const decades = (count) => 10 ** random.between(-count, count);
  const T = decades(6);
  const model = { coordinates: [], states: [], parameters: { ...parameters, T }, definitions: {} };
  const initial = {};
  const equations = [];
  for (const [i, name] of ["a", "b"].entries()) {
    const [length, speed] = [decades(8), decades(8)];
    const origin = length * random.pick([0, 1, -30]);
    Object.assign(model.parameters, { [`l${i}`]: length, [`s${i}`]: speed, [`o${i}`]: origin });
    model.definitions[name] = `(q${i} - o${i})/l${i}`;
    model.definitions[`v${name}`] = i < reduced ? `w${i}/s${i}` : `T ${name}'`;
    initial[`q${i}`] = origin + length * start[i];
    if (i < reduced) {
      model.states.push(`q${i}`, `w${i}`);
      initial[`w${i}`] = speed * start[i + 2];
      equations.push(`T ${name}' = v${name}`);
    } else {
      model.coordinates.push(`q${i}`);
      initial[`q${i}_dot`] = (length * start[i + 2]) / T;
    }
  }
  model.definitions.first = "T (A va' + C cos(a - b) vb') + C sin(a - b) vb^2 + G sin(a) + D va";
  model.definitions.second = "T (B vb' + C cos(a - b) va') - C sin(a - b) va^2 + K b";
  const factor = () => `(${random.pick([1, -1]) * decades(8)})`;
  equations.push(`${factor()} (first + (${random.between(-2, 2)}) second)`, `${factor()} second`);
  const places = new Map(equations.map((equation) => [equation, random.between(0, 1)]));
  model.equations = equations.sort((one, other) => places.get(one) - places.get(other));
  return { model, initial, duration: 2 * T };
}

soak("equations and states move as their Lagrangian does", { quick: 18, long: 1800 }, (random, seed) => {
  const system = systemOf(random);
  const truth = engine.run(byLagrangian(system), { times: [2], columns: ["a", "b"] }).columns;
  const scenario = byEquations(system, Math.floor(seed / 6) % 3, random);
  const solver = solverFor(seed, scenario.duration / 1000);
  const run = engine.run(shown({ ...scenario, solver }), { times: [scenario.duration], columns: ["a", "b"] });
  assert.equal(run.stopped, null, `${solver.method}: ${run.stopped}`);
  assert.deepEqual(run.warnings, [], JSON.stringify(run.warnings));
  for (const name of ["a", "b"])
    near(run.columns[name][0], truth[name][0], ERRORS[solver.method], solver.method);
});
