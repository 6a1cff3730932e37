// Scenarios whose questions have closed forms.
export const g = 9.81;

export const THROW = {
  model: { coordinates: ["x", "y"], parameters: { v: 20, a: 0.6 }, lagrangian: `(x'^2 + y'^2)/2 - ${g} y` },
  initial: { x_dot: "v cos(a)", y_dot: "v sin(a)" },
  events: [{ name: "landing", when: "y", direction: "down", stop: true }],
};

export const BALL = {
  model: {
    coordinates: ["y"],
    lagrangian: `y'^2/2 - ${g} y`,
    contacts: [{ name: "floor", gap: "y", restitution: 0.8 }],
  },
  initial: { y: 1 },
  duration: 2,
};

export const SPRING = {
  model: {
    coordinates: [{ name: "x", unit: "m" }],
    parameters: { k: { value: 4, unit: "N/m" }, m: { value: 1, unit: "kg" } },
    lagrangian: "m x'^2/2 - k x^2/2",
  },
  initial: { x: 1 },
};
