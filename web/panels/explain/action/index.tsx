import "./action.css";
import { effect, untracked, useSignal } from "@preact/signals";
import { useId, useLayoutEffect } from "preact/hooks";
import { ScenarioError } from "../../../../src/package/errors.ts";
import { usePlayer } from "../../../player/context.tsx";
import { asError } from "../../../store/errors.ts";
import type { Player } from "../../../store/player.ts";
import { Button } from "../../../ui/button.tsx";
import { Swatch } from "../../../ui/chart/swatch.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { formatNumber } from "../../../ui/numbers.ts";
import { useSlider } from "../../../ui/use-slider.ts";
import { colorsOf, shownAs } from "./looks.ts";
import { showOnStage } from "./on-stage.ts";
import { PathPlot } from "./path-plot.tsx";
import { ProfilePlot } from "./profile-plot.tsx";
import { StageTracks } from "./stage-tracks.tsx";
import { createStudy, END_STEPS, type Study } from "./study.ts";
import { verdictOf } from "./verdict.ts";

interface Props {
  study: Study;
}

function openStudy(player: Player): { study: Study; close(): void } {
  const paths = player.engine.trialPaths(player.run.physics.peek());
  let isOpen = true;
  const study = createStudy(player, paths, () => isOpen);
  const hide = showOnStage(player, study);
  return {
    study,
    close() {
      isOpen = false;
      hide();
      // Its components read it until they are rendered again.
      setTimeout(() => paths.dispose());
    },
  };
}

/** The study of the motion on screen, or why it has none. */
function useStudy(): Study | Error | null {
  const player = usePlayer();
  const current = useSignal<Study | Error | null>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        if (!player.run.motion.value) {
          current.value = null;
          return;
        }
        try {
          const { study, close } = untracked(() => openStudy(player));
          current.value = study;
          return close;
        } catch (thrown) {
          current.value = asError(thrown);
        }
      }),
    [player, current],
  );
  return current.value;
}

/** Zero where the quadrature cannot tell it from zero. */
const certain = (value: number, error: number) => (Math.abs(value) <= error && error < Infinity ? 0 : value);

function Legend({ study }: Props) {
  const colors = colorsOf(usePlayer(), study.coordinate.value);
  const { action, trueAction, excess, error } = study.trial.value;
  // Enough to tell the two apart.
  const digits = Math.abs(excess) > error && Math.abs(excess) < 1e-3 * Math.abs(action) ? 8 : 5;
  const entries = [
    ["True", colors.truth, Number.isNaN(action) ? trueAction : certain(trueAction, error)],
    ["Trial", colors.trial, certain(action, error)],
  ] as const;
  return (
    <div class="action-legend">
      {entries.map(([name, color, value]) => (
        <span key={name}>
          <Swatch color={color} /> {name} <i>S</i> = {formatNumber(value, digits)}
        </span>
      ))}
      <CoordinateChoice study={study} />
    </div>
  );
}

function CoordinateChoice({ study }: Props) {
  const player = usePlayer();
  const { coordinates } = study.paths;
  if (coordinates.length < 2) return null;
  return (
    <select
      aria-label="Coordinate on the plot"
      title="Coordinate on the plot"
      value={study.coordinate.value}
      onChange={({ currentTarget }) => study.change({ coordinate: currentTarget.value })}
    >
      {coordinates.map((name) => (
        <option key={name} value={name}>
          {shownAs(player, name).symbol}
        </option>
      ))}
    </select>
  );
}

function EndSlider({ study }: Props) {
  const { longest, foci, limit } = study.paths;
  const { end } = study.path.value;
  const player = usePlayer();
  const { clock } = player;
  const { unit } = shownAs(player, "t");
  const id = useId();
  const timeText = (t: number) => `${formatNumber(t, 3)} ${unit}`.trim();
  const handlers = useSlider((step) => {
    const t = (step / END_STEPS) * longest;
    study.change({ end: step === END_STEPS ? longest : Number(t.toPrecision(4)) }, "trial end");
  });
  return (
    <div class="action-end">
      <label for={id}>End</label>
      <div class="action-track">
        {foci.map((t, i) => (
          <span key={i} class="action-focus" style={{ "--at": t / longest }} />
        ))}
        <input
          id={id}
          type="range"
          class="slider"
          min={1}
          max={END_STEPS}
          value={Math.round((end / longest) * END_STEPS)}
          aria-valuetext={timeText(end)}
          style={{ "--fill": end / longest }}
          {...handlers}
        />
      </div>
      <span>{timeText(end)}</span>
      <p>
        {foci[0] === undefined
          ? "There is no kinetic focus in this span."
          : `Nearby motions from the same start meet again at ${timeText(foci[0])}: the first kinetic focus.`}
        {limit && ` Paths end by ${timeText(longest)}, when ${limit}.`}
        {` Playback repeats the span${clock.slowing.value < 1 ? ", in slow motion" : ""}.`}
      </p>
    </div>
  );
}

function Excess({ study }: Props) {
  const { excess, error } = study.trial.value;
  const { unit } = shownAs(usePlayer(), "t*energy");
  const value = certain(excess, error);
  return (
    <p class="action-excess">
      Δ<i>S</i> = <strong>{`${value > 0 ? "+" : ""}${formatNumber(value, 3)}`}</strong> <small>{unit}</small>
    </p>
  );
}

function Buttons({ study }: Props) {
  const { size, excess } = study.trial.value;
  const isBusy = study.relaxing.value !== null;
  const { foci } = study.paths;
  return (
    <div class="action-buttons">
      <Button kind="primary" unavailable={isBusy || size === 0 || Number.isNaN(excess)} onClick={study.relax}>
        Relax
      </Button>
      <Button onClick={() => study.move(study.paths.example(study.path.peek().end))}>Bend</Button>
      {foci.length > 0 && (
        <Button onClick={study.findLower}>
          {study.path.value.end > (foci[0] as number) ? "Find less action" : "Go past the focus"}
        </Button>
      )}
    </div>
  );
}

function Verdict({ study }: Props) {
  return (
    <p class="action-verdict" role="status">
      {verdictOf(study)}
    </p>
  );
}

export default function LeastAction() {
  const study = useStudy();
  if (!study) return null;
  if (study instanceof Error) {
    const reason = study instanceof ScenarioError ? study.reason : study.message;
    return (
      <Notice kind="info" title="No trial paths here:">
        {reason}. Try <a href="#preset=gallery/simple-pendulum&view.explain=action">the simple pendulum</a>.
      </Notice>
    );
  }
  return (
    <div class="action">
      <Legend study={study} />
      <PathPlot study={study} />
      <div class="action-account">
        <div>
          <Excess study={study} />
          <Verdict study={study} />
        </div>
        <ProfilePlot study={study} />
      </div>
      <Buttons study={study} />
      <EndSlider study={study} />
      <StageTracks study={study} />
    </div>
  );
}
