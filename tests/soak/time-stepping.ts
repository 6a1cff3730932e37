// Moreau's midpoint rule, with projected Gauss-Seidel for each step's impulses. It locates no event and chooses no
// mode, so it shares nothing with the engine but the laws. Its error is of the first order in the step.
//
// A mechanism has constant `masses`, a `force(t, q)` and `touches`. A touch has `tangents(q)`, whose products with the
// velocity less `surface(q)` are its slip, a `kinetic` coefficient, and either a `load` or `gap(q)`, `normal(q)` and
// `restitution`.

const MOST_SWEEPS = 200;
/** Of the velocity that a step's forces give. */
const SETTLED = 1e-7;

export const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
/** The velocity along `row` that a unit impulse along `push` gives. */
export const compliance = (masses, row, push) =>
  row.reduce((total, value, i) => total + (value * push[i]) / masses[i], 0);

function advance({ masses, force, touches }, { q, v, loaded = [] }, t, step) {
  const middle = q.map((value, i) => value + (step * v[i]) / 2);
  const forces = force(t + step / 2, middle);
  const after = v.map((value, i) => value + (step * forces[i]) / masses[i]);
  let change = 0;
  const apply = (row, impulse) => {
    for (const [i, mass] of masses.entries()) {
      after[i] += (row[i] * impulse) / mass;
      change = Math.max(change, Math.abs((row[i] * impulse) / mass));
    }
  };
  // A loaded contact stays closed though it drifts a hair apart, or it would miss another's impact.
  const closed = touches
    .filter((touch) => !touch.gap || loaded.includes(touch) || touch.gap(middle) <= 0)
    .map((touch) => {
      const [normal, tangents] = [touch.normal?.(middle), touch.tangents(middle)];
      return {
        source: touch,
        normal,
        tangents,
        kinetic: touch.kinetic ?? 0,
        surface: touch.surface?.(middle) ?? [0, 0],
        rebound: normal && -touch.restitution * Math.min(0, dot(normal, v)),
        softness: tangents.reduce((total, row) => total + compliance(masses, row, row), 0),
        pressed: normal ? 0 : touch.load * step,
        rubbed: tangents.map(() => 0),
      };
    });
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    change = 0;
    for (const touch of closed) {
      const { normal, tangents, rubbed } = touch;
      if (normal) {
        const wanted = (touch.rebound - dot(normal, after)) / compliance(masses, normal, normal);
        const more = Math.max(wanted, -touch.pressed);
        apply(normal, more);
        touch.pressed += more;
      }
      const free = tangents.map(
        (row, k) => rubbed[k] - (dot(row, after) - touch.surface[k]) / touch.softness,
      );
      const [size, bound] = [Math.hypot(...free), touch.kinetic * touch.pressed];
      touch.rubbed = free.map((value) => (size > bound ? (value * bound) / size : value));
      for (const [k, row] of tangents.entries()) apply(row, touch.rubbed[k] - rubbed[k]);
    }
    if (change <= SETTLED * step) break;
  }
  return {
    q: middle.map((value, i) => value + (step * after[i]) / 2),
    v: after,
    loaded: closed.filter((touch) => touch.pressed > 0).map((touch) => touch.source),
  };
}

/** The positions at the ends of `rows` equal parts of the duration, each taken in `steps` steps. */
export function stepThrough(mechanism, start, duration, { rows, steps }) {
  const step = duration / (rows * steps);
  let state = start;
  return Array.from({ length: rows }, (_, row) => {
    for (let i = 0; i < steps; i++) state = advance(mechanism, state, (row * steps + i) * step, step);
    return state.q;
  });
}
