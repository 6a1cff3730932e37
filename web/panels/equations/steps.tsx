import { useSignal } from "@preact/signals";
import { usePlayer } from "../../player/context.tsx";
import { Legend, Outdated, Section } from "./sections.tsx";
import { useDerived } from "./use-derived.ts";

export function Steps() {
  const { engine, run } = usePlayer();
  const wanted = useSignal<string | undefined>(undefined);
  const { derived, error } = useDerived((scenario) => {
    const name = wanted.value;
    const first = engine.derivation(scenario);
    return name && first.coordinates.indexOf(name) > 0 ? engine.derivation(scenario, name) : first;
  });
  if (!derived) return <Outdated error={error} kept={false} />;
  const { coordinates, coordinate, given, steps } = derived;
  if (!coordinate)
    return <p class="equations-note">This model is given by its equations, so there is nothing to derive.</p>;
  const titleOf = (name: string) => {
    const { label } = run.quantity(name);
    return label ? `${name}: ${label}` : name;
  };
  return (
    <>
      <Outdated error={error} kept />
      {coordinates.length > 1 && (
        <label class="equations-coordinate">
          Coordinate
          <select
            value={coordinate}
            onChange={({ currentTarget }) => {
              wanted.value = currentTarget.value;
            }}
          >
            {coordinates.map((name) => (
              <option key={name} value={name}>
                {titleOf(name)}
              </option>
            ))}
          </select>
        </label>
      )}
      {given.map((section) => (
        <Section key={section.title} section={section} />
      ))}
      {steps.map((section, i) => (
        <Section key={section.title} section={section} step={i + 1} />
      ))}
      <Legend sections={[...given, ...steps]} />
    </>
  );
}
