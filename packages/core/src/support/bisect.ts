/** The first index from `start` up to `end` that `isBefore` does not hold of, or `end`. Those that it holds of come first. */
export function bisect(start: number, end: number, isBefore: (index: number) => boolean): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
