/** Splits words into stems, even where nothing marks the joints, as in `showfixtures`. */
import { searchTerms } from "@dtg/sdk/agent";
import { remembered } from "../maps.ts";

const SHORTEST_PIECE = 3;
/** A longer run of letters is data. */
const LONGEST_JOINED = 30;
/** A piece is a word of the project if this many of its compound names have it. */
const FEWEST_USES = 3;

/** The stems of the parts that underscores, hyphens and capitals set apart. */
export function markedStems(word: string): string[] {
  const terms = searchTerms(word.replaceAll("-", "_"));
  // The last of several is that of the whole word.
  return terms.length > 1 ? terms.slice(0, -1) : terms;
}

/** Gives a function from a word to its stems, each followed by its pieces if it has any. */
export function stemmerFor(words: readonly string[]): (word: string) => string[] {
  const marked = remembered(markedStems);
  const uses = new Map<string, number>();
  const usesOf = (stem: string): number => uses.get(stem) ?? 0;
  for (const stems of words.map(marked))
    if (stems.length > 1) for (const stem of stems) uses.set(stem, usesOf(stem) + 1);

  const piecesOf = (text: string, fewestUses: number): string[] => {
    for (let cut = text.length - SHORTEST_PIECE; cut >= SHORTEST_PIECE; cut--) {
      const [head, tail] = [marked(text.slice(0, cut))[0] ?? "", text.slice(cut)];
      if (usesOf(head) < fewestUses) continue;
      const rest = usesOf(tail) >= fewestUses ? [tail] : piecesOf(tail, fewestUses);
      if (rest.length > 0) return [head, ...rest];
    }
    return [];
  };
  // A stem is split only into pieces that are much commoner than itself.
  const split = remembered((stem: string) => [
    stem,
    ...(stem.length > LONGEST_JOINED ? [] : piecesOf(stem, Math.max(FEWEST_USES, 2 * usesOf(stem)))),
  ]);
  return (word) => marked(word).flatMap(split);
}
