import assert from "node:assert/strict";
import { test } from "node:test";
import { METHODS, solverFor } from "../soak/soak.ts";
import { PLAIN, rescaled } from "../soak/units.ts";
import { range } from "../trust/random.ts";
import { at, engine, near, refuses, timesOf, withMotion } from "./support.ts";

const G = 9.81;
const STEP = 1 / 1024;
const ERRORS = { taylor: 1e-9, dop853: 1e-8, radau: 1e-6, rk4: 1e-7, midpoint: 1e-4, euler: 5e-2 };
const UNITS = [
  { length: 1e-9, time: 1e-12, mass: 1e-11, origin: 0 },
  { length: 1e11, time: 1e7, mass: 1e15, origin: 100 },
];

/** Holds the columns at the end, and the times of the kinds of event given, under each method and in each of UNITS. */
function everywhere(title, scenario, { end, events = {}, angles }) {
  const ways = [
    ...METHODS.map((_, i) => [solverFor(i, STEP), PLAIN]),
    ...UNITS.map((units) => [solverFor(0), units]),
  ];
  // A start that is left out would not move with the origin.
  const initial = {
    ...Object.fromEntries(scenario.model.coordinates.map((name) => [name, 0])),
    ...scenario.initial,
  };
  test(title, () => {
    for (const [solver, units] of ways) {
      const { scenario: typed, plain } = rescaled({ ...scenario, initial, solver }, units, angles);
      const about = (what) => `${solver.method}, lengths of ${units.length}: ${what}`;
      const run = engine.run(typed, { times: [typed.duration], columns: Object.keys(end).map(plain) });
      assert.equal(run.stopped, null, about(run.stopped));
      assert.deepEqual(run.warnings, [], about(run.warnings));
      const close = (found, wanted, what) =>
        near(found, wanted, ERRORS[solver.method] * Math.max(1, Math.abs(wanted)), about(what));
      for (const [formula, value] of Object.entries(end))
        close(run.columns[plain(formula)][0], value, formula);
      for (const [kind, wanted] of Object.entries(events)) {
        const found = timesOf(run, kind).filter((t) => t > 0);
        assert.equal(found.length, wanted.length, about(`${kind} at ${found}`));
        for (const [i, t] of wanted.entries()) close(found[i] / units.time, t, `the time of ${kind}`);
      }
    }
  });
}

const block = (friction, more = {}) => ({
  coordinates: ["x"],
  lagrangian: "x_dot^2/2",
  friction: [{ name: "f", slip: "x_dot", normal: 10, kinetic: 0.3, ...friction }],
  ...more,
});

everywhere(
  "a block shoved up a slope stays if static friction can hold it",
  { model: block({ static: 0.5 }, { lagrangian: "x_dot^2/2 - 4*x" }), initial: { x_dot: 7 }, duration: 2 },
  { end: { x: 3.5, f_slip: 0, f_friction: 4, f_work: -10.5 }, events: { stick: [1], slip: [] } },
);

everywhere(
  "it slides back if not, under kinetic friction",
  { model: block({ static: 0.35 }, { lagrangian: "x_dot^2/2 - 4*x" }), initial: { x_dot: 7 }, duration: 2 },
  { end: { x: 3, f_slip: -1, f_friction: 3, friction_work: -12 }, events: { stick: [] } },
);

everywhere(
  "a growing pull breaks away at the static bound",
  { model: block({ static: 0.5 }, { forces: { x: "5*t" } }), initial: { x: 0 }, duration: 2 },
  { end: { x_dot: 4.5, f_friction: -3 }, events: { slip: [1] } },
);

const BELT = {
  model: block({ slip: "x_dot - 0.5", static: 0.5 }, { lagrangian: "x_dot^2/2 - 2*x^2" }),
  initial: { x_dot: 0.5 },
  duration: 5,
};
// It leaves 0.5 beyond the sliding equilibrium 0.75, and sticks as far before it.
const CAUGHT = 2.5 + Math.PI - Math.atan(2);
const CARRIED = 0.25 + 0.5 * (5 - CAUGHT);

