import type { JsonObject } from "../../../../src/package/json.ts";
import type { Motion } from "../../../../src/package/types.ts";
import { Button } from "../../../ui/button.tsx";
import { axesOf, bodiesIn, isFamily, isFree, isSpatial, rounded } from "../draft/bodies.ts";
import { shown } from "../draft/paths.ts";
import { endText, type PinEnd, pinnedNames, withPin } from "../draft/pins.ts";
import { nameOf, type Sheet } from "../draft/sheet.ts";
import { shapesOf } from "../draft/solids.ts";
import { MarkedBox } from "../marked-box.tsx";
import { useEditor } from "../use-editor.ts";
import { Captioned } from "./cell.tsx";

/** An end of a rod, or the centre of anything else. */
function likelyPoint(body: JsonObject | undefined, sign: "-" | "", axes: string[]): string[] {
  const [shape, ...more] = shapesOf(body ?? {});
  const point = axes.map(() => "0");
  if (shape?.type !== "rod" || shape.at || more.length > 0) return point;
  const { length } = shape;
  const factor = /^\w+$/.test(shown(length)) ? shown(length) : `(${shown(length)})`;
  return [sign + (typeof length === "number" ? length / 2 : `${factor}/2`), ...point.slice(1)];
}

/** Where a body's point is at the start, or the origin while that is not known. */
function placeOf(end: PinEnd, motion: Motion | null, axes: string[]): string[] {
  const formulas = axes.map(
    (axis) => `dot(${endText(end)}, (${axes.map((other) => Number(other === axis))}))`,
  );
  try {
    const columns = motion?.sample([0], formulas);
    return formulas.map((formula) => String(rounded(columns?.[formula]?.[0] || 0)));
  } catch {
    return axes.map(() => "0");
  }
}

/** Writes a pin as a constraint. An empty box stands for the likely value that it shows. */
export function PinMaker({ sheet }: { sheet: Sheet }) {
  const editor = useEditor();
  const { engine, run } = editor.player;
  const typed = editor.nextPin.value;
  const setTyped = (boxes: typeof typed) => {
    editor.nextPin.value = boxes;
  };
  const axes = axesOf(isSpatial(sheet));
  const bodies = bodiesIn(sheet).filter((body) => nameOf(body) && !isFamily(body));
  const names = [...new Set(bodies.map(nameOf))];
  if (names.length === 0) return null;

  // By default a chain grows: the next free body hangs from the last that was pinned.
  const pinned = pinnedNames(sheet);
  const free = bodies.filter(isFree).map(nameOf);
  const among = (offered: string[], ...wanted: (string | undefined)[]) =>
    wanted.find((name) => name !== undefined && offered.includes(name)) ?? "";
  const first = among(names, typed.Pin, ...free.filter((name) => !pinned.includes(name)), ...free, names[0]);
  const partners = ["", ...names.filter((name) => name !== first)];
  const second = among(partners, typed.To, pinned.at(-2));
  const likelyOn = (name: string, sign: "-" | "") =>
    likelyPoint(
      bodies.find((body) => nameOf(body) === name),
      sign,
      axes,
    );
  const endOf = (side: string, body: string, likely: string[]) => ({
    side,
    body,
    likely,
    point: axes.map((axis, i) => typed[`${side} ${axis}`]?.trim() || (likely[i] ?? "0")),
  });
  const from = endOf("Pin", first, likelyOn(first, "-"));
  const to = endOf("To", second, second ? likelyOn(second, "") : placeOf(from, run.motion.value, axes));

  function pin() {
    editor.change((now) => withPin(engine, now, [from, to]));
    setTyped({});
  }

  const controls = ({ side, body, likely }: typeof from, offered: string[], label: string) => (
    <Captioned caption={side} help={body ? "at a point in its own axes" : "at a fixed point"}>
      <div class="components pin-end">
        <select
          aria-label={label}
          value={body}
          onChange={({ currentTarget }) => setTyped({ ...typed, [side]: currentTarget.value })}
        >
          {offered.map((name) => (
            <option key={name} value={name}>
              {name || "The world"}
            </option>
          ))}
        </select>
        {axes.map((axis, i) => (
          <MarkedBox
            key={axis}
            label={`${label} ${axis}`}
            place={`pin ${side} ${axis}`}
            text={typed[`${side} ${axis}`] ?? ""}
            placeholder={likely[i]}
            onText={(text) => setTyped({ ...typed, [`${side} ${axis}`]: text })}
            onLeave={() => {}}
          />
        ))}
      </div>
    </Captioned>
  );
  return (
    <>
      {controls(from, names, "Pin")}
      {controls(to, partners, "Pin to")}
      <div class="offers pin-button">
        <Button kind="primary" once onClick={pin}>
          Pin {first} to {second || "the world"}
        </Button>
      </div>
    </>
  );
}
