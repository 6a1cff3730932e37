import { createEngine } from "../../../../src/package/engine.ts";
import { fetchWasm } from "../../../../src/package/fetch-wasm.ts";
import type { Engine } from "../../../../src/package/types.ts";
import { asError } from "../../../store/errors.ts";
import type { Answer, Call } from "./pool.ts";

let engine: Promise<Engine> | undefined;

function answer(loaded: Engine, { method, scenario, options }: Call): Answer {
  const start = performance.now();
  try {
    return { value: loaded[method](scenario, options as never), milliseconds: performance.now() - start };
  } catch (thrown) {
    // An error loses its fields on the way, and a plain object does not.
    const error = asError(thrown);
    return { refusal: { field: "", reason: error.message, ...error } };
  }
}

// The first message is the compiled engine. Every message gets one answer, in order.
addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Call>) => {
  const first = engine === undefined;
  engine ??= createEngine({ wasm: data as WebAssembly.Module }, fetchWasm, {});
  engine.then(
    (loaded) => postMessage(first ? { value: null, milliseconds: 0 } : answer(loaded, data as Call)),
    reportError,
  );
});
addEventListener("messageerror", () => reportError(new Error("The engine did not reach the worker.")));
