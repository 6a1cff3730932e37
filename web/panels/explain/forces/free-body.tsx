import { useEffect, useMemo } from "preact/hooks";
import type { FreeBody as Reading } from "../../../../src/package/force-types.ts";
import { usePlayer } from "../../../player/context.tsx";
import { colorOf } from "../../../store/appearance.ts";
import { stableComputed } from "../../../store/stable.ts";
import { Notice } from "../../../ui/notice.tsx";
import { formatNumber, formatReading } from "../../../ui/numbers.ts";
import { type BodyState, createBodyState, FREE_BODY, sizeOf } from "./body-state.ts";
import { ForceFigure } from "./force-figure.tsx";

function Numbers({ vector, scale }: { vector: number[]; scale: number }) {
  return (
    <>
      {[...vector, Math.hypot(...vector)].map((value, i) => (
        <td key={i}>{formatReading(value, scale)}</td>
      ))}
    </>
  );
}

function Diagram({ state }: { state: BodyState }) {
  const palette = usePlayer().appearance.palette.value;
  const now = state.now.value;
  const ma = now instanceof Error ? undefined : now?.ma[0];
  if (!now || now instanceof Error || !ma) return null;
  const [arrows, sizes] = [state.arrows.value, state.sizes.value];
  return (
    <>
      <ForceFigure body={now.body ?? ""} arrows={arrows} ma={ma} sizes={sizes} />
      <table class="force-table" aria-label={`Forces on ${now.body}`}>
        <thead>
          <tr>
            <th scope="col">Force{now.unit && ` (${now.unit})`}</th>
            {[...["x", "y", "z"].slice(0, ma.length), "size"].map((name) => (
              <th scope="col" key={name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {arrows.map(({ label, color, vector }, i) => (
            <tr key={i} data-idle={sizeOf(vector) === 0}>
              <th scope="row">
                <i class="force-swatch" style={{ background: colorOf(palette, color) }} />
                {label}
              </th>
              <Numbers vector={vector} scale={sizes.largest} />
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">
              <i class="force-swatch" />
              sum, <span class="force-sum">ma</span>
            </th>
            <Numbers vector={ma} scale={sizes.largest} />
          </tr>
        </tfoot>
      </table>
    </>
  );
}

/** What changes seldom, so that the choice of body is not drawn again on every frame. */
function headingOf(now: Reading | Error | null) {
  if (!now || now instanceof Error)
    return { bodies: [], body: null, mass: "", notes: [], error: now?.message };
  const { bodies, body, notes, massUnit } = now;
  return {
    bodies,
    body,
    notes,
    mass: now.mass.map((mass) => `${formatNumber(mass)} ${massUnit}`).join(),
  };
}

export function FreeBody() {
  const player = usePlayer();
  const state = useMemo(() => createBodyState(player), [player]);
  useEffect(state.start, [state]);
  const heading = useMemo(() => stableComputed(() => headingOf(state.now.value)), [state]);
  const { bodies, body, mass, notes, error } = heading.value;
  return (
    <section class="free-body" aria-label="Free-body diagram">
      <header>
        <h2>{bodies.length > 1 ? "Forces on" : body ? `Forces on ${body}` : "Forces"}</h2>
        {bodies.length > 1 && (
          <select
            aria-label="Body"
            value={body ?? ""}
            onChange={({ currentTarget }) => player.view.set(FREE_BODY, currentTarget.value)}
          >
            {bodies.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <span>{mass}</span>
        {mass && (
          <label>
            <input
              type="checkbox"
              checked={state.fitted.value}
              onChange={({ currentTarget }) => {
                state.fitted.value = currentTarget.checked;
              }}
            />
            Fit each instant
          </label>
        )}
      </header>
      {error && (
        <Notice kind="warning" title="No diagram.">
          {error}
        </Notice>
      )}
      <Diagram state={state} />
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </section>
  );
}
