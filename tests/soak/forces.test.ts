import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, near, withMotion } from "../engine/support.ts";
import { shown, soak } from "./soak.ts";

const { sin, cos, hypot, sign } = Math;
const mass = (name, at) => ({ type: "mass", name, at });
const tie = (type, from, to) => ({ type, from, to });
const times = (factor, vector) => vector.map((part) => factor * part);

/**
 * Each gives a model, a start, and from Newton's laws the forces on each body, by label, at a state `s`. The
 * parameters are m, M, g, l, k, b, mu and alpha.
 */
const SYSTEMS = {
  "a damped pendulum": ({ m, g, l, b }) => ({
    coordinates: ["q"],
    lagrangian: "m l^2 q'^2/2 - m g l (1 - cos(q))",
    dissipation: "b l^2 q'^2/2",
    scene: [tie("rod", [0, 0], "l (sin(q), -cos(q))"), mass("bob", "l (sin(q), -cos(q))")],
    truth: ({ q, q_dot }) => ({
      bob: {
        weight: [0, -m * g],
        "drag (b)": times(-b * l * q_dot, [cos(q), sin(q)]),
        tension: times(m * g * cos(q) + m * l * q_dot ** 2, [-sin(q), cos(q)]),
      },
    }),
  }),
  "a pendulum on a shaken pivot": ({ m, g, l, b, k }) => ({
    coordinates: ["q"],
    definitions: { pivot: "(0, b cos(k t))", r: "pivot + l (sin(q), -cos(q))" },
    lagrangian: "m r'^2/2 - m g r_y",
    scene: [tie("rod", "pivot", "r"), mass("bob", "r")],
    truth: ({ q, q_dot, t }) => ({
      bob: {
        weight: [0, -m * g],
        tension: times(m * (g - b * k * k * cos(k * t)) * cos(q) + m * l * q_dot ** 2, [-sin(q), cos(q)]),
      },
    }),
  }),
  "a block on a rough incline": ({ m, g, mu, alpha }) => ({
    coordinates: ["q"],
    lagrangian: "m q'^2/2 - m g q sin(alpha)",
    friction: [{ name: "slope", slip: "q'", normal: "m g cos(alpha)", kinetic: "mu" }],
    scene: [mass("block", "q (cos(alpha), sin(alpha))")],
    truth: ({ q_dot }) => ({
      block: {
        weight: [0, -m * g],
        "normal force": times(m * g * cos(alpha), [-sin(alpha), cos(alpha)]),
        "friction (slope)": times(
          m * g * (Math.abs(q_dot) < 1e-12 ? sin(alpha) : -mu * cos(alpha) * sign(q_dot)),
          [cos(alpha), sin(alpha)],
        ),
      },
    }),
  }),
  "Atwood's machine with a heavy pulley": ({ m, M, g, l, b }) => {
    const a = ((M - m) * g) / (M + m + b / l ** 2);
    return {
      coordinates: ["q"],
      lagrangian: "(m + M + b/l^2) q'^2/2 + (M - m) g q",
      scene: [
        tie("line", [-1, 99], [-1, "q"]),
        tie("line", [1, 99], [1, "-q"]),
        mass("left", [-1, "q"]),
        mass("right", [1, "-q"]),
      ],
      truth: () => ({
        left: { weight: [0, -m * g], tension: [0, m * (g + a)] },
        right: { weight: [0, -M * g], tension: [0, M * (g - a)] },
      }),
    };
  },
  "a block that a hanging one drags over a table": ({ m, M, g, mu }) => ({
    coordinates: ["q"],
    lagrangian: "(m + M) q'^2/2 + M g q",
    friction: [{ name: "table", slip: "q'", normal: "m g", kinetic: "mu/20" }],
    scene: [
      tie("line", ["q", 0], [99, 0]),
      tie("line", [99, 0], [99, "-9 - q"]),
      mass("block", ["q", 0]),
      mass("load", [99, "-9 - q"]),
    ],
    truth: ({ q_dot }) => {
      const friction = (-mu / 20) * m * g * sign(q_dot);
      const tension = M * (g - (M * g + friction) / (m + M));
      return {
        block: {
          weight: [0, -m * g],
          "normal force": [0, m * g],
          "friction (table)": [friction, 0],
          tension: [tension, 0],
        },
        load: { weight: [0, -M * g], tension: [0, tension] },
      };
    },
  }),
  "two masses on springs, in their own and a relative coordinate": ({ k, b }) => ({
    coordinates: ["q", "u"],
    lagrangian: "m q'^2/2 + M (q' + u')^2/2 - k q^2/2 - b u^2/2",
    scene: [mass("first", ["q", 0]), mass("second", ["q + u + 9", 0])],
    truth: ({ q, u }) => ({
      first: { "spring (k)": [-k * q, 0], "spring (b)": [b * u, 0] },
      second: { "spring (b)": [-b * u, 0] },
    }),
  }),
  "a bead on a wire, with a slanting spring": ({ m, g, k, l, b }) => ({
    coordinates: ["q"],
    lagrangian: "m q'^2/2 - k (sqrt(q^2 + l^2) - b)^2/2",
    scene: [tie("spring", [0, "l"], ["q", 0]), mass("bead", ["q", 0])],
    friction: [{ name: "wire", slip: "q'", normal: "m g", kinetic: 0 }],
    truth: ({ q }) => {
      const spring = times(k * (1 - b / hypot(q, l)), [-q, l]);
      return { bead: { weight: [0, -m * g], "spring (k)": spring, "normal force": [0, m * g - spring[1]] } };
    },
  }),
  "a double pendulum, multiplied out": ({ m, M, g, l, b }) => ({
    coordinates: ["q", "u"],
    definitions: { r: "l (sin(q), -cos(q))", w: "r + b (sin(u), -cos(u))" },
    lagrangian:
      "(m + M) l^2 q'^2/2 + M b^2 u'^2/2 + M l b q' u' cos(q - u) + (m + M) g l cos(q) + M g b cos(u)",
    scene: [tie("rod", [0, 0], "r"), tie("rod", "r", "w"), mass("upper", "r"), mass("lower", "w")],
    truth: ({ q, u, q_dot, u_dot }) => {
      const pull = l * q_dot ** 2 + g * cos(q);
      const share = m + M * sin(q - u) ** 2;
      const lower = (m * M * (b * u_dot ** 2 + pull * cos(q - u))) / share;
      const upper = m * pull + lower * cos(q - u);
      return {
        upper: {
          weight: [0, -m * g],
          tension: times(upper, [-sin(q), cos(q)]),
          "tension, from lower": times(lower, [sin(u), -cos(u)]),
        },
        lower: { weight: [0, -M * g], "tension, from upper": times(lower, [-sin(u), cos(u)]) },
      };
    },
  }),
  "a cylinder that rolls down an incline": ({ m, g, alpha }) => ({
    coordinates: ["q"],
    lagrangian: "3/4 m q'^2 - m g q sin(alpha)",
    scene: [mass("cylinder", "q (cos(alpha), sin(alpha))")],
    truth: () => ({
      cylinder: {
        weight: [0, -m * g],
        "normal force": times(m * g * cos(alpha), [-sin(alpha), cos(alpha)]),
        constraints: times((m * g * sin(alpha)) / 3, [cos(alpha), sin(alpha)]),
      },
    }),
  }),
  "a charge in fields, with quadratic drag": ({ m, g, k, b, mu }) => ({
    coordinates: ["q", "u"],
    lagrangian: "m (q'^2 + u'^2)/2 - m g u + k (q u' - u q')/2 + mu u",
    forces: { q: "alpha cos(t) - b q' sqrt(q'^2 + u'^2)", u: "-b u' sqrt(q'^2 + u'^2)" },
    scene: [mass("charge", ["q", "u"])],
    truth: ({ q_dot, u_dot, t, alpha }) => ({
      charge: {
        weight: [0, -m * g],
        "potential (mu)": [0, mu],
        "velocity term (k)": [k * u_dot, -k * q_dot],
        "drag (b)": times(-b * hypot(q_dot, u_dot), [q_dot, u_dot]),
        "applied force (alpha)": [alpha * cos(t), 0],
      },
    }),
  }),
};

