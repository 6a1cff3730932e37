import { effect, untracked } from "@preact/signals";
import type { Player } from "../../../store/player.ts";
import { trialColorIndex } from "./looks.ts";
import type { Study } from "./study.ts";

/** In spans. A trail fades with its age, and these should be seen whole. */
const TRAIL_TIME = 3;

/** At the natural speed a span lasts at least this many seconds on screen. */
const SHORTEST_SHOWING = 2;

/** Moves a second system along the trial path, and repeats the span in playback. Returns what ends all that. */
export function showOnStage(player: Player, study: Study): () => void {
  const { picture, clock } = player;
  const stopDrawing = effect(() => {
    const { end, offsets, excess } = study.trial.value;
    if (Number.isNaN(excess)) return;
    const motion = study.paths.open({ end, offsets });
    motion.advance(end);
    const others = () => picture.extras.peek().companions?.filter((each) => each.motion !== motion) ?? [];
    const own = { motion, style: "twin", color: trialColorIndex(player) } as const;
    picture.setExtras({ companions: [...others(), own], trailTime: TRAIL_TIME * end });
    return () => {
      picture.setExtras({ companions: others(), trailTime: undefined });
      motion.dispose();
    };
  });
  const stopRepeating = effect(() => {
    if (clock.time.value >= study.path.value.end && clock.playing.value) untracked(() => clock.seek(0));
  });
  const stopSlowing = effect(() => {
    clock.slowing.value = Math.min(1, study.path.value.end / clock.naturalSpeed.value / SHORTEST_SHOWING);
  });
  return () => {
    stopSlowing();
    clock.slowing.value = 1;
    stopDrawing();
    stopRepeating();
  };
}
