/** Shows a model the lines that it probably meant. */

/** Of a longer search, the start and the first difference are enough to go by. */
const MAX_SHOWN_LINES = 30;
const MAX_COMPARED_LINES = 60;
/** The share of words in common below which a stretch is no help. */
const MIN_LIKENESS = 0.3;

const wordsOf = (line: string): Set<string> => new Set(line.match(/\w+|\S/g));

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string> = new Set()): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return a.size + b.size === 0 ? 1 : (2 * shared) / (a.size + b.size);
}

export function numbered(lines: readonly string[], from: number, count: number): string {
  return lines
    .slice(from, from + count)
    .map((line, index) => `${from + index + 1}| ${line}`)
    .join("\n");
}

/** Empty if nothing is near. */
export function nearestLines(text: string, search: string, hint = 0): string {
  const lines = text.split(/\r?\n/);
  const wanted = search.replace(/^\s*\n|\s+$/g, "").split(/\r?\n/);
  const [have, want] = [lines.map(wordsOf), wanted.slice(0, MAX_COMPARED_LINES).map(wordsOf)];
  let best = { start: -1, score: MIN_LIKENESS };
  for (let start = 0; start < lines.length; start++) {
    const score = want.reduce((sum, words, index) => sum + likeness(words, have[start + index]), 0) / want.length;
    const isNearer = Math.abs(start - hint) < Math.abs(best.start - hint);
    if (score > best.score || (score === best.score && isNearer)) best = { start, score };
  }
  const { start } = best;
  if (start < 0) return "";
  const differing = wanted.findIndex((line, index) => line.trimEnd() !== lines[start + index]?.trimEnd());
  const isIndentation = wanted.every((line, index) => line.trim() === lines[start + index]?.trim());
  const how = isIndentation
    ? "They differ only in their indentation"
    : `Line ${start + differing + 1} is the first that differs`;
  const shown = numbered(lines, start, Math.min(wanted.length, MAX_SHOWN_LINES));
  return `The nearest lines follow, each after its number.${differing < 0 ? "" : ` ${how}.`}\n${shown}`;
}
