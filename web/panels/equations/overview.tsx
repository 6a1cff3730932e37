import { usePlayer } from "../../player/context.tsx";
import { Legend, Outdated, Section } from "./sections.tsx";
import { useDerived } from "./use-derived.ts";

export function Overview() {
  const { engine } = usePlayer();
  const { derived: sections = [], error } = useDerived(engine.equations);
  return (
    <>
      <Outdated error={error} kept={sections.length > 0} />
      {sections.map((section) => (
        <Section key={section.title} section={section} />
      ))}
      <Legend sections={sections} />
    </>
  );
}
