import "./value-list.css";
import type { ComponentChildren } from "preact";
import type { Adjustable } from "../../../src/package/types.ts";
import type { AmountGroup } from "../../store/amounts.ts";
import { usePlayer } from "../context.tsx";
import { ValueRow } from "./value-row.tsx";
import { WholeRow } from "./whole-row.tsx";
import { byWhole } from "./wholes.ts";

interface ValueListProps {
  group: AmountGroup;
  title: string;
  /** Shown beside the title. */
  children?: ComponentChildren;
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
      {byWhole(items, (item) => item).map((members) => {
        const item = members[0] as Adjustable;
        const whole = item.part?.whole;
        if (!whole) return <ValueRow key={item.name} group={group} item={item} />;
        return <WholeRow key={`${whole}[]`} group={group} whole={whole} items={members} />;
      })}
    </section>
  );
}
