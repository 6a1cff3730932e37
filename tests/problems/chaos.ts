const { PI, abs, atan2, cos, sin, sqrt } = Math;

/** The standard map, from rest: the angle and the turn per period just after the tenth kick. */
function kicked(start, K) {
  let [angle, turn] = [start, 0];
  for (let kick = 0; kick < 10; kick++) {
    angle += turn;
    turn += K * sin(angle);
  }
  return { angle, turn };
}

/** The two distances along a ray at which it meets a circle, or NaN. */
function crossings({ x, y, dx, dy }, [cx, cy], radius) {
  const along = (cx - x) * dx + (cy - y) * dy;
  const half = sqrt(along ** 2 + radius ** 2 - (cx - x) ** 2 - (cy - y) ** 2);
  return [along - half, along + half];
}

function rungeKutta(rates, state, h) {
  const ahead = (slope, share) => rates(state.map((value, i) => value + share * h * slope[i]));
  const k1 = rates(state);
  const k2 = ahead(k1, 0.5);
  const k3 = ahead(k2, 0.5);
  const k4 = ahead(k3, 1);
  return state.map((value, i) => value + (h * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i])) / 6);
}

export default {
  "kicked-rotor": {
    truth: ({ K, theta0, delta, T }) => {
      const [rotor, twin] = [kicked(theta0, K), kicked(theta0 + delta, K)];
      return { rate: rotor.turn / T, growth: abs(twin.angle - rotor.angle) / delta };
    },
    // Ten kicks can magnify a rounding error by K¹⁰.
    tolerance: 1e-7,
  },

  // By tracing the ray from circle to circle. Each bounce magnifies a rounding error.
  "three-disks": {
    truth: ({ b, a, R, v }) => {
      const centres = [1, 2, 3].map((i) => [R * cos((2 * PI * i) / 3), R * sin((2 * PI * i) / 3)]);
      let ray = { x: -sqrt(4 * R ** 2 - b ** 2), y: b, dx: 1, dy: 0 };
      for (let bounces = 0, way = 0; ; bounces++) {
        const [hit] = centres
          .map((centre) => ({ centre, far: crossings(ray, centre, a)[0] }))
          .filter(({ far }) => far > 0)
          .sort((one, other) => one.far - other.far);
        if (!hit)
          return {
            bounces,
            stay: (way + crossings(ray, [0, 0], 2 * R)[1]) / v,
            direction: atan2(ray.dy, ray.dx),
          };
        const [x, y] = [ray.x + hit.far * ray.dx, ray.y + hit.far * ray.dy];
        const mirrored = 2 * atan2(y - hit.centre[1], x - hit.centre[0]) + PI - atan2(ray.dy, ray.dx);
        ray = { x, y, dx: cos(mirrored), dy: sin(mirrored) };
        way += hit.far;
      }
    },
    tolerance: 1e-7,
  },

  // Lorenz's equations with b = 1, in X = ω/k and the time k t. Empty cups are Y = 0, Z = r.
  "leaky-water-wheel": {
    truth: ({ q, k, nu, I, R, omega0, g }) => {
      const [sigma, r] = [nu / (I * k), (g * R * q) / (2 * nu * k ** 2)];
      const lorenz = ([X, Y, Z]) => [sigma * (Y - X), r * X - Y - X * Z, X * Y - Z];
      const perSecond = 1000;
      const found = { rate: 0, reversals: 0 };
      let state = [omega0 / k, 0, r];
      for (let step = 1; step <= 60 * perSecond; step++) {
        const next = rungeKutta(lorenz, state, k / perSecond);
        if (next[0] * state[0] < 0) found.reversals++;
        if (step === 20 * perSecond) found.rate = k * next[0];
        state = next;
      }
      return found;
    },
    tolerance: 1e-8,
  },
};
