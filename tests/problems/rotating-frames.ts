import { bisect } from "./bisect.ts";

const { PI, acos, acosh, cos, hypot, sin, sqrt } = Math;

export default {
  "bead-on-a-whirling-rod": ({ omega, r0, l, m }) => ({
    time: acosh(l / r0) / omega,
    speed: omega * sqrt(2 * l ** 2 - r0 ** 2),
    force: 2 * m * omega ** 2 * sqrt(l ** 2 - r0 ** 2),
  }),

  // Seen from outside, the ball flies straight on.
  "drop-in-a-space-station": ({ h, R, omega }) => {
    const fall = sqrt(R ** 2 - (R - h) ** 2) / (omega * (R - h));
    return { fall, behind: R * (omega * fall - acos(1 - h / R)) };
  },

  // Across the axis the path is a cycloid of rate w = 2Ω. Its u − sin u is a series, as u is under 0.005.
  "eastward-fall": ({ h, lambda, Omega, g }) => {
    const w = 2 * Omega;
    const drop = (t) =>
      (g * (t * sin(lambda)) ** 2) / 2 + 2 * g * ((cos(lambda) * sin((w * t) / 2)) / w) ** 2;
    const fall = bisect((t) => drop(t) - h, 0, 20);
    return { fall, drift: ((g * cos(lambda) * w * fall ** 3) / 6) * (1 - (w * fall) ** 2 / 20) };
  },

  // The solution of Clohessy and Wiltshire.
  "wrench-in-orbit": ({ alpha, v, T }) => {
    const [forward, up] = [v * cos(alpha), v * sin(alpha)];
    return { ahead: -3 * forward * T, rise: ((2 * forward + hypot(up, 2 * forward)) * T) / (2 * PI) };
  },
};
