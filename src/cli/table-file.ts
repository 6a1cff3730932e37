import { createReadStream } from "node:fs";
import { type DataTable, readTable, TABLE_LIMITS } from "../package/read-table.ts";
import { type Context, UsageError } from "./command.ts";
import { readBytes } from "./input.ts";

/** A file, or for - standard input, as far as the limit on a table. */
export function readTableBytes(path: string, context: Context): Promise<Uint8Array> {
  const stream = path === "-" ? context.stdin() : createReadStream(path);
  return readBytes(stream, TABLE_LIMITS.bytes).catch((error: Error) =>
    Promise.reject(new UsageError(`Cannot read ${path}: ${error.message}`)),
  );
}

/** What was skipped or assumed goes to standard error. */
export async function readTableFile(path: string, context: Context, expected: string[]): Promise<DataTable> {
  const table = readTable(await readTableBytes(path, context), expected);
  for (const note of table.notes) context.warn(`note: ${note}`);
  return table;
}
