import { ellipticK } from "../engine/support.ts";

const { cos, sin, sqrt } = Math;

const afterKerb = ({ v, h, R }) => v * (1 - (2 * h) / (3 * R));

export default {
  "pulled-spool": ({ theta, r, R, F, m, kappa }) => {
    const acceleration = (F * (cos(theta) - r / R)) / (m * (1 + kappa));
    return { acceleration, friction: m * acceleration - F * cos(theta), distance: 2 * acceleration };
  },

  "marble-loop": ({ h, R, m, g }) => {
    const speed = (drop) => sqrt((10 * g * drop) / 7);
    const high = h > 2.7 * R ? speed(h - 2 * R) : NaN;
    return { low: speed(h), high, force: m * (high ** 2 / R - g) };
  },

  "cylinder-in-a-trough": ({ theta0, kappa, r, R, m, g }) => ({
    cycle: 4 * sqrt(((1 + kappa) * (R - r)) / g) * ellipticK(sin(theta0 / 2)),
    speed: sqrt((2 * g * (R - r) * (1 - cos(theta0))) / (1 + kappa)),
    friction: (m * g * sin(theta0) * kappa) / (1 + kappa),
  }),

  "wheel-and-kerb": {
    truth: (p) => {
      const after = afterKerb(p);
      return { after, lost: 1 - (after / p.v) ** 2, top: sqrt(after ** 2 - (4 * p.g * p.h) / 3) };
    },
    // The corner must grip as the climb begins, and a wheel that only just gets up outlasts the duration.
    where: (p) => {
      const [upright, squared] = [1 - p.h / p.R, afterKerb(p) ** 2];
      const grips = p.mu * (p.g * upright - squared / p.R) > (p.g * sqrt(1 - upright ** 2)) / 3;
      const spare = squared - (4 * p.g * p.h) / 3;
      return grips && (spare < 0 || spare > 0.2);
    },
  },
};
