import { engine } from "./support.ts";

/** For each preset with a model of its own: its overview, and the derivations of its first and last coordinates. */
export function shownOfPresets() {
  const byModel = new Map(
    Object.entries(engine.presets()).map((entry) => [JSON.stringify(entry[1].model), entry]),
  );
  return [...byModel.values()].map(([name, preset]) => {
    const first = engine.derivation(preset);
    const last = first.coordinates.length > 1 ? [engine.derivation(preset, first.coordinates.at(-1))] : [];
    return { name, preset, overview: engine.equations(preset), derivations: [first, ...last] };
  });
}

export const viewsOf = ({ overview, derivations }) => [
  overview,
  ...derivations.map(({ given, steps }) => [...given, ...steps]),
];