function assertForces(diagram, wanted) {
  const acting = diagram.forces.filter(({ vector }) => hypot(...vector[0]) !== 0);
  assert.deepEqual(acting.map(({ label }) => label).sort(), Object.keys(wanted).sort());
  for (const { label, vector } of acting) {
    for (const [i, part] of wanted[label].entries())
      near(vector[0][i], part, 1e-8 * hypot(...wanted[label]), `${label} on ${diagram.body}`);
  }
}

function at(scenario, t, use) {
  return withMotion(scenario, (motion) => {
    motion.advance(t);
    return use(motion);
  });
}

for (const [title, make] of Object.entries(SYSTEMS)) {
  soak(`the forces are Newton's for ${title}`, { quick: 4, long: 300 }, (random, seed) => {
    // Values of 1 make different formulas alike.
    const draw = (low, high) => (seed === 0 ? 1 : random.between(low, high));
    const parameters = {
      ...{ m: draw(0.5, 3), M: draw(0.5, 3), l: draw(0.6, 2), k: draw(1, 6), b: draw(0.1, 0.5) },
      ...{ g: random.between(2, 10), mu: random.between(0.1, 0.9), alpha: random.between(0.1, 1.2) },
    };
    const { truth, ...model } = make(parameters);
    const state = model.coordinates.flatMap((name) => [name, `${name}_dot`]);
    const initial = Object.fromEntries(state.map((name) => [name, random.between(-1, 1)]));
    const t = random.between(0.05, 1);
    at(shown({ model: { ...model, parameters }, initial }), t, (motion) => {
      const values = Object.entries(motion.sample([t], state)).map(([name, column]) => [name, column[0]]);
      for (const [body, wanted] of Object.entries(truth({ ...parameters, t, ...Object.fromEntries(values) })))
        assertForces(engine.freeBody(motion, [t], body), wanted);
    });
  });
}

