import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { CoreEngine } from "../../src/package/engine-core.ts";
import type { Engine } from "../../src/package/types.ts";
import { type Appearance, createAppearance } from "./appearance.ts";
import { type Clock, createClock } from "./clock.ts";
import { createDiagnosis, type Diagnosis } from "./diagnosis.ts";
import { createDocument, type ScenarioDocument } from "./document.ts";
import { createJobs, type Jobs } from "./jobs.ts";
import { createKept, type Kept } from "./kept.ts";
import { createLinks, HOME, type Links } from "./links.ts";
import { createPicture, type Picture } from "./picture.ts";
import { startPlayback } from "./playback.ts";
import { createPresence, type Presence } from "./presence.ts";
import { createRun, type Run } from "./run.ts";
import { stableComputed } from "./stable.ts";
import { createView, type View } from "./view.ts";

/** A table's readings of one formula against another over a span of time, in the engine's units, if it has both. */
export type Measured = (
  x: string,
  y: string,
  span: { from: number; to: number },
) => { x: number[]; y: number[] } | undefined;

/** All the state of one page or embedded player. Components get it from `usePlayer()`. */
export interface Player<E extends CoreEngine = Engine> {
  readonly engine: E;
  readonly doc: ScenarioDocument;
  readonly view: View;
  readonly run: Run;
  readonly diagnosis: ReadonlySignal<Diagnosis>;
  readonly clock: Clock;
  readonly jobs: Jobs;
  readonly links: Links;
  readonly appearance: Appearance;
  readonly picture: Picture;
  readonly kept: Kept;
  readonly presence: Presence;
  /** Set by the code that reads `view.data`, which the compact player loads on demand. */
  readonly measured: Signal<Measured | undefined>;
  dispose(): void;
}

/** The compact player's store, and all that `store/` and `player/` may count on. */
export type CorePlayer = Player<CoreEngine>;

/** It stays idle until `links.open` or `links.show` gives it a scenario. */
export function createPlayer<E extends CoreEngine>(engine: E): Player<E> {
  const doc = createDocument({ model: HOME.name });
  const view = createView(doc);
  const run = createRun(engine, doc);
  const diagnosis = createDiagnosis(engine, run);
  const clock = createClock(run, view);
  const jobs = createJobs();
  const links = createLinks(engine, doc, clock);
  const appearance = createAppearance(engine);
  const presence = createPresence();
  const active = computed(() => links.state.value.status === "open" && presence.onScreen.value);
  const stopPlayback = startPlayback({ doc, run, clock, jobs }, active);
  const scene = stableComputed(() => run.motion.value && engine.describeScene(run.motion.value));
  const bodyColors = () => scene.value?.bodies.map(({ color }) => color) ?? [];
  const kept = createKept({ engine, run, clock, jobs, active }, view, bodyColors);
  const picture = createPicture({ graphics: engine, run, view, appearance, kept, scene });

  function dispose() {
    stopPlayback();
    for (const part of [kept, jobs, run, appearance]) part.dispose();
  }

  return {
    engine,
    doc,
    view,
    run,
    diagnosis,
    clock,
    jobs,
    links,
    appearance,
    picture,
    kept,
    presence,
    measured: signal(),
    dispose,
  };
}
