import type { Job } from "../../../../src/package/analysis-types.ts";
import type { Step, Work } from "../analysis.ts";

/** Drives one of the engine's jobs. With `early`, its result is drawn as it grows. */
export function* inSlices<Result>(job: Job<Result>, early = true): Work<Result> {
  try {
    const result = () => job.result();
    let milliseconds = 0;
    while (!job.advance(milliseconds))
      milliseconds = yield { share: job.progress, result: early ? result : undefined };
    const complete = result();
    job.dispose();
    yield { share: 1, finished: true, result: () => complete };
  } finally {
    job.dispose();
  }
}

/** Other work as a part of this, with its steps changed. */
export function* withSteps<From, To>(work: Work<From>, change: (step: Step<From>) => Step<To>): Work<To> {
  try {
    for (let step = work.next(0).value; step; ) step = work.next(yield change(step)).value;
  } finally {
    work.return();
  }
}

/** For a job that has a result only at its end. */
export function* toTheEnd<Result>(job: Job<Result>): Generator<Step<never>, Result, number> {
  try {
    for (let milliseconds = 0; !job.advance(milliseconds); ) milliseconds = yield { share: job.progress };
    return job.result();
  } finally {
    job.dispose();
  }
}
