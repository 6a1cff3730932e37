import { useRef } from "preact/hooks";
import { ScenarioError } from "../../../../src/package/errors.ts";
import type { Engine } from "../../../../src/package/types.ts";
import { Tex } from "../../../ui/tex.tsx";
import { useSize } from "../../../ui/use-size.ts";

/** A formula's TeX, or its mistake. Whether its names exist is for the whole model to say. */
export function understand(engine: Engine, formula: string, names: string[], equation: boolean) {
  try {
    return engine.typeset(formula, { names, equation });
  } catch (error) {
    return error instanceof ScenarioError ? error : "";
  }
}

/** It wraps between terms. One too wide for that scrolls, and is then a stop for the keyboard. */
export function Preview({ tex, stale = false }: { tex: string; stale?: boolean }) {
  const content = useRef<HTMLDivElement>(null);
  const width = useSize(content).value?.width ?? 0;
  const scrolls = width > (content.current?.parentElement?.clientWidth ?? 0);
  return (
    <div class="cell-tex" data-stale={stale} tabIndex={scrolls ? 0 : -1}>
      <div ref={content}>
        <Tex tex={`\\displaystyle ${tex}`} />
      </div>
    </div>
  );
}
