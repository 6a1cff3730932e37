import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { CoreEngine } from "../../src/package/engine-core.ts";
import type { Description, Motion, Quantity, Scenario } from "../../src/package/types.ts";
import type { ScenarioDocument } from "./document.ts";
import { asError } from "./errors.ts";
import { stableComputed } from "./stable.ts";
import { fieldsOf } from "./view.ts";

/** An opening that holds up the page for this many milliseconds is announced first, and done less often. */
const SLOW_OPENING = 100;
/** A new motion's first slice. Most then finish at once, and are not drawn half done first. */
const FIRST_SLICE = 20;
/** A typed model with this many coordinates, or characters, is taken to be slow before it is tried. */
const LARGE = { coordinates: 12, characters: 10_000 };

const MEANINGLESS = {
  role: "formula",
  unit: "",
  label: "",
  owner: "",
  order: 0,
  rate: "",
  angle: false,
  angular: false,
} as const;

/** The last good motion of the document, as far as it has been computed. */
export interface Run {
  /** Disposed of when the next one comes: read it where you use it, and never keep it. */
  readonly motion: ReadonlySignal<Motion | null>;
  readonly description: ReadonlySignal<Description | null>;
  /** Why the document as it stands has no motion. */
  readonly error: ReadonlySignal<Error | null>;
  /** May change every frame. */
  readonly reached: ReadonlySignal<number>;
  /** Where a stopping event or a failure ended the motion; Infinity until then. */
  readonly end: ReadonlySignal<number>;
  readonly stopped: ReadonlySignal<string | null>;
  readonly warnings: ReadonlySignal<string[]>;
  /** The document less its `view`: it changes only when the motion would. */
  readonly physics: ReadonlySignal<Scenario>;
  /** A slow model is being opened. The last motion plays on until then. */
  readonly preparing: ReadonlySignal<boolean>;
  /** While true, nothing more is computed. A new motion clears it. */
  readonly halted: Signal<boolean>;
  /** What a text stands for in the motion. It subscribes to nothing. */
  quantity(text: string): Quantity;
  /** Catches up with the document, then computes towards `target()`. True when there is no more to do. */
  advance(target: () => number, milliseconds: number): boolean;
  dispose(): void;
}

function progressOf(motion: Motion | null) {
  return {
    reached: motion?.reached ?? 0,
    end: motion?.ended ? motion.reached : Number.POSITIVE_INFINITY,
    stopped: motion?.stopped ?? null,
    warnings: motion?.warnings ?? [],
  };
}

function isLarge({ model }: Scenario): boolean {
  const { coordinates } = fieldsOf(model);
  if (!Array.isArray(coordinates)) return false;
  return coordinates.length >= LARGE.coordinates || JSON.stringify(model).length >= LARGE.characters;
}

export function createRun(engine: CoreEngine, doc: ScenarioDocument): Run {
  const motion = signal<Motion | null>(null);
  const error = signal<Error | null>(null);
  const progress = signal(progressOf(null));
  const physics = stableComputed((): Scenario => {
    const { view: _, ...rest } = doc.scenario.value;
    return rest;
  });
  const preparing = signal(false);
  const halted = signal(false);
  let opened: { scenario?: Scenario; generation: number; pending?: boolean } | undefined;
  let lastOpening = { cost: 0, end: 0 };

  function replace(next: Motion | null) {
    motion.peek()?.dispose();
    motion.value = next;
    progress.value = progressOf(next);
    halted.value = false;
  }

  /** For a frame, so that the page can say what it is doing, and for as long as the last opening took. */
  function mustWait(scenario: Scenario): boolean {
    if (preparing.peek()) return performance.now() < lastOpening.end + lastOpening.cost;
    return lastOpening.cost > SLOW_OPENING || isLarge(scenario);
  }

  function take(outcome: Motion | Error) {
    if (outcome instanceof Error) error.value = outcome;
    else {
      replace(outcome);
      error.value = null;
    }
  }

  function open(scenario: Scenario, generation: number) {
    const own = { scenario, generation, pending: false };
    opened = own;
    const start = performance.now();
    try {
      const opening = engine.openWithPauses(scenario, () => opened === own);
      if (!(opening instanceof Promise)) return take(opening);
      own.pending = true;
      preparing.value = true;
      opening.catch(asError).then((outcome) => {
        own.pending = false;
        if (opened === own) batch(() => take(outcome));
        else if (!(outcome instanceof Error)) outcome.dispose();
      });
    } finally {
      const end = performance.now();
      lastOpening = { cost: end - start, end };
    }
  }

  function catchUp() {
    const scenario = physics.peek();
    const generation = doc.generation.peek();
    if (generation !== opened?.generation) {
      replace(null);
      error.value = null;
      opened = { generation };
      lastOpening = { cost: 0, end: 0 };
    }
    const isNew = scenario !== opened.scenario;
    preparing.value = isNew ? mustWait(scenario) : opened.pending === true;
    if (isNew && !preparing.peek()) open(scenario, generation);
  }

  function advance(target: () => number, milliseconds: number): boolean {
    const before = motion.peek();
    try {
      catchUp();
    } catch (thrown) {
      error.value = asError(thrown);
    }
    try {
      if (preparing.peek() || halted.peek()) return !preparing.peek();
      const slice = motion.peek() === before ? milliseconds : FIRST_SLICE;
      const done = motion.peek()?.advance(target(), slice) ?? true;
      progress.value = progressOf(motion.peek());
      return done;
    } catch (thrown) {
      error.value = asError(thrown);
      replace(null);
      return true;
    }
  }

  return {
    motion,
    error,
    physics,
    preparing,
    halted,
    description: computed(() => motion.value?.description ?? null),
    reached: computed(() => progress.value.reached),
    end: computed(() => progress.value.end),
    stopped: computed(() => progress.value.stopped),
    warnings: stableComputed(() => progress.value.warnings),
    quantity: (name) => motion.peek()?.quantity(name) ?? { ...engine.readName(name), ...MEANINGLESS, name },
    advance: (target, milliseconds) => batch(() => advance(target, milliseconds)),
    dispose() {
      opened = undefined;
      batch(() => replace(null));
    },
  };
}
