import { useState } from "preact/hooks";
import type { JsonObject } from "../../../../src/package/json.ts";
import { bodiesIn, isFamily } from "../draft/bodies.ts";
import { collide, collidingIn, withCollision } from "../draft/body-links.ts";
import { shown } from "../draft/paths.ts";
import { nameOf, type Sheet } from "../draft/sheet.ts";
import { shapesOf } from "../draft/solids.ts";
import { useEditor } from "../use-editor.ts";
import { Captioned, Cell, Remark } from "./cell.tsx";
import { contents } from "./extras.tsx";
import { Fold, type RowPlace, Rows, Tick } from "./parts.tsx";
import { RangeBox } from "./range-box.tsx";

/** Past this many bodies, the pairs of one are shown at a time. */
const MAX_LISTED = 8;

function Pairs({ sheet }: { sheet: Sheet }) {
  const editor = useEditor();
  const [chosen, choose] = useState(0);
  const bodies = bodiesIn(sheet).filter((body) => nameOf(body) && shapesOf(body).length > 0);
  const mayMeet = (pair: JsonObject[]) =>
    collide(sheet, pair) || (!pair.every(isFamily) && pair.some(({ mass }) => mass !== undefined));
  const ticks = (body: JsonObject, others: JsonObject[]) =>
    others
      .filter((other) => other !== body && mayMeet([body, other]))
      .map((other, i) => (
        <Tick
          key={i}
          label={`${nameOf(body)} collides with ${nameOf(other)}`}
          checked={collide(sheet, [body, other])}
          onChange={(on) => editor.change((now) => withCollision(now, [body, other], on))}
        >
          {nameOf(other)}
        </Tick>
      ));
  if (bodies.length > MAX_LISTED) {
    const index = Math.min(chosen, bodies.length - 1);
    return (
      <div class="pairs">
        <select
          aria-label="The body whose collisions are shown"
          value={index}
          onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}
        >
          {bodies.map((body, i) => (
            <option key={i} value={i}>
              {nameOf(body)}
            </option>
          ))}
        </select>
        <div>{ticks(bodies[index] ?? {}, bodies)}</div>
      </div>
    );
  }
  return (
    <div class="pairs">
      {bodies.flatMap((body, i) => {
        const line = ticks(body, bodies.slice(i + 1));
        if (line.length === 0) return [];
        return [
          <span key={`name ${i}`}>
            {nameOf(body)} <span class="editor-hint">with</span>
          </span>,
          <div key={i}>{line}</div>,
        ];
      })}
    </div>
  );
}

function Collision({ path, label, row }: RowPlace) {
  const pair = collidingIn(row).filter(Boolean).join(" and ");
  return (
    <>
      <p class="collision-title">
        {pair || label} {row.for !== undefined && <span class="editor-hint">for {shown(row.for)}</span>}
      </p>
      <Remark path={path} label={label} />
      <div class="field-grid collision-laws">
        <Captioned caption="Restitution">
          <Cell path={`${path}.restitution`} label={`${label} restitution`} placeholder="1" />
        </Captioned>
        <Captioned caption="Kinetic">
          <Cell path={`${path}.kinetic`} label={`${label} kinetic coefficient`} placeholder="0" />
        </Captioned>
        <Captioned caption="Static">
          <Cell path={`${path}.static`} label={`${label} static coefficient`} placeholder="same" />
        </Captioned>
      </div>
    </>
  );
}

function moreOfCollision({ path, label }: RowPlace) {
  return (
    <>
      <Captioned caption="Between" wide>
        <div class="components">
          {["first", "second"].map((which, i) => (
            <Cell
              key={which}
              path={`${path}.between[${i}]`}
              label={`${label} ${which} body`}
              kind="name"
              placeholder="a body"
              required
            />
          ))}
        </div>
      </Captioned>
      <Captioned caption="Name">
        <Cell path={`${path}.name`} label={`${label} name`} kind="name" />
      </Captioned>
      <RangeBox path={path} label={label} />
    </>
  );
}

export function Collisions({ sheet }: { sheet: Sheet }) {
  return (
    <Fold
      title="Collisions"
      hint="Tick the pairs that collide. Restitution is from 0, which sticks, to 1. Kinetic and static are coefficients of friction."
      {...contents(sheet, "model.collisions")}
    >
      <Pairs sheet={sheet} />
      <Rows
        path="model.collisions"
        noun="Collision"
        fresh={bodiesIn(sheet).some(isFamily) ? { between: ["", ""] } : undefined}
        more={{ keys: ["between", "name", "for"], render: moreOfCollision }}
      >
        {(place) => <Collision {...place} />}
      </Rows>
      <Remark path="model.collisions" label="Collisions" />
    </Fold>
  );
}
