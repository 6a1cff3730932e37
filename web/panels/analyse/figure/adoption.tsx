import { useSignal } from "@preact/signals";
import type { Scenario } from "../../../../src/package/types.ts";
import { usePlayer } from "../../../player/context.tsx";
import { errorOf } from "../../../store/errors.ts";
import { Button } from "../../../ui/button.tsx";
import { ErrorText } from "../../../ui/error-text.tsx";
import { Subscripted } from "../../../ui/subscripted.tsx";
import type { Report } from "../analysis.ts";

/** Values that were found, and the button that puts them on the stage. `stale` ones answer an earlier question. */
export function Adoption({ text, adopt, stale }: NonNullable<Report["adoption"]> & { stale: boolean }) {
  const { physics } = usePlayer().run;
  const tried = useSignal<{ run: Scenario; text: string; refusal: Error | null } | null>(null);
  const last = !stale && tried.value?.run === physics.value && tried.value.text === text ? tried.value : null;
  const adopted = last !== null && !last.refusal;

  function onClick() {
    const refusal = errorOf(adopt);
    tried.value = { run: physics.peek(), text, refusal };
  }

  return (
    <div class="lab-adoption">
      <strong>
        <Subscripted text={stale ? "…" : text} />
      </strong>
      <Button kind="primary" unavailable={stale || adopted} onClick={onClick}>
        {adopted ? "Adopted" : "Adopt"}
      </Button>
      {last?.refusal && (
        <p class="lab-note" role="alert">
          <ErrorText error={last.refusal} brief />
        </p>
      )}
    </div>
  );
}
