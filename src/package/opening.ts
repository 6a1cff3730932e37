// Opens a motion between a page's frames, by suspending the engine's stack (JavaScript Promise Integration).
import type { MainModule, Motion as NativeMotion } from "#engine";
import { unwrap } from "./errors.ts";

/** In milliseconds. Most models open within the first, and so never pause. */
const SLICES = { first: 40, later: 12 };

interface Integration {
  Suspending?: new (pause: () => Promise<boolean>) => object;
  promising(entry: unknown): (pause: number) => Promise<void>;
}

type Outcome = Parameters<typeof unwrap>[0];

/**
 * Gives the motion at once if that is quick, or if the browser cannot suspend. One that is no longer wanted is
 * abandoned at its next pause, and gives an error.
 */
export type OpenWithPauses = (text: string, isWanted: () => boolean) => NativeMotion | Promise<NativeMotion>;

export function createOpener(module: MainModule): OpenWithPauses {
  const { Suspending, promising } = WebAssembly as unknown as Integration;
  if (!Suspending) return (text) => unwrap(module.open(text));
  /** The engine has one stack for its variables, which only one opening at a time may hold. */
  let underWay: Promise<unknown> | undefined;
  let isStillWanted = () => true;
  let deadline = 0;

  async function pause(): Promise<boolean> {
    // A timer would be slowed to one a second in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(null);
    });
    port1.close();
    deadline = performance.now() + SLICES.later;
    return isStillWanted();
  }
  const pauseEntry = module.addFunction(new Suspending(pause), "i");

  return function open(text, isWanted): NativeMotion | Promise<NativeMotion> {
    if (underWay) return underWay.then(() => open(text, isWanted));
    let outcome: Outcome | undefined;
    const request = {
      text,
      isDue: () => performance.now() > deadline,
      deliver(delivered: Outcome) {
        outcome = delivered;
      },
    };
    isStillWanted = isWanted;
    deadline = performance.now() + SLICES.first;
    const entry = module.wasmTable.get(unwrap(module.planOpening(request)));
    const finished = promising(entry)(pauseEntry);
    if (outcome) return unwrap(outcome);
    const release = () => {
      underWay = undefined;
    };
    underWay = finished.then(release, release);
    return finished.then(() => unwrap(outcome as Outcome));
  };
}
