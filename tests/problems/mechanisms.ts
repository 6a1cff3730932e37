const { PI, acos, asin, exp, hypot, max, sin, sqrt } = Math;

const steadyCosine = ({ omega, M, m, l, g }) => ((m + M) * g) / (m * l * omega ** 2);

/** The rate at which the governor's slowest small motion dies away. */
function settling(p) {
  const { omega, M, m, l, c } = p;
  const spread = 1 - steadyCosine(p) ** 2;
  const inertia = 2 * l ** 2 * (m + 2 * M * spread);
  const decay = c / (2 * inertia);
  return decay - sqrt(max(0, decay ** 2 - (2 * m * (l * omega) ** 2 * spread) / inertia));
}

function servo({ K_p, K_d, n, J, J_m }) {
  const inertia = J + n ** 2 * J_m;
  const rate = sqrt((n * K_p) / inertia);
  return { rate, zeta: (n * K_d) / (2 * inertia * rate) };
}

export default {
  "flyball-governor": {
    truth: (p) => ({ angle: acos(steadyCosine(p)), rise: 2 * p.l * (1 - steadyCosine(p)) }),
    // The arms must rise, and settle within the 8 s of the run.
    where: (p) => steadyCosine(p) < 0.85 && settling(p) > 2,
    tolerance: 1e-5,
  },

  "quick-return": ({ r, d, l, omega }) => ({
    stroke: (2 * l * r) / d,
    ratio: (PI + 2 * asin(r / d)) / (PI - 2 * asin(r / d)),
    speed: (l * omega * r) / (d - r),
  }),

  "cam-follower": ({ omega, k, F0, e, m, g }) => {
    const [load, excess] = [m * g + F0, e * (m * omega ** 2 - k)];
    if (excess <= load + k * e) return { angle: NaN, lift: 2 * e };
    const cosine = -(load + k * e) / excess;
    const angle = acos(cosine);
    // In flight it swings on the spring, about the lift -load/k.
    const amplitude = hypot(e * (1 - cosine) + load / k, e * omega * sin(angle) * sqrt(m / k));
    return { angle, lift: amplitude - load / k };
  },

  "geared-servo": {
    truth: (p) => {
      const { rate, zeta } = servo(p);
      const swing = rate * sqrt(1 - zeta ** 2);
      return {
        rise: (PI - acos(zeta)) / swing,
        time: PI / swing,
        overshoot: exp((-PI * zeta * rate) / swing),
      };
    },
    // Nearer to critical damping, the overshoot comes too late or is lost in rounding.
    where: (p) => servo(p).zeta < 0.9,
  },
};
