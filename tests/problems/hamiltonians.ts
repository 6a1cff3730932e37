const { PI, abs, acosh, cos, log, sin, sinh, sqrt, tanh } = Math;

export default {
  "constant-force-to-the-stars": ({ F, D, m }) => {
    const c = 299792458;
    const [rapidity, time] = [acosh(1 + (F * D) / (m * c ** 2)), (m * c) / F];
    return { home: time * sinh(rapidity), aboard: time * rapidity, speed: tanh(rapidity) };
  },

  "crossed-fields": ({ v0, E, B }) => {
    const omega = (1.602e-19 * B) / 1.673e-27;
    return { lap: (2 * PI) / omega, band: (2 * abs(E / B - v0)) / omega, drift: E / B };
  },

  "morse-oscillator": ({ f, D, a, m }) => ({
    stretch: -log(1 - sqrt(f)) / a,
    swing: (2 * PI) / (a * sqrt((2 * D * (1 - f)) / m)),
    area: ((2 * PI) / a) * sqrt(2 * m * D) * (1 - sqrt(1 - f)),
  }),

  // In u = 1 + t/τ the equation is Euler's, and x = A √u (cos(μ ln u) − sin(μ ln u)/(2μ)).
  "adiabatic-invariant": ({ tau, omega0 }) => {
    const mu = sqrt((omega0 * tau) ** 2 - 0.25);
    const phase = mu * log(3);
    const kept = (cos(phase) - sin(phase) / (2 * mu)) ** 2 + ((omega0 * tau * sin(phase)) / mu) ** 2;
    return { weaker: kept / 3, kept };
  },
};
