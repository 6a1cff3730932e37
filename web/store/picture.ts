import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type {
  Camera,
  Companion,
  DrawOptions,
  Graphics,
  ReferenceFrame,
  SceneDescription,
  Stage,
  Toggles,
} from "../../src/package/stage-types.ts";
import type { Appearance } from "./appearance.ts";
import { errorOf } from "./errors.ts";
import type { Kept } from "./kept.ts";
import type { Run } from "./run.ts";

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

/** The engine judges its formulas: see `Picture.frameError`. */
export const FRAME: ViewSetting<ReferenceFrame | undefined> = {
  key: "frame",
  read(raw) {
    const fields = fieldsOf(raw);
    const given = ["origin", "angle", "axis"].filter((key) => textOf(fields[key])?.trim());
    return given.length > 0 ? Object.fromEntries(given.map((key) => [key, fields[key]])) : undefined;
  },
};

/** What the stage shows, apart from the motion and the time. */
export interface Picture {
  readonly scene: ReadonlySignal<SceneDescription | null>;
  /** Everything that `stage.draw` and `renderImage` need in order to draw what is on screen. */
  readonly options: ReadonlySignal<DrawOptions>;
  /** Why the view cannot ride in its frame, and stays at rest. */
  readonly frameError: ReadonlySignal<Error | null>;
  /** Passing options that no link holds: companions, a highlight. Assigning redraws. */
  readonly extras: Signal<DrawOptions>;
  /** Adds to `extras`, and leaves what others have put there. `undefined` takes an option away. */
  setExtras(options: DrawOptions): void;
  /** The mounted stage, for hit tests and drags. */
  readonly stage: Signal<Stage | null>;
  /** New after each draw, for what a panel lays over the stage's element. */
  readonly drawn: Signal<{ element: HTMLElement | null }>;
}

interface Parts extends Pick<Picture, "scene"> {
  graphics: Graphics;
  run: Run;
  view: View;
  appearance: Appearance;
  kept: Kept;
}

export function createPicture({ graphics, run, view, appearance, kept, scene }: Parts): Picture {
  const extras = signal<DrawOptions>({});
  const others = computed(() =>
    kept.looks.value.flatMap(({ place, ...look }): Companion[] => {
      const motion = kept.runs[place]?.motion.value;
      // Read for its own sake: more of a run is a new picture.
      kept.runs[place]?.reached.value;
      return motion ? [{ motion, ...look }] : [];
    }),
  );
  const riding = computed(() => {
    const wanted = view.get(FRAME);
    const motion = (wanted?.origin || wanted?.angle) && run.motion.value;
    let frame: ReferenceFrame | undefined;
    const error = errorOf(() => {
      if (motion && graphics.describeFrames(motion, wanted)) frame = wanted;
    });
    return { frame, error };
  });
  return {
    scene,
    frameError: computed(() => riding.value.error),
    extras,
    setExtras(options) {
      extras.value = { ...extras.peek(), ...options };
    },
    stage: signal(null),
    drawn: signal({ element: null }),
    options: computed(() => ({
      theme: appearance.theme.value,
      camera: view.get(CAMERA),

      trailTime: view.get(TRAIL_TIME),
      frame: riding.value.frame,
      label: kept.liveLabel.value,
      ...extras.value,
      show: extras.value.show ?? view.get(SHOW),
      companions: [...(extras.value.companions ?? []), ...others.value],
    })),
  };
}
