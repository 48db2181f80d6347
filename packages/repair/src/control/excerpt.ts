/** Cuts a function's code to size. */
import type { FaultFunction } from "./handover.ts";

export interface Extent {
  readonly line: number;
  readonly endLine: number;
}

/**
 * All its lines if they fit in `size` characters. Otherwise those nearest to its first line and to the lines of interest.
 * No line is cut, so that an edit can quote it.
 */
export function excerptOf(
  source: string,
  { line: first, endLine }: Extent,
  interest: readonly number[],
  size: number,
): FaultFunction["code"] {
  const texts = source.split(/\r\n|\r|\n/).slice(first - 1, endLine);
  const centres = [first, ...interest];
  const byDistance = texts
    .map((text, index) => ({ text, line: first + index }))
    .map((one) => ({ ...one, distance: Math.min(...centres.map((centre) => Math.abs(centre - one.line))) }))
    .filter(({ text }) => text.length < size)
    .sort((a, b) => a.distance - b.distance);
  let left = size;
  const kept = byDistance.filter(({ text }) => {
    left -= text.length + 1;
    return left >= 0;
  });
  const stretches: { line: number; texts: string[] }[] = [];
  for (const { line, text } of kept.sort((a, b) => a.line - b.line)) {
    const last = stretches.at(-1);
    if (last && last.line + last.texts.length === line) last.texts.push(text);
    else stretches.push({ line, texts: [text] });
  }
  return stretches.map(({ line, texts }) => ({ line, text: texts.join("\n") }));
}
