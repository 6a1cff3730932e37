/** The zero of f between two places at which its signs differ. */
export function bisect(f, from, to) {
  const rising = f(to) > 0;
  for (let i = 0; i < 100; i++) {
    const middle = (from + to) / 2;
    if (f(middle) > 0 === rising) to = middle;
    else from = middle;
  }
  return from;
}
