import "./value-list.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Adjustable } from "../../../src/package/types.ts";
import type { AmountGroup } from "../../store/amounts.ts";
import { Button } from "../../ui/button.tsx";
import { usePlayer } from "../context.tsx";
import { ValueRow } from "./value-row.tsx";
import { WholeRow } from "./whole-row.tsx";
import { byWhole } from "./wholes.ts";

/** Thousands of sliders would take seconds to lay out. */
const ROWS_AT_ONCE = 40;

interface ValueListProps {
  group: AmountGroup;
  title: string;
  /** Shown beside the title. */
  children?: ComponentChildren;
}

/** The first rows, and any that is at fault. */
function Rows({ group, items }: { group: AmountGroup; items: Adjustable[] }) {
  const { suspects } = usePlayer().diagnosis.value;
  const [count, setCount] = useState(ROWS_AT_ONCE);
  const more = useRef<HTMLDivElement>(null);
  const lastOld = useRef<Element | null | undefined>(null);
  useLayoutEffect(() => {
    lastOld.current?.nextElementSibling?.querySelector<HTMLElement>("input, button, summary")?.focus();
  }, [count]);
  function showMore() {
    lastOld.current = more.current?.previousElementSibling;
    setCount(2 * count);
  }

  const isSuspect = ({ name }: Adjustable) => suspects.some((suspect) => suspect.name === name);
  const all = byWhole(items, (item) => item);
  const shown = all.filter((members, i) => i < count || members.some(isSuspect));
  return (
    <>
      {shown.map((members) => {
        const item = members[0] as Adjustable;
        const whole = item.part?.whole;
        if (!whole) return <ValueRow key={item.name} group={group} item={item} />;
        return <WholeRow key={`${whole}[]`} group={group} whole={whole} items={members} />;
      })}
      {shown.length < all.length && (
        <div ref={more}>
          <Button onClick={showMore}>Show more ({all.length - shown.length} left)</Button>
        </div>
      )}
    </>
  );
}

/** The sliders of all parameters, or of all initial values. */
export function ValueList({ group, title, children }: ValueListProps) {
  const { diagnosis, doc } = usePlayer();
  const items = diagnosis.value.listed?.[group] ?? [];
  if (items.length === 0) return null;
  return (
    <section class="value-list" key={doc.generation.value}>
      <div class="value-list-head">
        <h2 class="section-title">{title}</h2>
        {children}
      </div>
      <Rows group={group} items={items} />
    </section>
  );
}
