import assert from "node:assert/strict";
import { test } from "node:test";
import { at, engine, near, timesOf } from "./support.ts";

const ADAPTIVE = ["taylor", "dop853", "radau"];
const line = (potential, more) => ({ coordinates: ["x"], lagrangian: `x_dot^2/2 - (${potential})`, ...more });
const plane = (potential, more) => ({
  coordinates: ["x", "y"],
  lagrangian: `(x_dot^2 + y_dot^2)/2 - (${potential})`,
  ...more,
});
const contacts = (restitution, ...gaps) => ({
  contacts: gaps.map((gap, i) => ({ name: `c${i}`, gap, restitution })),
});
const alarms = (run) => run.warnings.filter((text) => /energy has changed/.test(text));

test("no preset raises an alarm, under any adaptive method", () => {
  for (const [name, preset] of Object.entries(engine.presets())) {
    const own = engine.run(preset, { samples: 2 });
    // Ten dominoes take these methods minutes.
    const small = name === "gallery/dominoes" ? { ...preset, parameters: { N: 3 } } : preset;
    const others = ADAPTIVE.slice(1).map((method) =>
      engine.run({ ...small, duration: Math.min(own.end, 1), solver: { method } }, { samples: 2 }),
    );
    for (const run of [own, ...others]) assert.deepEqual([run.stopped, alarms(run)], [null, []], name);
  }
});

test("a close pass warns where rounding ruins it, and only there", () => {
  const pass = (centre) =>
    engine.run(
      {
        model: plane(`-1/sqrt((x - ${centre})^2 + y^2)`),
        initial: { x: centre + 1, y_dot: 1e-4 },
        duration: 1.2,
      },
      { samples: 2, columns: ["energy"] },
    );
  assert.match(alarms(pass(1)).join(), /By t = 1\.11/);
  near(pass(0).columns.energy[1], -1, 1e-5);
  assert.deepEqual(pass(0).warnings, []);
});

test("the drift of a fixed step, the work of a drive and the loss in an impact raise none", () => {
  const runs = [
    { model: line("x^2/2"), initial: { x: 1 }, solver: { method: "euler", step: 0.1 } },
    { model: line("-cos(x)", { forces: { x: "1.2 cos(0.66 t) - x_dot/2" } }), duration: 500 },
    { model: line("(1 + 0.3 cos(2 t)) x^2/2"), initial: { x: 1 }, duration: 100 },
    { model: line("9.81 x", contacts(0.5, "x - 0.2 sin(10 t)")), initial: { x: 1 } },
    { model: plane("9.81 y", { constraints: ["(x - sin(3 t))^2 + y^2 = 1"] }) },
  ];
  for (const scenario of runs) assert.deepEqual(engine.run(scenario, { samples: 2 }).warnings, []);
});

test("a steep bank that no force shows from afar turns a body back", () => {
  for (const method of ADAPTIVE) {
    const scenario = { model: line("2 atan(1e6 x)"), initial: { x: -1000, x_dot: 1 }, solver: { method } };
    near(at(scenario, 3000, ["x_dot"]).x_dot, -1, 1e-6, method);
  }
});

test("a body at rest stays there for a million seconds", () => {
  const model = plane("9.81 y", contacts(0.3, "y - 0.7 x", "y + 1.3 x"));
  const end = at({ model, initial: { x: 0.1, y: 1 } }, 1e6, ["x", "y"]);
  near(Math.hypot(end.x, end.y), 0, 1e-8);
});

test("constraints that come to contradict each other stop the run", () => {
  const run = engine.run({ model: plane("0", { constraints: ["x = 0", "x = max(0, t - 1)^3"] }) });
  assert.match(run.stopped, /t = 1\.00.*contradict/);
});

test("a crushed ball stops the run with a last row, and no instant lists an impact twice", () => {
  const run = engine.run({ model: line("0", contacts(0.5, "x", "1 - t - x")), initial: { x: 0.5 } });
  assert.match(run.stopped, /t = 1:.*(jam|crushed)/);
  assert.equal(run.columns.t.at(-1), run.end);
  assert.ok(timesOf(run, "impact").filter((t) => t === run.end).length <= 2);
});