const preset = (name) => engine.presets()[name];

test("a rolling disk's normal force and friction act where it touches", () => {
  const [m, g, r, alpha] = [2, 9, 0.3, 0.4];
  const bodies = [
    { name: "disk", mass: m, shape: { type: "disk", radius: r } },
    { name: "slope", angle: alpha, shape: { type: "ground" } },
  ];
  const collisions = [{ name: "touch", between: ["disk", "slope"], restitution: 0, kinetic: 1 }];
  const initial = { disk_x: -r * sin(alpha), disk_y: r * cos(alpha) };
  at({ model: { gravity: g, bodies, collisions }, initial }, 1, (motion) => {
    const diagram = engine.freeBody(motion, [1]);
    assertForces(diagram, {
      weight: [0, -m * g],
      "normal force, from slope": times(m * g * cos(alpha), [-sin(alpha), cos(alpha)]),
      "friction, from slope": times((m * g * sin(alpha)) / 3, [cos(alpha), sin(alpha)]),
    });
    for (const force of diagram.forces.filter(({ label }) => label.endsWith("slope"))) {
      for (const [i, part] of times((-g * sin(alpha)) / 3, [cos(alpha), sin(alpha)]).entries())
        near(force.at[0][i], part, 1e-9, "the point of contact");
    }
  });
});

test("a built-in with a Hamiltonian has its weight and tension in space", () => {
  const builtIn = preset("double-spherical-pendulum/chaotic");
  at(builtIn, 0.5, (motion) => {
    const { m2, g } = Object.fromEntries(
      ["m2", "g"].map((name) => [name, motion.sample([0], [name])[name][0]]),
    );
    const pull = ["x2_ddot", "y2_ddot", "z2_ddot"].map((name) => m2 * motion.sample([0.5], [name])[name][0]);
    pull[2] += m2 * g;
    assertForces(engine.freeBody(motion, [0.5], "outer"), {
      weight: [0, 0, -m2 * g],
      "tension, from inner": pull,
    });
  });
});

test("a force typed with sign holds a block that has stuck", () => {
  const model = {
    coordinates: ["x"],
    lagrangian: "x'^2/2 - x^2/2",
    forces: { x: "-0.4 sign(x')" },
    scene: [mass("block", ["x", 0])],
  };
  at({ model, initial: { x: 1 } }, 5, (motion) =>
    assertForces(engine.freeBody(motion, [5]), { spring: [0.2, 0], friction: [-0.2, 0] }),
  );
});

