import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { sameJson } from "../../src/package/json.ts";
import type { Scenario } from "../../src/package/types.ts";

import { holdingKept } from "./kept-values.ts";

const UNDO_LIMIT = 200;

/** The scenario, which is the one source of truth. It may hold a mistake: see `Run.error`. */
export interface ScenarioDocument {
  readonly scenario: ReadonlySignal<Scenario>;
  /** Counts the scenarios loaded. Use it as a `key`, to drop what belongs to the last one. */
  readonly generation: ReadonlySignal<number>;
  readonly canUndo: ReadonlySignal<boolean>;
  readonly canRedo: ReadonlySignal<boolean>;
  /** Writes a scenario in the layout, and with the comments, of the text that this one was read from. */
  readonly wording: Signal<((scenario: Scenario) => string) | null>;
  /** Starts afresh: no history, no last good motion, time 0. */
  load(scenario: Scenario): void;
  /** `change` returns a changed copy. Edits in a row that name the same gesture undo as one. Kept runs keep their values. */
  edit(change: (scenario: Scenario) => Scenario, gesture?: string): void;
  /** An edit that is taken as it is written, kept runs and all. */
  write(scenario: Scenario, gesture?: string): void;
  endGesture(): void;
  /** Until it is taken back with `undefined`, every edit belongs to this gesture, and nothing ends it. */
  imposeGesture(gesture: string | undefined): void;
  undo(): void;
  redo(): void;
}

export function createDocument(first: Scenario): ScenarioDocument {
  const history = signal({ past: [] as Scenario[], present: first, future: [] as Scenario[] });
  const generation = signal(0);
  const wording: ScenarioDocument["wording"] = signal(null);
  let openGesture: string | undefined;
  let imposed: string | undefined;

  function moveTo(past: Scenario[], present: Scenario | undefined, future: Scenario[], gesture?: string) {
    openGesture = gesture;
    if (present) history.value = { past: past.slice(-UNDO_LIMIT), present, future };
  }

  function write(changed: Scenario, named?: string) {
    const gesture = imposed ?? named;
    const { past, present } = history.peek();
    if (sameJson(changed, present)) return;
    const continues = gesture !== undefined && gesture === openGesture;
    // A gesture that comes back to where it began leaves nothing to undo.
    if (continues && sameJson(changed, past.at(-1))) moveTo(past.slice(0, -1), changed, []);
    else moveTo(continues ? past : [...past, present], changed, [], gesture);
  }

  return {
    scenario: computed(() => history.value.present),
    generation,
    wording,
    canUndo: computed(() => history.value.past.length > 0),
    canRedo: computed(() => history.value.future.length > 0),
    load(scenario) {
      batch(() => {
        moveTo([], scenario, []);
        wording.value = null;
        generation.value = generation.peek() + 1;
      });
    },
    edit(change, gesture) {
      const { present } = history.peek();
      write(holdingKept(present, change(present)), gesture);
    },
    write,
    endGesture() {
      if (imposed === undefined) openGesture = undefined;
    },
    imposeGesture(gesture) {
      imposed = gesture;
    },
    undo() {
      const { past, present, future } = history.peek();
      moveTo(past.slice(0, -1), past.at(-1), [present, ...future]);
    },
    redo() {
      const { past, present, future } = history.peek();
      moveTo([...past, present], future[0], future.slice(1));
    },
  };
}
