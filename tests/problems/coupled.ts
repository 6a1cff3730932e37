import { simpson } from "./simpson.ts";

const { PI, cos, hypot, sin, sqrt } = Math;

export default {
  "three-atoms-in-a-line": ({ m, M, k }) => ({
    slow: 2 * PI * sqrt(m / k),
    fast: (2 * PI) / sqrt(k / m + (2 * k) / M),
  }),

  // With sin(θ/2) = sin(α/2) sin u, the period is a pendulum's with the extra factor √(1 − μ cos²θ).
  "pendulum-on-a-free-cart": ({ alpha, M, m, l, g }) => {
    const mu = m / (M + m);
    const pace = (u) => {
      const half = (sin(alpha / 2) * sin(u)) ** 2;
      return sqrt((1 - mu * (1 - 2 * half) ** 2) / (1 - half));
    };
    return {
      travel: 2 * mu * l * sin(alpha),
      speed: sqrt(2 * g * l * (1 - cos(alpha)) * (1 - mu)),
      swing: 4 * sqrt(l / g) * simpson(pace, 0, PI / 2),
    };
  },

  "wilberforce-pendulum": ({ epsilon, k, m, I }) => {
    const [low, high] = [-1, 1].map((sign) => sqrt(k / m + (sign * epsilon) / (2 * sqrt(m * I))));
    return { slow: (2 * PI) / low, fast: (2 * PI) / high, handover: PI / (high - low) };
  },

  // Den Hartog's steady amplitudes.
  "vibration-absorber": {
    truth: ({ omega, k, c, m, F, M, K }) => {
      const [mount, inertia] = [K - M * omega ** 2, m * omega ** 2];
      const determinant = hypot(mount * (k - inertia) - inertia * k, c * omega * (mount - inertia));
      return {
        machine: (F * hypot(k - inertia, c * omega)) / determinant,
        absorber: (F * hypot(k, c * omega)) / determinant,
      };
    },
    // What is left of the start after 45 s. With a weaker damper, or out of tune, more is.
    tolerance: 1e-3,
    vary: { c: [7, 10], m: [1.8, 2.1], k: [180, 220] },
  },
};
