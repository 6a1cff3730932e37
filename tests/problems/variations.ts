import { simpson } from "./simpson.ts";

const { PI, acosh, atan2, cos, hypot, sin, sqrt } = Math;

export default {
  // On the circle v² = 2 g ρ sin u, and u = w² takes the root out of the time's integral.
  brachistochrone: ({ phi_B, a, g }) => {
    const [across, down] = [a * (phi_B - sin(phi_B)), a * (1 - cos(phi_B))];
    const rho = (across ** 2 + down ** 2) / (2 * across);
    const pace = (w) => (w === 0 ? 2 : (2 * w) / sqrt(sin(w ** 2)));
    return {
      t_cycloid: phi_B * sqrt(a / g),
      t_circle: sqrt(rho / (2 * g)) * simpson(pace, 0, sqrt(atan2(down, rho - across))),
      t_line: hypot(across, down) * sqrt(2 / (g * down)),
    };
  },

  // n cos(slope) keeps its value, so the ray is a catenary. A steep one ends on the road.
  mirage: ({ alpha, k, h }) => {
    const least = (1 + k * h) * cos(alpha);
    if (least < 1) return { dip: 0, reach: Number.NaN };
    return { dip: (least - 1) / k, reach: (2 * least * acosh(1 / cos(alpha))) / k };
  },

  // On the unrolled cone the path is straight.
  "geodesic-on-a-cone": ({ beta, alpha, d }) => ({
    nearest: d * sin(beta),
    way: 2 * d * cos(beta),
    winding: (PI - 2 * beta) / sin(alpha),
  }),
};
