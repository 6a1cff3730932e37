// A list in a box is written [1, 2 m, [0, g]].

/** The text that each list was typed as, lest it be respaced under the cursor. */
const typedAs = new WeakMap<unknown[], string>();

export function listText(list: unknown[]): string {
  const itemText = (item: unknown) =>
    Array.isArray(item) ? listText(item) : typeof item === "string" ? item : JSON.stringify(item);
  return typedAs.get(list) ?? `[${list.map(itemText).join(", ")}]`;
}

/** The texts between the commas of one pair of brackets. Undefined for any other text, such as `[a] + [b]`. */
function itemTexts(text: string, opening: string): string[] | undefined {
  if (!text.startsWith(opening)) return undefined;
  const items: string[] = [];
  let [depth, start] = [0, 1];
  for (const { 0: mark, index } of text.matchAll(/[()[\]{},]/g)) {
    if (mark !== ",") depth += "([{".includes(mark) ? 1 : -1;
    if (depth > (mark === "," ? 1 : 0)) continue;
    items.push(text.slice(start, index).trim());
    start = index + 1;
    if (depth === 0) return start === text.length && items.length > 1 ? items : undefined;
  }
  return undefined;
}

function readItem(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return readList(text) ?? text;
  }
}

export function readList(text: string, opening = "["): unknown[] | undefined {
  const list = itemTexts(text.trim(), opening)?.map(readItem);
  if (list && opening === "[") typedAs.set(list, text);
  return list;
}
