import assert from "node:assert/strict";
import { test } from "node:test";
import katex from "katex";
import { engine, largest } from "./support.ts";

const section = (scenario, title) => engine.equations(scenario).find((found) => found.title === title);
const texts = (scenario, title) => section(scenario, title).lines.map((line) => line.text);

const doublePendulum = {
  coordinates: ["a", "b"],
  parameters: { m1: 1, m2: 2, l: 1, g: 9.81 },
  definitions: { x: "l sin(a)", y: "-l cos(a)", u: "x + l sin(b)", v: "y - l cos(b)" },
  lagrangian: "m1 (x_dot^2 + y_dot^2)/2 + m2 (u_dot^2 + v_dot^2)/2 - m1 g y - m2 g v",
};

test("a pendulum typed through x and y reads as in a textbook", () => {
  const model = {
    coordinates: ["theta"],
    parameters: { m: 1, g: 9.81, l: 1 },
    definitions: { x: "l sin(theta)", y: "-l cos(theta)" },
    lagrangian: "m (x_dot^2 + y_dot^2)/2 - m g y",
  };
  assert.deepEqual(texts({ model }, "Lagrangian"), ["L = m*l^2*theta_dot^2/2 + m*g*l*cos(theta)"]);
  assert.deepEqual(texts({ model }, "Equations of motion"), ["m*l^2*theta_ddot = -m*g*l*sin(theta)"]);
  assert.match(
    texts({ model: doublePendulum }, "Equations of motion")[0],
    /\(m1 \+ m2\)\*l\^2\*a_ddot.*sin\(a - b\)/,
  );
});

test("the printed equations hold along the motion, and typeset", () => {
  for (const [name, preset] of Object.entries(engine.presets())) {
    if (preset.solver) continue;
    const sections = engine.equations(preset);
    for (const { tex } of sections.flatMap(({ lines }) => lines))
      katex.renderToString(tex, { strict: "error" });
    // Of a line for many members, the last one.
    const lines = sections
      .find(({ title }) => title === "Equations of motion")
      .lines.map(({ text, range = "" }) => text.replaceAll("[i", `[${range.split("..")[1]}`).split(" = "));
    const names = new Set(engine.open(preset).description.coordinates.map((coordinate) => coordinate.name));
    // Abbreviations, the forces of collisions and a built-in's private names are not columns.
    if (preset.model.collisions) continue;
    if (lines.length > 2 * names.size || /\bw\d+\b/.test(lines.join()) || name.startsWith("double-spherical"))
      continue;
    const { columns } = engine.run({ ...preset, duration: 1 }, { samples: 5, columns: lines.flat() });
    for (const [left, right] of lines) {
      const miss = largest(columns[left].map((value, i) => value - columns[right][i]));
      assert.ok(miss <= 1e-9 * (1 + largest(columns[left])), `${name}: ${left} misses by ${miss}`);
    }
  }
});

test("the printed equations hold with the force and torque of a collision", () => {
  // A smooth disk rests on a tilted plank, and pushes it round.
  const model = {
    gravity: 9.81,
    coordinates: ["phi"],
    bodies: [
      { name: "a", mass: 1, shape: { type: "disk", radius: 0.1 } },
      { name: "b", mass: 5, at: [0, 0], angle: "phi", shape: { type: "box", width: 2, height: 0.2 } },
    ],
    collisions: [{ between: ["a", "b"], restitution: 0 }],
  };
  const scenario = { model, initial: { phi: 0.3, a: "rotate((0.5, 0.2), 0.3)" }, duration: 0.2 };
  const known = { F_a_b_x: "(-a_b_force sin(phi))", F_a_b_y: "(a_b_force cos(phi))", M_a_b: "0" };
  const printed = texts(scenario, "Equations of motion");
  assert.ok(printed.includes("a_y_ddot = -9.81 + F_a_b_y"), printed.join());
  assert.equal(printed.filter((line) => line.includes("M_a_b")).length, 2);
  const misses = printed.map(
    (line) => `${line.replace(/[FM]_a_b\w*/g, (name) => known[name]).replace("=", "- (")})`,
  );
  const { columns } = engine.run(scenario, { samples: 5, columns: [...misses, "a_b_force"] });
  assert.ok(Math.min(...columns.a_b_force) > 1);
  for (const miss of misses) assert.ok(largest(columns[miss]) < 1e-10, miss);
  assert.match(texts(scenario, "Lagrangian")[0], /a_x_dot\^2/);
  assert.match(
    texts(engine.presets()["gallery/newtons-cradle"], "Equations of motion")[2],
    /F_ball2_ball3_x.*F_ball3_ball4_x/,
  );
});

test("a place of contact along a curve adds no equation and no multiplier", () => {
  const bodies = [
    { name: "a", mass: 2, inertia: 3, shape: { type: "disk", radius: 0.1 } },
    { name: "b", shape: { type: "ground", height: "s^2" } },
  ];
  const model = { bodies, collisions: [{ between: ["a", "b"] }] };
  assert.deepEqual(texts({ model, initial: { a_y: 1 } }, "Equations of motion"), [
    "2*a_x_ddot = F_a_b_x",
    "2*a_y_ddot = F_a_b_y",
    "3*a_theta_ddot = M_a_b",
  ]);
});

test("equations too long to read are left unworked", () => {
  const definitions = { d0: "x" };
  for (let i = 1; i < 1500; i++) definitions[`d${i}`] = `sin(d${i - 1}) + cos(d${i - 1})`;
  const model = { coordinates: ["x"], definitions, lagrangian: "x_dot^2 - d1499" };
  assert.deepEqual(texts({ model }, "Equations of motion"), [
    "(diff(lagrangian, x_dot))' - diff(lagrangian, x) = 0",
  ]);
});

test("a formula is typeset as it was understood", () => {
  const pairs = [
    ["1/2 m x'^2", String.raw`\frac{1}{2}m \dot{x}^{2}`],
    ["(a - b)/c*d", String.raw`\frac{(a - b) d}{c}`],
    ["-x^2^3", "-x^{2^{3}}"],
    ["sin^2(θ₁)", String.raw`\sin^{2}(\theta_{1})`],
    ["x*-2", "x (-2)"],
  ];
  for (const [formula, tex] of pairs) assert.equal(engine.typeset(formula), tex);
  assert.throws(() => engine.typeset("p^2/2m"), { name: "ScenarioError" });
  assert.throws(() => engine.typeset(String.raw`\href{x}{y}`), { name: "ScenarioError" });
});
