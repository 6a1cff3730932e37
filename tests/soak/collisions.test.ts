import assert from "node:assert/strict";
import { range } from "../trust/random.ts";
import { follow } from "./follow.ts";
import { shown, soak, solverFor } from "./soak.ts";

const ROWS = 40;
const MOST_STEPS = 50_000;

/** A shape within a circle of radius 0.5, as corners with a rounding. */
function randomShape(random, size) {
  const between = (low, high) => size * random.between(low, high);
  const [a, b] = [between(0.15, 0.35), between(0.15, 0.35)];
  const count = 3 + random.below(3);
  const points = range(count, (i) => {
    const angle = (2 * Math.PI * (i + random.between(0, 0.4))) / count;
    return [1.3 * a * Math.cos(angle), 1.3 * b * Math.sin(angle)];
  });
  const box = [
    [-a, -b],
    [a, -b],
    [a, b],
    [-a, b],
  ];
  return random.pick([
    { shape: { type: "disk", radius: a }, corners: [[0, 0]], radius: a },
    { shape: { type: "box", width: 2 * a, height: 2 * b }, corners: box },
    {
      shape: { type: "rod", length: 2.6 * a },
      corners: [
        [-1.3 * a, 0],
        [1.3 * a, 0],
      ],
    },
    { shape: { type: "polygon", points }, corners: points },
  ]);
}

/** How deep two shapes overlap: the least, over all directions that could part them, of their shadows' overlap. */
function overlapOf(a, b) {
  const sidesOf = ({ corners }) => corners.map((p, i) => [p, corners[(i + 1) % corners.length]]);
  const across = [...sidesOf(a), ...sidesOf(b)].map(([p, q]) => [q[1] - p[1], p[0] - q[0]]);
  const apart = a.corners.flatMap((p) => b.corners.map((q) => [q[0] - p[0], q[1] - p[1]]));
  const directions = [...across, ...apart]
    .filter(([x, y]) => x || y)
    .flatMap(([x, y]) => [
      [x, y],
      [-x, -y],
    ]);
  const shadow = ({ corners }, [x, y]) => corners.map((p) => (p[0] * x + p[1] * y) / Math.hypot(x, y));
  const depths = directions.map((way) => Math.max(...shadow(a, way)) - Math.min(...shadow(b, way)));
  return Math.min(...depths) + (a.radius ?? 0) + (b.radius ?? 0);
}

function placeCorners(corners, x, y, turn) {
  const [c, s] = [Math.cos(turn), Math.sin(turn)];
  return corners.map(([u, v]) => [x + c * u - s * v, y + s * u + c * v]);
}

function randomPile(random, count, size) {
  const shapes = range(count, () => randomShape(random, size));
  const names = [...range(count, (i) => `b${i}`), "bin"];
  const law = { restitution: random.pick([0, 0.3, 0.6]), kinetic: random.pick([0, 0.2, 0.6]) };
  const start = (i) => ({
    x: size * ((i % 2) - 0.5) * 1.02,
    y: size * (1.05 * Math.floor(i / 2) - 1.45),
    theta: random.between(-3, 3),
    x_dot: size * random.between(-2, 2),
    theta_dot: random.between(-2, 2),
  });
  const bin = { name: "bin", shape: { type: "box", width: 2.1 * size, height: 4 * size, hollow: true } };
  const model = {
    gravity: 9.81 * size,
    bodies: [...shapes.map(({ shape }, i) => ({ name: names[i], mass: random.between(0.5, 2), shape })), bin],
    collisions: names.flatMap((a, i) => names.slice(i + 1).map((b) => ({ between: [a, b], ...law }))),
  };
  const initial = shapes.flatMap((_, i) =>
    Object.entries(start(i)).map(([key, value]) => [`b${i}_${key}`, value]),
  );
  return { shapes, scenario: { model, initial: Object.fromEntries(initial), duration: 1.2 } };
}

