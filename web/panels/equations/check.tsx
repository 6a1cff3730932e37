import { useId, useMemo, useState } from "preact/hooks";
import type { EquationCheck } from "../../../src/package/equation-types.ts";
import { ScenarioError } from "../../../src/package/errors.ts";
import type { Scenario } from "../../../src/package/types.ts";
import { usePlayer } from "../../player/context.tsx";
import { asError } from "../../store/errors.ts";
import { fieldsOf } from "../../store/view.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorText } from "../../ui/error-text.tsx";
import { TextWithTex } from "../../ui/tex.tsx";
import type { Attempts } from "./attempts.ts";
import { Lines } from "./sections.tsx";
import { useDerived } from "./use-derived.ts";

const HEADLINES: Record<EquationCheck["verdict"], string> = {
  right: "Right.",
  trivial: "Not an equation of motion.",
  constraint: "Not an equation of motion.",
  partly: "Right in part.",
  "small-angle": "This is the small-angle form.",
  "current-values": "Right only for these values.",
  wrong: "Not yet.",
};
const FORCE_ROLES = ["multiplier", "contact-force", "friction"];
const MOST_NAMES = 24;

function attempt<T>(work: () => T): T | Error {
  try {
    return work();
  } catch (thrown) {
    return asError(thrown);
  }
}

interface BoxProps {
  label: string;
  text: string;
  scenario: Scenario;
  onType(text: string): void;
}

function Refusal({ error, onType }: { error: Error } & Pick<BoxProps, "onType">) {
  const known = error instanceof ScenarioError ? error : undefined;
  return (
    <div class="check-verdict" data-verdict="refused">
      <ErrorText error={error} {...(known?.field === "equation" && { place: "" })} />
      {known?.field === "equation" &&
        known.fixes.map(({ label, formula }) => (
          <Button key={formula} onClick={() => onType(formula)}>
            {label}
          </Button>
        ))}
    </div>
  );
}

function EquationBox({ label, text, scenario, onType }: BoxProps) {
  const { engine } = usePlayer();
  const id = useId();
  const blank = text.trim() === "";
  const reading = useMemo(
    () => (blank ? undefined : attempt(() => engine.readEquation(scenario, text))),
    [engine, scenario, text, blank],
  );
  const [asked, setAsked] = useState<{ text: string; model: string; result: EquationCheck | Error }>();
  // A verdict holds for all values of the parameters, but only for the text and the model that it was given for.
  const model = useMemo(() => JSON.stringify(scenario.model), [scenario]);
  const result = asked?.text === text && asked.model === model ? asked.result : undefined;
  const check = () => {
    if (!blank) setAsked({ text, model, result: attempt(() => engine.checkEquation(scenario, text)) });
  };
  return (
    <div class="check-box">
      <label class="section-title" for={id}>
        {label}
      </label>
      <textarea
        id={id}
        rows={2}
        value={text}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        enterkeyhint="go"
        aria-invalid={result instanceof Error}
        onInput={({ currentTarget }) => onType(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
          event.preventDefault();
          check();
        }}
      />
      <Button kind="primary" unavailable={blank} onClick={check}>
        Check
      </Button>
      <div class="check-preview">
        {reading instanceof Error
          ? !result && (
              <p class="equations-note">
                <ErrorText error={reading} brief />
              </p>
            )
          : reading && <Lines label="As it is read" lines={[reading]} />}
      </div>
      <div role="status">
        {result instanceof Error && <Refusal error={result} onType={onType} />}
        {result && !(result instanceof Error) && (
          <p class="check-verdict" data-verdict={result.verdict}>
            <strong>{HEADLINES[result.verdict]}</strong> <TextWithTex text={result.messageWithTex} />
          </p>
        )}
      </div>
    </div>
  );
}

function Names({ title, names }: { title: string; names: { name: string }[] }) {
  if (names.length === 0) return null;
  const listed = names.slice(0, MOST_NAMES).map(({ name }) => name);
  return (
    <>
      {title}: <code>{listed.join(", ")}</code>
      {names.length > MOST_NAMES && " and more"}.{" "}
    </>
  );
}

export function Check({ attempts }: { attempts: Attempts }) {
  const { doc, run } = usePlayer();
  const scenario = useDerived((current) => current).derived;
  const title = doc.scenario.value.title ?? "";
  const [, setTexts] = useState<string[]>();
  const texts = attempts.of(title);
  const keep = (changed: string[]) => {
    attempts.keep(title, changed);
    setTexts(changed);
  };
  if (!scenario) return null;
  const { coordinates = [], parameters = [], columns = [] } = run.description.value ?? {};
  const { hamiltonian, collisions } = fieldsOf(scenario.model);
  const momenta = hamiltonian ? columns.filter(({ role }) => role === "momentum") : [];
  const forces = collisions ? [] : columns.filter(({ role }) => FORCE_ROLES.includes(role));
  return (
    <>
      <p>
        Type an equation of motion that you derived, in any arrangement. LaTeX, SymPy and Mathematica are read
        too.
      </p>
      <p class="equations-note">
        <Names title="Coordinates" names={coordinates} />
        <Names title="Momenta" names={momenta} />
        <Names title="Parameters" names={parameters} />
        <Names title="Forces" names={forces} />A prime is a time derivative, as in{" "}
        <code>{coordinates[0]?.name ?? "x"}''</code>.
      </p>
      {texts.map((text, i) => (
        <EquationBox
          key={`${title} ${i}`}
          label={i === 0 ? "Your equation" : `Equation ${i + 1}`}
          text={text}
          scenario={scenario}
          onType={(typed) => keep(texts.map((old, place) => (place === i ? typed : old)))}
        />
      ))}
      {texts.every((text) => text.trim() !== "") && (
        <div>
          <Button kind="quiet" onClick={() => keep([...texts, ""])}>
            Add another equation
          </Button>
        </div>
      )}
    </>
  );
}
