// Random systems with friction. Beside its `scenario`, each may give:
//   driven     a surface moves or a force does work, so the energy may grow
//   redundant  the forces that hold it need not be unique
//   travel     by friction, positions that stay the same while it sticks
//   mechanism  the same system in numbers, for time-stepping.ts and paradox.ts
// A `tame` system is one on which every usual law agrees: static friction is kinetic, the coefficients are too low for
// a paradox, and each impact is plastic or central.

import { named, range, sum } from "../trust/random.ts";
import { G, planarBody } from "./planar-body.ts";

const massOf = (random) => 10 ** random.between(-1, 1);
const spread = (random, size) => random.between(-size, size);
/** Things often start from rest, where the first mode has to be chosen. */
const often0 = (random, size) => random.below(2) * spread(random, size);
const unit = (count, i) => range(count, (j) => Number(i === j));

function coefficients(random, tame, most) {
  if (tame) return { kinetic: random.between(0.05, Math.min(most, 0.5)) };
  const kinetic = random.below(12) === 0 ? 0 : random.between(0.02, most);
  return random.below(2) ? { kinetic } : { kinetic, static: kinetic + random.between(0, 0.3) };
}

const restitutionOf = (random, tame) => (tame ? 0 : random.pick([0, 0, 0.5, 1, random.between(0, 0.9)]));

/**
 * Blocks along a line. Each has a `mass`, a steady `pull`, a `spring` to the origin, a `shake` of the given `rate`,
 * and friction under a `load` against the block `on` or a belt of some `speed`.
 */
function blocks(random, tame, list) {
  const parts = list.map((block) => ({
    ...{ pull: 0, spring: 0, shake: 0, rate: 1, speed: 0 },
    ...block,
    grip: coefficients(random, tame, 0.8),
  }));
  const count = parts.length;
  const under = ({ on, speed }) => (on === undefined ? [`${speed}`, `${speed}*t`] : [`q${on}_dot`, `q${on}`]);
  const shaken = parts.some((part) => part.shake !== 0);
  const model = {
    coordinates: range(count, (i) => `q${i}`),
    lagrangian: sum(count, (i) => {
      const { mass, pull, spring } = parts[i];
      return `${mass}*q${i}_dot^2/2 + (${pull})*q${i} - ${spring}*q${i}^2/2`;
    }),
    forces: shaken ? named(count, (i) => [`q${i}`, `${parts[i].shake}*sin(${parts[i].rate}*t)`]) : undefined,
    friction: parts.map((part, i) => ({
      name: `f${i}`,
      slip: `q${i}_dot - (${under(part)[0]})`,
      normal: part.load,
      ...part.grip,
    })),
  };
  const initial = {
    ...named(count, (i) => [`q${i}`, often0(random, 1)]),
    ...named(count, (i) => [`q${i}_dot`, parts[i].speed + often0(random, 3)]),
  };
  const mechanism = {
    masses: parts.map((part) => part.mass),
    force: (t, q) =>
      parts.map((part, i) => part.pull - part.spring * q[i] + part.shake * Math.sin(part.rate * t)),
    touches: parts.map(({ on, load, speed, grip }, i) => ({
      load,
      ...grip,
      tangents: () => [unit(count, i).map((one, j) => one - Number(j === on))],
      surface: () => [speed],
    })),
  };
  return {
    scenario: { model, initial, duration: 3 },
    driven: shaken || parts.some((part) => part.speed !== 0),
    travel: named(count, (i) => [`f${i}`, [`q${i} - (${under(parts[i])[1]})`]]),
    mechanism,
  };
}

export function blockOnSlope(random, tame) {
  const [mass, slope] = [massOf(random), random.between(0, 0.8)];
  const spring = random.below(2) * mass * random.between(5, 60);
  const [pull, load] = [-mass * G * Math.sin(slope), mass * G * Math.cos(slope)];
  return blocks(random, tame, [{ mass, pull, load, spring }]);
}

