import assert from "node:assert/strict";
import { at, near } from "../engine/support.ts";
import { named, randomFormula, range, sum } from "../trust/random.ts";
import { shown, soak, solverFor } from "./soak.ts";

const dot = (a, b) => a.reduce((total, part, i) => total + part * b[i], 0);
const cross = (a, b) => range(3, (i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
const mixed = (p, a, q, b) => a.map((part, i) => p * part + q * b[i]);

/** By a quaternion, where the engine splits the vector along the axis. */
function turned(vector, axis, angle) {
  const q = axis.map((part) => (part * Math.sin(angle / 2)) / Math.hypot(...axis));
  return mixed(1, vector, 2, cross(q, mixed(1, cross(q, vector), Math.cos(angle / 2), vector)));
}

/** A formula and its value. */
function randomVector(random, members, depth) {
  const i = random.below(members.length);
  if (depth === 0) return [`v[${i + 1}]`, members[i]];
  const [[A, a], [B, b]] = range(2, () => randomVector(random, members, random.below(depth)));
  return random.pick([
    () => [`(${A} - 2 ${B})`, mixed(1, a, -2, b)],
    () => [`(${A} × ${B})`, cross(a, b)],
    () => [`(sin(${A}·${B}) ${A})`, mixed(Math.sin(dot(a, b)), a, 0, b)],
    () => [`(${A}/(1 + |${B}|))`, mixed(1 / (1 + Math.hypot(...b)), a, 0, b)],
    () => [`rotate(${A}, v1, ${B}^2)`, turned(a, members[0], dot(b, b))],
    () => [`swap(${A}, ${B})`, [b[2], a[0], a[1]]],
    () => [`if(${A}_x < 0.123, ${A}, ${B})`, a[0] < 0.123 ? a : b],
    () => [
      `sum(j cross(v[j], ${A}), j=2..N)`,
      members.reduce((all, v, j) => mixed(1, all, j && j + 1, cross(v, a)), [0, 0, 0]),
    ],
  ])();
}

soak("a random formula of vectors has the value of plain arithmetic", { quick: 60, long: 5000 }, (random) => {
  const members = range(2 + random.below(3), () => range(3, () => random.between(-1, 1)));
  const [formula, value] = randomVector(random, members, 4);
  const model = {
    coordinates: ["x"],
    parameters: { N: members.length, "v[1..N]": members },
    definitions: { r: `${formula} + (0, 0, 0)`, "swap(a, b)": "(b_z, a_x, a_y)" },
    lagrangian: "x'^2",
  };
  const found = at(shown({ model }), 0, ["r_x", "r_y", "r_z"]);
  for (const [i, part] of [found.r_x, found.r_y, found.r_z].entries())
    near(part, value[i], 1e-9 * (1 + Math.hypot(...value)));
});

soak("a chain of families moves as the same chain written out", { quick: 12, long: 1200 }, (random, seed) => {
  const N = 1 + random.below(4);
  const [length, time] = range(2, () => 10 ** random.between(-6, 6));
  const origin = length * random.pick([0, 30]);
  const bond = randomFormula(random, ["@"], 2);
  const masses = range(N, () => random.between(0.5, 2));
  const angles = range(N, () => random.between(-1, 1));
  const shared = { l: length, g: length / time ** 2, c: 0.2 / time, O: origin };
  const rest = { duration: time, solver: solverFor(seed, time / 64) };
  const families = {
    model: {
      coordinates: ["q[1..N]"],
      parameters: { ...shared, N: 7, "m[1..N]": 1 },
      definitions: {
        "r[i=1..N]": "r[i-1] + rotate((0, -l), q[i])",
        "r[0]": ["O", 0],
        "U(u)": `g l sin(${bond.replaceAll("@", "u")})/10`,
      },
      lagrangian: "sum(m[i] (r[i]'^2/2 - g r[i]_y) - U(q[i] - if(i > 1, q[i-1], 0)), i=1..N)",
      forces: { "r[i=1..N]": "-c r[i]'" },
    },
    parameters: { N, "m[1..N]": masses },
    initial: { "q[1..N]": angles },
    ...rest,
  };
  const speeds = (i) => `(x${i}'^2 + y${i}'^2)/2`;
  const twist = (i) => bond.replaceAll("@", `(q${i + 1} - ${i ? `q${i}` : 0})`);
  const flat = {
    model: {
      coordinates: range(N, (i) => `q${i + 1}`),
      parameters: shared,
      definitions: {
        ...named(N, (i) => [`x${i}`, `O + l*(${sum(i + 1, (k) => `sin(q${k + 1})`)})`]),
        ...named(N, (i) => [`y${i}`, `-l*(${sum(i + 1, (k) => `cos(q${k + 1})`)})`]),
      },
      lagrangian: sum(N, (i) => `${masses[i]}*(${speeds(i)} - g*y${i}) - g*l*sin(${twist(i)})/10`),
      dissipation: `c*(${sum(N, speeds)})`,
    },
    initial: named(N, (i) => [`q${i + 1}`, angles[i]]),
    ...rest,
  };
  const columns = flat.model.coordinates;
  const [found, wanted] = [shown(families), flat].map((scenario) => at(scenario, time, columns));
  assert.deepEqual(found.run.warnings, wanted.run.warnings);
  for (const name of columns) near(found[name], wanted[name], 1e-8, name);
});
