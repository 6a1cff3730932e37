import { createReadStream } from "node:fs";
import { type DataTable, readTable, TABLE_LIMITS } from "../package/read-table.ts";
import { type Context, UsageError } from "./command.ts";
import { readBytes } from "./input.ts";

/** The table in a file, or for - on standard input. What was skipped or assumed goes to standard error. */
export async function readTableFile(path: string, context: Context, expected: string[]): Promise<DataTable> {
  const stream = path === "-" ? context.stdin() : createReadStream(path);
  const bytes = await readBytes(stream, TABLE_LIMITS.bytes).catch((error: Error) =>
    Promise.reject(new UsageError(`Cannot read ${path}: ${error.message}`)),
  );
  const table = readTable(bytes, expected);
  for (const note of table.notes) context.warn(`note: ${note}`);
  return table;
}
