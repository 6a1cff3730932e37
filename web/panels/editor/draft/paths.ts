import { isObject, type JsonObject, own } from "../../../../src/package/json.ts";
import { fieldsOf } from "../../../store/view.ts";
import { listText } from "./list-text.ts";

// A path is written as the engine writes an error's field: `model.scene[0].at[1]`.
function stepsOf(path: string): (string | number)[] {
  return (path.match(/\[\d+\]|[^.[]+/g) ?? []).map((step) =>
    step.startsWith("[") ? Number(step.slice(1, -1)) : step,
  );
}

export function itemsOf(raw: unknown): unknown[] {
  return Array.isArray(raw) ? raw : [];
}

function childOf(parent: unknown, step: string | number): unknown {
  return typeof step === "number" ? itemsOf(parent)[step] : own(fieldsOf(parent), step);
}

export function valueAt(root: unknown, path: string): unknown {
  return stepsOf(path).reduce(childOf, root);
}

/** Whether `path` is `outer`, or lies inside it. */
export function isWithin(path: string, outer: string): boolean {
  return path.startsWith(outer) && /^([.[]|$)/.test(path.slice(outer.length));
}

const identities = new WeakMap<object, object>();

/** What a row keeps through its edits: a key for rendering, so that the focus stays in it. */
export function identityOf(row: object): object {
  return identities.get(row) ?? row;
}

function replaced(parent: unknown, [step, ...rest]: (string | number)[], value: unknown): unknown {
  if (step === undefined) return value;
  const child = replaced(childOf(parent, step), rest, value);
  if (typeof step === "number") {
    const items = [...itemsOf(parent)];
    while (items.length < step) items.push("");
    items.splice(step, 1, ...(child === undefined ? [] : [child]));
    return items;
  }
  const fields = { ...fieldsOf(parent), [step]: child };
  if (child === undefined) delete fields[step];
  if (isObject(parent)) identities.set(fields, identityOf(parent));
  return fields;
}

/** A copy with one value changed. `undefined` removes a key or an item. */
export function withValue(root: JsonObject, path: string, value: unknown): JsonObject {
  return replaced(root, stepsOf(path), value) as JsonObject;
}

export function withItem(root: JsonObject, path: string, item: unknown): JsonObject {
  return withValue(root, path, [...itemsOf(valueAt(root, path)), item]);
}

/** Any value as a box shows it. */
export function shown(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return listText(value);
  return typeof value === "string" ? value : JSON.stringify(value);
}
