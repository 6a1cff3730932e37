import "./about-panel.css";
import { usePlayer } from "../../player/context.tsx";
import { MathSymbol } from "../../ui/math-symbol.tsx";
import { unitText } from "../../ui/symbols.ts";

const CONTROLS = [
  ["Drag a body", "sets the start"],
  ["Drag elsewhere", "pans, or orbits in 3D (Shift pans)"],
  ["Wheel, pinch", "zooms"],
  ["Ctrl+Z, Ctrl+Y", "undoes, redoes"],
];

const STAGE_KEYS = [
  ["Space", "plays and pauses"],
  ["Comma, period", "steps back, forward"],
  ["Home", "goes back to the start"],
  ["Enter", "takes the next body"],
  ["Arrows", "move that body, or else the view"],
  ["Escape", "lets go"],
  ["+, −, 0", "zooms in, out, resets the view"],
];

function Controls({ title, rows }: { title: string; rows: string[][] }) {
  return (
    <section class="about about-controls">
      <h2 class="section-title">{title}</h2>
      <dl>
        {rows.map(([input, effect]) => (
          <div key={input}>
            <dt>{input}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export default function AboutPanel() {
  const description = usePlayer().run.description.value;
  const formalism = description?.formalism === "hamiltonian" ? "Hamiltonian" : "Lagrangian";
  const origin =
    description?.formalism === "equations" ? "taken as typed" : `derived from the system’s ${formalism}`;
  return (
    <>
      {description && (
        <section class="about">
          <h2 class="section-title">{description.states.length > 0 ? "Variables" : "Coordinates"}</h2>
          <dl>
            {[...description.coordinates, ...description.states].map(({ name, glyph, label, unit }) => (
              <div key={name}>
                <dt>
                  <MathSymbol name={name} glyph={glyph} />
                </dt>
                <dd>{[label || name, unit && `in ${unitText(unit)}`].filter(Boolean).join(", ")}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      <section class="about">
        <h2 class="section-title">How it works</h2>
        <p>The equations of motion are {origin} and solved in this tab. Nothing is sent to a server.</p>
        <p>
          A number box takes formulas too, such as <code>20 deg</code> or <code>sqrt(2)</code>. The address
          follows every change, so a copy of it opens the same motion anywhere.
        </p>
      </section>
      <Controls title="Controls" rows={CONTROLS} />
      <Controls title="Keys on the stage" rows={STAGE_KEYS} />
    </>
  );
}
