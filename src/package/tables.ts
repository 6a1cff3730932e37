// The analyses' results as tables, for the CSV of the command line and of the page.

import type {
  ConservedResult,
  LyapunovResult,
  ModesResult,
  PeriodicResult,
  PoincareResult,
  PotentialResult,
  SpectrumResult,
  SweepOptions,
  SweepResult,
  TwinsResult,
} from "./analysis-types.ts";
import type { Table } from "./csv.ts";
import type { SwingsResult } from "./types.ts";

export const swingsTable = ({ turns, time }: SwingsResult): Table => ({
  count: [(turns.length - 1) / 2],
  time: [time],
});

/** `values` are the coordinate's at the turns. */
export const turnsTable = ({ turns, coordinate }: SwingsResult, values: ArrayLike<number>): Table => ({
  turn: turns.map((_, i) => i),
  t: turns,
  [coordinate]: values,
});

function byCoordinate({ modes, coordinates }: ModesResult, part: "shape" | "phase"): Table {
  return Object.fromEntries(
    coordinates.map((name, i) => [`${part} of ${name}`, modes.map((mode) => mode[part][i] ?? Number.NaN)]),
  );
}

export const modesTable = (result: ModesResult): Table => ({
  frequency: result.frequencies,
  growth: result.modes.map(({ growth }) => growth),
  ...byCoordinate(result, "shape"),
});

export const modesWithPhasesTable = (result: ModesResult): Table => ({
  ...modesTable(result),
  oscillation: result.modes.map(({ oscillation }) => oscillation),
  ...byCoordinate(result, "phase"),
});

export function periodicTable({ period, amplitudes, phases }: PeriodicResult): Table {
  const parts = Object.entries(amplitudes).flatMap(([name, amplitude]) => [
    [`amplitude of ${name}`, [amplitude]],
    [`phase of ${name}`, [phases[name]]],
  ]);
  return { period: [period], ...Object.fromEntries(parts) };
}

export function poincareTable({
  columns,
  orbits,
}: { columns: Table } & Pick<PoincareResult, "orbits">): Table {
  if (orbits.length === 1) return columns;
  return { "orbit number": orbits.flatMap(({ count }, i) => Array<number>(count).fill(i + 1)), ...columns };
}

export const lyapunovTable = ({ exponent, uncertainty }: LyapunovResult): Table => ({
  exponent: [exponent],
  uncertainty: [uncertainty],
});

export const convergenceTable = ({ convergence }: LyapunovResult): Table => convergence;

export const twinsTable = ({ t, separations }: TwinsResult): Table => ({
  t,
  ...Object.fromEntries(separations.map((separation, i) => [`twin ${i + 2}`, separation])),
});

export const conservedTable = ({ drift }: ConservedResult): Table => drift;

/** The same, under headings that say what the numbers are. */
export const changesTable = ({ drift: { t = new Float64Array(), ...changes } }: ConservedResult): Table => ({
  t,
  ...Object.fromEntries(Object.entries(changes).map(([name, change]) => [`change of ${name}`, change])),
});

export function potentialTable({ curve, map }: PotentialResult): Table {
  if (!map) return curve ? { [curve.x.formula]: curve.positions, effective_potential: curve.values } : {};
  const { x, y, size, values } = map;
  const along = ([low, high]: [number, number], index: number) => low + ((high - low) * index) / (size - 1);
  return {
    [x.formula]: values.map((_, cell) => along(x.range, cell % size)),
    [y.formula]: values.map((_, cell) => along(y.range, Math.floor(cell / size))),
    effective_potential: values,
  };
}

export const spectrumTable = ({ frequency, amplitude }: SpectrumResult): Table => ({ frequency, amplitude });

/** One row of named numbers. */
export const rowTable = (values: Record<string, number>): Table =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, [value]]));

export interface SweepCell {
  cell: number;
  /** Its value, or its section's points. */
  readings: Iterable<number>;
  failed: boolean;
}

/** A row for each reading, and an empty one for a cell that has none. */
export function sweepTable(
  options: SweepOptions,
  { x, y, answers }: Pick<SweepResult, "x" | "y"> & Partial<Pick<SweepResult, "answers">>,
  cells: SweepCell[],
): Table {
  const rows = cells.flatMap(({ cell, readings, failed }) => {
    const found = [...readings];
    return (found.length > 0 ? found : [Number.NaN]).map((reading) => ({ cell, reading, failed }));
  });
  const axis = (read: (cell: number) => number | undefined) =>
    rows.map(({ cell }) => read(cell) ?? Number.NaN);
  return {
    [options.x.name]: axis((cell) => x[cell % x.length]),
    ...(options.y && { [options.y.name]: axis((cell) => y?.[Math.floor(cell / x.length)]) }),
    ...(options.measure && { [`measure ${options.measure.kind}`]: rows.map(({ reading }) => reading) }),
    ...Object.fromEntries(
      Object.entries(answers ?? {}).map(([name, column]) => [name, axis((cell) => column[cell])]),
    ),
    "cell failed": rows.map(({ failed }) => Number(failed)),
  };
}
