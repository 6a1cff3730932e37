import type { PotentialCurve } from "../../../../src/package/analysis-types.ts";
import type { Series } from "../../../ui/chart/figure.ts";
import type { Point } from "../../analyse/setting.ts";
import {
  axisFor,
  colorsOf,
  dots,
  equilibriumDots,
  folded,
  joined,
  type LiveFigure,
  movingDot,
  type Setting,
} from "./parts.ts";

const HATCHES = 14;

/** The stretches over which the curve is at or below a level. */
function allowedAt({ positions, values }: PotentialCurve, level: number): Point[] {
  const stretches: Point[] = [];
  const crossing = (inside: number, outside: number) => {
    const [from, value] = [positions[inside] as number, values[inside] as number];
    const share = (level - value) / ((values[outside] as number) - value);
    return Number.isNaN(share) ? from : from + share * ((positions[outside] as number) - from);
  };
  const isAllowed = (i: number) => (values[i] as number) <= level;
  let start = 0;
  for (let i = 0; i < values.length; i++) {
    if (!isAllowed(i)) continue;
    if (!isAllowed(i - 1)) start = crossing(i, i - 1);
    if (!isAllowed(i + 1)) stretches.push([start, crossing(i, i + 1)]);
  }
  return stretches;
}

function heightAt({ positions, values }: PotentialCurve, x: number): number {
  const next = positions.findIndex((position) => position >= x);
  const [left = x, right = x] = [positions[next - 1], positions[next]];
  const [before = Number.NaN, after = Number.NaN] = [values[next - 1], values[next]];
  return before + ((after - before) * (x - left)) / (right - left);
}

function hatching({ walls, energies: [bottom, top] }: PotentialCurve, factor: number): Point[][] {
  const rise = (top - bottom) / HATCHES;
  return walls.flatMap(([from, to]) => [
    ...[from, to].map((x): Point[] => [
      [x * factor, bottom],
      [x * factor, top],
    ]),
    ...Array.from({ length: HATCHES }, (_, i): Point[] => [
      [from * factor, bottom + i * rise],
      [to * factor, bottom + (i + 1) * rise],
    ]),
  ]);
}

export function curveFigure(curve: PotentialCurve, title: string, setting: Setting): LiveFigure {
  const { palette, show, energy } = setting;
  const colors = colorsOf(palette);
  const x = show(curve.x);
  const [left, right] = curve.x.range;
  const ground: Series[] = [
    { name: curve.walls.length > 0 ? "wall" : "", color: palette.grey, ...joined(hatching(curve, x.factor)) },
    {
      name: "",
      color: colors.potential,
      size: 2.4,
      x: x.scale(curve.positions),
      y: curve.values,
    },
  ];
  const equilibria = equilibriumDots(
    curve.equilibria.map((one) => ({ at: [one.x * x.factor, one.energy], stable: one.kind === "minimum" })),
    palette,
  );

  return {
    title,
    draw(now) {
      const level = now?.energy[0] ?? Number.NaN;
      const place = folded(now?.x[0] ?? Number.NaN, curve.x);
      const onLevel = (along: number): Point => [along * x.factor, level];
      const allowed = allowedAt(curve, level);
      const ends = [curve.positions[0], curve.positions.at(-1)];
      const turning = allowed.flat().filter((end) => !ends.includes(end));
      const drop: Point[] = [onLevel(place), [place * x.factor, heightAt(curve, place)]];
      return {
        palette,
        x: axisFor(curve.x.range, x),
        y: axisFor(curve.energies, energy),
        series: [
          {
            name: "",
            color: colors.motion,
            faint: true,
            dash: [3, 4],
            ...joined([[left, right].map(onLevel)]),
          },
          ...ground,
          {
            name: "energy",
            color: colors.motion,
            size: 2,
            ...joined(allowed.map((two) => two.map(onLevel))),
          },
          { name: "kinetic part", color: colors.kinetic, size: 3, ...joined([drop]) },
          ...equilibria,
          dots(turning.map(onLevel), colors.motion, 6, "turning point"),
          ...movingDot(onLevel(place), palette),
        ],
      };
    },
    startFor([across]) {
      const start = { x: across / x.factor };
      return { at: [across, Number.NaN], start, text: `At rest at ${x.text} = ${x.format(start.x, 3)}` };
    },
  };
}
