/** What is said of an item besides its name. Each mark is a class in the drawing and words for those who cannot see it. */
import type { Item } from "../protocol.ts";

interface Mark {
  readonly name: string;
  readonly words: string;
  applies(item: Item): boolean;
}

const MARKS: readonly Mark[] = [
  { name: "origin", words: "selected by the query", applies: (item) => item.kind === "state" && item.isOrigin },
  { name: "temporary", words: "a temporary", applies: (item) => item.kind === "state" && item.isTemporary },
  { name: "gap", words: "at a gap", applies: (item) => item.kind === "state" && item.hasGap },
  { name: "crossing", words: "crosses languages", applies: (item) => item.kind === "link" && item.crossing !== null },
  { name: "guessed", words: "guessed", applies: (item) => item.kind === "link" && item.isGuessed },
  { name: "runtime", words: "seen only in a test", applies: (item) => item.kind === "link" && item.isRuntime },
  { name: "apart", words: "only in failing tests", applies: (item) => item.kind === "link" && item.isApart },
  { name: "idle", words: "not exercised", applies: (item) => item.kind !== "fold" && item.isIdle },
  {
    name: "folded",
    words: "a folded function",
    applies: (item) => item.kind === "fold" || (item.kind === "link" && item.fold !== null),
  },
];

export function marksOf(item: Item): { readonly classes: string; readonly words: string[] } {
  const marks = MARKS.filter(({ applies }) => applies(item));
  return { classes: marks.map(({ name }) => name).join(" "), words: marks.map(({ words }) => words) };
}
