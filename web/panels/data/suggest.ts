import type { Description, Engine, Quantity } from "../../../src/package/types.ts";
import { type LabColumn, TIME } from "../../player/measured/setting.ts";
import { shownUnit } from "../../store/angles.ts";
import { errorOf } from "../../store/errors.ts";

export interface Model {
  engine: Pick<Engine, "convert">;
  description: Description;
  quantity(text: string): Quantity;
}

type Header = Omit<LabColumn, "values">;

const plain = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** What a column could measure, the likeliest first. */
export function measurables({ description, quantity }: Model): Quantity[] {
  const { coordinates, states, columns } = description;
  const rates = coordinates.filter(({ rate }) => rate).map(({ rate }) => quantity(rate));
  const all = [...coordinates, ...states, ...rates, ...columns].filter(({ role }) => role !== "time");
  return [...new Map(all.map((item) => [item.name, item])).values()];
}

/**
 * A formula for each column, or nothing. A header is matched by a name, then by a label, and last by a unit that as
 * many coordinates have as columns do. A column whose unit contradicts the match gets none.
 */
export function suggestMatches(headers: Header[], model: Model): string[] {
  const converts = (from: string, to: string) => !errorOf(() => model.engine.convert(`1 ${from}`, to));
  const unitOf = (item: Quantity) => shownUnit(item, "rad").unit;
  const hasUnit = ({ unit }: Header) => unit !== "" && converts(unit, "");
  const shares = (header: Header, unit: string) =>
    hasUnit(header) && unit !== "" && converts(header.unit, unit);

  const match = headers.map(() => "");
  const open = () => [...headers.entries()].filter(([i, { fault }]) => !fault && !match[i]);
  const [time] =
    open().find(([, { name }]) => /^(t|time)$/i.test(name)) ??
    open().find(([, header]) => shares(header, "s")) ??
    open()[0] ??
    [];
  if (time !== undefined) match[time] = TIME;

  const candidates = measurables(model);
  const free = (items: Quantity[]) => items.filter(({ name }) => !match.includes(name));
  const nameIn = (text: string) => model.quantity(text).canonical;
  const rules: ((name: string, item: Quantity) => boolean)[] = [
    (name, item) => nameIn(name) === item.canonical,
    (name, item) => plain(name) === plain(item.name),
    (name, item) => plain(name) === plain(item.label),
    // Video trackers write vx, or v_{x}, for the rate of x.
    (name, item) => item.order === 1 && plain(name) === plain(`v${item.owner}`),
  ];
  for (const rule of rules) {
    for (const [i, header] of open().filter(([, { name }]) => plain(name))) {
      const fits = (item: Quantity) => !hasUnit(header) || converts(header.unit, unitOf(item));
      match[i] = free(candidates).find((item) => rule(header.name, item) && fits(item))?.name ?? "";
    }
  }

  for (const unit of new Set(model.description.coordinates.map(unitOf))) {
    const coordinates = free(model.description.coordinates).filter((item) => unitOf(item) === unit);
    const columns = open().filter(([, header]) => shares(header, unit));
    if (columns.length !== coordinates.length) continue;
    for (const [k, [i]] of columns.entries()) match[i] = coordinates[k]?.name ?? "";
  }
  return match;
}
