/** Where each word stands in the code, in order, so that phrases can be found as well as words. */
import { searchTerms } from "@dtg/sdk/agent";
import type { Codebase, Unit } from "./codebase.ts";

const WORD = /[\p{L}\p{N}_]+(?:-[\p{L}_][\p{L}\p{N}_]*)*/gu;

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];
/** `--ignore-paths`, `ignore_paths` and `ignorePaths` are one word. */
export const spellingOf = (word: string): string => word.replace(/[_-]/g, "").toLowerCase();
export const isCompound = (word: string): boolean => /[^_-][_-]+[^_-]|\p{Ll}\p{Lu}|^__\w+__$/u.test(word);

/** The stems of a word's parts. */
export function stemsOf(word: string): string[] {
  const terms = searchTerms(word.replaceAll("-", "_"));
  // The last of several is that of the whole word.
  return terms.length > 1 ? terms.slice(0, -1) : terms;
}

export class Concordance {
  /** By position: the token, its unit's index, and its line. */
  readonly tokens: number[] = [];
  readonly units: number[] = [];
  readonly lines: number[] = [];
  private readonly ids = new Map<string, number>();
  private readonly positions: number[][] = [];

  constructor(
    readonly codebase: Codebase,
    readonly tokensOf: (word: string) => readonly string[],
  ) {
    // Code repeats its words, so each is split once.
    const known = new Map<string, number[]>();
    for (const file of codebase.files)
      file.owners.forEach((unit, at) => {
        for (const word of wordsIn(file.lines[at] ?? "")) {
          const ids = known.get(word) ?? tokensOf(word).map((token) => this.intern(token));
          known.set(word, ids);
          for (const id of ids) this.append(id, unit, at + 1);
        }
      });
  }

  idOf(token: string): number | undefined {
    return this.ids.get(token);
  }

  /** Where those tokens follow each other. */
  find(...phrase: readonly string[]): readonly number[] {
    const [first, ...rest] = phrase.map((token) => this.ids.get(token));
    const starts = first === undefined ? [] : this.positions[first];
    return rest.length === 0
      ? starts
      : starts.filter((start) => rest.every((id, at) => this.tokens[start + at + 1] === id));
  }

  private intern(token: string): number {
    const id = this.ids.get(token) ?? this.positions.push([]) - 1;
    this.ids.set(token, id);
    return id;
  }

  private append(id: number, unit: Unit, line: number): void {
    this.positions[id].push(this.tokens.push(id) - 1);
    this.units.push(unit.index);
    this.lines.push(line);
  }
}
