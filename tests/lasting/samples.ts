// What `npm run freeze` offers to the frozen set, by kind and name. A name that is there already is passed over.

import { formatLink } from "least-action";
import * as course from "./course-models.ts";
import { engine } from "./observe.ts";

const PENDULUM = {
  title: "Pendulum θ",
  model: {
    coordinates: [{ name: "θ", unit: "rad", min: -3, max: 3 }],
    parameters: { m: 1, g: 9.81, l: { value: 1.5, min: 0.1, max: 3, unit: "m" } },
    definitions: { x: "l sin(θ)", y: { formula: "-l cos(θ)", unit: "m" } },
    lagrangian: "½ m (x'² + y'²) − m g y",
  },
  initial: { θ: "60°" },
};
const BEAD = {
  model: {
    coordinates: ["x", "y"],
    lagrangian: "(x_dot^2 + y_dot^2)/2 - 9.81 y",
    constraints: [{ name: "wire", equation: "x^2 + y^2 = 1" }],
  },
  initial: { x: 0.6, y: -0.8 },
};
const BALL = {
  model: { coordinates: ["y"], lagrangian: "y_dot^2/2 - 9.81 y", contacts: [{ name: "floor", gap: "y" }] },
  initial: { y: 0.5 },
  events: [{ when: "y = 0.25" }],
};
const DRIVEN = {
  model: {
    coordinates: ["x"],
    lagrangian: "x_dot^2/2 - 2 x^2",
    forces: { x: "cos(t)" },
    dissipation: "x_dot^2/10",
  },
};
const OSCILLATORS = {
  model: { coordinates: ["x", "y"], hamiltonian: "(p_x^2 + p_y^2)/2 + x^2 + y^2/2 + x y/5" },
  initial: { x: 0.3, p_y: 0.4 },
  duration: 20,
};
const BLOW_UP = {
  model: { coordinates: ["x"], lagrangian: "x_dot^2/2 + x^4/2" },
  initial: { x: 1, x_dot: 1 },
};
const SPRING = { model: "elastic-pendulum", duration: 2 };

const pair = (base, omitted, written) => ({
  omitted: { ...base, ...omitted },
  written: { ...base, ...written },
});
const solverPair = (given, standard) => pair(BEAD, { solver: given }, { solver: { ...given, ...standard } });

const wheelWith = (law) => ({
  model: { ...course.WHEEL.model, collisions: [{ between: ["wheel", "slope"], ...law }] },
});

const defaults = {
  duration: pair(PENDULUM, {}, { duration: 10, version: 1 }),
  start: pair(PENDULUM, {}, { initial: { θ: "60°", theta_dot: 0 } }),
  taylor: solverPair({}, { method: "taylor", tolerance: 1e-15, stabilization: "projection" }),
  dop853: solverPair({ method: "dop853" }, { tolerance: 1e-12 }),
  radau: solverPair({ method: "radau" }, { tolerance: 1e-9 }),
  baumgarte: solverPair({ stabilization: "baumgarte" }, { alpha: 10 }),
  event: pair(BALL, {}, { events: [{ when: "y = 0.25", direction: "both", stop: false }] }),
  restitution: pair(
    BALL,
    {},
    { model: { ...BALL.model, contacts: [{ name: "floor", gap: "y", restitution: 1 }] } },
  ),
  "static friction": pair(
    course.SLIDING,
    {},
    { model: { ...course.SLIDING.model, friction: [{ ...course.SLIDING.model.friction[0], static: 0.3 }] } },
  ),
  gravity: pair(course.TUMBLING, {}, { model: { ...course.TUMBLING.model, gravity: 0 } }),
  collision: pair(course.WHEEL, wheelWith({}), wheelWith({ restitution: 1 })),
};

const packed = (scenario) => formatLink({ source: { key: "s", scenario } });

