import type { DrawnBody } from "../../../src/package/stage-types.ts";
import type { Player } from "../../store/player.ts";
import { Swipe } from "../../ui/swipe.ts";
import { changeCamera, orbited, panned, type Shift, zoomed } from "./camera.ts";
import { drawnBody, type Grip } from "./grip.ts";

/** In CSS pixels: how far a press may wander and still be no drag, and how far it may miss a body. */
const CLICK_SLACK = 3;
const REACH = { mouse: 8, touch: 18 };
const KNOB_RADIUS = 7;
const ZOOM_PER_PIXEL = 0.0015;
/** A trackpad's pinch comes as a wheel with Ctrl held, in far smaller steps. */
const ZOOM_PER_PINCH_PIXEL = 0.01;
const PIXELS_PER_LINE = 30;
const MAX_WHEEL_ZOOM = 0.25;

interface Point {
  x: number;
  y: number;
}

/** A press on a body as it was drawn then, or on its handle. */
interface Press {
  body: DrawnBody;
  at: Point;
  handle?: Point;
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const midpoint = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Turns presses on the surface into drags of a body and, with `gestures`, into moves of the camera. */
export class PointerInput {
  readonly #surface: HTMLElement;
  readonly #player: Player;
  readonly #grip: Grip;
  readonly #gestures: boolean;
  readonly #pointers = new Map<number, Point>();
  /** What the first press met. */
  #pressed: Press | null = null;
  /** A lone finger beside the bodies, while it may yet be scrolling the page. */
  #swipe: Swipe | null = null;

  constructor(surface: HTMLElement, player: Player, grip: Grip, gestures: boolean) {
    this.#surface = surface;
    this.#player = player;
    this.#grip = grip;
    this.#gestures = gestures;
  }

  /** Returns a function that stops listening. */
  listen(): () => void {
    const listening = new AbortController();
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ) => this.#surface.addEventListener(type, handle, { signal: listening.signal, passive: false });
    on("pointerdown", (event) => this.#press(event));
    on("pointermove", (event) => this.#move(event));
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      on(type, (event) => this.#lift(event));
    }
    // CSS cannot say "scroll, unless the finger is on a body".
    on("touchstart", (event) => {
      if (event.cancelable && (this.#pressed || this.#pointers.size > 1)) event.preventDefault();
    });
    if (this.#gestures) on("wheel", (event) => this.#wheel(event));
    return () => listening.abort();
  }

  #pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #shift(from: Point, to: Point): Shift {
    const side = Math.min(this.#surface.clientWidth, this.#surface.clientHeight);
    return [(to.x - from.x) / side, (from.y - to.y) / side];
  }

  #fromCentre(point: Point): Shift {
    return this.#shift({ x: this.#surface.clientWidth / 2, y: this.#surface.clientHeight / 2 }, point);
  }

  #pressAt(event: PointerEvent): Press | null {
    const { picture } = this.#player;
    const at = this.#pointOf(event);
    const reach = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    const shown = picture.extras.peek().handle;
    const owner = shown === undefined ? undefined : drawnBody(this.#player, shown);
    // A handle that points at the viewer leaves the centre for moving the body.
    if (owner?.handle && distance(at, owner.handle) < Math.min(reach + KNOB_RADIUS, distance(at, owner)))
      return { body: owner, at, handle: owner.handle };
    const body = picture.stage.peek()?.hitTest(at.x, at.y, reach);
    return body ? { body, at } : null;
  }

  #press(event: PointerEvent) {
    if (event.button !== 0 || this.#pointers.size >= 2) return;
    if (this.#pressed && (this.#grip.body.peek() !== null || !this.#gestures)) return;
    const at = this.#pointOf(event);
    // A second finger makes a pinch, even of a press that began on a body.
    const pressed = this.#pointers.size === 0 ? this.#pressAt(event) : null;
    const body = pressed?.body;
    this.#grip.release();
    this.#grip.chosen.value = body?.name ?? null;
    // The handle goes when the focus does, which a touch alone would not bring.
    if (body?.handle && event.pointerType === "touch") this.#surface.focus({ preventScroll: true });
    if (!body && !this.#gestures) return;
    this.#pressed = pressed;
    this.#swipe = body || this.#pointers.size > 0 ? null : Swipe.from(event);
    this.#pointers.set(event.pointerId, at);
    this.#surface.setPointerCapture(event.pointerId);
    this.#surface.dataset.cursor = body ? "held" : "camera";
  }

  #move(event: PointerEvent) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) {
      if (this.#pointers.size === 0) this.#surface.dataset.cursor = this.#pressAt(event) ? "body" : "";
      return;
    }
    if (this.#swipe && !this.#swipe.turnsSideways(event)) return;
    this.#swipe = null;
    const to = this.#pointOf(event);
    this.#pointers.set(event.pointerId, to);
    if (this.#pressed) this.#drag(this.#pressed, to);
    else this.#moveCamera(event, from, to);
  }

  #drag({ body, at, handle }: Press, to: Point) {
    if (this.#grip.body.peek() === null) {
      if (distance(at, to) < CLICK_SLACK) return;
      this.#grip.take(body.name);
    }
    const [right, down] = [to.x - at.x, to.y - at.y];
    if (handle) this.#grip.turnTo(handle.x - body.x + right, handle.y - body.y + down);
    else this.#grip.moveTo(body.x + right, body.y + down);
  }

  #moveCamera(event: PointerEvent, from: Point, to: Point) {
    const { view, picture } = this.#player;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) {
      const move = picture.scene.peek()?.dimensions === 3 && !event.shiftKey ? orbited : panned;
      changeCamera(view, (camera) => move(camera, this.#shift(from, to)), "camera");
      return;
    }
    const [before, after] = [midpoint(from, other), midpoint(to, other)];
    const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
    const shift = this.#shift(before, after);
    changeCamera(view, (camera) => zoomed(panned(camera, shift), factor, this.#fromCentre(after)), "camera");
  }

  #lift({ pointerId }: PointerEvent) {
    if (!this.#pointers.delete(pointerId) || this.#pointers.size > 0) return;
    this.#pressed = null;
    this.#surface.dataset.cursor = "";
    this.#grip.release();
    this.#player.doc.endGesture();
  }

  #wheel(event: WheelEvent) {
    if (Math.abs(event.deltaY) <= Math.abs(event.deltaX)) return;
    event.preventDefault();
    if (this.#pressed) return;
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    const amount = -pixels * (event.ctrlKey ? ZOOM_PER_PINCH_PIXEL : ZOOM_PER_PIXEL);
    const factor = Math.exp(Math.sign(amount) * Math.min(Math.abs(amount), MAX_WHEEL_ZOOM));
    const anchor = this.#fromCentre(this.#pointOf(event));
    changeCamera(this.#player.view, (camera) => zoomed(camera, factor, anchor), "wheel");
  }
}
