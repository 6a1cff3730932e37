import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../engine/support.ts";
import { probing, refusalOf } from "./support.ts";

test("formulas are translated wherever they stand, and prose is not", () => {
  const scenario = ([value, energy, force, tie, point, when, start]) => ({
    description: "$\\frac{1}{2}$",
    model: {
      coordinates: ["x", "y"],
      parameters: { m: 1, l: { value, label: "\\sqrt{2}" } },
      lagrangian: energy,
      forces: { x: force },
      constraints: [tie],
      scene: [{ type: "curve", at: [point, "s"], from: 0, to: 1 }],
    },
    initial: { x: start },
    events: [{ when }],
  });
  const pasted = [
    "\\sqrt{2}",
    "L = ½m(ẋ² + ẏ²)",
    "Q_x = -mẋ",
    "Eq(x**2 + y**2, l**2)",
    "\\ell\\cos s",
    "p_x = \\tfrac12",
    "\\ell",
  ];
  const plain = ["sqrt(2)", "1/2 m (x'^2 + y'^2)", "-m x'", "x^2 + y^2 = l^2", "l cos(s)", "p_x = 1/2", "l"];
  assert.deepEqual(engine.translate(scenario(pasted)), scenario(plain));
});

test("a Hamiltonian's momenta are found, and it is not taken for a Lagrangian", () => {
  const model = { coordinates: ["theta"], parameters: { m: 1 } };
  for (const hamiltonian of ["H = \\frac{p_\\theta^2}{2m}", "\\frac{p^2}{2m}", "pθ²/(2m)"])
    assert.equal(engine.translate({ model: { ...model, hamiltonian } }).model.hamiltonian, "p_theta^2/(2 m)");
  assert.match(refusalOf({ model: { ...model, lagrangian: "H = \\dot\\theta^2" } }).reason, /this gives H/);
});

test("a built-in's values are translated", () => {
  const { parameters } = engine.translate({ model: "elastic-pendulum", parameters: { k: "\\pi mg" } });
  assert.deepEqual(parameters, { k: "pi m g" });
});

test("a unit is not split into parameters", () => {
  refusalOf(probing("x", { parameters: { M: "3 kgm" } }));
});

test("a slip in our own language is reported in the text as written", () => {
  const { formula, reason } = refusalOf(probing("m*thta^2"));
  assert.equal(formula, "m*thta^2");
  assert.match(reason, /did you mean theta/);
});

test("text past the limits is refused", () => {
  assert.match(refusalOf(probing("\\ell + ".repeat(4000))).reason, /too long/);
  assert.match(refusalOf(probing("\\sqrt{".repeat(1000))).reason, /too deep/);
  assert.match(refusalOf(probing(`x${".diff(x)".repeat(1000)}**2`)).reason, /too deep/);
});
