export const rounded = (value: number, digits = 3) => Number(value.toPrecision(digits));

/** The result of `work`, with the seconds that it took. */
export function timed<T>(work: () => T): { result: T; seconds: number } {
  const start = performance.now();
  const result = work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

/** Other work on the machine only ever adds time, so the best run is the fairest. */
export const best = (seconds: number[]) => Math.min(...seconds);

/** One run of compiled code, which gives its time in seconds. */
export type Rerun = () => number | Promise<number>;

const RACE = { seconds: 10, leastTurns: 15 };

/**
 * Runs two contenders by turns, as a shared machine changes its pace within seconds. Gives each one's times, and the
 * quartiles of the first's time over the second's in the same turn.
 */
export async function byTurns(first: Rerun, second: Rerun) {
  const seconds: [number[], number[]] = [[], []];
  const end = performance.now() + 1000 * RACE.seconds;
  while (seconds[0].length < RACE.leastTurns || performance.now() < end) {
    seconds[0].push(await first());
    seconds[1].push(await second());
  }
  const ratios = seconds[0].map((own, i) => own / seconds[1][i]).sort((a, b) => a - b);
  const [low, ratio, high] = [1, 2, 3].map((i) => rounded(ratios[Math.floor((i * ratios.length) / 4)]));
  console.log(
    `Our time over heyoka's in ${ratios.length} turns: ${ratio}, with quartiles ${low} and ${high}`,
  );
  return { seconds, ratio };
}

/** Lets the optimising compiler, which works in the background, deliver its code. */
export const settle = () => new Promise((resume) => setTimeout(resume, 50));
