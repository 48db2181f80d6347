/** Puts text that others wrote into a prompt, so that it cannot pass for part of the instructions. */

const SHORTEST_FENCE = 3;

/** In a fence longer than any that the text holds. */
export function quoted(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(Math.max(SHORTEST_FENCE, longest + 1));
  return `${fence}\n${text.replace(/\n$/, "")}\n${fence}`;
}

/** For a name or a note, which stands in a line of the prompt's own. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Keeps both ends, since a report opens with its point and a traceback closes with it. */
export function abridged(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  const head = text.slice(0, half).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(text.length - half).replace(/^[\udc00-\udfff]/, "");
  return `${head}\n[… ${text.length - head.length - tail.length} characters left out …]\n${tail}`;
}

export function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, "").split(/\r\n|\r|\n/);
}

/** Nothing if there is nothing under the heading. */
export function section(heading: string, parts: readonly string[]): string[] {
  return parts.length === 0 ? [] : [`## ${heading}`, ...parts];
}
