import type { Location, Span } from "@dtg/core";

export const placeOf = ({ file, line }: Pick<Location, "file" | "line">): string => `${file}:${line}`;

export const holdsLine = ({ line, endLine }: Span, wanted: number): boolean => line <= wanted && wanted <= endLine;

export function byPlace(a: Location, b: Location): number {
  return a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
}

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;
