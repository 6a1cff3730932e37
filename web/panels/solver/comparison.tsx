import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Motion } from "../../../src/package/types.ts";
import { usePlayer } from "../../player/context.tsx";
import type { Player } from "../../store/player.ts";
import { stableComputed } from "../../store/stable.ts";
import { formatNumber } from "../../ui/numbers.ts";

/** Null where the model has no energy. */
function energyGained(motion: Motion, time: number): string | null {
  const { columns, formalism } = motion.description;
  const energy = columns.find((column) => column.name === "energy");
  if (!energy && formalism === "equations") return null;
  if (motion.reached < time) return motion.ended ? "ended sooner" : "…";
  const [first = Number.NaN, last = Number.NaN] = motion.sample([0, time], ["energy"]).energy ?? [];
  return `${formatNumber(last - first, 3)} ${energy?.unit ?? ""}`;
}

function resultOf(name: string, motion: Motion, time: number) {
  const steps = motion.reached < time && !motion.ended ? "…" : motion.stepsBy(time).toLocaleString("en");
  return { name, steps, change: energyGained(motion, time) };
}

/** Null until the span on screen has been computed. */
function comparisonOf({ run, kept: { ghost }, clock }: Player) {
  const end = computed(() => Math.min(clock.span.value.to, run.end.value));
  // Counting may replay some steps, so it is not done again as the motions go on past the span.
  const complete = computed(() => run.reached.value >= end.value);
  const ghostReached = computed(() => Math.min(ghost.reached.value, end.value));
  const first = computed(
    () => complete.value && run.motion.value && resultOf("Solver", run.motion.value, end.value),
  );
  return stableComputed(() => {
    if (!first.value) return null;
    const [second, time] = [ghost.motion.value, end.value];
    return {
      time,
      rows: [first.value, ...(second && ghostReached.value > 0 ? [resultOf("Ghost", second, time)] : [])],
    };
  });
}

/** What each method cost, and what became of the energy. */
export function Comparison() {
  const player = usePlayer();
  const result = useMemo(() => comparisonOf(player), [player]).value;
  if (!result) return null;
  const hasEnergy = result.rows.some(({ change }) => change !== null);
  return (
    <table class="solver-results">
      <thead>
        <tr>
          <td />
          <th scope="col">Steps by {formatNumber(result.time)} s</th>
          {hasEnergy && <th scope="col">Energy gained by {formatNumber(result.time)} s</th>}
        </tr>
      </thead>
      <tbody>
        {result.rows.map(({ name, steps, change }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{steps}</td>
            {hasEnergy && <td>{change}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
