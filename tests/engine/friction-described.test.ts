import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "./support.ts";

const block = (changes = {}) => ({
  model: {
    coordinates: [{ name: "x", unit: "m" }],
    parameters: { m: { value: 2, unit: "kg" }, g: { value: 9.81, unit: "m/s^2" }, mu: 0.3 },
    lagrangian: "m x'^2/2",
    friction: [{ name: "rub", slip: "x'", normal: "m g", kinetic: "mu", static: "2 mu", ...changes }],
  },
});

const bead = (normal) => ({
  model: {
    coordinates: ["x", "y"],
    lagrangian: "(x'^2 + y'^2)/2",
    constraints: [{ name: "hoop", equation: "x^2 + y^2 = 1" }],
    friction: [{ name: "wire", slip: "x y' - y x'", normal, kinetic: 0.2 }],
  },
  initial: { x: 1 },
});

const linesOf = (scenario) =>
  Object.fromEntries(
    engine.equations(scenario).map(({ title, lines }) => [title, lines.map(({ text }) => text)]),
  );

test("friction's columns have units, and its load and slip are checked", () => {
  const { columns } = engine.open(block()).description;
  const unitOf = (wanted) => columns.find(({ name }) => name === wanted).unit;
  assert.deepEqual(["rub_friction", "rub_slip", "rub_work"].map(unitOf), ["N", "m/s", "J"]);
  const warnings = (changes) => engine.run(block(changes), { samples: 2 }).warnings.join();
  assert.equal(warnings(), "");
  assert.match(warnings({ normal: "m" }), /normal.*should be in N, but is in kg/);
  assert.match(warnings({ slip: "x' - g" }), /slip.*dimensions differ/);
  assert.match(warnings({ static: "m" }), /static.*should be a pure number/);
});

test("a bare multiplier is offered its size, and TeX is translated", () => {
  assert.throws(
    () => engine.open(bead("hoop_lambda")),
    ({ fixes }) => fixes[0].formula === "abs(hoop_lambda)",
  );
  const translated = engine.translate(block({ slip: "\\dot{x}", kinetic: "\\frac{\\mu}{2}" }));
  assert.deepEqual(linesOf(translated), linesOf(block({ kinetic: "mu/2" })));
});

test("the equations name the force, and give its law in each mode", () => {
  const lines = linesOf(block());
  assert.match(lines["Equations of motion"][0], /= rub_friction$/);
  assert.match(lines["While sliding"][0], /^rub_friction = -[gmu*]+sign\(rub_slip\)$/);
  assert.match(lines["While stuck"].join(), /^rub_slip = 0,abs\(rub_friction\) <= 2/);
  assert.match(linesOf(bead("abs(hoop_lambda)"))["While stuck"][1], /abs\(lambda1\)/);
  const friction = [{ name: "ice", slip: "(x', y')", normal: 1, kinetic: 0.2 }];
  const puck = linesOf({ model: { coordinates: ["x", "y"], lagrangian: "(x'^2 + y'^2)/2", friction } });
  assert.match(puck["Equations of motion"][1], /= ice_friction_y$/);
  assert.match(puck["While sliding"][0], /ice_slip\/abs\(ice_slip\)/);
});
