import { posix } from "node:path";

/** Stands for any text, in a name or a path that is computed. */
export const ANY = "*";

/** Something that a build file makes. */
export interface Target {
  readonly kind: "extension" | "rust" | "library";
  /** An import name, or a library's name as it is written. */
  readonly name: string;
  /** Paths from the root, which may hold `ANY`. */
  readonly sources: readonly string[];
  readonly file: string;
  readonly line: number;
}

/** What one build file says. */
export interface BuildFile {
  readonly targets: readonly Target[];
  /** Why it could not be read to its end. */
  readonly problem?: { readonly message: string; readonly line: number };
}

/** A path that a file writes, from the root. An unknown start is most often that file's own folder. */
export function pathFrom(file: string, written: string): string {
  return posix.join(posix.dirname(file), written.replace(/^(?:\*\/)+/, ""));
}

export function lineAt(text: string, index: number): number {
  return text.slice(0, index).split("\n").length;
}

/** Whether `text` is the parts of `pattern` in order, with anything for each `ANY`. */
export function fitsPattern(pattern: string, text: string): boolean {
  const [first, ...rest] = pattern.replaceAll("**/", ANY).split(ANY);
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first)) return text === pattern;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** A source of which not even the suffix is known says nothing. */
export function isBuiltFrom({ sources }: Target, file: string): boolean {
  return sources.some((source) => !source.endsWith(ANY) && fitsPattern(source, file));
}
