import { availableParallelism } from "node:os";
import type { SweepResult } from "../../package/analysis-types.ts";
import { type SweepCell, sweepTable } from "../../package/tables.ts";
import type { AnalysisParts } from "../analysis.ts";
import { wholeOption } from "../arguments.ts";
import { type Arguments, UsageError } from "../command.ts";
import { sweepInThreads } from "../sweep-threads.ts";

const MAX_WORKERS = 64;
const DEFAULT_WORKERS = 8;

function workersOf(args: Arguments): number {
  const workers = wholeOption(args, "workers") ?? Math.min(availableParallelism(), DEFAULT_WORKERS);
  if (workers < 1 || workers > MAX_WORKERS)
    throw new UsageError(`--workers must be from 1 to ${MAX_WORKERS}.`);
  return workers;
}

function cellsOf({ values, points, failures }: SweepResult): SweepCell[] {
  const failed = new Set(failures.map(({ cell }) => cell));
  return [...values].map((value, cell) => ({
    cell,
    readings: points ? (points[cell] ?? []) : [value],
    failed: failed.has(cell),
  }));
}

function warningsOf({ warnings, failures, doubts, values }: SweepResult): string[] {
  const summary = (cells: SweepResult["failures"], verdict: string) =>
    cells
      .slice(0, 1)
      .map(
        ({ cell, reason }) => `${cells.length} of ${values.length} cells ${verdict}. Cell ${cell}: ${reason}`,
      );
  return [...warnings, ...summary(failures, "failed"), ...summary(doubts, "are in doubt")];
}

export const sweep: AnalysisParts<"sweep"> = {
  options: {
    workers: { value: "N", help: `threads (default: one for each core, ${DEFAULT_WORKERS} at most)` },
  },
  async analyse(engine, scenario, options, args) {
    if (!options.measure && !options.ask)
      throw new UsageError("sweep needs --measure KIND, or --ask QUESTION.");
    const result = await sweepInThreads(engine, scenario, options, workersOf(args));
    const columns = options.ask && { columns: sweepTable(options, result, cellsOf(result)) };
    return { ...result, ...columns, warnings: warningsOf(result) };
  },
  table: (result, options) => sweepTable(options, result, cellsOf(result)),
};
