import { useLayoutEffect, useRef } from "preact/hooks";
import { csvLines } from "../../src/package/csv.ts";
import { homeworkTable } from "../../src/package/homework.ts";
import type { HomeworkResult } from "../../src/package/homework-types.ts";
import { DOWNLOAD } from "../export/export-button.tsx";
import { usePlayer } from "../player/context.tsx";
import { Button } from "../ui/button.tsx";
import { fileName, saveFile } from "../ui/hand-over.tsx";
import { Notice } from "../ui/notice.tsx";
import { formatNumber } from "../ui/numbers.ts";

const SHOWN = { rows: 100, problems: 5 };

const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function Problems({ problems }: HomeworkResult) {
  const rows = new Set(problems.map(({ row }) => row));
  if (rows.size === 0) return null;
  return (
    <Notice kind="warning" title={`Look at ${counted(rows.size, "row")}.`}>
      {problems.slice(0, SHOWN.problems).map(({ row, message }) => (
        <p key={`${row} ${message}`}>
          Row {row + 1}: {message}
        </p>
      ))}
      {problems.length > SHOWN.problems && <p>The file has every note.</p>}
    </Notice>
  );
}

/** `semicolons` writes the file for a spreadsheet that uses them, with decimal commas. */
export function HomeworkKey({ result, semicolons }: { result: HomeworkResult; semicolons: boolean }) {
  const { doc } = usePlayer();
  const summary = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => summary.current?.scrollIntoView({ block: "nearest" }), [result]);
  const table = homeworkTable(result);
  const links = (result.columns.link ?? []).map(String);
  const columns = Object.entries(table).filter(
    ([header]) => header !== "note" || result.problems.length === 0,
  );

  function download() {
    const { title, model } = doc.scenario.peek();
    const name = fileName(`${title || (typeof model === "string" ? model : "")} homework`, "csv");
    // Without the mark, Excel garbles names that are not ASCII.
    saveFile(new File(["\ufeff", ...csvLines(table, semicolons ? ";" : ",")], name, { type: "text/csv" }));
  }

  function cellOf(header: string, cell: string | number | undefined, row: number) {
    if (header !== "link") return typeof cell === "number" ? formatNumber(cell, 6) : cell;
    return (
      cell && (
        <a href={links[row]} target="_blank" rel="noopener" aria-label={`Open the link of row ${row + 1}`}>
          Open
        </a>
      )
    );
  }

  return (
    <>
      {result.warnings.map((warning) => (
        <p key={warning} class="share-hint">
          {warning}
        </p>
      ))}
      <Problems {...result} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section class="homework-key" aria-label="Answer key" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(([header]) => (
                <th key={header}>{header}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {links.slice(0, SHOWN.rows).map((_, row) => (
              <tr key={row}>
                {columns.map(([header, cells]) => (
                  <td key={header}>{cellOf(header, cells[row], row)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div class="homework-summary" ref={summary}>
        <p role="status" class="share-hint">
          {counted(links.filter(Boolean).length, "link")}
          {links.length > SHOWN.rows && `, of which the first ${SHOWN.rows} are shown`}. They are for
          practice: a student can find the answers.
        </p>
        <Button kind="primary" icon={DOWNLOAD} once onClick={download}>
          Download CSV
        </Button>
      </div>
    </>
  );
}
