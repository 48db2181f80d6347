/** How the command line and the agent both write what tests did. */
import type { ObservedValue } from "./run.ts";

/** `list ([2] of int) = [1, 2]` */
export const observedText = ({ type, shape, value }: ObservedValue): string =>
  type + (shape ? ` (${shape})` : "") + (value === undefined ? "" : ` = ${value}`);

/** `["3-5", "9"]` */
export function lineRanges(lines: readonly number[]): string[] {
  const ranges: [first: number, last: number][] = [];
  for (const line of [...new Set(lines)].sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last && last[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
}
