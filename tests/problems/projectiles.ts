import { bisect } from "./bisect.ts";

const { acos, atan, atanh, cos, expm1, hypot, log1p, sin, sqrt } = Math;

export default {
  "monkey-and-hunter": ({ v, d, h, g }) => {
    const time = hypot(d, h) / v;
    const fall = (g * time ** 2) / 2;
    return fall < h ? { time, fall, sag: fall } : { time: NaN, fall: NaN, sag: NaN };
  },

  "throw-up-a-slope": ({ v, theta, alpha, g }) => ({
    range: (2 * v ** 2 * sin(theta) * cos(theta + alpha)) / (g * cos(alpha) ** 2),
    flight: (2 * v * sin(theta)) / (g * cos(alpha)),
    clearance: (v * sin(theta)) ** 2 / (2 * g * cos(alpha)),
  }),

  "linear-drag": ({ b, alpha, v, m, g }) => {
    const tau = m / b;
    const coasted = (t) => -tau * expm1(-t / tau);
    const height = (t) => (v * sin(alpha) + g * tau) * coasted(t) - g * tau * t;
    const rise = tau * log1p((v * sin(alpha)) / (g * tau));
    const flight = bisect(height, rise, (2 * v) / g);
    return { top: height(rise), flight, range: v * cos(alpha) * coasted(flight) };
  },

  "quadratic-drag": ({ v0, c, m, g }) => {
    const terminal = sqrt((m * g) / c);
    const speed = (v0 * terminal) / hypot(v0, terminal);
    return {
      height: (terminal ** 2 / (2 * g)) * log1p((v0 / terminal) ** 2),
      rise: (terminal / g) * atan(v0 / terminal),
      fall: (terminal / g) * atanh(speed / terminal),
      speed,
    };
  },

  "off-the-dome": ({ v, R, g }) => {
    const angle = acos(2 / 3 + v ** 2 / (3 * g * R));
    const speed = sqrt(g * R * cos(angle));
    const down = speed * sin(angle);
    const flight = (sqrt(down ** 2 + 2 * g * R * cos(angle)) - down) / g;
    return { angle, speed, distance: R * sin(angle) + speed * cos(angle) * flight };
  },
};
