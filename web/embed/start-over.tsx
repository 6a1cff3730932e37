import { batch, useComputed } from "@preact/signals";
import { sameJson } from "../../src/package/json.ts";
import { usePlayer } from "../player/context.tsx";
import { Button } from "../ui/button.tsx";

const TURN_BACK = "M5 5v4.5h4.5M5.3 9.5A7.2 7.2 0 1 1 5 14";

/** Takes back all that the reader has changed. */
export function StartOver() {
  const { doc, links, clock } = usePlayer();
  const unchanged = useComputed(() => sameJson(doc.scenario.value, links.start.value.scenario));
  function startOver() {
    const { scenario, time = 0 } = links.start.peek();
    batch(() => {
      doc.write(scenario);
      clock.reset();
      clock.seek(time);
    });
  }
  return (
    <Button
      kind="quiet"
      label="Start over"
      icon={TURN_BACK}
      unavailable={unchanged.value}
      onClick={startOver}
    />
  );
}
