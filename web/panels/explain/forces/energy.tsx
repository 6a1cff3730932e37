import { useEffect, useMemo } from "preact/hooks";
import type { EnergyBar, EnergyBars } from "../../../../src/package/force-types.ts";
import { usePlayer } from "../../../player/context.tsx";
import { colorOf } from "../../../store/appearance.ts";
import { Notice } from "../../../ui/notice.tsx";
import { formatReading } from "../../../ui/numbers.ts";
import { KIND_COLORS } from "./body-state.ts";
import { follow } from "./follow.ts";

/** A bar that stays below this share of the scale is rounding, as the impacts are where all are elastic. */
const LEAST_SHARE = 1e-7;

const WORDS = { kinetic: "", potential: "", taken: "taken by ", given: "work of " };
const COLORS = {
  kinetic: 0,
  potential: KIND_COLORS.weight,
  taken: KIND_COLORS.friction,
  given: KIND_COLORS.applied,
};

interface Range {
  low: number;
  high: number;
  /** The largest size of each bar. */
  sizes: number[];
}

function widen({ low, high, sizes }: Range, { bars, total }: EnergyBars): Range {
  const values = [...bars.map((bar) => bar.values[0] || 0), total[0] || 0];
  return {
    low: Math.min(low, ...values),
    high: Math.max(high, ...values),
    sizes: values.map((value, i) => Math.max(sizes[i] ?? 0, Math.abs(value))),
  };
}

function Bar({ label, value, color, range }: { label: string; value: number; color: string; range: Range }) {
  const { low, high } = range;
  const share = (amount: number) => `${(100 * amount) / (high - low) || 0}%`;
  return (
    <tr>
      <th scope="row">{label}</th>
      <td class="energy-track">
        <div>
          <i
            style={{
              left: share(Math.min(value, 0) - low),
              width: share(Math.abs(value)),
              background: color,
            }}
          />
          <b style={{ left: share(-low) }} />
        </div>
      </td>
      <td>{formatReading(value, Math.max(high, -low))}</td>
    </tr>
  );
}

export function Energy() {
  const player = usePlayer();
  const state = useMemo(
    () =>
      follow(player, {
        read: (motion, t) => player.engine.energyBars(motion, [t]),
        empty: { low: 0, high: 0, sizes: [] } as Range,
        add: widen,
      }),
    [player],
  );
  useEffect(state.start, [state]);
  const [now, range, palette] = [state.now.value, state.summary.value, player.appearance.palette.value];
  if (now instanceof Error)
    return (
      <Notice kind="warning" title="No energy bars.">
        {now.message}
      </Notice>
    );
  if (!now?.bars.length) return null;
  const shown = now.bars.filter((_, i) => (range.sizes[i] ?? 0) >= LEAST_SHARE * (range.high - range.low));
  const rowsOf = (...kinds: EnergyBar["kind"][]) =>
    shown
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ kind, label, values }, i) => (
        <Bar
          key={i}
          label={WORDS[kind] + label}
          value={values[0] ?? 0}
          color={colorOf(palette, COLORS[kind])}
          range={range}
        />
      ));
  return (
    <section class="energy-bars" aria-label="Energy bars">
      <header>
        <h2>Energy{now.unit && ` (${now.unit})`}</h2>
      </header>
      <table aria-label="Energy">
        <tbody>{rowsOf("kinetic", "potential")}</tbody>
        <tbody class="energy-total">
          <Bar label="total" value={now.total[0] ?? 0} color={palette.grey} range={range} />
        </tbody>
        <tbody>{rowsOf("taken", "given")}</tbody>
      </table>
    </section>
  );
}
