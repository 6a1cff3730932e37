import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type {
  Camera,
  Companion,
  DrawOptions,
  Graphics,
  SceneDescription,
  Stage,
  Toggles,
} from "../../src/package/stage-types.ts";
import type { Appearance } from "./appearance.ts";
import type { Ghost } from "./ghost.ts";
import type { Run } from "./run.ts";
import { stableComputed } from "./stable.ts";
import { fieldsOf, listOf, numberIn, textOf, type View, type ViewSetting } from "./view.ts";

const TOGGLE_NAMES: (keyof Toggles)[] = ["trails", "velocities", "forces", "frames", "labels", "scale"];

function pairOf(raw: unknown): [number, number] | undefined {
  const [a, b] = listOf(raw, 2, (item) => numberIn(item, -1e6, 1e6));
  return a === undefined || b === undefined ? undefined : [a, b];
}

export const CAMERA: ViewSetting<Camera> = {
  key: "camera",
  read(raw) {
    const { zoom, pan, orbit, follow } = fieldsOf(raw);
    const camera = {
      zoom: numberIn(zoom, 1e-3, 1e4),
      pan: pairOf(pan),
      orbit: pairOf(orbit),
      follow: follow === null ? null : textOf(follow),
    };
    return Object.fromEntries(Object.entries(camera).filter(([, value]) => value !== undefined));
  },
};

export const SHOW: ViewSetting<Toggles> = {
  key: "show",
  read(raw) {
    const fields = fieldsOf(raw);
    const given = TOGGLE_NAMES.filter((name) => typeof fields[name] === "boolean");
    return Object.fromEntries(given.map((name) => [name, fields[name]]));
  },
};

export const TRAIL_TIME: ViewSetting<number | undefined> = {
  key: "trailTime",
  read: (raw) => numberIn(raw, 0, 1e30),
};

/** What the stage shows, apart from the motion and the time. */
export interface Picture {
  readonly scene: ReadonlySignal<SceneDescription | null>;
  /** Everything that `stage.draw` and `renderImage` need in order to draw what is on screen. */
  readonly options: ReadonlySignal<DrawOptions>;
  /** Passing options that no link holds: companions, a highlight. Assigning redraws. */
  readonly extras: Signal<DrawOptions>;
  /** Adds to `extras`, and leaves what others have put there. `undefined` takes an option away. */
  setExtras(options: DrawOptions): void;
  /** The mounted stage, for hit tests and drags. */
  readonly stage: Signal<Stage | null>;
}

export function createPicture(
  graphics: Graphics,
  run: Run,
  view: View,
  appearance: Appearance,
  ghost: Ghost,
): Picture {
  const extras = signal<DrawOptions>({});
  const ghosts = computed((): Companion[] => {
    const motion = ghost.motion.value;
    // Read for its own sake: more of the ghost is a new picture.
    ghost.reached.value;
    return motion ? [{ motion, style: "ghost" }] : [];
  });
  return {
    extras,
    setExtras(options) {
      extras.value = { ...extras.peek(), ...options };
    },
    stage: signal(null),
    scene: stableComputed(() => run.motion.value && graphics.describeScene(run.motion.value)),
    options: computed(() => ({
      theme: appearance.theme.value,
      camera: view.get(CAMERA),
      show: view.get(SHOW),
      trailTime: view.get(TRAIL_TIME),
      ...extras.value,
      companions: [...(extras.value.companions ?? []), ...ghosts.value],
    })),
  };
}