export function blockOnBelt(random, tame) {
  const mass = massOf(random);
  const spring = mass * random.between(10, 80);
  return blocks(random, tame, [{ mass, load: mass * G, spring, speed: spread(random, 2) }]);
}

/** Each bears those above it. One of them is shaken, or all swing on springs. */
export function pileOfBlocks(random, tame) {
  const masses = range(2 + random.below(3), () => massOf(random));
  const shaken = random.below(2 * masses.length);
  const list = masses.map((mass, i) => {
    const load = G * masses.slice(i).reduce((a, b) => a + b);
    const drive = i === shaken ? { shake: load * random.between(0.2, 2), rate: random.between(1, 6) } : {};
    const spring = random.below(2) * mass * random.between(5, 40);
    return { mass, load, spring, on: i === 0 ? undefined : i - 1, ...drive };
  });
  return blocks(random, tame, list);
}

const surface = (random, tame, tilt, offset, restitution) => ({
  tilt,
  offset,
  restitution: restitution ?? restitutionOf(random, tame),
  ...coefficients(random, tame, 1.5),
});
const floorOf = (random, tame, restitution) => surface(random, tame, often0(random, 0.4), 0, restitution);
const wallOf = (random, tame, offset) => surface(random, tame, -Math.PI / 2, offset);
const thrown = (random) => ({ x_dot: often0(random, 4), y_dot: often0(random, 2), a_dot: often0(random, 5) });
const ENDS = [
  [1, 0],
  [-1, 0],
];

export function droppedRod(random, tame) {
  const inertia = tame ? 1 / 3 : random.pick([1 / 3, 1 / 3, random.between(0.05, 1)]);
  const start = { a: spread(random, 1.5), ...thrown(random) };
  const body = { mass: massOf(random), inertia, points: ENDS };
  return planarBody(body, [floorOf(random, tame)], start, random.between(0.01, 0.6));
}

/** On one end from the start, and often past the critical coefficient. */
export function slidingRod(random, tame) {
  const inertia = tame ? 1 / 3 : random.pick([1 / 3, random.between(0.05, 0.4)]);
  const start = { a: random.between(0.2, 1.5), x_dot: often0(random, 5) };
  return planarBody({ mass: massOf(random), inertia, points: ENDS }, [floorOf(random, tame, 0)], start, 0);
}

export function ladder(random, tame) {
  const a = -random.between(0.4, 1.4);
  const walls = [surface(random, tame, 0, 0), wallOf(random, tame, -Math.cos(a))];
  if (random.below(3) === 0) walls[1] = { ...walls[1], kinetic: undefined };
  return planarBody({ mass: massOf(random), inertia: 1 / 3, points: ENDS }, walls, { a }, 0);
}

function disk(random) {
  const radius = random.between(0.2, 1);
  const inertia = radius ** 2 * random.pick([0.4, 0.5, 1]);
  return { mass: massOf(random), inertia, radius, points: [[0, 0]] };
}

export function bouncingDisk(random, tame) {
  const floor = floorOf(random, tame, tame ? random.between(0, 0.8) : undefined);
  const lift = random.below(3) && random.between(0.01, 1);
  return planarBody(
    disk(random),
    [floor],
    { ...thrown(random), y_dot: 0, ...(lift ? {} : { x_dot: 0 }) },
    lift,
  );
}

export function diskInCorner(random, tame) {
  const body = disk(random);
  const walls = [surface(random, tame, 0, 0), wallOf(random, tame, -body.radius - random.between(0.05, 1))];
  const start = { x_dot: -random.between(1, 4), a_dot: often0(random, 15) };
  return planarBody(body, walls, start, random.below(2) * random.between(0.01, 0.5));
}

function box(random, corners) {
  const [width, height] = [random.between(0.3, 1), random.between(0.3, 1)];
  const points = [-height, height].flatMap((up) => [-width, width].map((along) => [along, up]));
  return { mass: massOf(random), inertia: (width ** 2 + height ** 2) / 3, points: points.slice(0, corners) };
}

