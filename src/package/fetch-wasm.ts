import wasmUrl from "#engine-wasm?url";

/** Read as bytes, since streaming compilation fails on a host that sends the wrong type. */
export async function fetchWasm(): Promise<ArrayBuffer> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`The engine could not be downloaded: status ${response.status}.`);
  return response.arrayBuffer();
}
