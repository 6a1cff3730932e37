// Models of any size, written out in full. The tests and the benchmark share them.
import { named, range, sum } from "../trust/random.ts";

export const GRAVITY = 9.81;

/** Beads between fixed ends. `coupling` is the entry of the mass matrix between neighbours. */
export function beads(count, coupling = 0) {
  const y = (i) => (i >= 0 && i < count ? `y${i}` : "0");
  const kinetic = sum(count, (i) => `y${i}'^2/2${coupling && i ? `+${coupling}*y${i}'*y${i - 1}'` : ""}`);
  return {
    coordinates: range(count, y),
    lagrangian: `${kinetic}-(${sum(count + 1, (i) => `(${y(i)}-${y(i - 1)})^2/2`)})`,
  };
}

/** Unit masses on unit rods, from the origin down. `across` gives each rod's horizontal extent. */
export function linkedChain(links, across) {
  const apart = (axis, i) => (i ? `(${axis}${i}-${axis}${i - 1})` : `${axis}0`);
  const initial = {};
  for (let i = 0; i < links; i++) {
    const extent = across(i);
    initial[`x${i}`] = (initial[`x${i - 1}`] ?? 0) + extent;
    initial[`y${i}`] = (initial[`y${i - 1}`] ?? 0) - Math.sqrt(1 - extent ** 2);
  }
  const model = {
    coordinates: Object.keys(initial),
    lagrangian: sum(links, (i) => `(x${i}'^2+y${i}'^2)/2-${GRAVITY}*y${i}`),
    constraints: range(links, (i) => `${apart("x", i)}^2+${apart("y", i)}^2=1`),
  };
  return { model, initial };
}

/** Unit masses of height 1 over a floor, each `gap` above the last. They do not bounce. */
export function column(count, gap) {
  const model = {
    coordinates: range(count, (i) => `y${i}`),
    lagrangian: sum(count, (i) => `y${i}'^2/2-${GRAVITY}*y${i}`),
    contacts: range(count, (i) => ({ name: `c${i}`, gap: i ? `y${i}-y${i - 1}-1` : "y0", restitution: 0 })),
  };
  return { model, initial: named(count, (i) => [`y${i}`, i + (i + 1) * gap]) };
}
