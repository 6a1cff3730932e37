import { test } from "node:test";
import { shown, soak, solverFor } from "../soak/soak.ts";
import { range } from "../trust/random.ts";
import { at, near, refuses } from "./support.ts";

const lone = (body, more = {}) => ({ model: { bodies: [{ name: "a", mass: 2, ...body }], ...more } });

test("each shape has the inertia of the tables", () => {
  const triangle = [
    [-1, -1],
    [-1, 2],
    [2, -1],
  ];
  const plane = [
    [{ type: "rod", length: 3 }, 9 / 12],
    [{ type: "disk", radius: 3 }, 9 / 2],
    [{ type: "disk", radius: 3, hollow: true }, 9],
    [{ type: "box", width: 3, height: 4 }, 25 / 12],
    [{ type: "box", width: 3, height: 3, hollow: true }, 3],
    [{ type: "ellipse", a: 3, b: 1 }, 10 / 4],
    [{ type: "polygon", points: triangle }, (9 + 9 + 18) / 36],
    [[-2, 2].map((x) => ({ type: "point", at: [x, 0] })), 4],
  ];
  for (const [shape, wanted] of plane)
    near(
      at({ ...lone({ shape }), initial: { a_omega: 1 } }, 0, ["a_spin"]).a_spin,
      2 * wanted,
      1e-14,
      shape.type,
    );
  const space = [
    [{ type: "sphere", radius: 3 }, 3.6, 3.6],
    [{ type: "cylinder", radius: 2, length: 3 }, 1 + 9 / 12, 2],
    [{ type: "cone", radius: 2, length: 4 }, 0.6 + 0.6, 1.2],
    [{ type: "cuboid", size: [1, 2, 3] }, 13 / 12, 5 / 12],
  ];
  for (const [shape, x, z] of space) {
    const spin = at({ ...lone({ shape }), initial: { a_omega: [1, 0, 1] } }, 0, ["a_spin_x", "a_spin_z"]);
    near(spin.a_spin_x, 2 * x, 1e-12, shape.type);
    near(spin.a_spin_z, 2 * z, 1e-12, shape.type);
  }
});

soak(
  "a body carried by another moves as its typed Lagrangian does",
  { quick: 6, long: 600 },
  (random, seed) => {
    const [length, time] = range(2, () => 10 ** random.between(-5, 5));
    const [l, k, m] = range(3, () => random.between(0.5, 2));
    const parameters = {
      l: l * length,
      k: k * length,
      m,
      g: length / time ** 2,
      O: random.pick([0, 20 * length]),
    };
    const rest = {
      initial: { p: random.between(-2, 2), q: random.between(-2, 2) },
      solver: solverFor(seed, time / 64),
    };
    const bodies = [
      {
        name: "lower",
        mass: "m",
        on: "upper",
        at: "(l/2, 0) + rotate((half, 0), q)",
        angle: "q",
        shape: { type: "rod", length: "2 half" },
      },
      {
        name: "upper",
        mass: 1,
        at: "(O, O) + rotate((l/2, 0), p)",
        angle: "p",
        shape: { type: "rod", length: "l" },
      },
    ];
    const lagrangian =
      "(1/6 + m/2) l^2 p'^2 + m k^2 (p' + q')^2/6 + m l k p' (p' + q') cos(q)/2 - g ((1/2 + m) l sin(p) + m k sin(p + q)/2)";
    const [found, wanted] = [{ bodies, gravity: "g", definitions: { half: "k/2" } }, { lagrangian }].map(
      (model) =>
        at(shown({ model: { coordinates: ["p", "q"], parameters, ...model }, ...rest }), time, ["p", "q"]),
    );
    for (const name of ["p", "q"]) near(found[name], wanted[name], 1e-8, name);
  },
);

test("a body that cannot be is refused by its field", () => {
  const disk = { type: "disk", radius: "r" };
  refuses(
    { ...lone({ shape: disk }, { parameters: { r: 1 } }), parameters: { r: -1 } },
    /shape\.radius.*positive/,
  );
  refuses(lone({ shape: { type: "disk", width: 1, radius: 1 } }), /shape\.width/);
  refuses(
    lone({
      shape: {
        type: "polygon",
        points: [
          [0, 0],
          [2, 0],
          [1, 0.2],
          [1, 2],
        ],
      },
    }),
    /points.*convex/,
  );
  refuses(lone({ mass: "2 - t" }), /mass.*only parameters/);
  refuses(lone({ angle: 1 }), /angle.*free/);
  refuses(lone({ at: "(x, 0)", on: "a" }, { coordinates: ["x"] }), /depends on itself/);
  refuses(
    lone({
      shape: [
        { type: "rod", length: 1 },
        { type: "disk", radius: 1 },
      ],
    }),
    /inertia/,
  );
  refuses({ ...lone({ shape: { type: "sphere", radius: 1 } }), initial: { a_rotation_x: 9 } }, /a_rotation/);
});

test("a family of rods pinned end to end is the double pendulum in its two angles", () => {
  const rod = { for: "i=1..2", name: "rod[i]", mass: 1, shape: { type: "rod", length: 1 } };
  const constraints = [
    "rod[1](-1/2, 0) = (0, 0)",
    { for: "i=2..2", equation: "rod[i](-1/2, 0) = rod[i-1](1/2, 0)" },
  ];
  const pinned = {
    model: { gravity: 9.81, bodies: [rod], constraints },
    initial: { rod1_theta: 0.2, rod2_theta: -1 },
  };
  const lagrangian = "2 a'^2/3 + b'^2/6 + a' b' cos(a - b)/2 - 9.81 (3 sin(a) + sin(b))/2";
  const byAngles = { model: { coordinates: ["a", "b"], lagrangian }, initial: { a: 0.2, b: -1 } };
  near(at(pinned, 1, ["rod2_theta"]).rod2_theta, at(byAngles, 1, ["b"]).b, 1e-11);
});

test("the parts of an angular velocity that are left out are 0, whatever the attitude", () => {
  const model = { bodies: [{ name: "a", mass: 1, shape: { type: "cuboid", size: [1, 2, 3] } }] };
  const start = at({ model, initial: { a_rotation: [1, 0.5, 0], a_omega_z: 2 } }, 0, [
    "a_omega_x",
    "a_omega_y",
    "a_omega_z",
  ]);
  for (const [i, part] of Object.values(start).slice(-3).entries()) near(part, [0, 0, 2][i], 1e-13);
});
