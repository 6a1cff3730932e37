export const LEVELS = {
  "first-year": "First year",
  analytical: "Analytical mechanics",
  engineering: "Engineering dynamics",
} as const;

export type Level = keyof typeof LEVELS;

/** Under each level: the built-ins and the models of gallery/ and lab/. A problem says its own place, in its view. */
type Subject = { title: string } & Partial<Record<Level, string[]>>;

/** From simple to involved. */
export const SUBJECTS: Record<string, Subject> = {
  projectiles: { title: "Projectiles and drag", "first-year": ["cliff-throw"] },
  friction: {
    title: "Friction and pulleys",
    "first-year": ["rough-incline", "ladder"],
    engineering: ["stick-slip-belt", "woodpecker"],
  },
  "variable-mass": { title: "Variable mass", "first-year": ["rocket"] },
  collisions: {
    title: "Collisions",
    "first-year": ["bouncing-ball", "newtons-cradle", "pi-blocks", "billiard-break", "superball"],
    engineering: ["jack-in-a-box", "rough-jack", "rocking-block", "dominoes"],
  },
  oscillations: {
    title: "Oscillations",
    "first-year": ["simple-pendulum", "pendulum-lab", "period-amplitude", "resonance", "swings"],
    analytical: ["spherical-pendulum", "kapitza-pendulum"],
  },
  "central-forces": {
    title: "Central forces and scattering",
    "first-year": ["kepler-orbit", "hohmann-transfer"],
    analytical: ["figure-eight", "n-bodies"],
  },
  "rotating-frames": { title: "Rotating frames", analytical: ["rotating-hoop", "foucault-pendulum"] },
  rolling: {
    title: "Rolling",
    "first-year": ["rolling-race", "bowling-ball"],
    analytical: ["rolling-ellipse", "slipping-ellipse", "rolling-disk"],
  },
  "rigid-bodies": {
    title: "Rigid bodies",
    analytical: ["heavy-top", "t-handle", "tippe-top"],
    engineering: ["gyroscope"],
  },
  coupled: {
    title: "Coupled systems",
    "first-year": ["coupled-oscillators"],
    analytical: ["elastic-pendulum", "modes", "spectrum"],
  },
  hamiltonians: {
    title: "Hamiltonians",
    analytical: ["double-spherical-pendulum", "henon-heiles", "magnetic-bottle", "conserved"],
  },
  variations: { title: "Calculus of variations" },
  chaos: {
    title: "Chaos",
    analytical: [
      "double-pendulum",
      "driven-pendulum",
      "swinging-atwood",
      "twins",
      "lyapunov",
      "flip-time",
      "bifurcation",
      "strange-attractor",
      "henon-heiles-section",
      "unstable-orbit",
    ],
  },
  mechanisms: {
    title: "Mechanisms and control",
    engineering: ["piston-crank", "four-bar", "cart-pole", "rimless-wheel", "passive-walker", "bicycle"],
  },
  strings: {
    title: "Strings and chains",
    analytical: ["chain", "n-link-chain", "beads-on-a-string", "fput-recurrence"],
  },
};
