import type { Scenario } from "../../src/package/types.ts";
import { named, range, sum } from "../trust/random.ts";

export interface Workload {
  /** Peers find their hand-derived equations by it. */
  name: string;
  title: string;
  scenario: Scenario & {
    parameters: Record<string, number>;
    initial: Record<string, number>;
    duration: number;
  };
  /** The state's columns, in the order that the peers' equations use. */
  state: string[];
  /** The first of `state`, if its upward zeros are to be found. */
  section?: string;
  /** Too large for a peer in plain Python, and for many runs. */
  large?: boolean;
  /** End states then have nothing in common. */
  chaotic?: boolean;
}

/** A chain of unit masses and rods, typed through its Cartesian positions, released at rest. */
export function chain(links: number, angle: number) {
  const each = (make: (i: number) => string) => Array.from({ length: links }, (_, i) => make(i + 1));
  const definitions = {};
  for (let i = 1; i <= links; i++) {
    definitions[`x${i}`] = `${i > 1 ? `x${i - 1} + ` : ""}sin(theta${i})`;
    definitions[`y${i}`] = `${i > 1 ? `y${i - 1} ` : ""}- cos(theta${i})`;
  }
  const coordinates = each((i) => `theta${i}`);
  const kinetic = each((i) => `x${i}_dot^2 + y${i}_dot^2`).join(" + ");
  const parameters = { g: 9.81 };
  return {
    model: {
      coordinates,
      parameters,
      definitions,
      lagrangian: `(${kinetic})/2 - g*(${each((i) => `y${i}`).join(" + ")})`,
    },
    parameters,
    initial: Object.fromEntries(
      coordinates.flatMap((name) => [
        [name, angle],
        [`${name}_dot`, 0],
      ]),
    ),
  };
}

const parameters = { l0: 1, k: 40, m: 1, g: 9.81 };

const henonHeiles: Workload = {
  name: "henon-heiles",
  title: "C. Henon-Heiles",
  scenario: {
    model: { coordinates: ["x", "y"], lagrangian: "(x_dot^2 + y_dot^2 - x^2 - y^2)/2 - x^2*y + y^3/3" },
    parameters: {},
    initial: { x: 0, y: 0.2587703282931232, x_dot: -0.2525875586263492, y_dot: -0.2178423952983717 },
    duration: 2000,
  },
  state: ["x", "y", "x_dot", "y_dot"],
};

const withRates = (coordinates: string[]) => [...coordinates, ...coordinates.map((name) => `${name}_dot`)];

/** Unit masses between fixed ends, whose springs pull with d + d^3, in their lowest mode. */
function lattice(count: number): Workload {
  const coordinates = range(count, (i) => `y${i}`);
  const stretch = (i) => `(${coordinates[i] ?? 0} - ${coordinates[i - 1] ?? 0})`;
  const springs = sum(count + 1, (i) => `${stretch(i)}^2/2 + ${stretch(i)}^4/4`);
  const state = withRates(coordinates);
  const start = (i) => (i < count ? 4 * Math.sin((Math.PI * (i + 1)) / (count + 1)) : 0);
  return {
    name: "lattice",
    title: `D. Lattice of ${count} masses`,
    scenario: {
      model: { coordinates, lagrangian: `${sum(count, (i) => `y${i}_dot^2/2`)} - (${springs})` },
      parameters: {},
      initial: named(state.length, (i) => [state[i], start(i)]),
      duration: 5000,
    },
    state,
    large: true,
  };
}

/** A star at rest, and planets on tilted orbits that are nearly circles. G is 1. */
function planets(masses: number[], radii: number[]): Workload {
  const count = masses.length;
  const coordinates = range(count, (i) => [`x${i}`, `y${i}`, `z${i}`]).flat();
  const squared = (part) => ["x", "y", "z"].map((axis) => `${part(axis)}^2`).join(" + ");
  const kinetic = sum(count, (i) => `m${i}*(${squared((axis) => `${axis}${i}_dot`)})/2`);
  const pull = (i, j) => `m${i}*m${j}/sqrt(${squared((axis) => `(${axis}${i} - ${axis}${j})`)})`;
  const parameters = named(count, (i) => [`m${i}`, masses[i]]);
  const positions = radii.flatMap((r, i) => [r * Math.cos(2 * i), r * Math.sin(2 * i), 0]);
  const velocities = radii.flatMap((r, i) =>
    [-Math.sin(2 * i), Math.cos(2 * i), 0.02 * i].map((part) => (r && 1.02 * part) / Math.sqrt(r || 1)),
  );
  const state = withRates(coordinates);
  return {
    name: "planets",
    title: `E. A star and ${count - 1} planets`,
    scenario: {
      model: {
        coordinates,
        parameters,
        lagrangian: `${kinetic} + ${sum(count - 1, (i) => sum(i + 1, (j) => pull(i + 1, j)))}`,
      },
      parameters,
      initial: named(state.length, (i) => [state[i], [...positions, ...velocities][i]]),
      duration: 60_000,
    },
    state,
    large: true,
  };
}

export const WORKLOADS: Workload[] = [
  {
    name: "elastic-pendulum",
    title: "A. Elastic pendulum",
    scenario: {
      model: {
        coordinates: ["x", "theta"],
        parameters,
        lagrangian: "m*(x_dot^2 + (l0 + x)^2*theta_dot^2)/2 + m*g*(l0 + x)*cos(theta) - k*x^2/2",
      },
      parameters,
      initial: { x: 0.1, theta: 0.8, x_dot: 0, theta_dot: 0 },
      duration: 1000,
    },
    state: ["x", "theta", "x_dot", "theta_dot"],
  },
  {
    name: "double-pendulum",
    title: "B. Double pendulum",
    scenario: { ...chain(2, 1.5), duration: 1000 },
    state: ["theta1", "theta2", "theta1_dot", "theta2_dot"],
    chaotic: true,
  },
  henonHeiles,
  { ...henonHeiles, title: "C. Henon-Heiles with the section x = 0", section: "x" },
  lattice(64),
  planets([1, 1e-3, 3e-4, 4e-5, 5e-5, 1e-8], [0, 5, 9.5, 19, 30, 45]),
];