const links = {
  model: "#model=elastic-pendulum",
  values: "https://example.org/mechanics/#model=elastic-pendulum&p.k=4e+1&i.theta=20%20deg&duration=5",
  query: "https://example.org/?preset=spherical-pendulum/conical&p.g=9.8&embed=1",
  solver: "#preset=gallery/double-pendulum&solver.method=rk4&solver.step=0.01&t=2.5",
  view: "#model=piston-crank&view.camera.zoom=2&view.angles=deg&view.embed.autoplay=false&embed=1",
  typed: packed(PENDULUM),
  "typed, with values": `${packed(PENDULUM)}&p.l=2&i.theta_dot=-1`,
  contacts: `${packed(BALL)}&embed=1`,
  file: "#src=week%203/spring.json&p.k=40",
  "shared, with a value appended": "#begin&model=elastic-pendulum&p.m=2&end&p.k=40",
  lecture: packed({ ...course.THROW, view: course.LECTURE_VIEW }),
  homework: `${packed(course.THROW)}&p.v=30%20ft/s&view.ask=true&view.embed.locked=["v"]&embed=1`,
  family: `${packed(course.BEADS)}&p.N=5&i.y2=1`,
  problem: "#preset=problems/atwood-machine&p.m1=4",
};

const base64 = (text, encoding) => Buffer.from(text, encoding).toString("base64");
const saved = (scenario) => base64(JSON.stringify(scenario, null, 2));
const BY_HAND =
  '// Homework 3\r\n{ "model": "elastic-pendulum", /* stiff */ "parameters": { "k": "200", }, }\r\n';

const files = {
  lagrangian: saved(PENDULUM),
  hamiltonian: saved(OSCILLATORS),
  constraint: saved(BEAD),
  contact: saved(BALL),
  forces: saved(DRIVEN),
  "velocity constraints and a scene": saved(engine.presets()["gallery/rolling-disk"]),
  "comments and commas": base64(BY_HAND),
  "UTF-16": base64(`\ufeff${JSON.stringify(PENDULUM)}`, "utf16le"),
  "vectors, units and answers": saved(course.THROW),
  "families and functions": saved(course.BEADS),
  "conditions and integrals": saved(course.SWITCHED),
  "equations and states": saved(course.MOTOR),
  "events that act": saved(course.SNAPPING),
  friction: saved(course.SLIDING),
  "bodies that collide": saved(course.WHEEL),
  "a body in space": saved(course.TUMBLING),
};

const fixedStep = (method) => ["run", { ...SPRING, solver: { method, step: 0.01 } }, { samples: 2 }];
const AMPLITUDES = { name: "theta", from: 0.5, to: 2, count: 3 };

const TIMES = course.READINGS.map((_, i) => i / 2);
const LATEX = { model: { coordinates: ["theta"], lagrangian: String.raw`\frac12\dot\theta^2 + \cos\theta` } };

const motions = {
  freeBody: ["freeBody", course.WHEEL, [0.1, 1]],
  energyBars: ["energyBars", course.SLIDING, [0, 1]],
};

const theory = {
  "trial path": ["trial", PENDULUM, { end: 0.5, offsets: { theta: [0.1, -0.2, 0.05] } }],
  potential: ["potential", PENDULUM],
  derivation: ["derivation", OSCILLATORS, "y"],
};

const calls = {
  run: [
    "run",
    SPRING,
    { times: [0, 1], columns: ["t", "theta", "p_theta", "kinetic", "potential", "x_ddot"] },
  ],
  "run with multipliers": ["run", BEAD, { times: [1], columns: ["lambda1", "wire_lambda", "y_reaction"] }],
  "run to an event": ["run", { ...BALL, events: [{ when: "floor.impact", stop: true }] }, { samples: 2 }],
  euler: fixedStep("euler"),
  rk4: fixedStep("rk4"),
  midpoint: fixedStep("midpoint"),
  refusal: ["run", { ...SPRING, parameters: { kk: 1 } }],
  read: ["read", SPRING, { set: { k: 40, "solver.tolerance": 1e-9 } }],
  swings: ["swings", PENDULUM, { count: 2 }],
  modes: ["modes", OSCILLATORS],
  poincare: ["poincare", OSCILLATORS, { section: "x" }],
  lyapunov: ["lyapunov", OSCILLATORS],
  twins: ["twins", SPRING, { count: 2, name: "theta", offset: 1e-3, samples: 3 }],
  spectrum: ["spectrum", OSCILLATORS, { column: "x", samples: 64, peaks: 1 }],
  conserved: ["conserved", PENDULUM, { samples: 3 }],
  sweep: ["sweep", PENDULUM, { x: AMPLITUDES, measure: { kind: "period" } }],
  "run at an event": ["run", course.SLIDING, { at: "floor.stick", columns: ["t", "x", "floor_work"] }],
  answers: ["answers", course.THROW],
  solve: ["solve", course.THROW, { vary: ["a=0.1:0.7"], want: ["range = 30"] }],
  "sweep of questions": [
    "sweep",
    course.THROW,
    { x: { name: "a", from: 0.3, to: 1, count: 2 }, ask: ["range"] },
  ],
  periodic: ["periodic", course.FORCED, { period: "2 pi", columns: ["x"] }],
  "steady motion": [
    "sweep",
    engine.presets()["gallery/bicycle"],
    { x: { name: "v", from: 3, to: 7, count: 2 }, measure: { kind: "eigenvalues" } },
  ],
  fit: [
    "fit",
    course.FORCED,
    { times: TIMES, match: [{ formula: "x", values: course.READINGS }], vary: ["k", "b"] },
  ],
  potentialStart: ["potentialStart", PENDULUM, { x: 1 }],
  checkEquation: ["checkEquation", PENDULUM, "θ'' = (g/l) sin(θ)"],
  translate: ["translate", LATEX],
  convert: ["convert", "72 km/h", "ft/s"],
};

