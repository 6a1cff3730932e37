const { PI, acos, asin, atan2, cos, hypot, sin, sqrt } = Math;

export default {
  "ballistic-pendulum": ({ v, m, M, l, g }) => {
    const speed = (m * v) / (m + M);
    return { speed, lost: M / (m + M), angle: acos(1 - speed ** 2 / (2 * g * l)) };
  },

  "stacked-balls": ({ e, m, M, h, g }) => {
    const boost = ((1 + e) ** 2 * M) / (M + m) - 1;
    return { speed: boost * sqrt(2 * g * h), height: boost ** 2 * h, gain: boost ** 2 };
  },

  "glancing-collision": ({ b, e, m1, m2, v, R }) => {
    const recoil = -asin(b / (2 * R));
    const impulse = ((1 + e) * m1 * m2 * v * cos(recoil)) / (m1 + m2);
    const [along, across] = [v - (impulse * cos(recoil)) / m1, (-impulse * sin(recoil)) / m1];
    return { deflection: atan2(across, along), recoil, first: hypot(along, across), second: impulse / m2 };
  },

  "puck-and-rod": ({ b, e, m, M, v, l }) => {
    const inertia = (M * l ** 2) / 12;
    const impulse = ((1 + e) * v) / (1 / m + 1 / M + b ** 2 / inertia);
    return {
      rebound: v - impulse / m,
      centre: impulse / M,
      spin: (impulse * b) / inertia,
      still: l ** 2 / (12 * b),
    };
  },

  "spring-buffer": ({ m1, m2, k, v }) => {
    const rate = sqrt(k / m1 + k / m2);
    return {
      compression: v / rate,
      contact: PI / rate,
      left: ((m1 - m2) * v) / (m1 + m2),
      right: (2 * m1 * v) / (m1 + m2),
    };
  },
};
