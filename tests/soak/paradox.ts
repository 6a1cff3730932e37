// Whether Painlevé's paradox can arise at a position of a mechanism, as time-stepping.ts describes one.
//
// Each closed contact holds its normal n. Sliding, it pushes along n ± mu t; stuck, it holds t too. The forces then
// solve a system whose matrix is (held rows) M^-1 (pushes), and without friction its determinant is positive. They
// exist and are unique for every load unless friction turns the determinant of some such choice to zero or below.

import { compliance } from "./time-stepping.ts";

/** A stop comes as the determinant nears zero, since the forces then grow without bound. */
const NEARLY_SINGULAR = 1e-2;
const DEPENDENT = 1e-12;
const CLOSED = 1e-6;

function determinant([first, ...rest]) {
  if (!first) return 1;
  const minor = (column) => determinant(rest.map((row) => row.filter((_, j) => j !== column)));
  return first.reduce((total, value, j) => total + (-1) ** j * value * minor(j), 0);
}

/** Lists of [row, push]: open, stuck, and sliding each way. */
function modesOf(touch, q) {
  const [normal, [tangent]] = [touch.normal(q), touch.tangents(q)];
  const mu = touch.static ?? touch.kinetic ?? 0;
  const sliding = [mu, -mu].map((drag) => [[normal, normal.map((value, i) => value + drag * tangent[i])]]);
  return [[], ...sliding, ...(mu > 0 ? [[normal, tangent].map((row) => [row, row])] : [])];
}

export function admitsParadox({ masses, touches }, q) {
  const choices = touches
    .filter((touch) => touch.gap?.(q) < CLOSED)
    .reduce((all, touch) => all.flatMap((some) => modesOf(touch, q).map((mode) => [...some, ...mode])), [[]]);
  return choices.some((pairs) => {
    if (pairs.length > masses.length) return false;
    const of = (side) =>
      determinant(pairs.map(([row]) => pairs.map((pair) => compliance(masses, row, pair[side]))));
    const size = pairs.reduce((product, [row]) => product * compliance(masses, row, row), 1);
    return of(0) > DEPENDENT * size && of(1) < NEARLY_SINGULAR * of(0);
  });
}
