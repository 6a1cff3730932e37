import type { FlowLine, PhasePortrait } from "../../../../src/package/analysis-types.ts";
import type { Series } from "../../../ui/chart/figure.ts";
import type { Point } from "../../analyse/setting.ts";
import type { Path } from "./landscape.ts";
import {
  colorsOf,
  equilibriumDots,
  joined,
  type LiveFigure,
  movingDot,
  planeFor,
  type Setting,
} from "./parts.ts";

/** The figure's usual shape, and an arrowhead's length and half width, in heights of it. */
const ASPECT = 2;
const HEAD = { length: 0.032, width: 0.018 };

/** On the part of a line that is nearest to the middle of the figure's upper or lower half. */
function arrowhead({ x, y }: FlowLine, portrait: PhasePortrait): Point[] {
  const [[left, right], [bottom, top]] = [portrait.x.range, portrait.y.range];
  const [across, up] = [(right - left) / ASPECT, top - bottom];
  const shares = (i: number): Point => [((x[i] as number) - left) / across, ((y[i] as number) - bottom) / up];
  const merit = (i: number) => {
    const [u, v] = shares(i);
    const isInside = Math.abs(v - 0.5) < 0.47 && Math.abs(u / ASPECT - 0.5) < 0.47;
    return isInside ? Math.abs(v - 0.5) - Math.abs(u / ASPECT - 0.5) / 4 : Number.NEGATIVE_INFINITY;
  };
  let tip = 2;
  for (let i = tip; i < x.length - 2; i++) if (merit(i) > merit(tip)) tip = i;
  if (x.length < 12 || !Number.isFinite(merit(tip))) return [];
  const [[u, v], before, after] = [shares(tip), shares(tip - 1), shares(tip + 1)];
  const angle = Math.atan2(after[1] - before[1], after[0] - before[0]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [-1, 0, 1].map((side) => {
    const [back, aside] = [Math.abs(side) * HEAD.length, side * HEAD.width];
    return [left + (u - back * cos - aside * sin) * across, bottom + (v - back * sin + aside * cos) * up];
  });
}

export function portraitFigure(portrait: PhasePortrait, setting: Setting): LiveFigure {
  const { palette, result } = setting;
  const colors = colorsOf(palette);
  const plane = planeFor(portrait, setting);
  const drawn = (lines: FlowLine[]) =>
    joined(
      lines.flatMap((line) => [
        Array.from(line.x, (x, i) => plane.scaled(x, line.y[i] as number)),
        arrowhead(line, portrait).map((point) => plane.scaled(...point)),
      ]),
    );
  const { lines, separatrices } = portrait;
  const ground: Series[] = [
    { name: "", color: palette.grey, faint: true, size: 1, ...drawn(lines) },
    {
      name: separatrices.length > 0 ? "separatrix" : "",
      color: colors.potential,
      size: result.forces === "steady" ? 1.1 : 1.6,
      ...drawn(separatrices),
    },
  ];
  const equilibria = equilibriumDots(
    portrait.equilibria.map(({ x, y, kind }) => ({
      at: plane.scaled(x, y),
      stable: kind === "centre" || kind === "sink",
    })),
    palette,
  );
  let whole: { orbit: Path | null; line: Pick<Series, "x" | "y"> } | undefined;

  /** A driven orbit crosses itself until it hides all else, so only its past is drawn. */
  function orbitLine(now: Path | null, orbit: Path | null) {
    if (result.forces === "driven") return { size: 1.2, ...plane.trail(orbit, now?.t[0] ?? 0) };
    if (whole?.orbit !== orbit) whole = { orbit, line: plane.trail(orbit, Number.POSITIVE_INFINITY) };
    return { size: result.forces === "none" ? 2 : 1.5, ...whole.line };
  }

  return {
    title: "Phase portrait",
    draw: (now, orbit) => ({
      palette,
      ...plane.axes,
      series: [
        ...ground,
        { name: "this motion", color: colors.motion, ...orbitLine(now, orbit) },
        ...equilibria,
        ...movingDot(plane.here(now), palette),
      ],
    }),
    startFor: plane.startFor,
  };
}
