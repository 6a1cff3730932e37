const { exp, sqrt } = Math;

export default {
  raindrop: ({ r0, sigma, h, rho, g }) => {
    // The radius grows in step with the fall, and (r³v)² then has the slope 2g r⁶.
    const growth = sigma / (4 * rho);
    const radius = r0 + growth * h;
    const memory = (r0 / radius) ** 7;
    return {
      radius,
      speed: sqrt((2 * g * radius * (1 - memory)) / (7 * growth)),
      acceleration: (g * (1 + 6 * memory)) / 7,
    };
  },

  "chain-on-a-scale": ({ m, g }) => ({ halfway: 1.5 * m * g, last: 3 * m * g, ratio: 3 }),

  "wagon-under-a-hopper": ({ q, v, M, l }) => {
    const growth = exp((q * l) / (M * v));
    const sand = M * (growth - 1);
    return { time: sand / q, sand, speed: v / growth };
  },
};
