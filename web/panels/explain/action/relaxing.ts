import type { Path } from "./study.ts";

function between(from: Path, to: Path, share: number): Path {
  const lists = Object.entries(from.offsets).map(([name, list]) => [
    name,
    list.map((offset, i) => offset + share * ((to.offsets[name]?.[i] ?? 0) - offset)),
  ]);
  return { end: from.end, offsets: Object.fromEntries(lists) };
}

/** The engine's steps as a film, from 0 to 1. It eases in and out, and gives each step time for its length. */
export function relaxingAt(steps: Path[]): (share: number) => Path {
  const names = Object.keys(steps[0]?.offsets ?? {});
  const listsOf = (name: string) => steps.map(({ offsets }) => offsets[name] ?? []);
  // Each coordinate counts by its own largest offset, as their units may differ.
  const scaled = names.map((name) => {
    const largest = Math.max(...listsOf(name).flat().map(Math.abs)) || 1;
    return listsOf(name).map((list) => list.map((offset) => offset / largest));
  });
  const places = steps.map((_, step) => scaled.flatMap((lists) => lists[step] ?? []));
  let total = 0;
  const reached = places.map((place, step) => {
    total += Math.hypot(...place.map((value, i) => value - (places[step - 1]?.[i] ?? value)));
    return total;
  });
  return (share) => {
    const distance = total * share * share * (3 - 2 * share);
    const next = reached.findIndex((each) => each > distance);
    if (next < 1) return steps.at(-1) as Path;
    const [from, to] = reached.slice(next - 1) as [number, number];
    return between(steps[next - 1] as Path, steps[next] as Path, (distance - from) / (to - from));
  };
}