everywhere("a belt carries a block, loses it, catches it, and pays for its energy", BELT, {
  end: { x: CARRIED, f_slip: 0, f_friction: 4 * CARRIED, f_work: 2 * CARRIED ** 2 },
  events: { slip: [2.5], stick: [CAUGHT] },
});

everywhere(
  "a block on a shaken table slips when the table outruns static friction",
  { model: block({ slip: "x_dot - 10*(1 - cos(t))", static: 0.5 }), initial: { x: 0 }, duration: 1 },
  {
    end: { x_dot: 10 * (1 - Math.cos(Math.PI / 6)) + 3 * (1 - Math.PI / 6) },
    events: { slip: [Math.PI / 6] },
  },
);

everywhere(
  "a load may change with the position",
  { model: block({ normal: "10 + 10*x", kinetic: 0.1 }), initial: { x_dot: 1 }, duration: 1 },
  { end: { x: Math.SQRT2 - 1, f_friction: 0 }, events: { stick: [Math.PI / 4] } },
);

const puck = (slip, more = "") => ({
  coordinates: ["x", "y"],
  lagrangian: `(x_dot^2 + y_dot^2)/2${more}`,
  friction: [{ name: "f", slip, normal: 10, kinetic: 0.5 }],
});

everywhere(
  "a puck slides straight, and stops",
  { model: puck("(x_dot, y_dot)"), initial: { x_dot: 3, y_dot: 4 }, duration: 1.5 },
  { end: { x: 1.5, y: 2, f_slip_x: 0, f_friction_y: 0, f_work: -12.5 }, events: { stick: [1] } },
);

// With the pull p, the drag d and the speed v, d v + p x' falls at the steady rate d² - p².
everywhere(
  "a puck sent across a slope curves to rest",
  { model: puck("(x_dot, y_dot)", " + 3*x"), initial: { y_dot: 4 }, duration: 2 },
  {
    end: { x: (3 * 16) / (4 * 16), y: (2 * 5 * 16) / (4 * 25 - 9), f_friction_x: -3, f_friction_y: 0 },
    events: { stick: [20 / 16] },
  },
);

everywhere(
  "a puck on a turntable holds until it needs more than friction gives",
  {
    model: puck("(x_dot + t*y, y_dot - t*x)"),
    initial: { x: 3 },
    duration: 1.25,
  },
  // The table turns by t²/2, so the puck needs 3 sqrt(1 + t⁴).
  { end: { "sqrt(f_friction_x^2 + f_friction_y^2)": 5 }, events: { slip: [Math.sqrt(4 / 3)] } },
);

const ball = (restitution, kinetic) => ({
  coordinates: ["x", "y", "a"],
  lagrangian: `(x_dot^2 + y_dot^2 + 0.4*a_dot^2)/2 - ${G}*y`,
  contacts: [{ name: "floor", gap: "y", restitution }],
  friction: [{ name: "f", slip: "x_dot + a_dot", normal: "floor_force", kinetic }],
});
const FALL = Math.sqrt(2 / G);

everywhere(
  "a skidding ball rolls on at 5/7 of its speed",
  { model: ball(0, 0.2), initial: { x_dot: 7 }, duration: 1.5 },
  {
    end: { x_dot: 5, a_dot: -5, f_friction: 0, f_work: -7 },
    events: { stick: [2 / (0.2 * G)] },
    angles: ["a"],
  },
);

everywhere(
  "a bounce that grips leaves the ball rolling, and friction is 0 in flight",
  { model: ball(0.8, 0.5), initial: { y: 1, x_dot: 7 }, duration: 0.8 },
  {
    end: { x_dot: 5, a_dot: -5, f_friction: 0, friction_work: -7 },
    events: { impact: [FALL] },
    angles: ["a"],
  },
);

const RUB = 0.1 * 1.8 * G * FALL;
everywhere(
  "a bounce that skids takes the coefficient times its normal impulse",
  { model: ball(0.8, 0.1), initial: { y: 1, x_dot: 7 }, duration: 0.8 },
  { end: { x_dot: 7 - RUB, a_dot: -RUB / 0.4, f_work: -RUB * (7 - 1.75 * RUB) }, angles: ["a"] },
);

