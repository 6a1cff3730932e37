import "./whole-row.css";
import { useState } from "preact/hooks";
import type { Adjustable } from "../../../src/package/types.ts";
import type { AmountGroup } from "../../store/amounts.ts";
import { Icon } from "../../ui/icon.tsx";
import { MathSymbol } from "../../ui/math-symbol.tsx";
import { usePlayer } from "../context.tsx";
import { MemberPicker } from "./member-picker.tsx";
import { ValueRow } from "./value-row.tsx";

const CHEVRON = "M9.5 6.5 15 12l-5.5 5.5";
/** A family with more numbers shows one member at a time. */
const MAX_SLIDERS = 8;

interface WholeRowProps {
  group: AmountGroup;
  whole: string;
  items: Adjustable[];
}

/** A family or a vector, which opens to its members or components. One that is to blame opens by itself. */
export function WholeRow({ group, whole, items }: WholeRowProps) {
  const { engine, diagnosis } = usePlayer();
  const [opened, setOpened] = useState(false);
  const [picked, pick] = useState<string>();
  const [first] = diagnosis.value.suspects;
  const suspect = items.find(({ name }) => first?.group === group && first.name === name);
  const open = opened || suspect !== undefined;
  const indices = [...new Set(items.map(({ part }) => part?.index ?? ""))];
  const chosen = indices.find((index) => index === (picked ?? suspect?.part?.index)) ?? indices[0] ?? "";
  const long = items.length > MAX_SLIDERS;
  const [count, noun] = chosen ? [indices.length, "member"] : [items.length, "component"];
  return (
    <details
      class="whole-row"
      data-whole={whole}
      open={open}
      onToggle={(event) => setOpened(event.currentTarget.open)}
    >
      <summary>
        <span>
          <MathSymbol name={whole} glyph={engine.readName(whole).glyph} />
        </span>
        <span>{items[0]?.label}</span>
        <span>
          {count} {count === 1 ? noun : `${noun}s`}
        </span>
        <Icon path={CHEVRON} />
      </summary>
      {open && (
        <div class="whole-members">
          {long && (
            // biome-ignore lint/a11y/noLabelWithoutControl: the picker is a select
            <label>
              Member <MemberPicker whole={whole} choices={indices} chosen={chosen} onPick={pick} />
            </label>
          )}
          {items
            .filter(({ part }) => !long || part?.index === chosen)
            .map((item) => (
              <ValueRow key={item.name} group={group} item={item} inWhole />
            ))}
        </div>
      )}
    </details>
  );
}
