import { useEffect, useMemo } from "preact/hooks";
import { sameJson } from "../../../src/package/json.ts";
import type { Adjustable, Amount } from "../../../src/package/types.ts";
import { usePlayer } from "../../player/context.tsx";
import { type LabData, TIME } from "../../player/measured/setting.ts";
import { factorOf } from "../../player/measured/units.ts";
import { setChecked } from "../../store/amounts.ts";
import { EMBED, isHidden } from "../../store/embed.ts";
import { errorOf } from "../../store/errors.ts";
import type { Player } from "../../store/player.ts";
import { AmountBox } from "../../ui/amount-box.tsx";
import { Button } from "../../ui/button.tsx";
import { ErrorText } from "../../ui/error-text.tsx";
import { MathSymbol } from "../../ui/math-symbol.tsx";
import { Notice } from "../../ui/notice.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { rangeOf } from "./column-list.tsx";
import { changeData } from "./edits.ts";
import { FitReport } from "./fit-report.tsx";
import { createFitting, type Fitting, matchedColumns } from "./fitting.ts";

function Ticks({ title, items, vary }: { title: string; items: Adjustable[]; vary: string[] }) {
  const player = usePlayer();
  if (items.length === 0) return null;
  const toggle = (name: string) =>
    changeData(player, {
      vary: vary.includes(name) ? vary.filter((other) => other !== name) : [...vary, name],
    });
  return (
    <fieldset class="data-ticks" aria-label={`${title} that may vary`}>
      <span class="data-hint">{title}</span>
      <div>
        {items.map(({ name, glyph, label }) => (
          <label key={name} title={label} data-name={name}>
            <input type="checkbox" checked={vary.includes(name)} onChange={() => toggle(name)} />
            <MathSymbol name={name} glyph={glyph} />
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** The first and the last time of the table, in seconds. */
function spanOf(player: Player, data: LabData, numbers?: Float64Array[]): number[] | undefined {
  const time = data.match.indexOf(TIME);
  const times = numbers?.[time];
  let span: number[] | undefined;
  errorOf(() => {
    span = times && rangeOf(times)?.map((t) => t * factorOf(player, data.columns[time]?.unit ?? "", TIME));
  });
  return span;
}

function Span({ data, numbers }: { data: LabData; numbers?: Float64Array[] }) {
  const player = usePlayer();
  const [first, last] = spanOf(player, data, numbers) ?? [];
  if (first === undefined || last === undefined) return null;
  const duration = player.run.description.value?.duration ?? last;

  const commit = (key: "from" | "until") => (amount: Amount) => {
    const changed = { from: data.from, until: data.until, [key]: player.engine.convert(amount, "s") };
    if ((changed.from ?? first) >= (changed.until ?? last))
      throw new Error("the span must end after it begins");
    changeData(player, changed);
  };

  return (
    <div class="data-row data-span">
      <span>From</span>
      <AmountBox
        label="Fit from, in seconds"
        text={formatNumber(data.from ?? first, 6)}
        onCommit={commit("from")}
      />
      <span>until</span>
      <AmountBox
        label="Fit until, in seconds"
        text={formatNumber(data.until ?? last, 6)}
        onCommit={commit("until")}
      />
      <span>s</span>
      {(data.from !== undefined || data.until !== undefined) && (
        <Button kind="quiet" onClick={() => changeData(player, { from: undefined, until: undefined })}>
          All rows
        </Button>
      )}
      {last > duration && !isHidden(player.view.get(EMBED), "solver") && (
        <Button kind="quiet" onClick={() => errorOf(() => setChecked(player, { duration: last }))}>
          Plot all {formatNumber(last)} s
        </Button>
      )}
    </div>
  );
}

function Progress({ fitting }: { fitting: Fitting }) {
  return <progress aria-label="Progress of the fit" value={fitting.progress} />;
}

function whatIsMissing(data: LabData, vary: string[], numbers?: Float64Array[]): string {
  if (!numbers) return "Open the table’s file again.";
  if (!data.match.includes(TIME)) return "Choose the time column.";
  if (matchedColumns(data).length === 0) return "Give a column the formula that it measures.";
  return vary.length === 0 ? "Tick what may vary." : "";
}

/** What may vary, the span, the button, and what came of it. */
export function FitForm({ data, numbers }: { data: LabData; numbers?: Float64Array[] }) {
  const player = usePlayer();
  const { run, view } = player;
  const fitting = useMemo(() => createFitting(player), [player]);
  const { model } = run.physics.value;
  const last = fitting.state.value;
  const state = last && sameJson(last.data, data) && sameJson(last.scenario.model, model) ? last : null;
  const running = state?.status === "running";
  useEffect(() => (running ? fitting.stop : undefined), [fitting, running]);

  const { locked } = view.get(EMBED);
  const free = (items: Adjustable[] = []) =>
    items.filter(({ name, whole }) => !whole && !locked.includes(name));
  const [parameters, initial] = [
    free(run.description.value?.parameters),
    free(run.description.value?.initial),
  ];
  const vary = [...parameters, ...initial].map(({ name }) => name).filter((name) => data.vary.includes(name));
  const missing = whatIsMissing(data, vary, numbers);

  return (
    <section class="data-section">
      <h2 class="section-title">What may vary</h2>
      <Ticks title="Parameters" items={parameters} vary={vary} />
      <Ticks title="Start values" items={initial} vary={vary} />
      <Span data={data} numbers={numbers} />
      <div class="data-row">
        <Button
          kind={running || missing ? "plain" : "primary"}
          unavailable={missing !== ""}
          once
          onClick={() => (running ? fitting.stop() : fitting.start(data, numbers ?? [], vary))}
        >
          {running ? "Stop the fit" : "Fit"}
        </Button>
        {running && <Progress fitting={fitting} />}
        <span class="data-hint" role="status">
          {missing ||
            (state?.status === "stopped" && "Stopped, with no result.") ||
            (state?.status === "done" && state.result.converged && "The fit converged.") ||
            (!state && "It starts from the present values.")}
        </span>
      </div>
      {state?.status === "failed" && (
        <Notice kind="error" title="There is no fit.">
          <ErrorText error={state.error} place="" />
        </Notice>
      )}
      {state?.status === "done" && <FitReport asked={state} result={state.result} />}
    </section>
  );
}
