export const rounded = (value: number, digits = 3) => Number(value.toPrecision(digits));

/** The result of `work`, with the seconds that it took. */
export function timed<T>(work: () => T): { result: T; seconds: number } {
  const start = performance.now();
  const result = work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

/** Other work on the machine only ever adds time, so the best run is the fairest. */
export const best = (seconds: number[]) => Math.min(...seconds);

const ROUNDS = 5;

/**
 * Measures two contenders by turns, as a shared machine changes its pace from minute to minute. Gives each one's best
 * round, and the median of the rounds' ratios of the first's time to the second's.
 */
export async function byTurns<T extends { seconds: number[] }>(...contenders: (() => T | Promise<T>)[]) {
  const rounds: T[][] = [];
  for (let i = 0; i < ROUNDS; i++) rounds.push([await contenders[0](), await contenders[1]()]);
  const ratios = rounds
    .map(([first, second]) => best(first.seconds) / best(second.seconds))
    .sort((a, b) => a - b);
  const [ours, theirs] = [0, 1].map(
    (i) => rounds.map((round) => round[i]).sort((a, b) => best(a.seconds) - best(b.seconds))[0],
  );
  console.log(`Our time over heyoka's, by round: ${ratios.map((ratio) => rounded(ratio)).join(", ")}`);
  return { ours, theirs, ratio: ratios[(ROUNDS - 1) / 2] };
}

/** Lets the optimising compiler, which works in the background, deliver its code. */
export const settle = () => new Promise((resume) => setTimeout(resume, 50));
