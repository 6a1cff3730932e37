import "./app.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Caption } from "../caption/caption.tsx";
import { AnalysisCard } from "../panels/analyse/entry.tsx";
import { useLabData } from "../panels/data/entry.ts";
import { StageNote } from "../panels/editor/entry.tsx";
import { useScenarioOfEquations } from "../panels/equations/entry.ts";
import { useExplainedScenario } from "../panels/explain/entry.ts";
import { PANELS } from "../panels/index.ts";
import { useOpenPanel } from "../panels/open-panel.ts";
import { useShowsAnswers } from "../player/answers/shown.ts";
import { usePlayer } from "../player/context.tsx";
import { Notices } from "../player/notices/notices.tsx";
import { EditablePlots } from "../player/plots/editing/editable-plots.tsx";
import { Plots } from "../player/plots/plots.tsx";
import { StageInput } from "../player/stage/stage-input.tsx";
import { StageTools } from "../player/stage/stage-tools.tsx";
import { StageView } from "../player/stage/stage-view.tsx";
import { Transport } from "../player/transport/transport.tsx";
import { usePresenting } from "../present/entry.tsx";
import { ASK } from "../store/ask.ts";
import { EMBED, isHidden } from "../store/embed.ts";
import { Lazy } from "../ui/lazy.tsx";
import { BrokenLink } from "./broken-link.tsx";
import { Header } from "./header.tsx";
import { PanelTabs } from "./panel-tabs.tsx";
import { useArrowRuns } from "./use-arrow-runs.ts";
import { useUndoKeys } from "./use-undo-keys.ts";

const loadMarking = () => import("../player/marking/marking.tsx");
const loadAnswers = () => import("../player/answers/answer-list.tsx");
const loadPresent = () => import("../present/present.tsx");

/** It stays mounted behind Present, so that nothing typed is lost, less the parts that Present mounts itself. */
function Workspace({ presenting }: { presenting: boolean }) {
  const { doc, presence, view } = usePlayer();
  const embed = view.get(EMBED);
  const panel = useOpenPanel().value;
  const editing = panel === "editor" && !isHidden(embed, "editor");
  const showsAnswers = useShowsAnswers();
  const main = useRef<HTMLElement>(null);
  useUndoKeys(doc);
  useArrowRuns(doc);
  useLabData();
  useScenarioOfEquations();
  useExplainedScenario();
  // Sliders and plots need the player awake, even with the stage scrolled away.
  useLayoutEffect(() => (main.current ? presence.watch(main.current) : undefined), [presence]);
  return (
    <main class="workspace" data-panel={panel} hidden={presenting} ref={main}>
      <div class="workspace-figure card">
        <Caption />
        <StageTools />
        <div class="workspace-stage">
          {!presenting && (
            <StageView>
              <StageInput />
              {editing && <StageNote />}
            </StageView>
          )}
        </div>
        {view.get(ASK) && <Lazy load={loadMarking} />}
        {showsAnswers && !presenting && <Lazy load={loadAnswers} />}
        <Notices hideError={editing} />
        <Transport />
      </div>
      {!isHidden(embed, "analysis") && <AnalysisCard elsewhere={presenting && panel === "analysis"} />}
      <PanelTabs
        panels={PANELS.filter(({ id }) => !isHidden(embed, id) && !(presenting && id === "explain"))}
      />
      {!presenting && (isHidden(embed, "plots") ? <Plots /> : <EditablePlots />)}
    </main>
  );
}

export function App() {
  const link = usePlayer().links.state.value;
  const presenting = usePresenting();
  // Back or Forward may lead to a link that cannot be shown, and the header has the ways onward.
  useLayoutEffect(() => {
    if (link.status === "failed") presenting.value = false;
  }, [link, presenting]);
  return (
    <div class="app">
      <Header />
      {link.status === "opening" && <p class="splash">Opening the scenario…</p>}
      {link.status === "failed" && <BrokenLink error={link.error} base={link.base} />}
      {link.status === "open" && <Workspace presenting={presenting.value} />}
      {presenting.value && <Lazy load={loadPresent} />}
    </div>
  );
}
