import { bisect } from "./bisect.ts";

const { acosh, cos, sin, sqrt } = Math;

export default {
  "atwood-machine": ({ m1, m2, M, h, g }) => {
    const a = ((m1 - m2) * g) / (m1 + m2 + M / 2);
    return { acceleration: a, left: m1 * (g - a), right: m2 * (g + a), speed: sqrt(2 * a * h) };
  },

  "table-and-weight": ({ mu, m1, m2, h, g }) => {
    const a = ((m2 - mu * m1) * g) / (m1 + m2);
    return { acceleration: a, tension: m2 * (g - a), distance: h + (a * h) / (mu * g) };
  },

  "block-on-a-slab": ({ mu_s, mu_k, k, m, M, d, g }) => {
    const pull = mu_s * (M + m) * g;
    // The slab gains on the block with an acceleration that starts at this, and grows at k/M.
    const gain = ((mu_s - mu_k) * (M + m) * g) / M;
    const sliding = bisect((t) => (gain * t ** 2) / 2 + (k * t ** 3) / (6 * M) - d, 0, 10);
    return { slip: pull / k, pull, end: pull / k + sliding };
  },

  "sliding-wedge": ({ m, M, alpha, l, g }) => {
    const inertia = M + m * sin(alpha) ** 2;
    return {
      acceleration: (m * g * sin(alpha) * cos(alpha)) / inertia,
      time: sqrt((2 * l * inertia) / ((M + m) * g * sin(alpha))),
      recoil: (m * l * cos(alpha)) / (M + m),
    };
  },

  "movable-pulley": ({ m1, m2, g }) => {
    const load = ((2 * m2 - m1) * g) / (m1 + 4 * m2);
    return { load, counterweight: -2 * load, tension: (3 * m1 * m2 * g) / (m1 + 4 * m2) };
  },

  "chain-off-a-table": ({ a, mu, l, m, g }) => {
    const balance = (mu * l) / (1 + mu);
    const rate = sqrt(((1 + mu) * g) / l);
    const time = a > balance ? acosh((l - balance) / (a - balance)) / rate : Infinity;
    // Close to the balance, the slide outlasts the duration.
    if (time > 4 * sqrt(l / g)) return { time: NaN, speed: NaN, heat: NaN };
    return {
      time,
      speed: rate * sqrt((l - balance) ** 2 - (a - balance) ** 2),
      heat: (mu * m * g * (l - a) ** 2) / (2 * l),
    };
  },
};
