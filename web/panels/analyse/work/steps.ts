import type { Job } from "../../../../src/package/analysis-types.ts";
import { ScenarioError } from "../../../../src/package/errors.ts";
import type { Engine } from "../../../../src/package/types.ts";
import type { Step, Work, WorkContext } from "../analysis.ts";
import type { Answer, Call } from "./pool.ts";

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

/** A call that the engine cannot slice: on a worker, or at once where there is none. */
export function* offThread<Method extends Call["method"]>(
  { player, pool, scenario }: WorkContext,
  method: Method,
  options: object,
): Generator<Step<never>, ReturnType<Engine[Method]>, number> {
  const answers: Answer[] = [];
  try {
    pool.take(1)[0]?.call({ method, scenario, options }, (answer) => answers.push(answer));
    while (!answers[0]) yield { share: 0 };
  } finally {
    pool.cancel();
  }
  const [answer] = answers;
  if ("refusal" in answer) throw new ScenarioError(answer.refusal);
  const value = "value" in answer ? answer.value : player.engine[method](scenario, options as never);
  return value as ReturnType<Engine[Method]>;
}
