import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { needsExtras, PLAYER_FILES } from "../../src/package/one-file.ts";
import { usePlayer } from "../player/context.tsx";
import { Notice } from "../ui/notice.tsx";
import { loadFile, ownAddress } from "./load-files.ts";

declare global {
  /** Set by the extras' script. */
  var leastActionExtras: typeof import("./extras/index.tsx") | undefined;
}

/** The extras, downloaded when a scenario first needs them. */
export function ExtrasOnDemand() {
  const { doc } = usePlayer();
  const needed = useComputed(() => needsExtras(doc.scenario.value));
  const state = useSignal(globalThis.leastActionExtras ? "ready" : "absent");
  useSignalEffect(() => {
    if (!needed.value || state.peek() === "ready") return;
    const files = [PLAYER_FILES.extrasScript, PLAYER_FILES.extrasStyle];
    Promise.all(files.map((name) => loadFile(name, name))).then(
      () => (state.value = "ready"),
      () => (state.value = "failed"),
    );
  });
  if (!needed.value) return null;
  const Extras = globalThis.leastActionExtras?.Extras;
  if (state.value === "ready" && Extras) return <Extras />;
  return state.value === "failed" ? (
    <Notice kind="warning" title="Questions and data cannot be shown.">
      {ownAddress ? "Check your connection, and reload." : "This page was saved without them."}
    </Notice>
  ) : null;
}