/** Flat on two corners, it holds, slides or tips. */
export function shovedBox(random, tame) {
  const floor = floorOf(random, tame);
  const speed = often0(random, 4);
  const start = { a: floor.tilt, x_dot: speed * Math.cos(floor.tilt), y_dot: speed * Math.sin(floor.tilt) };
  return planarBody(box(random, random.pick([2, 4])), [floor], start, 0);
}

export function droppedBox(random, tame) {
  const walls = [floorOf(random, tame)];
  if (random.below(4) === 0) walls.push(wallOf(random, tame, -1.5));
  const start = { a: often0(random, 0.8), ...thrown(random) };
  return planarBody(box(random, 4), walls, start, random.between(0.01, 0.5));
}

/**
 * A puck or a ball on a plane that slopes along x and turns at `rate`, tied to the origin by a spring. The ball's
 * turns u and w are those that roll it along x and y; as its inertia is the same about all axes, they are coordinates.
 */
function onPlane(random, tame, { isBall, rate }) {
  const [mass, radius] = [massOf(random), random.between(0.2, 1)];
  const inertia = 0.4 * mass * radius ** 2;
  const pull = random.below(2) * mass * random.between(0, 5);
  const [kx, ky] = range(2, () => random.below(2) * mass * random.between(2, 20));
  const grip = coefficients(random, tame, 0.8);
  const rolled = (turn) => (isBall ? ` - ${radius}*${turn}` : "");
  const spin = isBall ? ` + ${inertia}*(u_dot^2 + w_dot^2)/2` : "";
  const slip = `(x_dot${rolled("u_dot")} + (${rate})*y, y_dot${rolled("w_dot")} - (${rate})*x)`;
  const model = {
    coordinates: isBall ? ["x", "y", "u", "w"] : ["x", "y"],
    lagrangian: `${mass}*(x_dot^2 + y_dot^2)/2${spin} + ${pull}*x - ${kx}*x^2/2 - ${ky}*y^2/2`,
    friction: [{ name: "f0", slip, normal: mass * G, ...grip }],
  };
  const [x, y] = [spread(random, 1), often0(random, 1)];
  const initial = { x, y, x_dot: often0(random, 3) - rate * y, y_dot: often0(random, 3) + rate * x };
  if (isBall) Object.assign(initial, { u_dot: often0(random, 6), w_dot: often0(random, 6) });
  const count = model.coordinates.length;
  const tangents = [
    [1, 0, -radius, 0],
    [0, 1, 0, -radius],
  ].map((row) => row.slice(0, count));
  const mechanism = {
    masses: [mass, mass, inertia, inertia].slice(0, count),
    force: (_, q) => [pull - kx * q[0], -ky * q[1], 0, 0],
    touches: [
      { load: mass * G, ...grip, tangents: () => tangents, surface: (q) => [-rate * q[1], rate * q[0]] },
    ],
  };
  const onTurntable = isBall ? [] : ["sqrt(x^2 + y^2)"];
  return {
    scenario: { model, initial, duration: 2 },
    angles: ["u", "w"],
    driven: rate !== 0,
    travel: { f0: rate === 0 ? [`x${rolled("u")}`, `y${rolled("w")}`] : onTurntable },
    mechanism,
  };
}

export const puck = (random, tame) => onPlane(random, tame, { isBall: false, rate: 0 });
export const ball = (random, tame) => onPlane(random, tame, { isBall: true, rate: 0 });
export const turntable = (random, tame) =>
  onPlane(random, tame, { isBall: random.below(2) === 0, rate: spread(random, 3) });

