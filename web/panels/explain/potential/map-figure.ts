import type { PotentialMap } from "../../../../src/package/analysis-types.ts";
import { rampAt } from "../../../ui/chart/color-ramp.ts";
import type { ColorMap, Series } from "../../../ui/chart/figure.ts";
import { formatReading } from "../../../ui/numbers.ts";
import { contourOf, valueOn } from "./contours.ts";
import {
  colorsOf,
  equilibriumDots,
  joined,
  type LiveFigure,
  movingDot,
  planeFor,
  type Setting,
} from "./parts.ts";

const PIXELS = 300;
/** Between the bottom and the energy, and again above it. */
const CONTOURS = 6;
/** The region is redrawn when the energy has changed by this share of the scale. */
const NOTICED = 1 / 400;
const OPACITY = { allowed: 150, wall: 110 };
const WALL = [128, 128, 128, OPACITY.wall];

/** The allowed region in the colours of its potential, and walls in grey. */
function imageOf(map: PotentialMap, level: number): HTMLCanvasElement {
  const [low, high] = map.energies;
  const pixels = new ImageData(PIXELS, PIXELS);
  const inCells = (pixel: number) => ((pixel + 0.5) * (map.size - 1)) / PIXELS;
  for (let i = 0; i < PIXELS * PIXELS; i++) {
    const value = valueOn(map, inCells(i % PIXELS), inCells(Math.floor(i / PIXELS)));
    if (value > level) continue;
    pixels.data.set(Number.isNaN(value) ? WALL : rampAt((value - low) / (high - low)), 4 * i);
    if (!Number.isNaN(value)) pixels.data[4 * i + 3] = OPACITY.allowed;
  }
  const image = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  return image;
}

export function mapFigure(map: PotentialMap, title: string, setting: Setting): LiveFigure {
  const { palette, energy, result } = setting;
  const colors = colorsOf(palette);
  const plane = planeFor(map, setting);
  const [low, high] = map.energies;
  const lineAt = (levels: number[]) =>
    joined(
      levels.flatMap((level) => contourOf(map, level).map((piece) => piece.map((at) => plane.scaled(...at)))),
    );
  const levels = Array.from({ length: 2 * CONTOURS }, (_, i) => low + ((high - low) * (i + 0.5)) / CONTOURS);
  const contours: Series = { name: "", color: palette.grey, faint: true, size: 0.8, ...lineAt(levels) };
  const equilibria = equilibriumDots(
    map.equilibria.map(({ x, y, kind }) => ({ at: plane.scaled(x, y), stable: kind === "minimum" })),
    palette,
  );
  const scale = {
    x: plane.axes.x.range as [number, number],
    y: plane.axes.y.range as [number, number],
    label: energy.unit ? `V (${energy.unit})` : "V",
    ticks: [0, 0.5, 1].map((share) => ({
      share,
      text: formatReading(low + share * (high - low), high - low, 3),
    })),
  };
  const [width, height] = [map.x, map.y].map(({ range }) => range[1] - range[0]) as [number, number];
  const equal = map.x.unit === map.y.unit && !map.x.angle && width < 2 * height && height < 1.3 * width;
  let region: { level: number; map: ColorMap; edge: Series } | undefined;

  function regionAt(level: number) {
    if (region && Math.abs(level - region.level) < NOTICED * (high - low)) return region;
    const edge = { name: "allowed region", color: palette.ink, ...lineAt([level]) };
    region = { level, edge, map: { ...scale, image: imageOf(map, level) } };
    return region;
  }

  return {
    title,
    draw(now, orbit) {
      const level = now?.energy[0] ?? Number.NaN;
      const { edge, map: colored } = regionAt(
        Number.isFinite(level) ? level : (result.energy?.value ?? high),
      );
      const path = {
        name: "path so far",
        color: colors.motion,
        size: 1.3,
        ...plane.trail(orbit, now?.t[0] ?? 0),
      };
      return {
        palette,
        equal,
        ...plane.axes,
        map: colored,
        series: [contours, edge, path, ...equilibria, ...movingDot(plane.here(now), palette)],
      };
    },
    startFor(point) {
      const target = plane.startFor(point);
      return { ...target, text: `At rest at ${target.text}` };
    },
  };
}
