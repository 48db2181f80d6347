/** Where each word stands in the code, in order, so that phrases can be found as well as words. */
import type { Codebase } from "./codebase.ts";

const WORD = /[\p{L}\p{N}_]+(?:-[\p{L}_][\p{L}\p{N}_]*)*/gu;
const NOWHERE = new Int32Array();

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];
/** The text from one of its words up to another. */
export function stretchOf(text: string, start: number, end: number): string {
  const words = [...text.matchAll(WORD)];
  return text.slice(words[start].index, words[end - 1].index + words[end - 1][0].length);
}
/** `--ignore-paths`, `ignore_paths` and `ignorePaths` are one word. */
export const spellingOf = (word: string): string => word.replace(/[_-]/g, "").toLowerCase();
export const isCompound = (word: string): boolean => /[^_-][_-]+[^_-]|\p{Ll}\p{Lu}|^__\w+__$/u.test(word);

/** All the code as one run of words. Code repeats its words, so what is made of one is made once. */
export interface Wording {
  readonly distinct: readonly string[];
  /** By position: an index of `distinct`, the index of its unit, and its line. */
  readonly words: readonly number[];
  readonly units: readonly number[];
  readonly lines: readonly number[];
}

function intern(ids: Map<string, number>, text: string): number {
  const id = ids.get(text) ?? ids.size;
  if (id === ids.size) ids.set(text, id);
  return id;
}

export function wordingOf({ files }: Codebase): Wording {
  const ids = new Map<string, number>();
  const [words, units, lines]: number[][] = [[], [], []];
  for (const file of files)
    file.owners.forEach((unit, at) => {
      // A report knows a C function by its Python names, which stand in a table elsewhere.
      const bound = at + 1 === unit.record.location.line ? unit.boundNames : [];
      for (const word of [file.lines[at], ...bound].flatMap(wordsIn)) {
        words.push(intern(ids, word));
        units.push(unit.index);
        lines.push(at + 1);
      }
    });
  return { distinct: [...ids.keys()], words, units, lines };
}

export class Concordance {
  /** By position. */
  readonly tokens: Int32Array;
  readonly units: Int32Array;
  readonly lines: Int32Array;
  private readonly ids = new Map<string, number>();
  /** The positions of token n run from `starts[n]` to `starts[n + 1]`. */
  private readonly starts: Int32Array;
  private readonly positions: Int32Array;

  constructor(wording: Wording, tokensOf: (word: string) => readonly string[]) {
    const split = wording.distinct.map((word) => tokensOf(word).map((token) => intern(this.ids, token)));
    const length = wording.words.reduce((sum, word) => sum + split[word].length, 0);
    [this.tokens, this.units, this.lines, this.positions] = [0, 1, 2, 3].map(() => new Int32Array(length));
    this.starts = new Int32Array(this.ids.size + 1);
    let position = 0;
    wording.words.forEach((word, at) => {
      for (const token of split[word]) {
        this.tokens[position] = token;
        this.units[position] = wording.units[at];
        this.lines[position++] = wording.lines[at];
        this.starts[token]++;
      }
    });
    for (let token = 1; token < this.starts.length; token++) this.starts[token] += this.starts[token - 1];
    while (position-- > 0) this.positions[--this.starts[this.tokens[position]]] = position;
  }

  idOf(token: string): number | undefined {
    return this.ids.get(token);
  }

  /** Where those tokens follow each other. */
  find(...phrase: readonly string[]): Int32Array {
    const [first, ...rest] = phrase.map((token) => this.ids.get(token));
    const found = first === undefined ? NOWHERE : this.positions.subarray(this.starts[first], this.starts[first + 1]);
    const goesOn = (start: number): boolean =>
      rest.every((id, at) => id !== undefined && this.tokens[start + at + 1] === id);
    return rest.length === 0 ? found : found.filter(goesOn);
  }
}