test("where the mass or the place of a force is in doubt, a note says so and nothing is guessed", () => {
  const parameters = { m: 1, M: 2, g: 9, l: 1, F: 3 };
  const diagramOf = (model) =>
    at({ model: { coordinates: ["q"], parameters, ...model }, initial: { q: 0.3 } }, 1, (motion) =>
      engine.freeBody(motion, [1]),
    );
  const massless = [
    { lagrangian: "m l^2 q'^2/6 + m g l cos(q)/2", scene: [mass("tip", "l (sin(q), -cos(q))")] },
    { lagrangian: "(m + M) q'^2/2 + F q", scene: [mass("a", ["q", 0]), mass("b", ["q + 1", 0])] },
    { lagrangian: "(m + t) q'^2/2", scene: [mass("rocket", ["q", 0])] },
  ];
  for (const diagram of massless.map(diagramOf)) {
    assert.deepEqual(diagram.forces, []);
    assert.match(diagram.notes[0], /does not tell this body's mass/);
  }
  const pushed = diagramOf({
    lagrangian: "(m + M) q'^2/2 + (M - m) g q",
    forces: { q: "F" },
    scene: [tie("line", [0, 9], [0, "q"]), mass("a", [0, "q"]), mass("b", [1, "-q"])],
  });
  assertForces(pushed, { weight: [0, -9], "all other forces": [0, 13] });
  assert.match(pushed.notes[0], /does not tell where these act.*applied force/);
});

test("an unknown body and a time not yet reached are refused", () => {
  at(preset("gallery/simple-pendulum"), 1, (motion) => {
    assert.throws(() => engine.freeBody(motion, [0], "nobody"), { field: "body" });
    assert.throws(() => engine.freeBody(motion, [2]), { field: "times" });
    assert.throws(() => engine.energyBars(motion, [Number.NaN]), { field: "times" });
  });
});

function assertBars(scenario, t, wanted) {
  const { bars } = at(scenario, t, (motion) => engine.energyBars(motion, [t]));
  assert.deepEqual(bars.map(({ label }) => label).sort(), Object.keys(wanted).sort());
  for (const { label, values } of bars) near(values[0], wanted[label], 1e-9, label);
}

soak(
  "the bars of a pushed block and a bouncing ball are those of the closed forms",
  { quick: 4, long: 300 },
  (random) => {
    const [m, M, F, e] = [
      random.between(1, 2),
      random.between(1, 2),
      random.between(5, 9),
      random.between(0.5, 0.9),
    ];
    const model = {
      coordinates: ["x", "y"],
      parameters: { m, M, F, g: 2 },
      lagrangian: "m x'^2/2 + M y'^2/2 - M g y",
      forces: { x: "F" },
      friction: [{ name: "table", slip: "x'", normal: "m g", kinetic: 0.5 }],
      contacts: [{ name: "floor", gap: "y", restitution: e }],
      scene: [mass("block", ["x", 0]), mass("ball", [0, "y"])],
    };
    // The ball lands at t = 1 with a speed of 2.
    const [t, a] = [1.5, F / m - 1];
    const x = (a * t * t) / 2;
    assertBars({ model, initial: { y: 1 } }, t, {
      "kinetic, block": (m * (a * t) ** 2) / 2,
      "kinetic, ball": (M * (2 * e - 1) ** 2) / 2,
      gravity: 2 * M * (e - 0.25),
      friction: m * x,
      "applied forces": F * x,
      impacts: 2 * M * (1 - e * e),
    });
  },
);

test("a whirling rod's work is the whole gain of its bead's kinetic energy", () => {
  const model = {
    coordinates: ["r"],
    parameters: { m: 2, w: 1.5 },
    lagrangian: "m (r'^2 + w^2 r^2)/2",
    scene: [mass("bead", "r (cos(w t), sin(w t))")],
  };
  const kinetic = 1.5 ** 2 * Math.cosh(3);
  assertBars({ model, initial: { r: 1 } }, 1, { kinetic, "the drive": kinetic - 1.5 ** 2 });
});

test("the bars of chains, pulleys and rolling bodies add up to the energy, and their weights are found", () => {
  let count = 0;
  for (const name of [
    "chain",
    "n-link-chain",
    "swinging-atwood",
    "coupled-oscillators",
    "rolling-disk",
    "gyroscope",
  ]) {
    at(preset(`gallery/${name}`), 0.3, (motion) => {
      const { energy } = motion.sample([0.3], ["energy"]);
      near(engine.energyBars(motion, [0.3]).total[0], energy[0], 1e-10, name);
      count += engine.freeBody(motion, [0.3]).forces.filter(({ kind }) => kind === "weight").length;
    });
  }
  assert.equal(count, 5);
  at(preset("gallery/swinging-atwood"), 0.3, (motion) => {
    const [bob, weight] = ["bob", "counterweight"].map((body) =>
      hypot(...engine.freeBody(motion, [0.3], body).forces.find(({ kind }) => kind === "tension").vector[0]),
    );
    assert.ok(bob > 0);
    near(bob, weight, 1e-9, "the tension at the two ends");
  });
});
