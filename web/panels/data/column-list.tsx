import { useSignal } from "@preact/signals";
import { useId, useMemo } from "preact/hooks";
import { usePlayer } from "../../player/context.tsx";
import { type LabColumn, type LabData, MAX_TEXT, TIME } from "../../player/measured/setting.ts";
import { factorOf, isLabel, unitOf } from "../../player/measured/units.ts";
import { errorOf } from "../../store/errors.ts";
import type { Player } from "../../store/player.ts";
import { boundsOf } from "../../ui/chart/scale.ts";
import { ErrorText } from "../../ui/error-text.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { unitText } from "../../ui/symbols.ts";
import { typingUndo } from "../../ui/typing-undo.ts";
import { matchColumn, modelOf } from "./edits.ts";
import { measurables } from "./suggest.ts";

const MAX_OFFERS = 100;

export const headerOf = ({ name, unit }: LabColumn) => (unit ? `${name} (${unitText(unit)})` : name);

const ranges = new WeakMap<Float64Array, [number, number] | undefined>();

/** The least and the greatest reading, if there are any. */
export function rangeOf(numbers: Float64Array) {
  if (!ranges.has(numbers)) ranges.set(numbers, boundsOf({ label: "" }, [numbers]));
  return ranges.get(numbers);
}

const formulaFault = ({ run }: Player, formula: string) =>
  formula ? errorOf(() => run.motion.value?.sample([], [formula])) : null;

function unitFault(player: Player, { unit }: LabColumn, formula: string): Error | null {
  if (!formula || !errorOf(() => factorOf(player, unit, formula))) return null;
  const wanted = unitText(unitOf(player, formula));
  return new Error(`the column is in ${unitText(unit)}, but ${formula} is in ${wanted}`);
}

interface RowProps {
  data: LabData;
  index: number;
  numbers?: Float64Array;
  /** The id of the list of names to offer. */
  offers: string;
}

function ColumnRow({ data, index, numbers, offers }: RowProps) {
  const player = usePlayer();
  const draft = useSignal<string | null>(null);
  const refusal = useSignal<Error | null>(null);
  const column = data.columns[index] as LabColumn;
  const formula = data.match[index] ?? "";
  const range = numbers && rangeOf(numbers);

  function revert() {
    draft.value = null;
    refusal.value = null;
  }

  function commit() {
    const text = draft.value?.trim();
    if (text === undefined) return;
    refusal.value = formulaFault(player, text);
    if (refusal.value) return;
    matchColumn(player, data, index, text);
    revert();
  }

  const error = refusal.value ?? formulaFault(player, formula) ?? unitFault(player, column, formula);
  return (
    <li class="data-column">
      <span>{headerOf(column)}</span>
      <small>{range && `${formatNumber(range[0])} to ${formatNumber(range[1])}`}</small>
      {column.fault ? (
        <p class="data-hint">Not used: {column.fault}</p>
      ) : formula === TIME && !error ? (
        <span class="data-time">the time</span>
      ) : (
        <input
          type="text"
          aria-label={`Formula for ${headerOf(column)}`}
          aria-invalid={error !== null}
          placeholder="not used"
          list={offers}
          maxLength={MAX_TEXT}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={draft.value ?? formula}
          {...typingUndo(draft.value, revert)}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
          onChange={commit}
          onBlur={commit}
          onKeyDown={({ key }) => {
            if (key === "Enter") commit();
            if (key === "Escape") revert();
          }}
        />
      )}
      {error && (
        <p class="data-fault" role="alert">
          <ErrorText error={error} place="" />
        </p>
      )}
      {formula && isLabel(player, column.unit) && (
        <p class="data-hint">“{column.unit}” is no known unit, so the numbers are used as they are.</p>
      )}
    </li>
  );
}

/** Each column, with the formula that it measures. */
export function ColumnList({ data, numbers }: { data: LabData; numbers?: Float64Array[] }) {
  const player = usePlayer();
  const offers = useId();
  const model = modelOf(player);
  const names = useMemo(() => (model ? measurables(model).slice(0, MAX_OFFERS) : []), [model?.description]);
  const time = data.match.indexOf(TIME);

  return (
    <section class="data-section">
      <div class="data-row">
        <h2 class="section-title">What each column measures</h2>
        <label class="data-row data-end">
          Time column
          <select
            value={time}
            onChange={(event) => matchColumn(player, data, Number(event.currentTarget.value), TIME)}
          >
            {time < 0 && <option value={-1}>Choose…</option>}
            {data.columns.map(
              (column, i) =>
                !column.fault && (
                  <option key={i} value={i}>
                    {headerOf(column)}
                  </option>
                ),
            )}
          </select>
        </label>
      </div>
      <ul class="data-columns">
        {data.columns.map(({ name }, i) => (
          <ColumnRow key={`${i} ${name}`} data={data} index={i} numbers={numbers?.[i]} offers={offers} />
        ))}
      </ul>
      <datalist id={offers}>
        {names.map(({ name, label }) => (
          <option key={name} value={name} label={label || undefined} />
        ))}
      </datalist>
    </section>
  );
}