everywhere(
  "a bead on a hoop is slowed by the force that turns it",
  {
    model: {
      coordinates: ["x", "y"],
      lagrangian: "(x_dot^2 + y_dot^2)/2",
      constraints: [{ name: "hoop", equation: "sqrt(x^2 + y^2) - 2" }],
      friction: [{ name: "f", slip: "(x*y_dot - y*x_dot)/2", normal: "abs(hoop_lambda)", kinetic: 0.2 }],
    },
    initial: { x: 2, y_dot: 3 },
    duration: 2,
  },
  { end: { f_slip: 3 / 1.6, x: 2 * Math.cos(Math.log(1.6) / 0.2) } },
);

test("stick and slip set off events, which can end the run", () => {
  const ending = (when) => engine.run({ ...BELT, events: [{ when, stop: true }] }).end;
  near(ending("f.slip"), 2.5, 1e-12);
  near(ending("f.stick"), CAUGHT, 1e-12);
});

test("a stuck block does not creep, however long it waits", () => {
  for (const seed of METHODS.keys()) {
    const model = block({ static: 0.5 }, { forces: { x: "4.999 sin(t)" } });
    const { x, x_dot } = at({ model, initial: { x: 0.1 }, solver: solverFor(seed, 0.25) }, 1000, [
      "x",
      "x_dot",
    ]);
    near(x, 0.1, 1e-15, METHODS[seed]);
    near(x_dot, 0, 1e-15, METHODS[seed]);
  }
});

test("a rough patch takes its toll, and a longer one stops the block", () => {
  const crossing = (friction) => at({ model: block(friction), initial: { x_dot: 4 } }, 3, ["x", "x_dot"]);
  near(crossing({ kinetic: "if(1 < x < 2, 0.35, 0)" }).x_dot, 3, 1e-12);
  near(crossing({ normal: "if(1 < x < 2, 10, 0)", kinetic: 0.35 }).x_dot, 3, 1e-12);
  near(crossing({ kinetic: "if(x > 1, 0.4, 0)" }).x, 3, 1e-12);
});

test("`for` gives each of a family its own friction", () => {
  const model = {
    coordinates: ["q[1..3]"],
    lagrangian: "sum(q[i]'^2/2, i=1..3)",
    friction: [{ for: "i=1..3", name: "f[i]", slip: "q[i]'", normal: "i", kinetic: 0.5 }],
  };
  const { run, ...end } = at({ model, initial: { "q[i=1..3]'": 3 } }, 7, [
    "q1",
    "q3",
    "f2_work",
    "friction_work",
  ]);
  assert.deepEqual(
    run.events.map(({ name, kind, t }) => `${name}.${kind} ${t.toFixed(9)}`),
    ["f3.stick 2.000000000", "f2.stick 3.000000000", "f1.stick 6.000000000"],
  );
  for (const [name, value] of Object.entries({ q1: 9, q3: 3, f2_work: -4.5, friction_work: -13.5 }))
    near(end[name], value, 1e-12, name);
});

test("scrubbing back gives the same bits", () => {
  const scenarios = [BELT, { model: ball(0.7, 0.05), initial: { y: 1, x_dot: 7 } }];
  for (const scenario of scenarios) {
    const [times, columns] = [range(40, (i) => i / 4), ["x", "x_dot", "f_friction", "f_work"]];
    const first = engine.run({ ...scenario, duration: 10 }, { times, columns }).columns;
    withMotion(scenario, (motion) => {
      motion.advance(3000);
      for (const [i, t] of [...times.entries()].reverse()) {
        const again = motion.sample([t], columns);
        for (const name of columns) assert.equal(again[name][0], first[name][i], `${name} at ${t}`);
      }
    });
  }
});

test("the energy less the work of friction is constant, through elastic bounces too", () => {
  for (const scenario of [BELT, { model: ball(1, 0.05), initial: { y: 1, x_dot: 7 }, duration: 5 }]) {
    const { energy, friction_work: work } = engine.run(scenario, {
      columns: ["energy", "friction_work"],
    }).columns;
    assert.ok(Math.abs(work.at(-1)) > 0.1);
    for (const [i, value] of energy.entries()) near(value - work[i], energy[0], 1e-10);
  }
});

