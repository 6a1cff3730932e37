import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, near } from "../engine/support.ts";

const [sigma, rho, beta] = [10, 28, 8 / 3];
const model = {
  states: ["x", "y", "z"],
  parameters: { sigma, rho, beta },
  equations: ["x' = sigma (y - x)", "y' = x (rho - z) - y", "z' = x y - beta z"],
};
const lorenz = { model, initial: { x: 1, y: 1, z: 1 }, duration: 300 };

test("the Lorenz system has three equilibria, and the origin's eigenvalues are exact", () => {
  const { modes, equilibria, coordinates } = engine.modes(lorenz, { others: true });
  assert.deepEqual(coordinates, ["x", "y", "z"]);
  const root = Math.sqrt((sigma + 1) ** 2 + 4 * sigma * (rho - 1));
  for (const [i, growth] of [(root - sigma - 1) / 2, -beta, (-root - sigma - 1) / 2].entries())
    near(modes[i].growth, growth, 1e-10);
  const found = equilibria.map(({ equilibrium }) => equilibrium.x).sort((a, b) => a - b);
  assert.equal(found.length, 3);
  for (const [i, x] of found.entries()) near(x, (i - 1) * Math.sqrt(beta * (rho - 1)), 1e-10);
});

test("its Lyapunov exponent is 0.906 by either method", () => {
  for (const method of ["variational", "neighbours"])
    near(engine.lyapunov(lorenz, { method, skip: 20 }).exponent, 0.906, 0.05, method);
});

test("its section is drawn in the other two states", () => {
  const { plane, columns } = engine.poincare(
    { ...lorenz, duration: 20 },
    { section: "z = 27", starts: [[10, 10]] },
  );
  assert.deepEqual(plane, ["x", "y"]);
  assert.ok(columns.z.length > 30);
  for (const z of columns.z) near(z, 27, 1e-10);
});

test("a state beside a Lagrangian has its mode, and its exponent", () => {
  const scenario = {
    model: {
      coordinates: ["q"],
      states: ["u"],
      lagrangian: "q'^2/2 - 2 q^2",
      forces: { q: "u" },
      equations: ["u' = u/2"],
    },
    duration: 60,
  };
  const [growing, swinging] = engine.modes(scenario).modes;
  near(growing.growth, 0.5, 1e-12);
  near(growing.shape[0] / growing.shape[1], 1 / 4.25, 1e-12);
  near(swinging.oscillation, 2, 1e-12);
  near(engine.lyapunov(scenario, { skip: 30 }).exponent, 0.5, 1e-4);
});

test("formulas are judged where there is no energy", () => {
  const spin = { model: { states: ["a", "b"], equations: ["a' = b", "b' = -a"] }, initial: { a: 1 } };
  const { quantities } = engine.conserved(spin, { formulas: ["a^2 + b^2", "a b"] });
  assert.deepEqual(
    quantities.map(({ conserved }) => conserved),
    [true, false],
  );
});
