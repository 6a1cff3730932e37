import "./value-row.css";
import type { Amount } from "../../../src/package/types.ts";
import { setChecked } from "../../store/amounts.ts";
import { AmountBox } from "../../ui/amount-box.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { usePlayer } from "../context.tsx";
import { BOX_LENGTH } from "./box-text.ts";

interface FieldRowProps {
  title: string;
  /** Its name for a screen reader, where the title alone would not tell it from another. */
  name?: string;
  unit?: string;
  amount: Amount;
  /** Throws to refuse. */
  onCommit(amount: Amount): void;
}

/** A number box with no slider, in line with the boxes of `ValueRow`. */
export function FieldRow({ title, name = title, unit, amount, onCommit }: FieldRowProps) {
  const text = typeof amount === "number" ? formatNumber(amount, 17) : String(amount);
  return (
    <div class="value-row" data-long={text.length > BOX_LENGTH}>
      <span class="value-title">{title}</span>
      <AmountBox label={unit ? `${name}, in ${unit}` : name} text={text} onCommit={onCommit} />
      <span class="value-unit">{typeof amount === "number" && unit}</span>
    </div>
  );
}

export function DurationRow() {
  const player = usePlayer();
  return (
    <FieldRow
      key={player.doc.generation.value}
      title="Duration"
      unit="s"
      amount={player.doc.scenario.value.duration ?? player.diagnosis.value.listed?.duration ?? ""}
      onCommit={(duration) => setChecked(player, { duration })}
    />
  );
}
