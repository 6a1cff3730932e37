// The JSON Schema of a scenario, for editors. All but the view, which is the page's, comes from the engine's
// tables. The engine stays the judge: it also reads the formulas, and forgives more than this does.

import type { CoreEngine } from "../../src/package/engine-core.ts";
import { helpOf, selectorOf } from "../../src/package/format.ts";
import type { Format, Key, KeyRecord, Kind } from "../../src/package/format-types.ts";
import type { ShapeKind } from "../../src/package/stage-types.ts";
import { EMBED_BUTTONS, HIDEABLE_PARTS } from "../../web/store/embed.ts";
import { MAX_KEPT } from "../../web/store/kept-limits.ts";

type Schema = Record<string, unknown>;

export const SCHEMA_FILE = "scenario.schema.json";

const typed = (type: string | string[]) => (description?: string) => ({ type, description });
const text = typed("string");
const flag = typed("boolean");
const number = typed("number");
const amount = typed(["number", "string"]);

const ref = (name: string) => ({ $ref: `#/definitions/${name}` });
const choice = (values: unknown[], description?: string) => ({ enum: values, description });
const list = (items: Schema, description?: string) => ({ type: "array", items, description });

function record(properties: Record<string, Schema>, required: string[] = []): Schema {
  return { type: "object", properties, required, additionalProperties: false };
}

/** Unlike anyOf, this makes an editor report the mistake within the form that was used. */
const shortOrLong = (short: Schema, long: Schema) => when({ type: "object" }, long, short);

function when(condition: Schema, consequence: Schema, otherwise?: Schema): Schema {
  // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
  return { if: condition, then: consequence, else: otherwise };
}

const FORMULAS = { type: ["string", "array"], items: text() };
const CHANGES = { type: ["object", "null"], description: "A value of null stands for the default" };
const PAIR = { ...list(number()), minItems: 2, maxItems: 2 };
const PLOT = record(
  {
    title: text(),
    y: FORMULAS,
    x: { ...FORMULAS, description: "One formula, or one for each y; by default the time" },
    change: flag("Shows y less its value at t = 0"),
    log: flag("Shows the size of y on a log axis"),
    equal: flag("Gives both axes one scale"),
  },
  ["y"],
);

const VIEW = record({
  plots: list(PLOT),
  camera: record({ zoom: number(), pan: PAIR, orbit: PAIR, follow: { type: ["string", "null"] } }),
  show: record(
    Object.fromEntries(
      ["trails", "velocities", "forces", "frames", "labels", "scale"].map((name) => [name, flag()]),
    ),
  ),
  angles: choice(["deg", "rad"]),
  ghost: ref("solver"),
  kept: {
    ...list(record({ label: text(), parameters: CHANGES, initial: CHANGES, solver: CHANGES })),
    maxItems: MAX_KEPT,
    description: "Runs that stay beside the scenario's own, each given by its differences from that",
  },
  frame: record({
    origin: text('A body, "centre of mass", or a vector formula'),
    angle: text("A formula, or a rigid body whose axes the view takes"),
    axis: text("In space, the vector that the angle turns about; z by default"),
  }),
  trailTime: number("The seconds that a trail covers"),
  speed: number("The scenario's seconds in one second on screen"),
  topic: text("Where the gallery lists a problem"),
  level: text("The course that a problem is for"),
  equations: text("The view that the Equations tab opens on: all, steps or check"),
  explain: text("The topic that the Explain tab opens on: forces, potential or action"),
  trial: {
    type: "object",
    description: "The trial path of least action: its end, offsets, and the coordinate shown",
  },
  freeBody: text("The body whose forces the Explain tab shows"),
  analysis: { type: "object", description: "The Analyse tab's settings, as the page writes them" },
  data: record(
    {
      title: text(),
      columns: list(
        record({
          name: text(),
          unit: text(),
          values: text("Numbers parted by commas, with nothing where a reading is missing"),
          fault: text("Why the column has no numbers"),
        }),
      ),
      notes: list(text()),
      held: text("Marks a table that was too large to travel"),
      match: list(text(), "For each column: t, the formula that it measures, or an empty text"),
      vary: list(text(), "The parameters and start values to fit"),
      from: number("The time from which to fit, in seconds"),
      until: number("The time until which to fit, in seconds"),
    },
    ["columns"],
  ),
  ask: shortOrLong(
    flag("Asks for the answers and marks them, in place of showing them"),
    record({
      answers: { type: ["string", "array"], items: text(), description: "By default all" },
      tolerance: number("The share by which an answer may be off"),
      within: { type: "object", additionalProperties: amount(), description: "A margin by answer" },
    }),
  ),
  present: record({
    sliders: list(text(), "Parameters and start values"),
    plots: list(number(), "Places in the list of plots, from 0"),
    description: flag(),
    answers: flag(),
    stops: flag("Whether Next and Previous stop at events"),
  }),
  embed: record({
    sliders: { type: ["array", "null"], items: text() },
    plots: list(number(), "Places in the list of plots, from 0"),
    buttons: list(choice(Object.keys(EMBED_BUTTONS))),
    autoplay: flag(),
    theme: choice(["light", "dark", null]),
    locked: list(text(), "Parameters and start values that cannot be changed"),
    hidden: list(choice(Object.keys(HIDEABLE_PARTS))),
  }),
});

