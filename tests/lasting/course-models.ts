// A scenario for each part of the format beyond a plain Lagrangian, for the frozen set.

export const THROW = {
  model: {
    coordinates: [{ name: "r", size: 2, unit: "m" }],
    parameters: { v: { value: "72 km/h", unit: "m/s" }, a: "35 deg", g: { value: 9.81, unit: "m/s²" } },
    lagrangian: "r'^2/2 - g r_y",
    scene: [{ type: "mass", at: "r", name: "stone" }],
  },
  initial: { r: [0, "150 cm"], r_dot: "v rotate((1, 0), a)" },
  events: [{ name: "landing", when: "r_y", direction: "down", stop: true }],
  answers: { range: { formula: "at(landing, r_x)", unit: "m" }, rise: "highest(r_y) - initial(r_y)" },
};

export const BEADS = {
  model: {
    coordinates: ["y[1..N]"],
    parameters: { N: 3, "m[i=1..N]": "1 + i/2" },
    definitions: { "y[0]": 0, "y[N+1]": 0, "U(d)": "d^2/2 + d^4/4" },
    lagrangian: "sum(m[i] y[i]'^2/2, i=1..N) - sum(U(y[i+1] - y[i]), i=0..N)",
  },
  initial: { "y[i=1..N]": "i/10" },
};

export const SWITCHED = {
  model: {
    coordinates: ["x"],
    definitions: { work: "integral(x'^2)", push: "if(0.2 < t < 0.6, 1, 0) + step(x) + mod(t, 0.3)" },
    lagrangian: "x'^2/2 - (x - initial(x))^2",
    forces: { x: "push - work" },
  },
  initial: { x: -0.1 },
};

export const MOTOR = {
  model: {
    coordinates: ["phi"],
    states: ["i"],
    equations: ["0.2 phi'' = i/2 - phi'/10", "i'/10 + 2 i = 12 - phi'/2"],
  },
};

export const SNAPPING = {
  model: {
    coordinates: ["x", "y"],
    parameters: { whole: 1 },
    lagrangian: "(x'^2 + y'^2)/2 - 9.81 y",
    constraints: [{ name: "string", equation: "sqrt(x^2 + y^2) = 1", while: "whole > 0" }],
  },
  initial: { x: 1, y: 0 },
  events: [
    { name: "snap", when: "string_lambda = 2*9.81", set: { whole: 0 } },
    { name: "kick", when: "t = 0.8", if: "whole < 1", once: true, set: { x_dot: "-x'" } },
  ],
};

export const SLIDING = {
  model: {
    coordinates: ["x"],
    lagrangian: "x'^2/2 - 20 x^2",
    friction: [{ name: "floor", slip: "x'", normal: 9.81, kinetic: 0.3 }],
  },
  initial: { x: 0.3 },
};

export const WHEEL = {
  model: {
    gravity: 9.81,
    bodies: [
      { name: "wheel", mass: 2, shape: { type: "disk", radius: 0.1 } },
      { name: "slope", angle: "-30 deg", shape: { type: "ground" } },
    ],
    collisions: [{ between: ["wheel", "slope"], restitution: 0.5, kinetic: 0.3 }],
  },
  initial: { wheel_y: 0.5 },
};

export const TUMBLING = {
  model: { bodies: [{ name: "book", mass: 1, shape: { type: "cuboid", size: [0.1, 0.2, 0.3] } }] },
  initial: { book_omega: [0.1, 3, 0.1] },
};

export const FORCED = {
  model: {
    coordinates: ["x"],
    parameters: { k: 4, b: 0.2 },
    lagrangian: "x'^2/2 - k x^2/2",
    forces: { x: "cos(t)" },
    dissipation: "b x'^2/2",
  },
};

export const READINGS = [0, 0.125, 0.4, 0.66, 0.68, 0.32, -0.3, -0.75];

export const LECTURE_VIEW = {
  kept: [{ parameters: { a: "50 deg" }, label: "High" }],
  frame: { origin: "stone", angle: "t" },
  present: { sliders: ["v"], plots: [0], stops: false },
  explain: "forces",
  freeBody: "stone",
  equations: "check",
  trial: { end: 1, offsets: { r_x: [0.1, 0.2] } },
  ask: { answers: ["range"], tolerance: 0.05 },
  data: {
    columns: [
      { name: "t", values: "0,1" },
      { name: "x", unit: "m", values: "0,16" },
    ],
    match: ["t", "r_x"],
  },
};
