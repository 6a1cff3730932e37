import type { EquationSection } from "../../../src/package/equation-types.ts";
import { ErrorText } from "../../ui/error-text.tsx";
import { CopyButton } from "../../ui/hand-over.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Tex } from "../../ui/tex.tsx";

/** More abbreviations than this are folded away. */
const MOST_OPEN = 8;

export function Lines({ label, lines }: { label: string; lines: { tex: string }[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what cannot be broken scrolls, by keyboard too
    <ul class="equation-lines" tabIndex={0} aria-label={label}>
      {lines.map(({ tex }, i) => (
        <li key={i}>
          {/* KaTeX breaks lines only in inline mode. */}
          <Tex tex={`\\displaystyle ${tex}`} />
        </li>
      ))}
    </ul>
  );
}

export function Section({ section, step }: { section: EquationSection; step?: number }) {
  const { title, lines, note, abbreviations, source } = section;
  const own = lines.length - abbreviations;
  return (
    <section class="equations">
      <h2 class="section-title">
        {step && <span class="equations-step">{step}</span>}
        {title}
      </h2>
      {lines.length > 0 && (
        <>
          <CopyButton kind="quiet" subject="TeX" detail={`of ${title}`} text={() => source} />
          <Lines label={title} lines={lines.slice(0, own)} />
        </>
      )}
      {abbreviations > 0 && (
        <details open={abbreviations <= MOST_OPEN}>
          <summary>where{abbreviations > MOST_OPEN && ` (${abbreviations} names)`}</summary>
          <Lines label="Abbreviations" lines={lines.slice(own)} />
        </details>
      )}
      {note && <p class="equations-note">{note}</p>}
    </section>
  );
}

/** Names with one meaning share a row. */
export function Legend({ sections }: { sections: EquationSection[] }) {
  const rows = new Map<string, Set<string>>();
  for (const { tex, meaning } of sections.flatMap(({ legend }) => legend))
    rows.set(meaning, (rows.get(meaning) ?? new Set<string>()).add(tex));
  if (rows.size === 0) return null;
  return (
    <section class="equations">
      <h2 class="section-title">Symbols</h2>
      <dl class="equations-legend">
        {[...rows].map(([meaning, symbols]) => (
          <div key={meaning}>
            <dt>
              <Tex tex={[...symbols].join(",\\allowbreak\\ ")} />
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function Outdated({ error, kept }: { error: Error | undefined; kept: boolean }) {
  if (!error) return null;
  return (
    <Notice kind="warning" title={kept ? "These are the last good equations." : "No equations."}>
      <ErrorText error={error} />
    </Notice>
  );
}
