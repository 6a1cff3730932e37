// Values drawn from ranges. Only arithmetic that every machine does alike is used, and a seed's table must never change.

import { refuse } from "./arguments.ts";
import { numberSpelt, spellingOf } from "./table-cells.ts";
import type { DataColumn } from "./table-types.ts";

interface Range {
  name: string;
  unit: string;
  from: number;
  step: number;
  /** How many values it holds. */
  size: number;
}

const MAX_SIZE = 1e9;
/** With this many tries for a row that no other has, a class hardly ever has two alike unless it must. */
const TRIES = 200;

/** Sheds the rounding of decimal fractions. */
const tidy = (value: number) => Number(value.toPrecision(12));

/** Ranges as they are typed in one box: a comma parts two only where a name and = follow it. */
export const splitRanges = (text: string) =>
  text
    .split(/[;\n]|,(?=[^,:=]+=)/)
    .map((range) => range.trim())
    .filter(Boolean);

function readRange(text: string, isWhole: (name: string) => boolean): Range {
  const [left = "", right = ""] = text.split("=");
  const name = left.trim();
  const parts = right.split(":").map((part) => spellingOf(part.trim()));
  const numbers = parts.map((part) =>
    part && part.doubtful !== "," ? numberSpelt(part, part.decimal ?? part.doubtful) : Number.NaN,
  );
  const [unit = "", otherUnit] = new Set(parts.flatMap((part) => part?.rest || []));
  const [from = 0, to, given] = numbers;
  if (!name || to === undefined || numbers.length > 3 || !numbers.every(Number.isFinite) || otherUnit)
    refuse("vary", `"${text}" must be NAME=FROM:TO or NAME=FROM:TO:STEP in one unit, such as a=20:60:5 deg`);
  if (!(to > from)) refuse("vary", `in "${text}", the range must rise`);
  // A power of ten that gives 100 to 1,000 steps, so that the values are short enough to type.
  const fine = Number(
    `1e${
      Number(
        tidy(to - from)
          .toExponential()
          .split("e")[1],
      ) - 2
    }`,
  );
  const step = given ?? (isWhole(name) ? 1 : fine);
  const size = Math.floor(tidy((to - from) / step)) + 1;
  if (!(size >= 2 && size <= MAX_SIZE))
    refuse("vary", `in "${text}", the step must fit 1 to 1e9 times into the range`);
  return { name, unit, from, step, size };
}

/** Numbers from 0 up to 1: a counter, mixed by MurmurHash3's finalizer. */
function randomOf(seed: number): () => number {
  let counter = seed;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 0x1_0000_0000;
  };
}

function valueAt({ from, step }: Range, index: number): string {
  const value = from + index * step;
  // Rounding leaves a trace where the sum should be 0.
  return String(Math.abs(value) < 1e-6 * step ? 0 : tidy(value));
}

/** A column for each range. A longer table begins with the rows of a shorter one. */
export function drawColumns(
  vary: string[],
  { count, seed }: { count: number; seed: number },
  isWhole: (name: string) => boolean,
): DataColumn[] {
  const ranges = vary.map((text) => readRange(text, isWhole));
  const choices = ranges.reduce((product, { size }) => product * size, 1);
  const random = randomOf(seed);
  const draw = () => ranges.map((range) => valueAt(range, Math.floor(random() * range.size)));
  const taken = new Set<string>();
  const rows = Array.from({ length: count }, () => {
    if (taken.size >= choices) taken.clear();
    let row = draw();
    for (let tries = 1; tries < TRIES && taken.has(row.join()); tries++) row = draw();
    taken.add(row.join());
    return row;
  });
  return ranges.map(({ name, unit }, i) => ({
    header: unit ? `${name} (${unit})` : name,
    name,
    unit,
    cells: rows.map((row) => row[i] as string),
  }));
}