/** It slides and spins to rest, or turns about the one foot that holds. */
export function tableOnThreeFeet(random, tame) {
  const [mass, gyration] = [massOf(random), random.between(0.4, 0.8)];
  const pull = random.below(2) * mass * random.between(0, 4);
  const feet = range(3, (i) => ({
    reach: random.between(0.5, 1),
    bearing: (2 * Math.PI * i) / 3 + spread(random, 0.4),
    load: mass * G * random.between(0.2, 0.5),
    grip: coefficients(random, tame, 0.8),
  }));
  const arm = ({ reach, bearing }) => ["cos", "sin"].map((part) => `${reach}*${part}(a + ${bearing})`);
  const model = {
    coordinates: ["x", "y", "a"],
    lagrangian: `${mass}*((x_dot^2 + y_dot^2) + ${gyration ** 2}*a_dot^2)/2 + ${pull}*x`,
    friction: feet.map((foot, i) => ({
      name: `f${i}`,
      slip: `(x_dot - ${arm(foot)[1]}*a_dot, y_dot + ${arm(foot)[0]}*a_dot)`,
      normal: foot.load,
      ...foot.grip,
    })),
  };
  const initial = {
    x: 0,
    y: 0,
    x_dot: often0(random, 3),
    y_dot: often0(random, 3),
    a_dot: often0(random, 6),
  };
  const mechanism = {
    masses: [mass, mass, mass * gyration ** 2],
    force: () => [pull, 0, 0],
    touches: feet.map(({ reach, bearing, load, grip }) => ({
      load,
      ...grip,
      tangents: (q) => [
        [1, 0, -reach * Math.sin(q[2] + bearing)],
        [0, 1, reach * Math.cos(q[2] + bearing)],
      ],
    })),
  };
  const travel = named(3, (i) => [`f${i}`, [`x + ${arm(feet[i])[0]}`, `y + ${arm(feet[i])[1]}`]]);
  return { scenario: { model, initial, duration: 2 }, angles: ["a"], redundant: true, travel, mechanism };
}

/** The constraint's gradient has length 1, so that its multiplier is the wire's force. */
function bead(random, coordinates, equation, slip, initial) {
  const speeds = coordinates.map((name) => `${name}_dot^2`).join(" + ");
  const model = {
    coordinates,
    lagrangian: `${massOf(random)}*((${speeds})/2 - ${G}*${coordinates.at(-1)})`,
    constraints: [{ name: "wire", equation }],
    friction: [{ name: "f0", slip, normal: "abs(wire_lambda)", ...coefficients(random, false, 1) }],
  };
  return { scenario: { model, initial, duration: 2 }, travel: { f0: coordinates } };
}

/** Above the centre, the hoop's force changes its sign. */
export function beadOnHoop(random) {
  const [radius, angle, speed] = [random.between(0.5, 2), spread(random, 3), often0(random, 7)];
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const initial = { x: radius * sin, y: -radius * cos, x_dot: speed * cos, y_dot: speed * sin };
  return bead(random, ["x", "y"], `sqrt(x^2 + y^2) - ${radius}`, `(x*y_dot - y*x_dot)/${radius}`, initial);
}

export function beadOnWavyWire(random) {
  const [height, x, speed] = [random.between(0.2, 1), spread(random, 3), often0(random, 5)];
  const stretch = `sqrt(1 + (${height}*cos(x))^2)`;
  const initial = { x, y: height * Math.sin(x), x_dot: speed, y_dot: speed * height * Math.cos(x) };
  const slip = `(x_dot + ${height}*cos(x)*y_dot)/${stretch}`;
  return bead(random, ["x", "y"], `(y - ${height}*sin(x))/${stretch}`, slip, initial);
}

/** The slip is the velocity, or its parts along the two directions of a chart whose pole is the top of the sphere. */
export function beadInBowl(random) {
  const [angle, round, down] = [random.between(0.1, 1.4), often0(random, 3), often0(random, 2)];
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const initial = { x: sin, y: 0, z: -cos, x_dot: -down * cos, y_dot: round, z_dot: -down * sin };
  const slip = random.pick(["(x_dot, y_dot, z_dot)", "(x_dot + x*z_dot/(1 - z), y_dot + y*z_dot/(1 - z))"]);
  return bead(random, ["x", "y", "z"], "sqrt(x^2 + y^2 + z^2) - 1", slip, initial);
}
