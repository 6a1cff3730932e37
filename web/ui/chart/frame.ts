import type { Figure } from "./figure.ts";
import { boundsOf, type Extent, extentOf, type Scale, scaleOf } from "./scale.ts";

/** In CSS pixels. */
export const MARGIN = { top: 8, right: 14, ticksBelow: 22, label: 18 };
const DIGIT_WIDTH = 7;
const TICK_SPACE = { x: 44, y: 21 };
/** With room for fewer, a low chart could get one tick, which gives no scale. */
const LEAST_ROWS = 4.5;
/** More ticks would clutter a tall chart. */
const MOST_ROWS = 16;
/** A faint series may widen an axis by this many times the others' extent, each way. */
const FAINT_REACH = 1;

/** Where a figure's parts go at one size, in CSS pixels. It needs no page, so any renderer can use it. */
export interface Frame {
  left: number;
  top: number;
  width: number;
  height: number;
  x: Scale;
  y: Scale;
}

function dataExtent(figure: Figure, key: "x" | "y"): Extent {
  const axis = figure[key];
  const lists = (faint: boolean) => figure.series.filter((s) => !!s.faint === faint).map((s) => s[key]);
  const main = boundsOf(axis, lists(false));
  const faint = boundsOf(axis, lists(true));
  if (!main || !faint) return extentOf(axis, main ?? faint);
  const [min, max] = main;
  const size = Math.max(max - min, 0.5 * Math.max(Math.abs(min), Math.abs(max)));
  const reach = axis.log || size === 0 ? Number.POSITIVE_INFINITY : FAINT_REACH * size;
  return extentOf(axis, [
    Math.min(min, Math.max(faint[0], min - reach)),
    Math.max(max, Math.min(faint[1], max + reach)),
  ]);
}

function widened([min, max]: Extent, length: number): Extent {
  return [(min + max - length) / 2, (min + max + length) / 2];
}

function textWidth({ ticks }: Scale): number {
  return DIGIT_WIDTH * Math.max(4, ...ticks.map(({ text }) => text.length));
}

export function frameOf(figure: Figure, outerWidth: number, outerHeight: number): Frame {
  const height = Math.max(1, outerHeight - MARGIN.top - MARGIN.ticksBelow - MARGIN.label);
  const across = dataExtent(figure, "x");
  const up = dataExtent(figure, "y");
  const equal = figure.equal && !figure.x.log && !figure.y.log;
  const perPixel = (width: number) => Math.max((across[1] - across[0]) / width, (up[1] - up[0]) / height);

  // The ticks decide the margin, and with equal scales the margin has a say in the ticks.
  const roughly = equal ? widened(up, height * perPixel(Math.max(1, outerWidth - 80))) : up;
  const rows = Math.max(LEAST_ROWS, Math.min(height / TICK_SPACE.y, MOST_ROWS));
  let y = scaleOf(figure.y, roughly, rows);
  const left = Math.ceil(MARGIN.label + 11 + textWidth(y));
  const width = Math.max(1, outerWidth - left - MARGIN.right);
  if (equal) y = scaleOf(figure.y, widened(up, height * perPixel(width)), rows);

  const extent = equal ? widened(across, width * perPixel(width)) : across;
  const dense = scaleOf(figure.x, extent, width / TICK_SPACE.x);
  const space = textWidth(dense) + 12;
  const x = space > TICK_SPACE.x ? scaleOf(figure.x, extent, width / space) : dense;
  return { left, top: MARGIN.top, width, height, x, y };
}

export function scaledFrame({ left, top, width, height, x, y }: Frame, factor: number): Frame {
  return { left: factor * left, top: factor * top, width: factor * width, height: factor * height, x, y };
}

/** Far enough outside to look the same, and near enough for a renderer's arithmetic. */
const offside = (share: number) =>
  Number.isFinite(share) ? Math.max(-1e3, Math.min(1e3, share)) : Number.NaN;

/** A value's place from the chart's left edge; NaN for a gap. */
export const pixelX = (frame: Frame, x: number) => frame.left + frame.width * offside(frame.x.share(x));
/** From its top edge. */
export const pixelY = (frame: Frame, y: number) => frame.top + frame.height * (1 - offside(frame.y.share(y)));
