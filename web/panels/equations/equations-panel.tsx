import "./equations-panel.css";
import { useSignal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { EquationSection } from "../../../src/package/types.ts";
import { usePlayer } from "../../player/context.tsx";
import { asError } from "../../store/errors.ts";
import { stableComputed } from "../../store/stable.ts";
import { ErrorText } from "../../ui/error-text.tsx";
import { CopyButton } from "../../ui/hand-over.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Tex } from "../../ui/tex.tsx";
import { useOpenPanel } from "../open-panel.ts";

/** The last equations that could be derived, and why there are no newer ones. Idle behind another tab. */
function useEquations() {
  const { engine, run } = usePlayer();
  const panel = useOpenPanel();
  const result = useSignal<{ sections: EquationSection[]; error?: Error }>({ sections: [] });
  // Dragging the start changes no equation, but a parameter may change a model's structure.
  const system = useMemo(
    () =>
      stableComputed(() => [
        run.physics.value.model,
        run.physics.value.parameters ?? {},
        run.physics.value.events ?? [],
      ]),
    [run],
  );
  useSignalEffect(() => {
    if (panel.value !== "equations") return;
    for (const cause of [system, run.error]) cause.value;
    try {
      result.value = { sections: engine.equations(run.physics.peek()) };
    } catch (thrown) {
      result.value = { sections: run.motion.peek() ? result.peek().sections : [], error: asError(thrown) };
    }
  });
  return result.value;
}

function Section({ title, lines, note }: EquationSection) {
  const source = lines.map(({ tex }) => tex).join(" \\\\\n");
  return (
    <section class="equations">
      <h2 class="section-title">{title}</h2>
      {lines.length > 0 && (
        <>
          <CopyButton kind="quiet" subject="TeX" detail={`of ${title}`} text={() => source} />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide fraction scrolls, by keyboard too */}
          <ul tabIndex={0} aria-label={title}>
            {lines.map(({ tex }, i) => (
              <li key={i}>
                {/* KaTeX breaks lines only in inline mode. */}
                <Tex tex={`\\displaystyle ${tex}`} />
              </li>
            ))}
          </ul>
        </>
      )}
      {note && <p class="equations-note">{note}</p>}
    </section>
  );
}

export default function EquationsPanel() {
  const { sections, error } = useEquations();
  return (
    <>
      {error && (
        <Notice
          kind="warning"
          title={sections.length > 0 ? "These are the last good equations." : "No equations."}
        >
          <ErrorText error={error} />
        </Notice>
      )}
      {sections.map((section) => (
        <Section key={section.title} {...section} />
      ))}
    </>
  );
}
