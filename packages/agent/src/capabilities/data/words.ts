import type { Item } from "../../ask/capability.ts";

export const CALL = {
  type: "text",
  required: true,
  about: "calls: FILE:LINE, or the name called as NAME, NAME@FILE or NAME@FILE:LINE",
} as const;

export const DIRECTION = {
  type: "choice",
  choices: ["downstream", "upstream"],
  default: "downstream",
  about: "where it goes, or where it comes from",
} as const;

/** The first few distinct texts, and how many more there are. */
export function few(texts: Iterable<string>, most = 4): string[] {
  const all = [...new Set(texts)];
  return all.length > most + 1 ? [...all.slice(0, most), `${all.length - most} more`] : all;
}

/** Code that is read more than once, as a `finally` is, would say the same again. */
export const distinct = (items: readonly Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];
