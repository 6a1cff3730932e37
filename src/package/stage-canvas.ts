import type { MainModule, Stage as NativeStage } from "#engine";
import { unwrap } from "./errors.ts";
import { nativeMotion } from "./motion.ts";
import { typeset } from "./stage-text.ts";
import type { DragTarget, DrawnBody, DrawOptions, Stage, StageOptions } from "./stage-types.ts";
import { compose, magnified, type Size } from "./stage-view.ts";
import type { Motion } from "./types.ts";

const MAX_SIDE = 4096;
const MAX_SOFTWARE_PIXELS = 5e6;
const CANVAS_STYLE = "display: block; width: 100%; height: 100%";

/** SDL has one WebGL context for each engine. The stages that come after its holder draw in software. */
export interface WebGlSlot {
  state: "free" | "held" | "unavailable";
}

type Target =
  | { renderer: "webgl"; context: WebGLRenderingContext }
  | { renderer: "software"; context: CanvasRenderingContext2D };

/** Points SDL, which knows its canvas only as "#canvas", at ours. */
function aimSdl(module: MainModule, canvas: HTMLCanvasElement | undefined): void {
  Object.assign(module.specialHTMLTargets, { "#canvas": canvas });
}

function enlarged({ handle, ...body }: DrawnBody, by: number): DrawnBody {
  const moved = ({ x, y }: { x: number; y: number }) => ({ x: by * x, y: by * y });
  return { ...body, ...moved(body), radius: by * body.radius, ...(handle && { handle: moved(handle) }) };
}

export class CanvasStage implements Stage {
  readonly #module: MainModule;
  readonly #slot: WebGlSlot;
  readonly #options: StageOptions;
  readonly #native: NativeStage;
  #canvas: HTMLCanvasElement;
  #target: Target | undefined;
  #size: Size;
  #drawn: Size | undefined;
  /** CSS pixels in one of the engine's, as last drawn. */
  #unit = 1;
  #holdFraming = false;
  #lostContext = false;
  renderer: Stage["renderer"] = null;

  constructor(module: MainModule, slot: WebGlSlot, container: HTMLElement, options: StageOptions) {
    this.#module = module;
    this.#slot = slot;
    this.#options = options;
    this.#size = {
      width: container.clientWidth,
      height: container.clientHeight,
      pixelRatio: devicePixelRatio,
    };
    this.#canvas = container.appendChild(blankCanvas());
    this.#native = unwrap<NativeStage>(module.createStage(typeset));
  }

  resize(width: number, height: number, pixelRatio = devicePixelRatio): void {
    this.#size = { width, height, pixelRatio };
  }

  draw(motion: Motion, t: number, options: DrawOptions = {}): void {
    const { width, height, pixelRatio } = this.#size;
    if (!(width >= 1 && height >= 1 && pixelRatio > 0 && Number.isFinite(width + height))) return;
    const affordable = Math.min(pixelRatio, MAX_SIDE / Math.max(width, height));
    const size = magnified({ width, height, pixelRatio: affordable }, options);
    compose(this.#native, motion, t, { ...options, ...size, holdFraming: this.#holdFraming });
    this.#drawn = size;
    this.#unit = width / size.width;
    this.#paint(size);
  }

  bodies(): DrawnBody[] {
    return unwrap<DrawnBody[]>(this.#native.bodies()).map((body) => enlarged(body, this.#unit));
  }

  hitTest(x: number, y: number, slack = 8): DrawnBody | null {
    const unit = this.#unit;
    const body = unwrap<DrawnBody | null>(this.#native.hitTest(x / unit, y / unit, slack / unit));
    return body && enlarged(body, unit);
  }

  dragTarget(body: string, x: number, y: number): DragTarget | null {
    const rows = unwrap<DragTarget["rows"] | null>(
      this.#native.dragRows(body, x / this.#unit, y / this.#unit),
    );
    return rows && { body, rows };
  }

  dragStart(motion: Motion, body: string, x: number, y: number): Record<string, number> | null {
    const unit = this.#unit;
    return unwrap(this.#module.dragStart(this.#native, nativeMotion(motion), body, x / unit, y / unit));
  }

  turnStart(motion: Motion, body: string, right: number, down: number): Record<string, number> | null {
    const unit = this.#unit;
    return unwrap(
      this.#module.turnStart(this.#native, nativeMotion(motion), body, right / unit, down / unit),
    );
  }

  holdFraming(held: boolean): void {
    this.#holdFraming = held;
  }

  release(): void {
    this.#lostContext = false;
    if (this.#target) this.#close();
  }

  dispose(): void {
    if (this.#native.isDeleted()) return;
    this.release();
    this.#canvas.remove();
    this.#native.delete();
  }

  #paint({ width, height, pixelRatio }: Size): void {
    const target = this.#open();
    let scale = pixelRatio;
    // SDL's software renderer puts vertices on whole pixels, so it gets finer ones for the browser to average.
    if (target.renderer === "software" && pixelRatio < 2 * this.#unit) {
      if (4 * width * height * pixelRatio ** 2 <= MAX_SOFTWARE_PIXELS) scale *= 2;
    }
    const columns = Math.max(1, Math.round(scale * width));
    const rows = Math.max(1, Math.round(scale * height));
    const pixels = unwrap<Uint8Array<ArrayBuffer>>(this.#native.paint(columns, rows, scale));
    this.renderer = target.renderer;
    if (target.renderer === "webgl") return;
    if (this.#canvas.width !== columns || this.#canvas.height !== rows) {
      Object.assign(this.#canvas, { width: columns, height: rows });
    }
    const data = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length);
    target.context.putImageData(new ImageData(data, columns), 0, 0);
  }

  #open(): Target {
    const wantsWebGl = this.#options.renderer !== "software" && !this.#lostContext;
    if (wantsWebGl && this.#slot.state === "free") {
      if (this.#target) this.#close();
      this.#openWebGl();
    }
    this.#target ??= this.#openSoftware();
    return this.#target;
  }

  #openWebGl(): void {
    const canvas = this.#canvas;
    // SDL gets this same context when it asks. The picture is kept, so that the canvas can be read or printed.
    const context = canvas.getContext("webgl", {
      alpha: false,
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    });
    this.#slot.state = "unavailable";
    if (!context) return;
    aimSdl(this.#module, canvas);
    this.#target = { renderer: "webgl", context };
    if (!unwrap(this.#native.openWebGl())) {
      this.#close();
      this.#slot.state = "unavailable";
      return;
    }
    this.#slot.state = "held";
    canvas.addEventListener("webglcontextlost", () => {
      if (canvas === this.#canvas) this.#recover();
    });
  }

  #openSoftware(): Target {
    const context = this.#canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser gave no canvas to draw on.");
    unwrap(this.#native.openSoftware());
    return { renderer: "software", context };
  }

  /** Goes on in software until released: asking again would take the context of some other stage. */
  #recover(): void {
    this.#lostContext = true;
    this.#close();
    if (this.#drawn) this.#paint(this.#drawn);
  }

  /** A canvas keeps its first kind of context for life, so it goes with its renderer. */
  #close(): void {
    unwrap(this.#native.close());
    if (this.#target?.renderer === "webgl") {
      this.#target.context.getExtension("WEBGL_lose_context")?.loseContext();
      aimSdl(this.#module, undefined);
      this.#slot.state = "free";
    }
    this.#target = undefined;
    const fresh = blankCanvas();
    this.#canvas.replaceWith(fresh);
    this.#canvas = fresh;
  }
}

function blankCanvas(): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = CANVAS_STYLE;
  return canvas;
}
