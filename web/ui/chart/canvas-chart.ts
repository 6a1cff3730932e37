import { runsOf } from "../symbols.ts";
import type { Figure } from "./figure.ts";
import { type Frame, MARGIN, scaledFrame } from "./frame.ts";
import { paintData } from "./paint.ts";

const TICK = 4;
/** A projector washes thin curves out, so magnified ones grow more than the type does. */
const HALL_WEIGHT = 1.4;

export interface Drawing {
  figure: Figure;
  /** In CSS pixels, whatever the magnification. */
  frame: Frame;
  magnify: number;
}

export interface CanvasChart {
  draw(drawing: Drawing): void;
  dispose(): void;
}

function paintGrid(pen: CanvasRenderingContext2D, { figure, frame }: Drawing, density: number) {
  const { left, top, width, height } = frame;
  // On whole pixels of the screen, so that the lines are sharp.
  const snap = (place: number) => Math.round(place * density) / density;
  pen.fillStyle = `color-mix(in srgb, ${figure.palette.ink} 9%, ${figure.palette.background})`;
  for (const { share } of frame.x.ticks) pen.fillRect(snap(left + share * width), top, 1, height + TICK);
  for (const { share } of frame.y.ticks)
    pen.fillRect(left - TICK, snap(top + (1 - share) * height), width + TICK, 1);
}

/** Sets a text with its subscripts lowered, about the `middle` that suits its length, and narrowed to `room`. */
function paintLabel(
  pen: CanvasRenderingContext2D,
  text: string,
  size: number,
  family: string,
  middle: (length: number) => number,
  baseline: number,
  room = Number.POSITIVE_INFINITY,
) {
  const runs = runsOf(text).map((run, i) => {
    const font = `${i % 2 ? 0.8 * size : size}px ${family}`;
    pen.font = font;
    return { run, font, drop: i % 2 ? size / 4 : 0, width: pen.measureText(run).width };
  });
  const length = runs.reduce((sum, { width }) => sum + width, 0);
  const narrowing = Math.min(1, room / length);
  let x = middle(narrowing * length) - (narrowing * length) / 2;
  for (const { run, font, drop, width } of runs) {
    Object.assign(pen, { font, textAlign: "left" });
    pen.fillText(run, x, baseline + drop, narrowing * width);
    x += narrowing * width;
  }
}

function paintLabels(pen: CanvasRenderingContext2D, { figure, frame }: Drawing, family: string) {
  const { left, top, width, height } = frame;
  const bottom = top + height;
  pen.save();
  pen.fillStyle = `color-mix(in srgb, ${figure.palette.ink} 75%, ${figure.palette.background})`;
  Object.assign(pen, { font: `11px ${family}`, textAlign: "right" });
  for (const { share, text } of frame.y.ticks) pen.fillText(text, left - 7, bottom - share * height + 4);
  for (const { share, text } of frame.x.ticks)
    paintLabel(pen, text, 11, family, () => left + share * width, bottom + 17);
  paintLabel(pen, figure.x.label, 12, family, () => left + width / 2, bottom + MARGIN.ticksBelow + 12);
  pen.rotate(-Math.PI / 2);
  // A long label may reach down beside the ticks, and is narrowed after that.
  const room = bottom + MARGIN.ticksBelow + MARGIN.label;
  const middle = (length: number) => -Math.max(top + height / 2, length / 2);
  paintLabel(pen, figure.y.label, 12, family, middle, MARGIN.label - 5, room);
  pen.restore();
}

function paint(canvas: HTMLCanvasElement, shown: Drawing, family: string) {
  const { figure, magnify } = shown;
  // Painted at the usual size, with a pen that enlarges.
  const frame = scaledFrame(shown.frame, 1 / magnify);
  const drawing = { ...shown, frame };
  const density = magnify * devicePixelRatio;
  const width = frame.left + frame.width + MARGIN.right;
  const height = frame.top + frame.height + MARGIN.ticksBelow + MARGIN.label;
  const pixels = {
    width: Math.round(width * density),
    height: Math.round(height * density),
  };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  Object.assign(canvas.style, {
    display: "block",
    width: `${magnify * width}px`,
    height: `${magnify * height}px`,
  });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.save();
  pen.scale(density, density);
  paintGrid(pen, drawing, density);
  paintLabels(pen, drawing, family);
  pen.beginPath();
  pen.rect(frame.left - 1, frame.top, frame.width + 2, frame.height);
  pen.clip();
  Object.assign(pen, { font: `11px ${family}`, lineJoin: "bevel" });
  paintData(pen, frame, figure, magnify > 1 ? HALL_WEIGHT : 1);
  pen.restore();
}

export function createCanvasChart(parent: HTMLElement, first: Drawing): CanvasChart {
  const family = getComputedStyle(parent).fontFamily;
  const canvas = parent.appendChild(document.createElement("canvas"));
  paint(canvas, first, family);
  return { draw: (drawing) => paint(canvas, drawing, family), dispose: () => canvas.remove() };
}
