const { PI, acos, asin, atan2, cos, min, sin, sqrt } = Math;
const G = 6.674e-11;

export default {
  // The orbit is 1/r = (m k/L²)(e cos f − 1). For a large D the deflection is Rutherford's 2 atan(k/(m v² b)).
  "rutherford-scattering": ({ b, v, k, m, D }) => {
    const [E, L] = [(m * v ** 2) / 2 + k / D, m * v * b];
    const e = sqrt(1 + (2 * E * L ** 2) / (m * k ** 2));
    const f = acos((L ** 2 / (m * k * D) + 1) / e);
    return { closest: (k * (1 + e)) / (2 * E), deflection: PI - 2 * f - 2 * asin(b / D) };
  },

  "moon-stopped": ({ d, M, R, a }) => {
    const timeTo = (u) => sqrt(d ** 3 / (2 * G * M)) * (sqrt(u * (1 - u)) + acos(sqrt(u)));
    return { half: timeTo(0.5), fall: timeTo((R + a) / d), impact: sqrt(2 * G * M * (1 / (R + a) - 1 / d)) };
  },

  // The radial motion is Kepler's, with L² − 2 m β in place of L².
  "precessing-orbit": ({ beta, v, r0, k, m }) => {
    const a = k / (2 * (k / r0 + beta / r0 ** 2) - m * v ** 2);
    return {
      least: min(r0, 2 * a - r0),
      lap: 2 * PI * sqrt((m * a ** 3) / k),
      advance: 2 * PI * (1 / sqrt(1 - (2 * beta) / (m * (v * r0) ** 2)) - 1),
    };
  },

  // The cubic for the turning points has the root r0, which leaves r² = q (r + r0).
  "puck-and-hanging-weight": ({ v, r0, m, M, g }) => {
    const q = (m * v ** 2) / (2 * M * g);
    const distance = (q + sqrt(q ** 2 + 4 * q * r0)) / 2;
    const speed = (v * r0) / distance;
    return { distance, speed, pull: ((m * M) / (m + M)) * (g + speed ** 2 / distance) };
  },

  "suborbital-hop": ({ v, alpha, R, g }) => {
    const nu = v ** 2 / (g * R);
    const [a, e] = [R / (2 - nu), sqrt(1 - nu * (2 - nu) * cos(alpha) ** 2)];
    const anomaly = acos((1 - R / a) / e);
    return {
      range: 2 * R * atan2(nu * sin(alpha) * cos(alpha), 1 - nu * cos(alpha) ** 2),
      top: a * (1 + e) - R,
      flight: 2 * sqrt(a ** 3 / (g * R ** 2)) * (PI - anomaly + e * sin(anomaly)),
    };
  },

  "binary-stars": ({ m1, m2, v, d }) => {
    const mu = G * (m1 + m2);
    const a = 1 / (2 / d - v ** 2 / mu);
    const least = min(d, 2 * a - d);
    return { lap: 2 * PI * sqrt(a ** 3 / mu), least, fastest: ((m2 / (m1 + m2)) * v * d) / least };
  },
};
