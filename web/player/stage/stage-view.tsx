import "./stage-view.css";
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DrawOptions } from "../../../src/package/stage-types.ts";
import { errorOf } from "../../store/errors.ts";
import { ErrorText } from "../../ui/error-text.tsx";
import { Notice } from "../../ui/notice.tsx";
import { useSize } from "../../ui/use-size.ts";
import { usePlayer } from "../context.tsx";
import { Progress } from "../notices/progress.tsx";
import { StageKey } from "./stage-key.tsx";
import { describeStage } from "./stage-text.ts";

/** In CSS pixels. On a narrower stage the runs' labels would hide the runs, so only the key has them. */
const LABELS_WIDTH = 460;

function unlabelled({ label: _, companions, ...options }: DrawOptions): DrawOptions {
  return { ...options, companions: companions?.map(({ label: _, ...other }) => other) };
}

interface StageViewProps {
  /** Kept runs can be neither renamed nor removed. */
  fixedRuns?: boolean;
  children?: ComponentChildren;
}

/** The engine's canvas, which fills its parent. Children lie over it: toolbars, handles, pointer input. */
export function StageView({ fixedRuns, children }: StageViewProps) {
  const player = usePlayer();
  const { engine, run, clock, picture, presence } = player;
  const frame = useRef<HTMLDivElement>(null);
  const inView = useSignal(false);
  const container = useRef<HTMLDivElement>(null);
  const size = useSize(container);
  const failure = useSignal<Error | null>(null);
  const empty = useComputed(() => run.motion.value === null);
  const label = useComputed(() => describeStage(player));

  useLayoutEffect(() => {
    failure.value = errorOf(() => {
      if (container.current) picture.stage.value = engine.createStage(container.current);
    });
    return () => {
      picture.stage.peek()?.dispose();
      picture.stage.value = null;
    };
  }, [engine, picture, failure]);

  useLayoutEffect(() => {
    if (!frame.current) return undefined;
    return presence.watch(frame.current, (seen) => {
      inView.value = seen;
    });
  }, [presence, inView]);

  useSignalEffect(() => {
    const stage = picture.stage.value;
    // A browser has few WebGL contexts to give, and a page may embed many players.
    if (!inView.value) return stage?.release();
    const motion = run.motion.value;
    const box = size.value;
    if (!stage || !motion || !box) return;
    // Once the live run has ended it rests, and kept ones go on.
    const time =
      run.reached.value < run.end.value ? Math.min(clock.time.value, run.reached.value) : clock.time.value;
    const error = errorOf(() => {
      stage.resize(box.width, box.height, box.pixelRatio);
      const options = picture.options.value;
      stage.draw(motion, time, box.width < LABELS_WIDTH ? unlabelled(options) : options);
      picture.drawn.value = { element: frame.current };
    });
    if (error?.message !== failure.peek()?.message) failure.value = error;
  });

  return (
    <div class="stage" ref={frame}>
      <div class="stage-canvas" ref={container} role="img" aria-label={label} hidden={empty.value} />
      {children}
      <StageKey editable={!fixedRuns} />
      <Progress />
      {failure.value && (
        <div class="stage-failure">
          <Notice kind="error" title="The picture cannot be drawn.">
            <ErrorText error={failure.value} />
          </Notice>
        </div>
      )}
    </div>
  );
}
