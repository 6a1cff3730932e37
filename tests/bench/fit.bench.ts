import assert from "node:assert/strict";
import { evenTimes, fitFrom, gaussian, madeUpReadings } from "../analysis/readings.ts";
import { createRandom } from "../trust/random.ts";
import { fitWithScipy } from "./contenders/python.ts";
import { rounded, settle } from "./timing.ts";

const PENDULUM = {
  model: {
    coordinates: ["theta"],
    parameters: { k: 64, b: 0.06 },
    lagrangian: "theta'^2/2 + k cos(theta)",
    dissipation: "b theta'^2/2",
  },
  initial: { theta: 1.5, theta_dot: 1 },
};
const GUESS = { k: 44.8, b: 0.078, theta: 1.05, theta_dot: 1.3 };
const ROWS = 2000;
const DURATION = 20;

function readingsOf(rows: number, duration: number) {
  const random = createRandom(1);
  return madeUpReadings(PENDULUM, ["theta"], evenTimes(0, duration, rows), () => 0.01 * gaussian(random));
}

/** As for SciPy, the processor's time is taken, which other work on the machine hardly changes. */
function processorTimed<T>(work: () => T) {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return { result, seconds: (user + system) / 1e6 };
}

async function ours(rows: number, duration: number, runs: number) {
  const readings = readingsOf(rows, duration);
  const all = [];
  for (let run = 0; run < runs; run++) {
    all.push(processorTimed(() => fitFrom(PENDULUM, GUESS, readings)));
    await settle();
  }
  const { values, rms, converged } = all[0].result;
  assert.ok(converged);
  return { seconds: Math.min(...all.map(({ seconds }) => seconds)), k: values.k, rms };
}

const base = await ours(ROWS, DURATION, 20);
const denser = await ours(10 * ROWS, DURATION, 5);
const longer = await ours(10 * ROWS, 10 * DURATION, 5);
const most = await ours(1_000_000, DURATION, 1);

const { times, match } = readingsOf(ROWS, DURATION);
const peer = await fitWithScipy({
  times,
  readings: [...match[0].values],
  guess: Object.values(GUESS),
  // It is helped by a short span first, as the whole record has many minima.
  spans: [ROWS / 20, ROWS],
});
const staged = { ...peer, k: peer.values[0] };

const row = ({ seconds, k, rms }) => ({
  ms: rounded(1000 * seconds),
  "times the first": rounded(seconds / base.seconds),
  k: rounded(k, 8),
  rms: rounded(rms, 5),
});
console.table({
  "2,000 rows over 20 s": row(base),
  "20,000 rows over 20 s": row(denser),
  "20,000 rows over 200 s": row(longer),
  "1,000,000 rows over 20 s": row(most),
  [`SciPy ${peer.version}: the first second, then all`]: row(staged),
});
assert.ok(Math.abs(staged.k / base.k - 1) < 1e-6, "SciPy found another minimum");
assert.ok(staged.seconds >= 20 * base.seconds, "a fit is to be 20 times as fast as SciPy's");
assert.ok(Math.max(denser.seconds, longer.seconds) <= 12 * base.seconds, "ten times the rows cost too much");
