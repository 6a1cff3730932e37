// What the engine tells a page about families and vectors.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "least-action";

const engine = await load();
const preset = (name) => engine.presets()[`gallery/${name}`];
const beads = (N) => engine.read(preset("beads-on-a-string"), { parameters: { N } });
const linesOf = (scenario, title = "Equations of motion") =>
  engine.equations(scenario).find((section) => section.title === title).lines;
const rangesOf = (scenario) => linesOf(scenario).map(({ range }) => range ?? "");

test("a description places each member and component in its whole", () => {
  const motion = engine.open({
    model: {
      coordinates: [{ name: "r[-1..0]", size: 2 }, "r7"],
      parameters: { "k[1..1, 2..2]": 1, g: [0, 1] },
      lagrangian: "sum(r[i]'^2 - g·r[i], i=-1..0) + k[1, 2] r7'^2",
    },
  });
  const { parameters, initial, columns } = motion.description;
  motion.dispose();
  const partOf = (name) => [...parameters, ...initial, ...columns].find((item) => item.name === name).part;
  assert.deepEqual(partOf("r_m1_y_dot"), { whole: "r_dot", index: "-1", component: "y" });
  assert.deepEqual(partOf("p_r0_x"), { whole: "p_r", index: "0", component: "x" });
  assert.deepEqual(partOf("k1_2"), { whole: "k", index: "1, 2", component: "" });
  assert.deepEqual(partOf("g_y"), { whole: "g", index: "", component: "y" });
  assert.equal(partOf("r7"), undefined);
});

test("a shorter range drops the values of lost members, and no others", () => {
  const given = engine.read(beads(6), { initial: { y2: 0.1, y5: 0.2, "y[6]'": 1 } });
  assert.deepEqual(engine.read(given, { parameters: { N: 4 } }).initial, { ...beads(6).initial, y2: 0.1 });
  assert.deepEqual(engine.read(given, { parameters: { N: 9 } }).initial, given.initial);
  assert.throws(() => engine.read(given, { parameters: { N: 4 }, initial: { y6: 1 } }), /y6/);
  assert.throws(() => engine.read({ ...given, initial: { y9: 1 } }, { parameters: { N: 4 } }), /y9/);
});

test("a sum stays a sum, and a range is one row", () => {
  assert.match(linesOf(beads(500), "Lagrangian")[0].tex, /\\sum_\{i=1\}\^\{N\}/);
  const { text, range } = linesOf(preset("n-link-chain"), "Definitions")[1];
  assert.deepEqual([text.split(" = ")[0], range], ["r[i]", "i=1..N"]);
  for (const name of ["fput-recurrence", "n-bodies", "foucault-pendulum", "magnetic-bottle"])
    assert.ok(linesOf(preset(name), "Definitions").length > 0, name);
});

test("members share an equation only where a shift of the index makes one the next", () => {
  for (const N of [4, 23, 500]) assert.deepEqual(rangesOf(beads(N)), ["", `i=2..${N - 1}`, ""]);
  assert.deepEqual(rangesOf(beads(3)), ["", "", ""]);
  const row = (model) => ({ model: { coordinates: ["q[1..5]"], parameters: { "m[1..5]": 1 }, ...model } });
  const free = "sum(m[i] q[i]'^2/2, i=1..5)";
  assert.deepEqual(rangesOf(row({ lagrangian: free })), ["i=1..5"]);
  assert.deepEqual(rangesOf(row({ lagrangian: `${free} - q[3]^2` })), ["i=1..2", "", "i=4..5"]);
  for (const pull of ["i q[i]", "m[5] q[i]", "m[2] q[i]"])
    assert.deepEqual(
      rangesOf(row({ lagrangian: `${free} - sum(${pull}, i=1..5)` })),
      Array(5).fill(""),
      pull,
    );
  assert.deepEqual(rangesOf(row({ hamiltonian: "sum(p_q[i]^2 + q[i]^2, i=1..5)" })), ["i=1..5", "i=1..5"]);
});

test("a shared equation holds along the motion, for each member in its range", () => {
  for (const scenario of [beads(7), engine.read(preset("fput-recurrence"), { parameters: { N: 7 } })]) {
    const sides = linesOf(scenario)[1].text.split(" = ");
    for (let i = 2; i <= 6; i++) {
      const columns = sides.map((side) => side.replaceAll("[i", `[${i}`));
      const result = engine.run({ ...scenario, duration: 1 }, { times: [1], columns }).columns;
      const [left, right] = columns.map((name) => result[name][0]);
      assert.ok(Math.abs(left - right) < 1e-9 * Math.abs(left), `${columns.join(" = ")}: ${left}, ${right}`);
    }
  }
});
