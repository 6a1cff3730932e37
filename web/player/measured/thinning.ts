/** More points than this would slow every redraw, and show no more. */
export const MAX_POINTS = 6000;
/** Few beside the others, or they would draw two false bands along the edges of the scatter. */
const EXTREME_PAIRS = 50;
/** Spreads the picks, which evenly spaced would show a false slow wave. */
const GOLDEN = 0.6180339887498949;

function extremesOf(values: Float64Array, rows: Uint32Array): number[] {
  let lowest = rows[0] as number;
  let highest = lowest;
  for (let i = 1; i < rows.length; i++) {
    const row = rows[i] as number;
    if ((values[row] as number) < (values[lowest] as number)) lowest = row;
    if ((values[row] as number) > (values[highest] as number)) highest = row;
  }
  return [lowest, highest];
}

/**
 * The rows to draw, of those that have a reading between two times. Of too many it takes an even sample, with
 * the lowest and the highest of each stretch, so that a stray reading still shows.
 */
export function rowsToDraw(
  times: Float64Array,
  values: Float64Array,
  { from, to }: { from: number; to: number },
): number[] {
  const rows = new Uint32Array(times.length);
  let count = 0;
  for (let row = 0; row < times.length; row++) {
    const t = times[row] as number;
    if (t >= from && t <= to && Number.isFinite(values[row])) rows[count++] = row;
  }
  if (count <= MAX_POINTS) return Array.from(rows.subarray(0, count));

  const picks = MAX_POINTS - 2 * EXTREME_PAIRS;
  const kept = Array.from(
    { length: picks },
    (_, i) => rows[Math.floor(((i + ((i * GOLDEN) % 1)) * count) / picks)] as number,
  );
  const length = Math.ceil(count / EXTREME_PAIRS);
  for (let start = 0; start < count; start += length)
    kept.push(...extremesOf(values, rows.subarray(start, Math.min(count, start + length))));
  return kept;
}
