/** Text on its way to a terminal. Names, code and paths come from the analysed project, and may hold anything. */

/** Control characters, line separators, and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line, with nothing that a terminal would act on. */
export function printable(text: string): string {
  return text.replaceAll("\t", " ").replace(UNSAFE, escaped);
}

export function printLines(stream: NodeJS.WritableStream, lines: readonly string[]): void {
  if (lines.length > 0) stream.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

/** The escapes that `printable` makes are JSON's own, so the value is unchanged. */
export function printJson(value: unknown): void {
  printLines(process.stdout, JSON.stringify(value, null, 2).split("\n"));
}

export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Written out, since `toLocaleString` first loads its locale, which a short command would notice. */
export function numeral(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function placeOf({ file, line }: { readonly file: string; readonly line: number }): string {
  return `${file}:${line}`;
}
