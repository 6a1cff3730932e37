import "./value-row.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Adjustable, Amount } from "../../../src/package/types.ts";
import { type AmountGroup, givenAmount, setAmounts } from "../../store/amounts.ts";
import { ANGLES, type AngleUnit, shownUnit } from "../../store/angles.ts";
import { EMBED } from "../../store/embed.ts";
import { errorOf } from "../../store/errors.ts";
import { AmountBox } from "../../ui/amount-box.tsx";
import { ErrorText } from "../../ui/error-text.tsx";
import { MathSymbol } from "../../ui/math-symbol.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { unitText } from "../../ui/symbols.ts";
import { useSlider } from "../../ui/use-slider.ts";
import { usePlayer } from "../context.tsx";
import { withSurvivingPlots } from "../plots/surviving-plots.ts";
import { BOX_LENGTH, fittedNumber } from "./box-text.ts";
import { asDegrees, degreesIn } from "./degrees.ts";
import { holds, type SliderRange, sliderRange } from "./slider-range.ts";

/** A name as short as `mb` stands where a symbol would. */
const LONGEST_SYMBOL = 3;

/** A guessed range follows the value only once it has left, or the slider would run from the hand. */
function useSliderRange(item: Adjustable, signed: boolean): SliderRange {
  const bounds = `${item.min} ${item.max} ${item.whole} ${item.unit}`;
  const kept = useRef<{ bounds: string; range: SliderRange } | null>(null);
  if (kept.current?.bounds !== bounds || !holds(kept.current.range, item.value)) {
    kept.current = { bounds, range: sliderRange(item, signed) };
  }
  return kept.current.range;
}

/** A value in the unit on screen, with the text of its box. */
function present(item: Adjustable, given: Amount | undefined, angles: AngleUnit, compact?: boolean) {
  const { unit, factor } = shownUnit(item, angles);
  const inDegrees = factor !== 1;
  // As the user gave it, where that was a plain number in this unit.
  const exact = inDegrees ? degreesIn(given) : typeof given === "number" ? given : undefined;
  const value = exact ?? factor * (typeof given === "number" ? given : item.value);
  const isFormula = typeof given === "string" && exact === undefined;
  // A drag leaves all the digits of a double, which nobody wants to read.
  const written = given === undefined && item.role === "parameter" ? value : exact;
  const looksTyped = written === Number(value.toPrecision(12));
  const inFull = formatNumber(value, 17);
  const showsAll = looksTyped && (!compact || inFull.length <= BOX_LENGTH);
  const scaled = (bound: number | null) => (bound === null ? null : factor * bound);
  return {
    shown: { ...item, unit, value, min: scaled(item.min), max: scaled(item.max) },
    text: isFormula ? given : showsAll ? inFull : fittedNumber(value),
    isFormula,
    inDegrees,
  };
}

interface ValueRowProps {
  group: AmountGroup;
  item: Adjustable;
  /** With no room for a formula, the box shows its value. */
  compact?: boolean;
  /** Under the row of its family or vector, which has the label. */
  inWhole?: boolean;
  /** Shown before the label. */
  children?: ComponentChildren;
}

/** One parameter or initial value: its symbol, slider, number box and unit. */
export function ValueRow({ group, item, compact, inWhole, children }: ValueRowProps) {
  const player = usePlayer();
  const refusal = useSignal<Error | null>(null);
  const amount = givenAmount(player.doc.scenario.value, group, item.name);
  const given = compact && typeof amount === "string" ? undefined : amount;
  const { shown, text, isFormula, inDegrees } = present(item, given, player.view.get(ANGLES), compact);
  const { value } = shown;
  const { min, max, step } = useSliderRange(shown, group === "initial");
  const unit = unitText(shown.unit);
  const name = item.label ? `${item.label}, ${item.name}` : item.name;
  const locked = player.view.get(EMBED).locked.includes(item.name);
  const hasSymbol = item.glyph !== null || item.name.length <= LONGEST_SYMBOL;
  const { suspects } = player.diagnosis.value;
  const rank = suspects.findIndex((suspect) => suspect.group === group && suspect.name === item.name);
  const error = player.run.error.value;
  // One fault is explained once. The compact player has no room, and its notice says it.
  const message = refusal.value ?? (rank === 0 && !compact ? error : null);

  function set(amount: Amount, gesture?: string) {
    const amounts = { [item.name]: inDegrees ? asDegrees(amount) : amount };
    setAmounts(player, group, amounts, gesture, item.whole ? withSurvivingPlots : undefined);
    refusal.value = null;
  }

  const slider = useSlider((slid) => {
    refusal.value = errorOf(() => set(slid, `${group}.${item.name}`));
  }, player.doc.endGesture);

  return (
    <div class="value-row" data-name={item.name} data-long={!compact && text.length > BOX_LENGTH}>
      <span class="value-symbol">{hasSymbol && <MathSymbol name={item.name} glyph={item.glyph} />}</span>
      <span class="value-label" title={name}>
        {children}
        {hasSymbol ? !inWhole && item.label : (!inWhole && item.label) || item.name}
        {isFormula && !error && ` = ${formatNumber(value)} ${unit}`}
        {locked && " (locked)"}
      </span>
      <input
        type="range"
        class="slider"
        aria-label={name}
        aria-valuetext={`${formatNumber(value)} ${unit}`}
        disabled={locked}
        min={min}
        max={max}
        step={step}
        value={value}
        style={{ "--fill": (value - min) / (max - min || 1) }}
        {...slider}
        onChange={player.doc.endGesture}
      />
      <AmountBox
        label={unit ? `${name}, in ${unit}` : name}
        text={text}
        readOnly={locked}
        invalid={rank >= 0}
        onCommit={set}
      />
      <span class="value-unit">{!isFormula && unit}</span>
      {message && (
        <p class="amount-error" role="alert">
          <ErrorText error={message} brief />
        </p>
      )}
    </div>
  );
}
