import {
  batch,
  computed,
  effect,
  type ReadonlySignal,
  type Signal,
  signal,
  untracked,
} from "@preact/signals";
import { ScenarioError } from "../../../src/package/errors.ts";
import { sameJson } from "../../../src/package/json.ts";
import type { Scenario } from "../../../src/package/types.ts";
import { setRun } from "../../store/amounts.ts";
import { ANGLES } from "../../store/angles.ts";
import { prefersReducedMotion } from "../../store/appearance.ts";
import { asError } from "../../store/errors.ts";
import type { Player } from "../../store/player.ts";
import { stableComputed } from "../../store/stable.ts";
import type { Analysis, Report, ReportContext, Subject, Work } from "./analysis.ts";
import { changeSettings } from "./edits.ts";
import { fillForm, placeOf } from "./form.ts";
import { ANALYSES } from "./kinds/index.ts";
import { ANALYSIS } from "./setting.ts";
import { createWorkerPool } from "./work/pool.ts";

/** The milliseconds between drawings of an unfinished result. */
const REDRAW_INTERVAL = 100;
/** They grow to this share of the time so far, as a large picture is slow to draw. */
const REDRAW_SHARE = 0.1;
/** Work that follows other work waits this long, as a slider may still be moving. */
const RESTART_DELAY = 120;

interface Task {
  analysis: Analysis;
  options: unknown;
  subject: Subject;
}

/** The analysis that the view names: its work, and its picture so far. */
export interface Lab {
  readonly report: ReadonlySignal<Report | null>;
  /** The report is of earlier values or settings, and stays until there is a new one. */
  readonly stale: ReadonlySignal<boolean>;
  readonly error: ReadonlySignal<Error | null>;
  /** What the form calls the option at fault; empty if it has none. */
  readonly errorPlace: ReadonlySignal<string>;
  /** From 0 to 1, and null once there is no more to do. May change every frame. */
  readonly progress: ReadonlySignal<number | null>;
  /** While true, nothing more is computed. New work clears it. */
  readonly halted: Signal<boolean>;
  /** Returns a function that ends it. */
  start(): () => void;
}

const motionOf = ({ title: _t, description: _d, view: _v, ...rest }: Scenario): Scenario => rest;

/**
 * Follows the stage's scenario, but for the runs that were played from the picture. Such a run becomes the
 * subject once a setting is changed.
 */
function createSubject(player: Player) {
  const { doc, run, clock, view } = player;
  const subject = signal<Subject | null>(null);
  const onStage = computed((): Subject | null => {
    const description = run.description.value;
    return description && { scenario: motionOf(run.physics.peek()), description };
  });
  const settings = computed(() => ({ ...view.get(ANALYSIS), starts: [] }));
  /** The scenarios and settings that belong to the picture. */
  let family: unknown[] = [];

  function follow() {
    const parts = [onStage.value?.scenario, settings.value];
    if (onStage.value && parts.every((part) => family.some((member) => sameJson(member, part)))) return;
    family = parts;
    subject.value = onStage.value;
  }

  const play: ReportContext["play"] = (changes, changedSettings) =>
    batch(() => {
      doc.endGesture();
      setRun(player, changes, "play");
      if (changedSettings) changeSettings(player, changedSettings, "play");
      doc.endGesture();
      family.push(motionOf(doc.scenario.peek()), settings.peek());
      clock.reset();
      if (!prefersReducedMotion()) clock.play();
    });

  return { subject, follow, play };
}

export function createLab(player: Player): Lab {
  const { view, jobs, appearance } = player;
  const { subject, follow, play } = createSubject(player);
  const pool = createWorkerPool(player.engine.wasm);
  const shown = signal<(Task & { result: unknown; finished: boolean }) | null>(null);
  const error = signal<Error | null>(null);
  const progress = signal<number | null>(0);
  const halted = signal(false);
  const stale = signal(false);
  const starts = stableComputed(() => view.get(ANALYSIS).starts);
  const request = stableComputed(() => {
    const [{ kind, values }, now] = [view.get(ANALYSIS), subject.value];
    return (
      kind && now && { kind, options: fillForm(values, (form) => ANALYSES[kind].options(form, now)).options }
    );
  });

  /** A job that drives the work, and shows its result now and then. */
  function driver(task: Task, work: Work<unknown>, notBefore: number) {
    let nextDrawing = 0;
    return (milliseconds: number): boolean => {
      if (performance.now() < notBefore) return false;
      try {
        const { value: step } = work.next(milliseconds);
        const finished = !step || step.finished === true;
        progress.value = step && !finished ? step.share : null;
        if (step?.result && (finished || performance.now() >= nextDrawing)) {
          shown.value = { ...task, result: step.result(), finished };
          stale.value = false;
          const now = performance.now();
          nextDrawing = now + Math.max(REDRAW_INTERVAL, REDRAW_SHARE * (now - notBefore));
        }
        return finished;
      } catch (thrown) {
        [error.value, shown.value, progress.value] = [asError(thrown), null, null];
        return true;
      }
    };
  }

  function begin(task: Task): () => void {
    // While a value is being changed, the last picture stays until there is a new one.
    const follows = shown.peek()?.analysis === task.analysis;
    if (!follows) shown.value = null;
    [error.value, progress.value, halted.value, stale.value] = [null, 0, false, follows];
    const work = task.analysis.work(task.options, { ...task.subject, player, pool, halted, starts });
    const job = driver(task, work, performance.now() + (follows ? RESTART_DELAY : 0));
    const stop = effect(() => {
      starts.value;
      return halted.value ? undefined : jobs.start(job);
    });
    return () => {
      stop();
      work.return();
    };
  }

  function restart() {
    const [wanted, now] = [request.value, subject.value];
    if (wanted && now)
      return untracked(() =>
        begin({ analysis: ANALYSES[wanted.kind], options: wanted.options, subject: now }),
      );
    [shown.value, error.value, progress.value] = [null, null, null];
    return undefined;
  }

  return {
    stale,
    error,
    errorPlace: computed(() => {
      const [{ kind, values }, now] = [view.get(ANALYSIS), subject.value];
      if (!kind || !now || !(error.value instanceof ScenarioError)) return "";
      return placeOf(error.value.field, fillForm(values, (form) => ANALYSES[kind].options(form, now)).fields);
    }),
    progress,
    halted,
    report: computed(() => {
      if (!shown.value) return null;
      const { analysis, result, options, subject, finished } = shown.value;
      const look = { palette: appearance.palette.value, angles: view.get(ANGLES) };
      return analysis.report(result, options, { ...subject, ...look, player, finished, play });
    }),
    start() {
      const stops = [effect(follow), effect(restart), pool.dispose];
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
