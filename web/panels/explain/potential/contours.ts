import type { PotentialMap } from "../../../../src/package/analysis-types.ts";
import type { Point } from "../../analyse/setting.ts";

/** The grid's value between its points, at a fractional column and row. */
export function valueOn({ size, values }: PotentialMap, column: number, row: number): number {
  const [i, j] = [Math.min(Math.floor(column), size - 2), Math.min(Math.floor(row), size - 2)];
  const alongRow = (cell: number) =>
    (values[cell] as number) * (i + 1 - column) + (values[cell + 1] as number) * (column - i);
  return alongRow(j * size + i) * (j + 1 - row) + alongRow((j + 1) * size + i) * (row - j);
}

const CORNERS: Point[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** The pieces of a level line, by marching squares, in the map's own units. */
export function contourOf({ size, values, x, y }: PotentialMap, level: number): Point[][] {
  const along = ([low, high]: Point, index: number) => low + ((high - low) * index) / (size - 1);
  const isAbove = (cell: number) => (values[cell] as number) > level;
  const pieces: Point[][] = [];
  for (let row = 0; row < size - 1; row++) {
    for (let column = 0; column < size - 1; column++) {
      const cell = row * size + column;
      const side = isAbove(cell);
      if (side === isAbove(cell + 1) && side === isAbove(cell + size) && side === isAbove(cell + size + 1))
        continue;
      const heights = CORNERS.map(([i, j]) => (values[cell + j * size + i] as number) - level);
      const crossings = CORNERS.flatMap(([i, j], corner): Point[] => {
        const [[nextI, nextJ], from, to] = [
          CORNERS[(corner + 1) % 4],
          heights[corner],
          heights[(corner + 1) % 4],
        ] as [Point, number, number];
        if (from > 0 === to > 0) return [];
        const share = from / (from - to);
        return [
          [along(x.range, column + i + share * (nextI - i)), along(y.range, row + j + share * (nextJ - j))],
        ];
      });
      pieces.push(crossings.slice(0, 2));
      if (crossings.length > 2) pieces.push(crossings.slice(2));
    }
  }
  return pieces;
}
