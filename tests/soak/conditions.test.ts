import assert from "node:assert/strict";
import { engine, near } from "../engine/support.ts";
import { shown, soak, solverFor } from "./soak.ts";
import { PLAIN, randomUnits, rescaled } from "./units.ts";

const ERRORS = { taylor: 1e-9, dop853: 1e-8, radau: 1e-6, rk4: 1e-6, midpoint: 1e-3, euler: 0.1 };
const free = (more) => ({ coordinates: ["x"], lagrangian: "x_dot^2/2", ...more });

/** From rest, under forces that each hold from one time to another. */
function afterPushes(pushes, duration) {
  const end = { x: 0, x_dot: 0 };
  for (const [from, until, force] of pushes) {
    const length = Math.max(0, Math.min(until, duration) - from);
    end.x_dot += force * length;
    end.x += force * length * (duration - from - length / 2);
  }
  return end;
}

/** Nested branches in time, each with a factor of 1 that exists only where it is taken. */
function nestedPieces(random) {
  const pushes = [];
  const piece = (from, until, depth) => {
    if (depth === 0) {
      pushes.push([from, until, random.between(-1, 1)]);
      const room = `(t - ${from - 0.3})`;
      return `${pushes.at(-1)[2]}*${random.pick(["1", `exp(log(${room}))/${room}`, `sign(sqrt(${room}))`])}`;
    }
    const cut = from + (until - from) * random.pick([random.between(0.1, 0.9), 1e-3]);
    const [early, late] = [piece(from, cut, random.below(depth)), piece(cut, until, depth - 1)];
    return random.below(2)
      ? `if(step(t - ${cut}), ${late}, ${early})`
      : `if(step(${cut} - t), ${early}, ${late})`;
  };
  const force = piece(0, 3, 4);
  const end = afterPushes(pushes, 3);
  return { model: free({ forces: { x: force } }), initial: { x: 0 }, duration: 3, end };
}

function squareWave(random) {
  const [period, duty, force] = [random.between(0.1, 1), random.between(0.01, 0.99), random.between(-1, 1)];
  const on = random.pick([
    `step(${duty * period} - mod(t, ${period}))`,
    `(floor(t/${period}) - floor(t/${period} - ${duty}))`,
    `(1 - step(mod(t, -${period}) + ${(1 - duty) * period}))`,
  ]);
  const pushes = Array.from({ length: 31 }, (_, k) => [k * period, (k + duty) * period, force]);
  const end = afterPushes(pushes, 3);
  end[`integral(${force}*${on})`] = end.x_dot;
  return { model: free({ forces: { x: `${force}*${on}` } }), initial: { x: 0 }, duration: 3, end };
}

/** Half a swing in each of two springs, of which only one acts at a time. */
function twoSprings(random) {
  const [left, right] = [random.between(0.7, 2), random.between(0.7, 2)];
  const model = free({ lagrangian: `x_dot^2/2 - if(step(x), ${right ** 2}*x^2, ${left ** 2}*x^2)/2` });
  const duration = Math.PI / right + Math.PI / left + 0.5 / right;
  const end = { x: Math.sin(0.5) / right, "integral(1 - step(x))": Math.PI / left };
  return { model, initial: { x: 0, x_dot: 1 }, duration, end };
}

/** The force is the number of whole lengths from the start, and the body turns back within one of them. */
function staircase(random) {
  const speed = random.between(1, 3);
  let [v, rise] = [speed, 0];
  for (let force = 1; v > 0; force++) {
    const next = Math.sqrt(Math.max(0, v * v - 2 * force));
    rise += (v - next) / force;
    v = next;
  }
  const way = random.pick([1, -1]);
  const model = free({ forces: { x: way > 0 ? "-ceil(x)" : "-floor(x)" } });
  const end = { x: -0.1 * way * speed, x_dot: -way * speed };
  return { model, initial: { x: 0, x_dot: way * speed }, duration: 2 * rise + 0.1, end };
}

/** Friction that differs with the direction holds a block until a growing force beats it. */
function unevenFriction(random) {
  const [ahead, back, speed] = [random.between(1, 2), random.between(1, 2), random.between(0, 0.3)];
  const friction = random.pick([
    `if(step(x_dot), -${ahead}, ${back})`,
    `if(step(-x_dot), ${back}, -${ahead})`,
  ]);
  const model = free({ forces: { x: `${friction} - max(0, t - 0.5)` } });
  const end = { x: speed ** 2 / (2 * ahead) - 1 / 6, x_dot: -0.5 };
  return { model, initial: { x: 0, x_dot: speed }, duration: back + 1.5, end };
}

/** A spring made of what the motion has been. */
function rememberedSpring(random) {
  const [rate, start] = [random.between(0.5, 2), random.between(-1, 1)];
  const stretch = random.pick(["(x - initial(x))", "integral(x_dot)/T"]);
  const model = free({ forces: { x: `-${rate ** 2}*${stretch}` } });
  const end = {
    x: start + Math.sin(3 * rate) / rate,
    "integral(x_dot^2)": 1.5 + Math.sin(6 * rate) / (4 * rate),
  };
  return { model, initial: { x: start, x_dot: 1 }, duration: 3, end };
}

for (const make of [nestedPieces, squareWave, twoSprings, staircase, unevenFriction, rememberedSpring]) {
  soak(
    `${make.name} ends as its closed form says, in any units`,
    { quick: 12, long: 600 },
    (random, seed) => {
      const { end, ...scenario } = make(random);
      const solver = solverFor(seed, 1 / 256);
      const units = seed % 12 < 6 ? PLAIN : randomUnits(random);
      const { scenario: typed, plain } = rescaled({ ...scenario, solver }, units);
      const columnOf = (formula) => plain(formula) + (formula.startsWith("integral") ? "/T" : "");
      const run = engine.run(shown(typed), { samples: 2, columns: Object.keys(end).map(columnOf) });
      assert.equal(run.stopped, null, `${solver.method}: ${run.stopped}`);
      assert.deepEqual(run.warnings, [], run.warnings[0]);
      const error = ERRORS[solver.method] + 1e-11 * Math.abs(units.origin);
      for (const [formula, value] of Object.entries(end))
        near(run.columns[columnOf(formula)][1], value, error, `${solver.method}: ${formula}`);
    },
  );
}
