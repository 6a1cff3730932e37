import type { Motion } from "../../../src/package/types.ts";
import { ANGLES, type AngleUnit, shownUnit } from "../../store/angles.ts";
import type { Player } from "../../store/player.ts";
import { formatNumber } from "../../ui/numbers.ts";

const MAX_LISTED = 8;

function listed(items: string[]): string {
  const rest = items.length - MAX_LISTED;
  return items.slice(0, MAX_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

function stateAt(motion: Motion, time: number, angles: AngleUnit): string {
  const coordinates = [...motion.description.coordinates, ...motion.description.states];
  const values = motion.sample(
    [time],
    coordinates.map(({ name }) => name),
  );
  const readings = coordinates.map((coordinate) => {
    const { name, label } = coordinate;
    const { unit, factor } = shownUnit(coordinate, angles);
    const value = formatNumber(factor * (values[name]?.[0] ?? Number.NaN), 3);
    return `${label ? `${label} ` : ""}${name} = ${value} ${unit}`.trim();
  });
  return `Paused at ${formatNumber(time)} s, with ${listed(readings)}.`;
}

/** The picture in words. It holds still during playback, lest a screen reader call out every frame. */
export function describeStage({ run, clock, picture, view }: Player): string {
  const [motion, scene] = [run.motion.value, picture.scene.value];
  if (!motion || !scene) return "Nothing is drawn.";
  const bodies = scene.bodies.map(({ name }) => name);
  const figure = `A figure in ${scene.dimensions === 3 ? "space" : "a plane"}`;
  return [
    `Animation: ${motion.description.title || "the system's motion"}.`,
    bodies.length > 0 ? `${figure}, showing ${listed(bodies)}.` : `${figure}.`,
    clock.playing.value
      ? "Playing: pause for the positions."
      : stateAt(motion, Math.min(clock.time.value, run.reached.value), view.get(ANGLES)),
  ].join(" ");
}
