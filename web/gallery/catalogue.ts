import { summaries } from "#presets";
import { formatLink } from "../../src/package/link.ts";
import type { Engine, Scenario } from "../../src/package/types.ts";

export interface Exhibit {
  title: string;
  href: string;
  scenario: Scenario;
}

export interface Group {
  title: string;
  /** A built-in's own link, to its default values. */
  href?: string;
  summary?: string;
  exhibits: Exhibit[];
}

/** The typed models, from simple to involved. One that is not listed goes under "More systems". */
const THEMES: Record<string, string[]> = {
  "More pendulums": [
    "simple-pendulum",
    "double-pendulum",
    "driven-pendulum",
    "kapitza-pendulum",
    "chain",
    "swinging-atwood",
    "rotating-hoop",
    "foucault-pendulum",
    "pendulum-lab",
  ],
  "Oscillators and orbits": [
    "coupled-oscillators",
    "kepler-orbit",
    "hohmann-transfer",
    "figure-eight",
    "henon-heiles",
    "magnetic-bottle",
  ],
  "Questions and answers": ["cliff-throw"],
  "Equations and control": ["rocket", "cart-pole"],
  "Many bodies": ["n-link-chain", "beads-on-a-string", "fput-recurrence", "n-bodies"],
  "Rigid bodies and impacts": [
    "heavy-top",
    "rolling-disk",
    "four-bar",
    "bouncing-ball",
    "pi-blocks",
    "rimless-wheel",
    "passive-walker",
  ],
  Bodies: [
    "rolling-race",
    "rocking-block",
    "dominoes",
    "newtons-cradle",
    "billiard-break",
    "t-handle",
    "gyroscope",
    "bicycle",
  ],
  Friction: [
    "rough-incline",
    "stick-slip-belt",
    "bowling-ball",
    "ladder",
    "superball",
    "woodpecker",
    "tippe-top",
    "slipping-ellipse",
    "rough-jack",
  ],
};

/** Each built-in with its presets, then the typed models by theme. */
export function catalogue(engine: Engine): Group[] {
  const left = new Map(Object.entries(engine.presets()));
  const take = (names: string[]): Exhibit[] =>
    names.flatMap((name) => {
      const scenario = left.get(name);
      left.delete(name);
      const href = formatLink({ source: { key: "preset", name } });
      return scenario ? [{ title: scenario.title ?? name, href, scenario }] : [];
    });
  const builtIns = engine.models().map(({ name, title }) => ({
    title,
    href: formatLink({ source: { key: "model", name } }),
    summary: summaries[name],
    exhibits: take([...left.keys()].filter((key) => key.startsWith(`${name}/`))),
  }));
  const typed = Object.entries(THEMES).map(([title, names]) => ({
    title,
    exhibits: take(names.map((name) => `gallery/${name}`)),
  }));
  const lab = { title: "Analyses", exhibits: take([...left.keys()].filter((key) => key.startsWith("lab/"))) };
  const others = left.size > 0 ? [{ title: "More systems", exhibits: take([...left.keys()]) }] : [];
  return [...builtIns, ...typed, lab, ...others];
}
