import "./timeline.css";
import { useComputed, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { formatReading } from "../../ui/numbers.ts";
import { useSlider } from "../../ui/use-slider.ts";
import { usePlayer } from "../context.tsx";
import { TimeBox } from "./time-box.tsx";
import { useScrub } from "./use-scrub.ts";

export function Timeline() {
  const { clock } = usePlayer();
  const input = useRef<HTMLInputElement>(null);
  const handlers = useSlider((time) => {
    clock.pause();
    clock.seek(time);
  }, useScrub());
  const reading = useComputed(() => `${formatReading(clock.time.value, clock.horizon.value)} s`);

  useSignalEffect(() => {
    const slider = input.current;
    if (!slider) return;
    slider.max = String(clock.horizon.value);
    slider.valueAsNumber = clock.time.value;
    slider.style.setProperty("--fill", String(clock.time.value / clock.horizon.value));
    // A screen reader would otherwise call out every frame.
    slider.setAttribute("aria-valuetext", clock.playing.value ? "playing" : reading.value);
  });

  return (
    <div class="timeline">
      <input ref={input} type="range" class="slider" aria-label="Time" min="0" step="any" {...handlers} />
      <TimeBox reading={reading} />
    </div>
  );
}
