import "./lab-figure.css";
import { useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { toCsv } from "../../../../src/package/csv.ts";
import { ExportFigureButton } from "../../../export/figure-button.tsx";
import { usePlayer } from "../../../player/context.tsx";
import { EMBED, isHidden } from "../../../store/embed.ts";
import { errorOf } from "../../../store/errors.ts";
import { Button } from "../../../ui/button.tsx";
import { DataTable } from "../../../ui/chart/data-table.tsx";
import { ErrorText } from "../../../ui/error-text.tsx";
import { fileName, saveFile } from "../../../ui/hand-over.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Subscripted } from "../../../ui/subscripted.tsx";
import type { Findings, Report } from "../analysis.ts";
import { changeSettings, closeAnalysis } from "../edits.ts";
import { ANALYSES } from "../kinds/index.ts";
import { createLab, type Lab } from "../lab.ts";
import { ANALYSIS } from "../setting.ts";
import { Adoption } from "./adoption.tsx";
import { FigureKey } from "./figure-key.tsx";
import { PickableChart } from "./pickable-chart.tsx";

const CLOSE = "M6 6l12 12M18 6L6 18";
const MAX_NOTES = 3;

function Progress({ lab: { progress, halted } }: { lab: Lab }) {
  const percent = useComputed(() =>
    progress.value === null ? null : Math.floor(100 * progress.value),
  ).value;
  if (percent === null) return null;
  return (
    <div class="lab-progress">
      <progress max={100} value={percent} aria-label="Progress of the analysis" />
      <Button
        label={`${halted.value ? "Continue" : "Stop"} the analysis`}
        onClick={() => {
          halted.value = !halted.value;
        }}
      >
        {halted.value ? "Continue" : "Stop"}
      </Button>
    </div>
  );
}

function FindingsTable({ findings: { label, head, rows } }: { findings: Findings }) {
  const refusal = useSignal<Error | null>(null);
  if (rows.length === 0) return null;
  const cells = rows.map(({ cells: [name, ...rest], play }) => [
    play ? (
      <Button
        key="play"
        onClick={() => {
          refusal.value = errorOf(play);
        }}
      >
        Play {name?.toLowerCase()}
      </Button>
    ) : (
      <Subscripted key="name" text={name ?? ""} />
    ),
    ...rest,
  ]);
  return (
    <>
      <DataTable label={label} head={head} rows={cells} />
      {refusal.value && (
        <p class="lab-note" role="alert">
          <ErrorText error={refusal.value} brief />
        </p>
      )}
    </>
  );
}

function Offers({ title, chosen, items }: NonNullable<Report["offers"]>) {
  const player = usePlayer();
  const choose = (index: number) => changeSettings(player, items[index]?.settings ?? {});
  return (
    <label class="lab-offers">
      {title}
      <select value={chosen} onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}>
        {items.map(({ text }, i) => (
          <option key={text} value={i}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function saveTable(title: string, report: Report | null) {
  if (report) saveFile(new File([toCsv(report.table())], fileName(title, "csv"), { type: "text/csv" }));
}

export default function LabFigure() {
  const player = usePlayer();
  const lab = useMemo(() => createLab(player), [player]);
  useLayoutEffect(lab.start, [lab]);
  const figure = useComputed(() => lab.report.value?.figure ?? null);
  const busy = useComputed(() => lab.progress.value !== null).value;
  const { kind } = player.view.get(ANALYSIS);
  const title = kind ? ANALYSES[kind].title : "";
  const [report, error] = [lab.report.value, lab.error.value];

  function close() {
    closeAnalysis(player);
    document.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]')?.focus();
  }

  return (
    <>
      <header class="lab-header">
        <h2>{title}</h2>
        <Progress lab={lab} />
        {report && !isHidden(player.view.get(EMBED), "export") && (
          <>
            <Button
              kind="quiet"
              label={`Export ${title} as CSV`}
              once
              onClick={() => saveTable(title, report)}
            >
              CSV
            </Button>
            <ExportFigureButton title={title} figure={figure} />
          </>
        )}
        <Button kind="quiet" icon={CLOSE} label="Close the analysis" onClick={close} />
      </header>
      <p class="lab-summary" role="status" aria-busy={busy}>
        <Subscripted text={report?.summary || (busy ? "Computing…" : "")} />
      </p>
      {error && (
        <Notice kind="error" title="There is no result.">
          <ErrorText error={error} place={lab.errorPlace.value} />
        </Notice>
      )}
      {report && (
        <>
          {report.adoption && <Adoption {...report.adoption} stale={lab.stale.value} />}
          {report.offers && <Offers {...report.offers} />}
          <FigureKey figure={report.figure} />
          <PickableChart key={kind} report={report} figure={figure} title={title} />
          {report.findings && <FindingsTable findings={report.findings} />}
          {[...new Set(report.notes)].slice(0, MAX_NOTES).map((note) => (
            <p key={note} class="lab-note">
              {note}
            </p>
          ))}
        </>
      )}
    </>
  );
}
