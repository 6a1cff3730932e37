import type { Motion as NativeMotion } from "#engine";
import { numberList, refuse, textList, toColumns } from "./arguments.ts";
import { unwrap } from "./errors.ts";
import type { Columns, Description, Motion, MotionEvent, Quantity } from "./types.ts";

/** Batches of steps grow until one takes about this long, as a step may cost a microsecond or many milliseconds. */
const BATCH_MILLISECONDS = 0.5;
const MAX_BATCH = 4096;

const natives = new WeakMap<Motion, NativeMotion>();

export function nativeMotion(motion: Motion): NativeMotion {
  const native = natives.get(motion);
  if (!native) throw new Error("This motion has been disposed of.");
  return native;
}

export class EngineMotion implements Motion {
  readonly description: Description;
  readonly #open: () => NativeMotion;
  #batch = 1;

  constructor(open: () => NativeMotion, native = open()) {
    this.#open = open;
    natives.set(this, native);
    this.description = unwrap(native.describe());
  }

  get reached(): number {
    return unwrap(nativeMotion(this).reached());
  }

  get ended(): boolean {
    return unwrap(nativeMotion(this).ended());
  }

  get stopped(): string | null {
    return unwrap(nativeMotion(this).stopped());
  }

  get warnings(): string[] {
    return unwrap(nativeMotion(this).warnings());
  }

  get steps(): number {
    return unwrap(nativeMotion(this).steps());
  }

  stepsBy(t: number): number {
    if (!Number.isFinite(t)) refuse("t", `this must be a finite time, not ${t}`);
    return unwrap(nativeMotion(this).stepsBy(t));
  }

  advance(t: number, milliseconds = Number.POSITIVE_INFINITY): boolean {
    if (!Number.isFinite(t)) refuse("t", `this must be a finite time, not ${t}`);
    const native = nativeMotion(this);
    const start = performance.now();
    let before = start;
    while (!unwrap<boolean>(native.advance(t, this.#batch))) {
      const now = performance.now();
      const quick = now - before < BATCH_MILLISECONDS;
      this.#batch = quick ? Math.min(2 * this.#batch, MAX_BATCH) : Math.ceil(this.#batch / 2);
      if (now - start >= milliseconds) return false;
      before = now;
    }
    return true;
  }

  sample(times: ArrayLike<number>, columns: string[]): Columns {
    const names = textList("columns", columns);
    return toColumns(names, unwrap(nativeMotion(this).sample(numberList("times", times), names)));
  }

  events(from: number, to: number): MotionEvent[] {
    return unwrap(nativeMotion(this).events(from, to));
  }

  quantity(text: string): Quantity {
    return unwrap(nativeMotion(this).quantity(String(text)));
  }

  reopen(): Motion {
    return new EngineMotion(this.#open);
  }

  dispose(): void {
    natives.get(this)?.delete();
    natives.delete(this);
  }
}