const line = (text, scenario) => ({ words: text.split(" "), stdin: scenario && JSON.stringify(scenario) });

const commands = {
  run: line("run elastic-pendulum --set k=40 --set duration=2 --samples 3"),
  "run a link": line("run #preset=piston-crank/flywheel --times 0,1 --columns t,theta,lambda1 --format json"),
  "run that stops": line("run - --times 0.5 --format json", BLOW_UP),
  "bad input": line("run elastic-pendulum --set kk=1"),
  swings: line("swings elastic-pendulum --count 3"),
  modes: line("modes -", OSCILLATORS),
  lyapunov: line("lyapunov -", OSCILLATORS),
  poincare: line("poincare - --section y --direction down --columns t,x", OSCILLATORS),
  sweep: line("sweep - --x l=1:2:2 --measure max --of x --workers 1", PENDULUM),
  link: line("link elastic-pendulum --set k=40 --format embed --site https://example.org/"),
  "run at an event": line("run - --at snap --columns t,x", course.SNAPPING),
  answers: line("answers - --format json", course.THROW),
  homework: line("answers - --count 2 --vary v=10:30 --seed 7 --ask range", course.THROW),
  solve: line("solve - --vary a=0.1:1.5 --want rise=5", course.THROW),
  periodic: line("periodic - --period 2*pi --columns x --format json", course.FORCED),
  check: line("check - x''=-x", course.FORCED),
  fit: {
    ...line("fit elastic-pendulum - --match x=2 --vary k"),
    stdin: "t,x\n0,0.15\n0.1,0.12\n0.2,0.07\n0.3,0.05\n",
  },
};

const drafts = {
  "with its text": {
    "least-action.drafts": JSON.stringify([
      {
        version: 1,
        id: "1-2",
        saved: 1798e9,
        scenario: PENDULUM,
        text: `// mine\n${JSON.stringify(PENDULUM)}`,
      },
    ]),
  },
};

const REQUESTS = [
  { command: "state" },
  { command: "set", values: { k: 40, theta: "20 deg" } },
  { command: "seek", time: 1.5 },
  { command: "read", times: [0, 1], columns: ["t", "theta"] },
  { command: "seek", time: -1 },
  { command: "play" },
  { command: "pause" },
  { command: "load", link: "#preset=gallery/simple-pendulum&t=1" },
  { command: "load", scenario: { ...PENDULUM, duration: 2, view: { embed: { autoplay: false } } } },
  { command: "read", samples: 3 },
];

const messages = {
  "every command": {
    // So slow that playing leaves the time as it was, to the tolerance.
    link: "#model=elastic-pendulum&view.speed=1e-12&view.embed.autoplay=false&embed=1",
    requests: REQUESTS.map((request, id) => ({ leastAction: 1, id, ...request })),
  },
};

const byOwnName = (names) => Object.fromEntries(names.map((name) => [name, name]));
const models = byOwnName(engine.models().map(({ name }) => name));
const presets = byOwnName(Object.keys(engine.presets()));

export const SAMPLES = {
  models,
  presets,
  defaults,
  links,
  files,
  calls,
  motions,
  theory,
  commands,
  drafts,
  messages,
};
