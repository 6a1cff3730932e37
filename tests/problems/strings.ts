const { hypot, sqrt } = Math;

export default {
  // The continuous strings' ratios. The beads keep them for areas, which belong to the longest waves.
  "pulse-at-a-knot": {
    truth: ({ mu1, mu2 }) => {
      const n = sqrt(mu2 / mu1);
      return { reflected: (1 - n) / (1 + n), passed: 2 / (n * (1 + n)) };
    },
    // The pulses' tails still reach the knot and the ends.
    tolerance: 1e-4,
  },

  // The steady complex amplitudes obey y[j − 1] = z y[j] − y[j + 1], from 0 at the fixed end.
  "meldes-string": {
    truth: ({ omega, T, mu, L, A, gamma }) => {
      const inertia = (mu * (L / 24) ** 2) / T;
      const [re, im] = [2 - inertia * omega ** 2, inertia * gamma * omega];
      const y = [
        [0, 0],
        [1, 0],
      ];
      for (let j = 1; j < 24; j++)
        y.push([re * y[j][0] - im * y[j][1] - y[j - 1][0], re * y[j][1] + im * y[j][0] - y[j - 1][1]]);
      const gain = hypot(...y[12]) / hypot(...y[24]);
      return { amplitude: A * gain, gain };
    },
    // What is left of the start after 45 s, exp(−γ t/2).
    tolerance: 1e-4,
  },

  // The centre of mass falls freely through the mean stretch below it, to a bottom that is taken not to move.
  "falling-slinky": {
    truth: ({ M, k, g }) => {
      const drop = ((M * g) / (6 * k)) * (17 / 16);
      return { collapse: sqrt((2 * drop) / g), speed: sqrt(2 * g * drop) };
    },
    // With 16 coils, the bottom moves a little before the others reach it.
    tolerance: 1e-4,
  },
};
