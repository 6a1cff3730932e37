import "./solver-panel.css";
import type { Solver } from "../../../src/package/types.ts";
import { usePlayer } from "../../player/context.tsx";
import { DurationRow } from "../../player/values/field-row.tsx";
import { setChecked } from "../../store/amounts.ts";
import { prefersReducedMotion } from "../../store/appearance.ts";
import { GHOST } from "../../store/kept-values.ts";
import { fieldsOf } from "../../store/view.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Comparison } from "./comparison.tsx";
import { firstStep, SolverFields } from "./solver-fields.tsx";

function GhostSection() {
  const player = usePlayer();
  const { engine, view, run, clock } = player;
  const ghost = view.get(GHOST);
  const stopped = player.kept.ghost.stopped.value;

  function setGhost(solver: Solver) {
    engine.read({ ...run.physics.peek(), solver });
    view.set(GHOST, solver);
  }

  function showEuler() {
    view.set(GHOST, { method: "euler", step: firstStep(player) });
    clock.reset();
    if (!prefersReducedMotion()) clock.play();
  }

  return (
    <section class="solver">
      <h2 class="section-title">Ghost</h2>
      {ghost ? (
        <SolverFields solver={ghost} owner="Ghost" onChange={setGhost} />
      ) : (
        <p class="solver-note">A second method runs from the same start, drawn in grey.</p>
      )}
      {stopped && (
        <Notice kind="info" title="The ghost fails.">
          {stopped}
        </Notice>
      )}
      <Button onClick={ghost ? () => view.set(GHOST, undefined) : showEuler}>
        {ghost ? "Remove the ghost" : "See how Euler goes wrong"}
      </Button>
    </section>
  );
}

export default function SolverPanel() {
  const player = usePlayer();
  const { scenario, generation } = player.doc;
  return (
    <>
      <section class="solver" key={generation.value}>
        <h2 class="section-title">Solver</h2>
        <SolverFields
          solver={fieldsOf(scenario.value.solver)}
          onChange={(solver) => setChecked(player, { solver })}
        />
        <DurationRow />
      </section>
      <GhostSection key={`ghost ${generation.value}`} />
      <Comparison />
    </>
  );
}
