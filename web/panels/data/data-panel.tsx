import "./data-panel.css";
import { formatLink } from "../../../src/package/link.ts";
import { usePlayer } from "../../player/context.tsx";
import { DATA, type LabData } from "../../player/measured/setting.ts";
import { Button } from "../../ui/button.tsx";
import { DataTable } from "../../ui/chart/data-table.tsx";
import { Notice } from "../../ui/notice.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { ColumnList, headerOf } from "./column-list.tsx";
import { counted, TRAVEL_LIMIT } from "./edits.ts";
import { deskOf } from "./entry.ts";
import { FitForm } from "./fit-form.tsx";
import { TableSource } from "./table-source.tsx";

const EXAMPLE = formatLink({ source: { key: "preset", name: "gallery/pendulum-lab" } });
const PREVIEW_ROWS = 50;

/** The numbers as they were understood, so that a misread table shows. */
function Preview({ data, numbers, rows }: { data: LabData; numbers: Float64Array[]; rows: number }) {
  const shown = Math.min(rows, PREVIEW_ROWS);
  const cell = (value = Number.NaN) => formatNumber(value, 12);
  return (
    <details>
      <summary>{shown < rows ? `The first ${shown} of ${counted(rows)} rows` : `Its ${rows} rows`}</summary>
      <DataTable
        label="The table, as it was read"
        head={["Row", ...data.columns.map(headerOf)]}
        rows={Array.from({ length: shown }, (_, row) => [row + 1, ...numbers.map((all) => cell(all[row]))])}
      />
    </details>
  );
}

function Summary({ data, numbers }: { data: LabData; numbers?: Float64Array[] }) {
  const { view } = usePlayer();
  const limit = `Links, scenario files and the one-file page carry up to ${counted(TRAVEL_LIMIT)} numbers.`;

  function remove() {
    document.querySelector<HTMLElement>(".data-source button")?.focus();
    view.set(DATA, undefined);
  }

  return (
    <section class="data-section">
      <div class="data-row">
        <h2 class="data-title">{data.title || "Table"}</h2>
        <Button kind="quiet" once onClick={remove}>
          Remove the table
        </Button>
      </div>
      {data.notes.length > 0 && (
        <ul class="data-notes" aria-label="Notes on the table">
          {data.notes.map((note, i) => (
            <li key={i}>{note}</li>
          ))}
        </ul>
      )}
      {!numbers && (
        <Notice kind="warning" title="The readings are not here.">
          The table was too large to travel. {limit} Open its file again, and the choices below are kept.
        </Notice>
      )}
      {numbers && data.held && (
        <Notice kind="warning" title="This table is too large to travel.">
          {limit} It stays only until this page is closed or reloaded, so send its file along with the link.
        </Notice>
      )}
      {numbers && (
        <Preview data={data} numbers={numbers} rows={Math.max(...numbers.map(({ length }) => length))} />
      )}
    </section>
  );
}

export default function DataPanel() {
  const player = usePlayer();
  const data = player.view.get(DATA);
  const numbers = data && deskOf(player).numbersOf(data);

  return (
    <div class="data-panel" key={player.doc.generation.value}>
      <TableSource />
      {data ? (
        <>
          <Summary data={data} numbers={numbers} />
          <ColumnList data={data} numbers={numbers} />
          <FitForm data={data} numbers={numbers} />
        </>
      ) : (
        <a href={EXAMPLE}>An example, with made-up readings</a>
      )}
    </div>
  );
}