const SHAPE_FIELDS: Record<ShapeKind["fields"][number]["kind"], Schema> = {
  point: ref("point"),
  points: { ...list(ref("point")), minItems: 3 },
  formula: amount(),
  text: text(),
  names: list(text()),
  flag: flag(),
  color: { type: ["integer", "string"], minimum: 0 },
  layer: ref("layer"),
};

function shapeOfKind({ type, fields }: ShapeKind): Schema {
  const keys = fields.map(({ key, kind, help }) => [key, { ...SHAPE_FIELDS[kind], description: help }]);
  const required = fields.filter((field) => field.required).map(({ key }) => key);
  return when(
    { properties: { type: { const: type } }, required: ["type"] },
    record(
      { type: {}, for: text("Repeats it over a range, such as i=1..N"), ...Object.fromEntries(keys) },
      required,
    ),
  );
}

const PLAIN_KINDS: Record<Exclude<Kind, "whole" | "choice" | "record">, Schema> = {
  text: text(),
  name: text(),
  formula: text(),
  flag: flag(),
  number: number(),
  amount: amount(),
  value: { type: ["number", "string", "array"], items: { type: ["number", "string", "array"] } },
  model: ref("model"),
  shape: ref("shape"),
  point: ref("point"),
  planePoint: PAIR,
  open: VIEW,
};

function oneValue({ kind, bounds, choices = [], record: table = { keys: {} } }: Key): Schema {
  if (kind === "whole") return { type: "integer", minimum: bounds?.[0], maximum: bounds?.[1] };
  if (kind === "choice") return choice(choices.map(({ word }) => word));
  return kind === "record" ? ofRecord(table) : PLAIN_KINDS[kind];
}

function ofKey(key: Key): Schema {
  const one = oneValue(key);
  const all = {
    one,
    list: list(one),
    oneOrList: when({ type: "array" }, list(one), one),
    pair: { ...list(one), minItems: 2, maxItems: 2 },
    byName: { type: "object", additionalProperties: one },
  }[key.many];
  return { ...all, description: helpOf(key) };
}

function ofKeys(keys: KeyRecord["keys"]): Schema {
  const all = Object.values(keys);
  return record(
    Object.fromEntries(all.map((key) => [key.name, ofKey(key)])),
    all.filter((key) => key.required).map(({ name }) => name),
  );
}

function ofRecord(table: KeyRecord): Schema {
  const { keys, main = "", shortens } = table;
  const selector = selectorOf(table);
  if (selector) {
    const { name, choices } = selector;
    const allOf = choices.map(({ word, keys: own }) =>
      when({ properties: { [name]: { const: word } }, required: [name] }, ofKeys({ ...keys, ...own })),
    );
    return { ...ofKeys(keys), additionalProperties: true, allOf };
  }
  const long = ofKeys(keys);
  const short = shortens && keys[main];
  return short ? shortOrLong(ofKey(short), long) : long;
}

export function scenarioSchema({ scenario, solver, layers }: Format, engine: CoreEngine): Schema {
  const kinds = engine.shapeKinds();
  const builtIns = engine.models().map(({ name }) => name);
  const typedModel = {
    ...ofRecord(scenario.keys.model?.record as KeyRecord),
    anyOf: [
      { required: ["coordinates", "lagrangian"] },
      { required: ["coordinates", "hamiltonian"] },
      { required: ["coordinates", "equations"] },
      { required: ["states", "equations"] },
      { required: ["bodies"] },
    ],
    not: { required: ["lagrangian", "hamiltonian"] },
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Least Action scenario",
    ...ofRecord(scenario),
    definitions: {
      model: shortOrLong(choice(builtIns, "A built-in system"), typedModel),
      solver: ofRecord(solver),
      layer: choice(layers),
      point: { ...list(amount()), type: ["array", "string"], minItems: 2, maxItems: 3 },
      shape: {
        type: "object",
        properties: { type: choice(kinds.map(({ type }) => type)) },
        required: ["type"],
        allOf: kinds.map(shapeOfKind),
      },
    },
  };
}
