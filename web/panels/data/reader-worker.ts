// A million rows take seconds to read, which the page could not slice.
import { checkTableSize, numbersOf, readTable } from "../../../src/package/read-table.ts";
import { asError } from "../../store/errors.ts";
import type { ReadColumn, ReadReply } from "./reading.ts";

async function read(source: File | string): Promise<ReadReply> {
  try {
    if (typeof source !== "string") checkTableSize(source.size);
    const table = readTable(typeof source === "string" ? source : new Uint8Array(await source.arrayBuffer()));
    const columns = table.columns.map((column): ReadColumn => {
      const { name, unit } = column;
      try {
        return { name, unit, fault: "", numbers: numbersOf(table, column) };
      } catch (thrown) {
        return { name, unit, fault: reasonOf(thrown), numbers: new Float64Array() };
      }
    });
    return { columns, notes: table.notes };
  } catch (thrown) {
    return { refusal: reasonOf(thrown) };
  }
}

const reasonOf = (thrown: unknown) => (thrown as { reason?: string }).reason ?? asError(thrown).message;

addEventListener("message", async ({ data }: MessageEvent<File | string>) => {
  const reply = await read(data);
  postMessage(reply, {
    transfer: "columns" in reply ? reply.columns.map(({ numbers }) => numbers.buffer) : [],
  });
});
