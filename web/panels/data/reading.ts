import type { LabColumn } from "../../player/measured/setting.ts";

export interface ReadColumn extends Omit<LabColumn, "values"> {
  numbers: Float64Array;
}

export interface ReadTable {
  columns: ReadColumn[];
  notes: string[];
}

export type ReadReply = ReadTable | { refusal: string };

/** Reads a file or a pasted text beside the page. Returns a function that cancels. */
export function startReading(source: File | string, done: (reply: ReadReply) => void): () => void {
  const worker = new Worker(new URL("./reader-worker.ts", import.meta.url), { type: "module" });
  function finish(reply: ReadReply) {
    worker.terminate();
    done(reply);
  }
  worker.onmessage = ({ data }) => finish(data);
  worker.onerror = (event) => {
    event.preventDefault();
    finish({ refusal: "the reader could not be started; check your connection, and try again" });
  };
  worker.postMessage(source);
  return () => worker.terminate();
}
