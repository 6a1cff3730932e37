import { simpson } from "./simpson.ts";

const { PI, SQRT2, asin, cos, hypot, sin, sqrt } = Math;

export default {
  // θ'² = (3g/l)(sin α − sin θ), and sin θ = sin α − u² takes the root out of the time's integral.
  "faster-than-falling": ({ alpha, l, m, g }) => {
    const time =
      sqrt(l / (3 * g)) * simpson((u) => 2 / sqrt(1 - (sin(alpha) - u ** 2) ** 2), 0, sqrt(sin(alpha)));
    return {
      speed: sqrt(3 * g * l * sin(alpha)),
      reaction: m * g * hypot(1.5 * sin(alpha), 0.25),
      lead: l * sin(alpha) - (g * time ** 2) / 2,
    };
  },

  "ladder-leaves-the-wall": ({ alpha, l, g }) => ({
    parting: (2 / 3) * l * sin(alpha),
    drift: sqrt(g * l * sin(alpha) ** 3) / 3,
  }),

  // The axis circles L at the rate L/I₁.
  "wobbling-plate": ({ alpha, omega3 }) => ({ wobble: (PI * cos(alpha)) / omega3, ratio: 2 / cos(alpha) }),

  // The angular momentum about the edge is kept. The sliders stop short of a blow that makes the edge hop.
  "crate-at-a-ridge": ({ v, a, g }) => {
    const centre = a / 2 + (3 * v ** 2) / (16 * g);
    return {
      spin: (3 * v) / (4 * a),
      lost: 5 / 8,
      most: centre < a / SQRT2 ? asin((SQRT2 * centre) / a) - PI / 4 : PI / 2,
    };
  },

  "edge-mill": ({ Omega, r, m, g }) => ({
    force: m * (g + (r * Omega ** 2) / 2),
    gain: 1 + (r * Omega ** 2) / (2 * g),
  }),
};