test("two frictions on one slip share the load, and that is said once", () => {
  const friction = ["f", "h"].map((name, i) => ({ name, slip: "x'", normal: 1 + i, kinetic: 0.05 }));
  const model = { coordinates: ["x"], lagrangian: "x'^2/2 - x^2/2", friction };
  const both = "f_friction + h_friction";
  const { x, run, [both]: held } = at({ model, initial: { x: 1 } }, 15, ["x", both]);
  near(x, -0.1, 1e-10);
  near(held, -0.1, 1e-10);
  assert.equal(run.warnings.length, 1, String(run.warnings));
  assert.match(run.warnings[0], /unique|determin/);
});

const rod = (kinetic) => ({
  model: {
    coordinates: ["x", "y", "a"],
    lagrangian: `(x'^2 + y'^2)/2 + a'^2/6 - ${G} y`,
    contacts: [{ name: "floor", gap: "y - cos(a)", restitution: 0 }],
    friction: [{ name: "foot", slip: "x' - cos(a) a'", normal: "floor_force", kinetic }],
  },
  initial: { a: 0.5, y: "cos(0.5)", x_dot: -3 },
  duration: 1e-4,
});

test("Painlevé's rod slides below its critical coefficient, and jams or stops above it", () => {
  const [sin, cos] = [Math.sin(0.5), Math.cos(0.5)];
  const compliance = (mu) => 1 + 3 * sin * (sin - mu * cos);
  const below = at(rod(1.2), 0, ["floor_force"]);
  near(below.floor_force, G / compliance(1.2), 1e-9);
  assert.ok(compliance(1.4) < 0);
  const { warnings, stopped, columns } = engine.run(rod(1.4), {
    columns: ["energy", "foot_slip", "y - cos(a)"],
  });
  assert.match(stopped ?? warnings.join(), /Painlevé/);
  if (stopped) return;
  assert.ok(columns.energy.at(-1) < 4.5 + G * cos);
  assert.ok(columns.foot_slip.at(-1) > -1e-9);
  assert.ok(Math.min(...columns["y - cos(a)"]) > -1e-12);
});

test("bad friction is refused by its field", () => {
  const bad = (friction, field, model = ball(0, 0.2)) =>
    refuses(
      { model: { ...model, friction: [{ ...model.friction[0], ...friction }] }, initial: { x_dot: 1 } },
      new RegExp(`friction\\[0\\].*${field}`),
    );
  bad({ slip: undefined }, "slip");
  bad({ slip: "x'^2" }, "slip");
  bad({ slip: "x" }, "slip");
  bad({ slip: "x''" }, "slip");
  bad({ normal: undefined }, "normal");
  bad({ normal: "floor_force^2" }, "normal");
  bad({ normal: "flor_force" }, "normal");
  bad({ normal: "(1, 2)" }, "normal");
  bad({ normal: -1 }, "normal");
  bad({ kinetic: undefined }, "kinetic");
  bad({ kinetic: -0.1 }, "kinetic");
  bad({ static: 0.1 }, "static");
  bad({ dynamic: 0.1 }, "dynamic");
  refuses({ ...BELT, events: [{ when: "g.stick" }] }, /events\[0\]\.when/);
});

test("a load that runs out at a stopping event, or at a switch, is no fault", () => {
  const mu = 0.25;
  for (let i = 0; i < 40; i++) {
    const l = 0.8 + i / 57;
    for (const normal of ["(l - x)/l", "max(0, l - x)/l"]) {
      const { answers, warnings } = engine.answers({
        model: {
          coordinates: ["x"],
          parameters: { l },
          lagrangian: "x'^2/2 + x^2/(2 l)",
          friction: [{ name: "table", slip: "x'", normal, kinetic: mu }],
        },
        initial: { x: "l/2" },
        events: [{ name: "leaves", when: normal.startsWith("max") ? "x = 2 l" : "x = l", stop: true }],
        answers: { speed: "at(x = l, x')", ended: "count(leaves)" },
      });
      assert.deepEqual([answers.ended, warnings], [1, []]);
      near(answers.speed, Math.sqrt((l * (3 - mu)) / 4), 1e-12);
    }
  }
});
