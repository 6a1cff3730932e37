import type { Fault } from "../../../../src/package/errors.ts";
import type { Scenario } from "../../../../src/package/types.ts";

const MAX_WORKERS = 8;

export interface Call {
  method: "sweep";
  scenario: Scenario;
  options: object;
}

/** `refusal` is the engine's. `lost` means that the worker failed, and the call must be made elsewhere. */
export type Answer = { value: unknown; milliseconds: number } | { refusal: Fault } | { lost: true };

/** An engine on another thread. It answers calls in order. */
export class EngineWorker {
  state: "starting" | "ready" | "lost" = "starting";
  #worker?: Worker;
  #waiting: ((answer: Answer) => void)[] = [];

  constructor(wasm: WebAssembly.Module) {
    try {
      this.#worker = new Worker(new URL("./engine-worker.ts", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.end();
      };
      this.#worker.postMessage(wasm);
      this.#waiting.push(() => {
        if (this.state === "starting") this.state = "ready";
      });
    } catch {
      // As in a sandboxed frame.
      this.end();
    }
  }

  /** The calls that have no answer yet. */
  get backlog(): number {
    return this.#waiting.length - Number(this.state === "starting");
  }

  call(call: Call, receive: (answer: Answer) => void) {
    if (this.state === "lost") return receive({ lost: true });
    this.#waiting.push(receive);
    this.#worker?.postMessage(call);
  }

  end() {
    this.state = "lost";
    this.#worker?.terminate();
    for (const receive of this.#waiting.splice(0)) receive({ lost: true });
  }
}

export interface WorkerPool {
  /** Up to one for each processor, started as they are first needed. Any of them may be lost. */
  take(count?: number): EngineWorker[];
  /** Ends those that are at work, which is the only way to interrupt them. Idle ones keep their compiled models. */
  cancel(): void;
  dispose(): void;
}

export function createWorkerPool(wasm: WebAssembly.Module): WorkerPool {
  const size = Math.min(navigator.hardwareConcurrency || 2, MAX_WORKERS);
  let workers: EngineWorker[] = [];
  function endThose(doomed: (worker: EngineWorker) => boolean) {
    for (const worker of workers.filter(doomed)) worker.end();
    workers = workers.filter(({ state }) => state !== "lost");
  }
  return {
    take(count = size) {
      while (workers.length < Math.min(count, size)) workers.push(new EngineWorker(wasm));
      return workers.slice(0, count);
    },
    cancel: () => endThose(({ backlog }) => backlog > 0),
    dispose: () => endThose(() => true),
  };
}
