import "./equations-panel.css";
import { useMemo } from "preact/hooks";
import { usePlayer } from "../../player/context.tsx";
import { Segments } from "../../ui/segments.tsx";
import { recall, remember } from "../../ui/storage.ts";
import { createAttempts } from "./attempts.ts";
import { Check } from "./check.tsx";
import { Overview } from "./overview.tsx";
import { EQUATION_VIEWS, EQUATIONS } from "./setting.ts";
import { Steps } from "./steps.tsx";

const LAST_VIEW = "equations-view";

export default function EquationsPanel() {
  const { view } = usePlayer();
  const attempts = useMemo(createAttempts, []);
  // A student who checks one problem must not be shown the answer to the next.
  const chosen = view.get(EQUATIONS) ?? EQUATIONS.read(recall(LAST_VIEW)) ?? "all";
  const choose = (title: string) => {
    const [id = ""] = Object.entries(EQUATION_VIEWS).find(([, own]) => own === title) ?? [];
    remember(LAST_VIEW, id);
    view.set(EQUATIONS, EQUATIONS.read(id));
  };
  return (
    <div class="equations-panel">
      <Segments
        label="View"
        names={Object.values(EQUATION_VIEWS)}
        chosen={EQUATION_VIEWS[chosen]}
        onChoose={choose}
      />
      {chosen === "all" && <Overview />}
      {chosen === "steps" && <Steps />}
      {chosen === "check" && <Check attempts={attempts} />}
    </div>
  );
}
