// The readings of the preset `pendulum-lab`, made with no help from the engine.
export const TRUTH = { g: 9.81, l: 0.8, b: 0.15, theta: (40 * Math.PI) / 180 };
/** The standard deviation of a reading, in degrees. */
export const SCATTER = 0.8;

/** A damped pendulum by the classical Runge–Kutta method, as rows of seconds and degrees, with seeded noise. */
export function madeUpReadings(rows = 161, interval = 0.05) {
  const { g, l, b, theta } = TRUTH;
  const rate = ([angle, speed]) => [speed, (-g / l) * Math.sin(angle) - b * speed];
  const substeps = Math.ceil(interval / 0.002);
  const h = interval / substeps;
  let state = [theta, 0];
  let seed = 1687;
  const uniform = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const ahead = (slope, by) => state.map((value, i) => value + by * slope[i]);

  return Array.from({ length: rows }, (_, row) => {
    const noise = Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
    const reading = [
      Number((row * interval).toFixed(6)),
      Number(((state[0] * 180) / Math.PI + SCATTER * noise).toFixed(1)),
    ];
    for (let step = 0; step < substeps; step++) {
      const k1 = rate(state);
      const k2 = rate(ahead(k1, h / 2));
      const k3 = rate(ahead(k2, h / 2));
      const k4 = rate(ahead(k3, h));
      state = ahead(
        k1.map((slope, i) => slope + 2 * k2[i] + 2 * k3[i] + k4[i]),
        h / 6,
      );
    }
    return reading;
  });
}
