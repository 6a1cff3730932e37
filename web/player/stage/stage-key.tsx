import "./stage-key.css";
import { useComputed } from "@preact/signals";
import { colorOf } from "../../store/appearance.ts";
import { EMBED, isHidden } from "../../store/embed.ts";
import { type KeptLook, setKept } from "../../store/kept.ts";
import { MAX_KEPT, MAX_LABEL } from "../../store/kept-limits.ts";
import { GHOST, KEPT } from "../../store/kept-values.ts";
import { FRAME } from "../../store/picture.ts";
import { Button } from "../../ui/button.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { usePlayer } from "../context.tsx";

const PIN = "M9 4.5h6M10 4.5v5.5l-3 4h10l-3-4V4.5M12 14v6";
const CROSS = "M8 8l8 8M16 8l-8 8";

export function KeepButton() {
  const { view, run } = usePlayer();
  const runs = view.get(KEPT);
  const already = runs.some(({ label: _, ...differences }) => Object.keys(differences).length === 0);
  const full = runs.length >= MAX_KEPT;
  const refusal = already ? "This run is kept: now change a value" : full && "Four runs are kept: remove one";
  return (
    <Button
      kind="quiet"
      label={refusal || "Keep this run"}
      icon={PIN}
      unavailable={already || full || run.error.value !== null}
      onClick={() => setKept(view, [...runs, {}])}
    />
  );
}

function RunKey({ look, editable }: { look: KeptLook; editable: boolean }) {
  const { view, kept, clock, appearance } = usePlayer();
  const { place, style, label, color } = look;
  const run = kept.runs[place];
  const lags = useComputed(() => run && run.reached.value < Math.min(clock.time.value, run.end.value));
  const isGhost = style === "ghost";
  const text = isGhost ? `Ghost: ${label}` : label;
  const runs = view.get(KEPT);

  function rename({ value }: HTMLInputElement) {
    const named = ({ label: _, ...values } = runs[place] ?? {}) =>
      value.trim() ? { ...values, label: value.trim() } : values;
    setKept(
      view,
      runs.map((values, i) => (i === place ? named(values) : values)),
    );
  }

  function remove() {
    if (isGhost) return view.set(GHOST, undefined);
    setKept(
      view,
      runs.filter((_, i) => i !== place),
    );
  }

  return (
    <li style={{ "--run-color": colorOf(appearance.palette.value, color) }}>
      {editable && !isGhost ? (
        <span class="stage-key-label" data-text={label}>
          <input
            aria-label={`Label of kept run ${place + 1}`}
            title="Type a label of your own"
            size={1}
            maxLength={MAX_LABEL}
            placeholder={label}
            value={runs[place]?.label ?? ""}
            onChange={(event) => rename(event.currentTarget)}
          />
        </span>
      ) : (
        <span>{text}</span>
      )}
      {run?.stopped.value && <span>(fails at {formatNumber(run.reached.value, 3)} s)</span>}
      {lags.value && <span class="run-state-delayed">(not computed this far yet)</span>}
      {editable && !(isGhost && isHidden(view.get(EMBED), "solver")) && (
        <Button kind="quiet" once label={`Remove ${text}`} icon={CROSS} onClick={remove} />
      )}
    </li>
  );
}

/** Says what the other figures on the stage are, and from where it is all seen. */
export function StageKey({ editable }: { editable: boolean }) {
  const { kept, picture, view } = usePlayer();
  const looks = kept.looks.value;
  const rides = useComputed(() => picture.options.value.frame !== undefined).value;
  const { origin, angle } = view.get(FRAME) ?? {};
  if (looks.length === 0 && !rides) return null;
  const frame = [origin && `origin at ${origin}`, angle && `turned by ${angle}`].filter(Boolean);
  return (
    <ul class="stage-key" aria-label="Key">
      {rides && (
        <li class="stage-key-frame">
          Frame: {origin === angle ? `moving and turning with ${origin}` : frame.join(", ")}
        </li>
      )}
      {looks.map((look) => (
        <RunKey key={look.place} look={look} editable={editable} />
      ))}
    </ul>
  );
}
