import { useState } from "preact/hooks";
import type { Adjustable } from "../../src/package/types.ts";
import { MemberPicker } from "../player/values/member-picker.tsx";
import { ValueRow } from "../player/values/value-row.tsx";
import type { AmountGroup } from "../store/amounts.ts";

export interface Slider {
  group: AmountGroup;
  item: Adjustable;
}

const placeOf = ({ item: { part } }: Slider) => `${part?.index} ${part?.component}`.trim();

/** A row has no room to open, so a family's or vector's shows the one number that is picked. */
export function PickedRow({ sliders }: { sliders: Slider[] }) {
  const [picked, pick] = useState("");
  const slider = sliders.find((other) => placeOf(other) === picked) ?? sliders[0];
  if (!slider) return null;
  const whole = slider.item.part?.whole ?? "";
  return (
    <ValueRow {...slider} compact>
      {sliders.length > 1 && (
        <MemberPicker whole={whole} choices={sliders.map(placeOf)} chosen={placeOf(slider)} onPick={pick} />
      )}
    </ValueRow>
  );
}
