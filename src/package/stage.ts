import type { MainModule, Stage as NativeStage } from "#engine";
import { unwrap } from "./errors.ts";
import { nativeMotion } from "./motion.ts";
import { CanvasStage, type WebGlSlot } from "./stage-canvas.ts";
import { typeset } from "./stage-text.ts";
import type { Graphics, Image, ImageOptions } from "./stage-types.ts";
import { compose, flatFrame, magnified } from "./stage-view.ts";
import type { Motion } from "./types.ts";

const MAX_SIDE = 8192;
const MAX_OVERSAMPLING = 3;
const OVERSAMPLED_PIXELS = 9e6;

function renderImage(module: MainModule, motion: Motion, t: number, options: ImageOptions): Image {
  const { width, height, pixelRatio = 1 } = options;
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw new RangeError(`An image's width and height must be whole numbers from 1 to ${MAX_SIDE}.`);
  }
  if (!(pixelRatio >= 0.25 && pixelRatio <= 16)) throw new RangeError("pixelRatio must be from 0.25 to 16.");
  const affordable = Math.floor(Math.sqrt(OVERSAMPLED_PIXELS / (width * height)));
  const factor = Math.min(Math.max(affordable, 1), MAX_OVERSAMPLING);
  const stage = unwrap<NativeStage>(module.createStage(typeset));
  try {
    const size = magnified({ width: width / pixelRatio, height: height / pixelRatio, pixelRatio }, options);
    compose(stage, motion, t, { ...options, ...size });
    unwrap(stage.openSoftware());
    unwrap(stage.paint(factor * width, factor * height, factor * size.pixelRatio));
    return { width, height, data: unwrap(stage.reduced(factor)) };
  } finally {
    stage.delete();
  }
}

/** SDL starts only when a stage first draws. */
export function createGraphics(module: MainModule): Graphics {
  const slot: WebGlSlot = { state: "free" };
  return {
    createStage: (container, options = {}) => new CanvasStage(module, slot, container, options),
    renderImage: (motion, t, options) => renderImage(module, motion, t, options),
    describeScene: (motion) => unwrap(module.describeScene(nativeMotion(motion))),
    describeFrames: (motion, frame) => unwrap(module.describeFrames(nativeMotion(motion), flatFrame(frame))),
    palette: (theme) => unwrap(module.describePalette(theme === "dark")),
    shapeKinds: () => unwrap(module.describeShapeKinds()),
  };
}
