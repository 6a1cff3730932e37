import "./transport.css";
import { SPEED } from "../../store/clock.ts";
import { Button } from "../../ui/button.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { usePlayer } from "../context.tsx";
import { Timeline } from "./timeline.tsx";

const PLAY = "M8 5.5v13l10.5-6.5z";
const PAUSE = "M7.5 6h2v12h-2zM14.5 6h2v12h-2z";
const RESET = "M6 6v12M18 6.5v11L9.5 12z";
export const BACK = "M14.5 6.5 9 12l5.5 5.5";
export const FORWARD = "M9.5 6.5 15 12l-5.5 5.5";
const SPEED_FACTORS = [0.1, 0.25, 0.5, 1, 2, 5, 10];

export function PlayButton() {
  const { clock } = usePlayer();
  const [label, icon, act] = clock.playing.value ? ["Pause", PAUSE, clock.pause] : ["Play", PLAY, clock.play];
  return <Button kind="primary" filled label={label} icon={icon} onClick={act} />;
}

export function SpeedPicker() {
  const { clock, view } = usePlayer();
  const natural = clock.naturalSpeed.value;
  const speeds = new Set([
    ...SPEED_FACTORS.map((factor) => Number((factor * natural).toPrecision(3))),
    clock.speed.value,
  ]);
  return (
    <select
      class="transport-speed"
      aria-label="Speed"
      title="Speed"
      value={clock.speed.value}
      onChange={(event) => {
        const speed = Number(event.currentTarget.value);
        view.set(SPEED, speed === natural ? undefined : speed);
      }}
    >
      {[...speeds]
        .sort((a, b) => a - b)
        .map((speed) => (
          <option key={speed} value={speed}>
            {formatNumber(speed)}×
          </option>
        ))}
    </select>
  );
}

export function ResetButton() {
  return <Button kind="quiet" label="Back to the start" icon={RESET} onClick={usePlayer().clock.reset} />;
}

export function StepButtons() {
  const { clock } = usePlayer();
  return (
    <>
      <Button kind="quiet" label="Step back" icon={BACK} onClick={() => clock.step(-1)} />
      <Button kind="quiet" label="Step forward" icon={FORWARD} onClick={() => clock.step(1)} />
    </>
  );
}

export function Transport() {
  return (
    <fieldset class="transport" aria-label="Playback">
      <div class="transport-buttons">
        <PlayButton />
        <ResetButton />
        <StepButtons />
      </div>
      <Timeline />
      <SpeedPicker />
    </fieldset>
  );
}
