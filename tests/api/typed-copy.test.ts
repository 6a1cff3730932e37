import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, largest, near } from "../engine/support.ts";

// Chaos parts any two formulations in the end, so they are compared over the first seconds.
const SPAN = 4;
const TIMES = Array.from({ length: 20 }, (_, i) => (SPAN * (i + 1)) / 20);
// What is compared in place of an angle that a copy wraps.
const STAND_INS = {
  "spherical-pendulum": { theta: "cos(theta)", phi: "sin(theta)*cos(phi + 1)" },
  "piston-crank": { theta: "cos(theta + 1)" },
};

// The ellipse's two Lagrangians agree only while it rolls, so their momenta and multipliers differ.
const FORMAL = { "rolling-ellipse": /^p_|_reaction$|lambda/ };

function assertMovesAlike(scenario, tolerance = 1e-7) {
  const copy = engine.typedCopy(scenario);
  const columnsOf = (each) => {
    const motion = engine.open(each);
    const { columns } = motion.description;
    motion.dispose();
    return columns.map(({ name }) => name);
  };
  const own = columnsOf(scenario);
  const columns = columnsOf(copy)
    .filter((name) => own.includes(name) && !FORMAL[scenario.model]?.test(name))
    .map((name) => STAND_INS[scenario.model]?.[name] ?? name);
  const [wanted, found] = [scenario, copy].map((each) =>
    engine.run({ ...each, duration: SPAN }, { columns, times: TIMES }),
  );
  assert.equal(found.stopped, null);
  assert.deepEqual(found.warnings, []);
  for (const name of columns) {
    const scale = Math.max(1, largest(wanted.columns[name]));
    const errors = wanted.columns[name].map((value, i) => value - found.columns[name][i]);
    near(largest(errors), 0, tolerance * scale, `the error of ${name}`);
  }
  return copy;
}

const defaults = engine.models().map(({ name }) => [name, { model: name }]);
const presets = Object.entries(engine.presets()).filter(([, { model }]) => typeof model === "string");

for (const [name, scenario] of [...defaults, ...presets]) {
  test(`the typed copy of ${name} moves the same`, () => {
    // A built-in also ends a fixed step where it unwraps an angle, so the method's own error differs.
    const coarse = scenario.solver?.step !== undefined;
    if (coarse) assertMovesAlike({ ...scenario, solver: {} });
    const copy = assertMovesAlike(scenario, coarse ? 1e-3 : 1e-7);
    assert.ok(copy.title && copy.model.scene);
    for (const key of ["duration", "solver", "events", "view"])
      assert.deepEqual(copy[key], engine.read(scenario)[key]);
  });
}

/** Changes values of the built-in and of its copy alike, after the copy is made. */
function assertFollows(scenario, set, columns) {
  const [wanted, found] = [scenario, engine.typedCopy(scenario)].map((each) =>
    engine.run(engine.read(each, { set }), { times: [1], columns }),
  );
  assert.deepEqual(found.warnings, []);
  for (const name of columns) near(found.columns[name][0], wanted.columns[name][0], 1e-10, name);
}

test("the ellipse's street has any number of harmonics, also after it is copied", () => {
  for (const harmonics of [0, 1, 3]) {
    assertMovesAlike({ model: "rolling-ellipse", parameters: { harmonics } });
    assertFollows({ model: "rolling-ellipse" }, { harmonics }, ["x", "q"]);
  }
});

test("a copy's start follows the lengths", () => {
  assertFollows({ model: "spherical-pendulum" }, { l: 2 }, ["x", "y", "z"]);
  assertFollows({ model: "piston-crank" }, { a: 0.7, b: 2 }, ["x", "y", "piston"]);
});

test("a start on the vertical, or in a plane, is copied with its exact zeros", () => {
  const { model } = assertMovesAlike({ model: "spherical-pendulum", initial: { theta: "pi", theta_dot: 2 } });
  assert.deepEqual(model.parameters.aim.value, [0, 0, 1]);
  const planar = engine.typedCopy(engine.presets()["double-spherical-pendulum/planar"]);
  assert.equal(largest(engine.run(planar, { columns: ["y2"] }).columns.y2), 0);
});

test("the jack's copy strikes the built-in's contacts, by their names", () => {
  const scenario = engine.presets()["jack-in-a-box/no-force"];
  const [wanted, found] = [scenario, engine.typedCopy(scenario)].map((each) =>
    engine.run({ ...each, duration: 8 }).events.map(({ name }) => name),
  );
  assert.ok(new Set(wanted).size > 4);
  assert.deepEqual(found, wanted);
});

test("a copy keeps events and formulas, and drops only the plots that it cannot draw", () => {
  const scenario = {
    model: "double-spherical-pendulum",
    parameters: { l2: "l1/2", m1: 2 },
    events: [{ name: "level", when: "q1 - q4 - 0.3" }],
    view: { speed: 2, plots: [{ y: ["p1"] }, { x: "q2", y: ["q3"] }, { x: "u1", y: ["z1"] }] },
  };
  const copy = assertMovesAlike(scenario);
  assert.deepEqual(copy.view, { speed: 2, plots: [{ x: "q2", y: ["q3"] }] });
  const firstEvent = (each) => engine.run(each).events[0].t;
  near(firstEvent(copy), firstEvent(scenario), 1e-10);

  // A longer rod keeps the start's angles, as in the built-in.
  assertFollows(scenario, { l1: 2 }, ["x2", "q2", "q3"]);
});

test("a typed scenario comes back as it is, and a bad one is refused", () => {
  const typed = engine.presets()["gallery/chain"];
  assert.equal(engine.typedCopy(typed), typed);
  assert.throws(() => engine.typedCopy({ model: "elastic" }), { name: "ScenarioError", field: "model" });
});
