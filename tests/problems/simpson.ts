const PANELS = 2000;

/** The integral of a smooth function. */
export function simpson(f, from, to) {
  const h = (to - from) / PANELS;
  let sum = 0;
  for (let i = 0; i < PANELS; i++)
    sum += f(from + i * h) + 4 * f(from + (i + 0.5) * h) + f(from + (i + 1) * h);
  return (sum * h) / 6;
}
