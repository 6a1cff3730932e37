import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { FitResult } from "../../../src/package/analysis-types.ts";
import { own, sameJson } from "../../../src/package/json.ts";
import type { Scenario } from "../../../src/package/types.ts";
import { usePlayer } from "../../player/context.tsx";
import { setRun } from "../../store/amounts.ts";
import { ANGLES, shownUnit } from "../../store/angles.ts";
import { errorOf } from "../../store/errors.ts";
import { Button } from "../../ui/button.tsx";

import { ErrorText } from "../../ui/error-text.tsx";
import { MathSymbol } from "../../ui/math-symbol.tsx";
import { Notice } from "../../ui/notice.tsx";

import { unitText } from "../../ui/symbols.ts";
import type { Asked } from "./fitting.ts";
import { Residuals } from "./residuals.tsx";
import { withUncertainty } from "./uncertainty.ts";

/** All that the motion depends on, but for the values. */
function settingOf({ parameters: _, initial: __, duration: ___, ...rest }: Scenario) {
  return rest;
}

function Values({ result }: { result: FitResult }) {
  const { run, view } = usePlayer();
  const { parameters = [], initial = [] } = run.description.value ?? {};
  const vague = result.inseparable.flat();
  return (
    <dl class="data-values">
      {Object.entries(result.values).map(([name, value]) => {
        const start = initial.find((item) => item.name === name);
        const quantity = start ?? parameters.find((item) => item.name === name) ?? run.quantity(name);
        const { unit, factor } = shownUnit(quantity, view.get(ANGLES));
        // An uncertainty means nothing away from the best fit.
        const uncertainty = result.converged ? own(result.uncertainties, name) : undefined;
        return (
          <div key={name} data-name={name}>
            <dt>
              <MathSymbol {...quantity} /> <small>{start ? "at the start" : quantity.label}</small>
            </dt>
            <dd>
              {withUncertainty(factor * value, factor * (uncertainty ?? Number.NaN))} {unitText(unit)}{" "}
              {vague.includes(name) && <small>(not determined)</small>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

export function FitReport({ asked, result }: { asked: Asked; result: FitResult }) {
  const player = usePlayer();
  const { run } = player;
  const refusal = useSignal<Error | null>(null);
  const report = useRef<HTMLDivElement>(null);
  useEffect(() => report.current?.scrollIntoView({ block: "nearest" }), []);

  const now = run.physics.value;
  const valuesOf = ({ parameters, initial }: Scenario) => ({ parameters, initial });
  const adopted = sameJson(valuesOf(now), valuesOf(result.scenario));
  const unchanged = adopted || sameJson(valuesOf(now), valuesOf(asked.scenario));

  function adopt() {
    refusal.value = errorOf(() => setRun(player, valuesOf(result.scenario)));
  }

  return (
    <div class="data-report" ref={report}>
      {!result.converged && (
        <Notice kind="error" title="No best fit was found.">
          The values below are only where the search ended.
        </Notice>
      )}
      {result.warnings.map((warning) => (
        <Notice key={warning} kind="warning" title="Warning:">
          {warning}
        </Notice>
      ))}
      <Values result={result} />
      <div class="data-row">
        <Button
          kind={result.converged && !adopted ? "primary" : "plain"}
          unavailable={adopted}
          onClick={adopt}
        >
          {adopted ? "These values are in use" : "Use these values"}
        </Button>
        <span class="data-hint">
          {unchanged && sameJson(settingOf(now), settingOf(asked.scenario))
            ? result.converged && "± is one standard error, from the scatter."
            : "The scenario has changed since this fit."}
        </span>
      </div>
      {refusal.value && (
        <Notice kind="error" title="These values cannot be used.">
          <ErrorText error={refusal.value} brief />
        </Notice>
      )}
      <Residuals asked={asked} result={result} />
    </div>
  );
}
