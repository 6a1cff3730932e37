import type { Study } from "./study.ts";

const ARRIVALS = {
  descent: {
    true: "It went downhill all the way, and came to rest on the true path.",
    other: "It came to rest in another valley: near a second motion between the same ends.",
    none: "It went downhill and found no bottom. Try a path nearer to the true one.",
  },
  newton: {
    true: "No descent ends on a saddle. Newton’s method sought where the action is stationary, and found the true path.",
    other: "Newton’s method found another stationary path: near a second motion between the same ends.",
    none: "Newton’s method found no stationary path from there. Try a path nearer to the true one.",
  },
};

/** What the numbers on screen mean, in a sentence or two. */
export function verdictOf({ paths, trial, relaxing, outcome }: Study): string {
  const { excess, error, size, end } = trial.value;
  const isPastFocus = end > (paths.foci[0] ?? Number.POSITIVE_INFINITY);
  if (relaxing.value === "descent") return "Going downhill in the action…";
  if (relaxing.value === "newton") return "Seeking where the action is stationary, by Newton’s method…";
  if (outcome.value === "no lower path")
    return "Some path has less action, but a few handles cannot make it. Try a later end.";
  if (outcome.value) return ARRIVALS[outcome.value.method][outcome.value.arrival];
  if (Number.isNaN(excess))
    return "This path has no action: it leaves the constraints, or goes where the Lagrangian has no finite value.";
  if (size === 0) return "This is the true path. Drag a handle to try another.";
  if (Math.abs(excess) <= error) return "This path has the same action as the true one.";
  if (excess < 0) {
    return isPastFocus
      ? "Less action than the true path! Past a focus the action is only stationary: a saddle, not a minimum."
      : "Less action than the true path, which is least only among the paths near it.";
  }
  return isPastFocus
    ? "More action than the true path. But the end is past a focus, so some nearby paths have less."
    : "More action than the true path, like every path near it. Drag a handle, and try to do better.";
}
