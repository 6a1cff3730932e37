import { ellipticK } from "../engine/support.ts";

const { PI, atan2, ceil, cos, exp, hypot, sin, sqrt } = Math;

export default {
  "damped-oscillator": {
    truth: ({ c, k, m }) => {
      const decay = c / (2 * m);
      const cycle = (2 * PI) / sqrt(k / m - decay ** 2);
      return { cycle, ratio: exp(-decay * cycle), decrement: decay * cycle };
    },
    // Nearer to critical damping, the second peak is lost in the rounding of the first.
    where: ({ c, k, m }) => c < 1.7 * sqrt(k * m),
  },

  "dry-friction-oscillator": ({ mu, A, k, m, g }) => {
    const held = (mu * m * g) / k;
    const halves = ceil((A - held) / (2 * held));
    const place = (-1) ** halves * (A - 2 * halves * held);
    return { time: halves * PI * sqrt(m / k), place, path: (A ** 2 - place ** 2) / (2 * held) };
  },

  "unbalanced-machine": {
    truth: ({ omega, c, k, M, m, e }) => {
      const [elastic, viscous] = [k - M * omega ** 2, c * omega];
      const shaking = (m * e * omega ** 2) / hypot(elastic, viscous);
      return { shaking, lag: atan2(viscous, elastic), force: shaking * hypot(k, viscous) };
    },
    // At the end, exp(-22.5) of the start is left.
    tolerance: 1e-8,
  },

  "physical-pendulum": ({ d, theta0, l, m, g }) => {
    const length = d + l ** 2 / (12 * d);
    const speed = sqrt((2 * g * (1 - cos(theta0))) / length);
    return {
      cycle: 4 * sqrt(length / g) * ellipticK(sin(theta0 / 2)),
      speed,
      force: m * (g + d * speed ** 2),
    };
  },

  "bungee-jump": ({ k, l, m, g }) => {
    const [rate, sag, taut] = [sqrt(k / m), (m * g) / k, sqrt(2 * g * l)];
    const amplitude = hypot(sag, taut / rate);
    return {
      depth: l + sag + amplitude,
      time: taut / g + (PI / 2 + atan2(sag, taut / rate)) / rate,
      speed: rate * amplitude,
      pull: k * (sag + amplitude),
    };
  },
};
