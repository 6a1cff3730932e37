import "./marking.css";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { AnswerDetail } from "../../../src/package/analysis-types.ts";
import { sameJson } from "../../../src/package/json.ts";
import type { Scenario } from "../../../src/package/types.ts";
import { givenAmount } from "../../store/amounts.ts";
import { createAnswers } from "../../store/answers.ts";
import { ASK } from "../../store/ask.ts";
import { EMBED } from "../../store/embed.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorText } from "../../ui/error-text.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { Subscripted } from "../../ui/subscripted.tsx";
import { symbolText, unitText } from "../../ui/symbols.ts";
import { usePlayer } from "../context.tsx";
import { type Mark, Question, titleOf } from "./question.tsx";

/** More questions than this take turns. */
const MOST_AT_ONCE = 3;

const physicsOf = ({ view: _, ...rest }: Scenario) => rest;

/** The locked values, which are the ones that homework sets. The compact player has no slider to show them. */
function Givens() {
  const { doc, run, view } = usePlayer();
  const { locked } = view.get(EMBED);
  const givens = (["parameters", "initial"] as const).flatMap((group) =>
    (run.description.value?.[group] ?? [])
      .filter(({ name }) => locked.includes(name))
      .map((item) => {
        const degrees = /^(-?[\d.]+) deg$/.exec(String(givenAmount(doc.scenario.value, group, item.name)));
        const unit = unitText(item.unit || (item.angle ? "rad" : ""));
        const value = degrees
          ? `${formatNumber(Number(degrees[1]), 10)}°`
          : `${formatNumber(item.value, 10)}\u00a0${unit}`;
        return `${symbolText(item)}\u00a0=\u00a0${value.trim()}`;
      }),
  );
  return givens.length > 0 ? (
    <p class="marking-givens">
      <Subscripted text={`Given ${givens.join(", ")}`} />
    </p>
  ) : null;
}

interface MarkingProps {
  /** Whether the questions take turns however few they are. */
  compact?: boolean;
  /** `changed` says that the values are no longer those that were opened. */
  onMark?(mark: Mark & { changed: boolean }): void;
}

function Questions({ compact, onMark }: MarkingProps) {
  const player = usePlayer();
  const { engine, doc, links, run, view } = player;
  const answers = useMemo(() => createAnswers(player), [player]);
  useLayoutEffect(answers.start, [answers]);
  const chosen = useSignal(0);
  const ask = view.get(ASK);
  const outcome = answers.outcome.value;
  if (!ask) return null;
  if (outcome instanceof Error) {
    return (
      <p>
        Answers cannot be marked. <ErrorText error={outcome} />
      </p>
    );
  }
  if (!outcome)
    return (
      <p>{run.error.value ? "The questions show once the scenario runs." : "Preparing the questions…"}</p>
    );

  const named = (name: string) => outcome.details.find((detail) => detail.name === name);
  const unknown = ask.answers?.find((name) => !named(name));
  if (unknown !== undefined || outcome.details.length === 0)
    return (
      <p>The link asks for {unknown === undefined ? "answers" : `"${unknown}"`}, which the scenario lacks.</p>
    );
  const asked = ask.answers
    ? [...new Set(ask.answers)].map((name) => named(name) as AnswerDetail)
    : outcome.details;
  const takeTurns = asked.length > (compact ? 1 : MOST_AT_ONCE);
  const shown = Math.min(chosen.value, asked.length - 1);
  const start = links.start.value.scenario;
  const changed = !sameJson(physicsOf(start), run.physics.value);
  return (
    <>
      <Givens />
      {takeTurns && (
        <select
          aria-label="Question"
          value={shown}
          onChange={(event) => {
            chosen.value = event.currentTarget.selectedIndex;
          }}
        >
          {asked.map((detail, i) => (
            <option key={detail.name} value={i}>
              {i + 1}/{asked.length}: {titleOf(engine, detail)}
            </option>
          ))}
        </select>
      )}
      {asked.map((detail, i) => (
        <Question
          key={detail.name}
          ask={ask}
          detail={detail}
          right={answers.current.value ? (outcome.answers[detail.name] as number) : null}
          turn={takeTurns ? i === shown : undefined}
          onMark={(mark) => onMark?.({ ...mark, changed })}
        />
      ))}
      {changed && (
        <p class="marking-changed">
          Values have changed, and answers are marked for the new ones.
          <Button onClick={() => doc.edit(({ view }) => ({ ...physicsOf(start), view }))}>Restore</Button>
        </p>
      )}
    </>
  );
}

/** Asks for the scenario's answers, and marks what is typed. */
export function Marking(props: MarkingProps) {
  const { doc, view } = usePlayer();
  return (
    view.get(ASK) && (
      <section class="marking" aria-label="Questions">
        <Questions key={doc.generation.value} {...props} />
      </section>
    )
  );
}

/** As the full page has it. */
export default () => <Marking />;
