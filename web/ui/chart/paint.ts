import type { ColorMap, Figure, Mark, Series } from "./figure.ts";
import { type Frame, pixelX, pixelY } from "./frame.ts";

/** The part of a canvas that data is painted with. Another renderer need only supply these. */
export type Pen = Pick<
  CanvasRenderingContext2D,
  | "beginPath"
  | "moveTo"
  | "lineTo"
  | "arc"
  | "rect"
  | "stroke"
  | "fill"
  | "fillText"
  | "setLineDash"
  | "strokeStyle"
  | "fillStyle"
  | "lineWidth"
  | "globalAlpha"
  | "imageSmoothingEnabled"
  | "save"
  | "restore"
> & {
  transform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  drawImage(image: HTMLCanvasElement, x: number, y: number): void;
};

const DOT = 1.6;
const LETTER_WIDTH = 6;
const LINE_HEIGHT = 11;
/** Past this many, rules would hide the curves, so they shrink to notches. */
const MAX_RULES = 40;
const NOTCH = 5;
/** A long path that crosses itself is far slower to stroke than its pieces are. */
const PIECE = 256;

function paintPoints(pen: Pen, frame: Frame, { x, y, size = DOT, round }: Series) {
  pen.beginPath();
  for (let i = 0; i < x.length; i++) {
    const left = pixelX(frame, x[i] as number);
    const top = pixelY(frame, y[i] as number);
    if (round) {
      pen.moveTo(left, top);
      pen.arc(left, top, size / 2, 0, 2 * Math.PI);
    } else if (!Number.isNaN(left + top)) pen.rect(left - size / 2, top - size / 2, size, size);
    if (i % PIECE < PIECE - 1) continue;
    pen.fill();
    pen.beginPath();
  }
  pen.fill();
}

function paintLine(pen: Pen, frame: Frame, { x, y, dash = [] }: Series) {
  pen.setLineDash(dash);
  pen.beginPath();
  let run = 0;
  for (let i = 0; i < x.length; i++) {
    const left = pixelX(frame, x[i] as number);
    const top = pixelY(frame, y[i] as number);
    run = Number.isNaN(left + top) ? 0 : run + 1;
    if (run === 0) continue;
    // A value between two gaps still shows, as a speck.
    if (run === 1) pen.moveTo(Number.isFinite(y[i + 1]) && x[i + 1] === x[i] ? left : left - 0.5, top);
    pen.lineTo(left, top);
    if (run % PIECE > 0 || dash.length > 0) continue;
    pen.stroke();
    pen.beginPath();
    pen.moveTo(left, top);
  }
  pen.stroke();
}

function paintSeries(pen: Pen, frame: Frame, series: Series, weight: number) {
  pen.strokeStyle = pen.fillStyle = series.color;
  pen.globalAlpha = series.faint ? 0.65 : 1;
  pen.lineWidth = weight * (series.size ?? (series.faint ? 1.2 : 1.5));
  (series.points ? paintPoints : paintLine)(pen, frame, series);
}

function paintMap(pen: Pen, frame: Frame, { image, x, y }: ColorMap) {
  const [left, top] = [pixelX(frame, x[0]), pixelY(frame, y[0])];
  const cellWidth = (pixelX(frame, x[1]) - left) / image.width;
  const cellHeight = (pixelY(frame, y[1]) - top) / image.height;
  pen.save();
  pen.imageSmoothingEnabled = false;
  pen.transform(cellWidth, 0, 0, cellHeight, left, top);
  pen.drawImage(image, 0, 0);
  pen.restore();
}

/** Those in view, one to a pixel, from left to right. */
function placeMarks(frame: Frame, marks: Mark[]) {
  const placed = new Map<number, { mark: Mark; left: number; top: number }>();
  for (const mark of marks) {
    const left = pixelX(frame, mark.x);
    const top = mark.y === undefined ? frame.top : pixelY(frame, mark.y);
    if (!(left >= frame.left - 1 && left <= frame.left + frame.width + 1) || Number.isNaN(top)) continue;
    const pixel = Math.round(left) * 1e7 + Math.round(top);
    if (mark.label || !placed.has(pixel)) placed.set(pixel, { mark, left, top });
  }
  return [...placed.values()].sort((a, b) => a.left - b.left);
}

function paintMarks(pen: Pen, frame: Frame, { marks = [], palette }: Figure) {
  const placed = placeMarks(frame, marks);
  const ruleLength = placed.length > MAX_RULES ? NOTCH : frame.height;
  const labels: { end: number; baseline: number }[] = [];
  pen.setLineDash([]);
  pen.lineWidth = 1;
  for (const [i, { mark, left, top }] of placed.entries()) {
    const isRule = mark.y === undefined;
    pen.strokeStyle = mark.color ?? palette.ink;
    pen.globalAlpha = isRule && ruleLength > NOTCH ? 0.28 : 0.75;
    pen.beginPath();
    if (isRule) {
      pen.moveTo(left, top);
      pen.lineTo(left, top + ruleLength);
    } else pen.arc(left, top, 3, 0, 2 * Math.PI);
    pen.stroke();

    if (!mark.label) continue;
    const width = LETTER_WIDTH * mark.label.length;
    // A ring's label gives way to the next ring.
    const next = isRule ? undefined : placed[i + 1];
    const limit = next && Math.abs(next.top - top) < LINE_HEIGHT ? next.left - 8 : frame.left + frame.width;
    const start = left + 5 + width > limit ? left - 5 - width : left + 5;
    const baseline = Math.max(top - 3, frame.top + (isRule ? NOTCH : 0) + 9);
    if (labels.some((other) => start < other.end && Math.abs(other.baseline - baseline) < LINE_HEIGHT))
      continue;
    labels.push({ end: start + width + 8, baseline });
    pen.globalAlpha = 0.85;
    pen.fillStyle = palette.ink;
    pen.fillText(mark.label, start, baseline);
  }
}

/** Paints the series and marks in CSS pixels. The caller sets the font, and clips to the frame. `weight` thickens lines. */
export function paintData(pen: Pen, frame: Frame, figure: Figure, weight = 1) {
  if (figure.map) paintMap(pen, frame, figure.map);
  for (const series of figure.series) if (series.faint) paintSeries(pen, frame, series, weight);
  for (const series of figure.series) if (!series.faint) paintSeries(pen, frame, series, weight);
  paintMarks(pen, frame, figure);
}
