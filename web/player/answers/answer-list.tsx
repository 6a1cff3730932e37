import "./answer-list.css";
import { useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { AnswersResult } from "../../../src/package/analysis-types.ts";
import { ANGLES, inShownAngles } from "../../store/angles.ts";
import { type Answers, createAnswers } from "../../store/answers.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorText } from "../../ui/error-text.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { Subscripted } from "../../ui/subscripted.tsx";
import { symbolText, unitText } from "../../ui/symbols.ts";
import { usePlayer } from "../context.tsx";

const DIGITS = 5;

function Progress({ answers: { progress, halted } }: { answers: Answers }) {
  const percent = useComputed(() =>
    progress.value === null ? null : Math.floor(100 * progress.value),
  ).value;
  if (percent === null) return null;
  const verb = halted.value ? "Continue" : "Stop";
  return (
    <div class="answers-progress">
      <progress max={100} value={percent} aria-label="Progress of the answers" />
      <Button
        label={`${verb} answering`}
        onClick={() => {
          halted.value = !halted.value;
        }}
      >
        {verb}
      </Button>
    </div>
  );
}

function Values({ result, current }: { result: AnswersResult; current: boolean }) {
  const { engine, view, run } = usePlayer();
  const titleOf = ({ name, label }: AnswersResult["details"][number]) =>
    label || symbolText({ name, glyph: engine.readName(name).glyph });
  const reasons = [...new Set(result.details.flatMap(({ reason }) => reason || []))];
  function explain(reason: string) {
    const titles = result.details.filter((item) => item.reason === reason).map(titleOf);
    return `${titles.join(", ")} ${titles.length > 1 ? "have" : "has"} no value: ${reason.replace(/\.?$/, ".")}`;
  }
  // What a reason or the stage's own notices say is not said twice.
  const told = [run.stopped.value, ...run.warnings.value, ...reasons];
  const notes = [
    ...reasons.map(explain),
    ...[result.stopped, ...result.warnings].filter(
      (text) => text && !told.some((said) => said && text.includes(said)),
    ),
  ];
  return (
    <>
      <dl>
        {result.details.map((item) => {
          const { unit, factor } = inShownAngles(item.unit, view.get(ANGLES));
          const value = factor * (result.answers[item.name] as number);
          const text = item.reason ? "no value" : `${formatNumber(value, DIGITS)} ${unitText(unit)}`;
          return (
            <div key={item.name} data-answer={item.name} title={`${item.name} = ${item.formula}`}>
              <dt>
                <Subscripted text={titleOf(item)} />
              </dt>
              <dd>{current ? text.replace(" °", "°") : "…"}</dd>
            </div>
          );
        })}
      </dl>
      {[...new Set(notes)].map((note) => (
        <p key={note}>{note}</p>
      ))}
    </>
  );
}

/** The scenario's answers. One that is being found again shows no number. */
export default function AnswerList() {
  const player = usePlayer();
  const answers = useMemo(() => createAnswers(player), [player, player.doc.generation.value]);
  useLayoutEffect(answers.start, [answers]);
  const [outcome, current] = [answers.outcome.value, answers.current.value];
  const broken = player.run.error.value !== null;
  return (
    <section
      class="answers"
      aria-label="Answers"
      aria-busy={!current && !broken}
      data-current={current}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls
      tabIndex={0}
    >
      {outcome instanceof Error ? (
        <p>
          There are no answers. <ErrorText error={outcome} />
        </p>
      ) : outcome ? (
        <Values result={outcome} current={current} />
      ) : (
        <span>{broken ? "The answers show once the scenario runs." : "Finding the answers…"}</span>
      )}
      <Progress answers={answers} />
    </section>
  );
}
