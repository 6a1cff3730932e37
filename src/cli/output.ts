import { csvLines, type TextTable } from "../package/csv.ts";
import { choiceOption } from "./arguments.ts";
import type { Arguments, Context, Option } from "./command.ts";

export const FORMAT_OPTION: Option = { value: "csv|json", help: "the output's format (default: csv)" };

export function formatOf(args: Arguments): "csv" | "json" {
  return choiceOption(args, "format", ["csv", "json"]);
}

const BLOCK_LENGTH = 1 << 16;
const NUMBERS_PER_PIECE = 4096;

/** A long table would not fit in one string, so it goes out in blocks. */
async function writePieces(context: Context, pieces: Iterable<string>): Promise<void> {
  let block = "";
  for (const piece of pieces) {
    block += piece;
    if (block.length < BLOCK_LENGTH) continue;
    await context.write(block);
    block = "";
  }
  await context.write(block);
}

/** As `JSON.stringify`, but typed arrays become lists, in which NaN is null. */
function* jsonPieces(value: unknown): Generator<string> {
  if (value instanceof Float64Array) {
    yield "[";
    for (let start = 0; start < value.length; start += NUMBERS_PER_PIECE) {
      const list = JSON.stringify([...value.subarray(start, start + NUMBERS_PER_PIECE)]);
      yield (start > 0 ? "," : "") + list.slice(1, -1);
    }
    yield "]";
  } else if (Array.isArray(value) && value[0] instanceof Float64Array) {
    for (const [index, column] of value.entries()) {
      yield index > 0 ? "," : "[";
      yield* jsonPieces(column);
    }
    yield "]";
  } else if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    yield "{";
    for (const [index, [key, member]] of Object.entries(value).entries()) {
      yield `${index > 0 ? "," : ""}${JSON.stringify(key)}:`;
      yield* jsonPieces(member);
    }
    yield "}";
  } else {
    yield JSON.stringify(value ?? null);
  }
}

export async function writeJson(context: Context, value: unknown): Promise<void> {
  await writePieces(context, jsonPieces(value));
  await context.write("\n");
}

export function writeCsv(context: Context, table: TextTable): Promise<void> {
  return writePieces(context, csvLines(table));
}
