import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "least-action";
import { withMotion } from "../engine/support.ts";

const engine = await load();
const BEAD = {
  model: {
    coordinates: [{ name: "θ", unit: "rad" }, "x", "y"],
    parameters: { k: 1 },
    definitions: { drag_force: "-k x_dot", p_gas: "k/y", x_reaction: "2 x" },
    lagrangian: "(θ'^2 + x'^2 + y'^2)/2 - y",
    constraints: [{ name: "wire", equation: "x = θ" }],
    contacts: [{ name: "left wall", gap: "y" }],
  },
  initial: { y: 1 },
};

test("a quantity's role comes from the model, whatever its name looks like", () => {
  const expected = {
    drag_force: "definition  0",
    p_gas: "definition  0",
    x_reaction: "definition  0",
    "left wall_force": "contact-force left wall 0",
    y_reaction: "reaction y 0",
    p_θ: "momentum theta 0",
    lambda1: "multiplier wire 0",
    wire_lambda: "multiplier wire 0",
    "θ''": "rate theta 2",
    drag_force_dot: "rate drag_force 1",
    k: "parameter  0",
    "x + y": "formula  0",
    floor_force: "formula  0",
  };
  withMotion(BEAD, (motion) => {
    for (const [text, meaning] of Object.entries(expected)) {
      const { name, role, owner, order } = motion.quantity(text);
      assert.deepEqual([name, `${role} ${owner} ${order}`], [text, meaning]);
    }
  });
});

test("an angle's rate is angular, and has its own unit, rate and TeX", () => {
  withMotion(BEAD, (motion) => {
    const shown = (text) => {
      const { unit, angle, angular, rate, tex } = motion.quantity(text);
      return [unit, angle, angular, rate, tex];
    };
    assert.deepEqual(shown("theta"), ["rad", true, true, "theta_dot", "\\theta"]);
    assert.deepEqual(shown("theta_dot"), ["rad/s", false, true, "theta_ddot", "\\dot{\\theta}"]);
    assert.deepEqual(shown("x_ddot"), ["", false, false, "x_ddot_dot", "\\ddot{x}"]);
  });
});

test("in every preset, each column and its rate are what the description says, and can be sampled", () => {
  const firsts = new Map(
    Object.values(engine.presets()).map((preset) => [JSON.stringify(preset.model), preset]),
  );
  for (const preset of firsts.values()) {
    withMotion(preset, (motion) => {
      const { columns, coordinates } = motion.description;
      for (const column of columns) assert.deepEqual(motion.quantity(column.name), column);
      for (const { name, rate } of coordinates) assert.equal(motion.quantity(rate).owner, name);
      motion.sample([], [...columns.map(({ name }) => name), ...coordinates.map(({ rate }) => rate)]);
    });
  }
});

test("a drive is found in the formulas, however they are spelt", () => {
  const driveOf = (force) => {
    const model = {
      coordinates: ["x"],
      parameters: { a: 1, Ω: 2 },
      lagrangian: "x'^2/2",
      forces: { x: force },
    };
    return withMotion({ model }, ({ description }) => description.driveRate);
  };
  const forces = ["a cos(Ω t)", "sin(t*Omega + a)", "cos(2 Ω t)", "cos(Ω x) t"];
  assert.deepEqual(forces.map(driveOf), ["Omega", "Omega", null, null]);
});

test("an error says what kind it is, and where", () => {
  const withModel = (keys) => ({ model: { coordinates: ["x"], lagrangian: "x'^2", ...keys } });
  const refusals = [
    ['{"title": "𝑥" "model": 1}', { code: "json", textOffset: 15 }],
    ['{"model": 1, "model": 2}', { code: "json", textOffset: 13, field: "model" }],
    [withModel({ lagrangian: "x'^2 +" }), { code: "formula", field: "model.lagrangian" }],
    [withModel({ definitions: { a: "ÿ" } }), { code: "unknown-name", unknownName: "y", unknownOrder: 2 }],
    [withModel({ lagrangian: "quux" }), { brief: '"quux" is not defined', reason: /the names known here/ }],
    [withModel({ parameters: { t: 1 } }), { code: "name", field: "model.parameters.t" }],
    [withModel({ forces: { q: 1 } }), { code: "name", field: "model.forces.q" }],
    [
      { ...withModel({}), initial: { q: 1 } },
      { code: "name", field: "initial.q" },
    ],
    [
      { ...withModel({}), parameters: { q: 1 } },
      { code: "name", field: "parameters.q" },
    ],
    [
      { ...withModel({}), duration: -1 },
      { code: "invalid", field: "duration" },
    ],
  ];
  for (const [scenario, expected] of refusals) assert.throws(() => engine.read(scenario), expected);
});