function checkPile(random, count, solver) {
  const size = random.pick([1, 1, 1e-6, 1e4]);
  const { shapes, scenario } = randomPile(random, count, size);
  const places = shapes.flatMap((_, i) => [`b${i}_x`, `b${i}_y`, `b${i}_theta`]);
  const times = range(ROWS + 1, (i) => (scenario.duration * i) / ROWS);
  const { columns, steps, stopped, warnings } = follow(
    shown({ ...scenario, solver }),
    times,
    [...places, "energy"],
    MOST_STEPS,
  );
  assert.ok(steps < MOST_STEPS, "it does not end");
  for (const [row, energy] of columns.energy.entries()) {
    const placed = shapes.map(({ corners, radius }, i) => {
      const [x, y, turn] = places.slice(3 * i, 3 * i + 3).map((name) => columns[name][row]);
      return { radius, corners: placeCorners(corners, x, y, turn) };
    });
    for (const [i, one] of placed.entries()) {
      const outside = one.corners.map(([x, y]) =>
        Math.max(Math.abs(x) - 1.05 * size, Math.abs(y) - 2 * size),
      );
      const depths = [
        Math.max(...outside) + (one.radius ?? 0),
        ...placed.slice(i + 1).map((other) => overlapOf(one, other)),
      ];
      assert.ok(
        Math.max(...depths) < 1e-9 * size,
        `b${i} overlaps by ${Math.max(...depths) / size} at ${times[row]}`,
      );
    }
    const gain = row && (energy - columns.energy[row - 1]) / size ** 2;
    assert.ok(gain < 1e-6, `the energy grows by ${gain} before ${times[row]}`);
  }
  assert.deepEqual(
    warnings.filter((text) => !/unique|Painlev/.test(text)),
    [],
  );
  if (stopped) assert.match(stopped, /Painlev|can neither rest nor open/, stopped);
  return stopped;
}

let stops = 0;

soak(
  "shapes dropped into a bin never overlap, gain energy or hang",
  // In the hard one, a triangle is wedged in a corner by rows that are dependent to within 1e-10.
  { quick: 5, long: 2000, hard: [1890] },
  (random, seed) => {
    if (checkPile(random, 2 + (seed % 5), { method: "taylor" })) stops++;
    assert.ok(stops <= 1 + seed / 100, `${stops} runs have stopped`);
  },
);

soak("so do two under the other adaptive methods", { quick: 2, long: 200 }, (random, seed) => {
  checkPile(random, 2, solverFor(1 + (seed % 2)));
});

soak(
  "a shape dropped on waves never sinks into them, or gains energy",
  { quick: 6, long: 600 },
  (random, seed) => {
    const size = random.pick([1, 1e-6, 1e4]);
    const { shape, corners, radius } = randomShape(random, 2 * size);
    if (radius) return;
    const [height, k] = [size * random.between(0.05, 0.3), random.between(1, 6) / size];
    const bodies = [
      { name: "a", mass: 1, shape },
      { name: "b", shape: { type: "ground", height: `${height} sin(${k} s)` } },
    ];
    const law = { restitution: random.pick([0, 0.3, 0.6]), kinetic: random.pick([0, 0.2, 0.6]) };
    const scenario = {
      model: { gravity: 9.81 * size, bodies, collisions: [{ between: ["a", "b"], ...law }] },
      initial: { a_x: size * random.between(-3, 3), a_y: 1.4 * size, a_theta: random.between(-3, 3) },
      solver: solverFor(seed % 6 < 4 ? 0 : (seed % 6) - 3),
    };
    const times = range(ROWS + 1, (i) => (2 * i) / ROWS);
    const { columns, steps, stopped } = follow(
      shown({ ...scenario, duration: 2 }),
      times,
      ["a_x", "a_y", "a_theta", "energy"],
      MOST_STEPS,
    );
    assert.ok(steps < MOST_STEPS, "it does not end");
    if (stopped) assert.match(stopped, /Painlev/, stopped);
    for (const [row, energy] of columns.energy.entries()) {
      const placed = placeCorners(corners, columns.a_x[row], columns.a_y[row], columns.a_theta[row]);
      const depths = placed.flatMap(([x, y], i) => {
        const [dx, dy] = placed.at(i - 1).map((end, axis) => end - [x, y][axis]);
        return range(2000, (j) => height * Math.sin(k * (x + (dx * j) / 2000)) - y - (dy * j) / 2000);
      });
      assert.ok(
        Math.max(...depths) < 1e-9 * size,
        `it sinks by ${Math.max(...depths) / size} at ${times[row]}`,
      );
      assert.ok(
        !row || energy - columns.energy[row - 1] < 1e-6 * size ** 2,
        `the energy grows before ${times[row]}`,
      );
    }
  },
);
