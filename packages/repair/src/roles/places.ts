/** Finds the places that the maintenance agent names, and their text for the editor. */
import type { ProjectGraph } from "@dtg/sdk";
import type { FaultFunction, FaultSubgraph } from "../control/handover.ts";
import { holds, TOP_LEVEL } from "../naming.ts";
import { isTestFile } from "../standing.ts";
import type { Problem } from "./dialogue.ts";
import { type Definition, isNamed, Outline, type Stretch } from "./outline.ts";
import { linesOf, oneLine } from "./quote.ts";

/** Enough for decorators, and for an edit at a function's edge to have something to hold on to. */
const MARGIN_LINES = 3;
/** Around a line that is given by its number. */
const WINDOW_LINES = 12;
/** A longer function is shown only where the maintenance agent saw it. */
const LONGEST_PLACE = 300;
const MOST_IMPORT_LINES = 60;
/** A name, a path or a range of lines, without a sentence's full stop. */
const WORD = /<module>|[\p{L}\p{N}_$][\p{L}\p{N}_$./\\+@-]*(?<!\.)/gu;

export interface Excerpt extends Stretch {
  readonly text: string;
}

const wordsOf = (text: string): string[] => text.match(WORD) ?? [];
const filesOf = (places: readonly Stretch[]): string[] => [...new Set(places.map(({ file }) => file))];

function around({ file, line, endLine }: Stretch, margin: number): Stretch {
  return { file, line: line - margin, endLine: endLine + margin };
}

/** The file that a written path stands for: itself, or the only one that ends with it. */
export function fileNamed(written: string, files: readonly string[]): string | undefined {
  const path = written.replaceAll("\\", "/").replace(/^\.\//, "");
  if (files.includes(path)) return path;
  const ending = files.filter((file) => file.endsWith(`/${path}`));
  return ending.length === 1 ? ending[0] : undefined;
}

function bounded(stretch: Stretch, shown: readonly FaultFunction[]): Stretch[] {
  const { file, line, endLine } = stretch;
  if (endLine - line < LONGEST_PLACE) return [stretch];
  const seen = shown
    .filter((each) => each.file === file && holds(stretch, each.line))
    .flatMap(({ code }) =>
      code.map((part) => ({ file, line: part.line, endLine: part.line + linesOf(part.text).length - 1 })),
    );
  return seen.length > 0 ? seen : [{ file, line, endLine: line + LONGEST_PLACE }];
}

export class Places {
  readonly #outline: Outline;

  constructor(graph: ProjectGraph) {
    this.#outline = new Outline(graph);
  }

  /** `written` is a file with a function, a top-level name or a line. A function of the subgraph needs no file. */
  find(written: string, { functions: shown }: FaultSubgraph): Stretch[] | Problem {
    const { file, words } = this.#split(written, shown);
    const found = file
      ? this.#within(file, words, shown)
      : shown.filter((each) => words.some((word) => isNamed(each.function, word)));
    if (filesOf(found).length === 1)
      return found.flatMap((stretch) => bounded(stretch, shown)).map((stretch) => around(stretch, MARGIN_LINES));
    const known = shown.map((each) => oneLine(`${each.file} ${each.function}`)).join("; ");
    return { problem: `"${oneLine(written)}" names no place in the project. The code shown is: ${known}.` };
  }

  /**
   * What a name stands for, if that is clear: in the file given, else in the files shown, else anywhere but in tests.
   * It is a function of the graph, or else something that the code shown uses.
   */
  definition(written: string, { functions: shown }: FaultSubgraph): Definition | undefined {
    const { file, words } = this.#split(written, shown);
    const used = new Set(shown.flatMap(({ code }) => code.flatMap(({ text }) => text.match(/[\p{L}\p{N}_]+/gu) ?? [])));
    const scopes = [...(file ? [[file]] : []), filesOf(shown), this.#outline.files.filter((path) => !isTestFile(path))];
    for (const files of words.length > 0 ? scopes : []) {
      const found = files.flatMap((path) => this.#named(path, words[0])).filter(({ id, name }) => id || used.has(name));
      // One name may be defined twice in a file, as under #if and #else.
      if (found.length > 0)
        return found.every(({ file, name }) => file === found[0].file && name === found[0].name) ? found[0] : undefined;
    }
    return undefined;
  }

  /** Those stretches with the imports of their files, in order, and joined where they touch. */
  excerpts(stretches: readonly Stretch[]): Excerpt[] {
    return filesOf(stretches).flatMap((file) => {
      const lines = this.#outline.lines(file);
      const imports = this.#outline.imports(file).slice(0, MOST_IMPORT_LINES);
      // In a file that has none, its first lines are where one would go.
      const head = imports.length > 0 ? imports : [{ file, line: 1, endLine: WINDOW_LINES }];
      const wanted = [...head, ...stretches.filter((stretch) => stretch.file === file)];
      const joined: { line: number; endLine: number }[] = [];
      for (const { line, endLine } of wanted.sort((a, b) => a.line - b.line)) {
        const last = joined.at(-1);
        if (last && line <= last.endLine + MARGIN_LINES) last.endLine = Math.max(last.endLine, endLine);
        else joined.push({ line: Math.max(line, 1), endLine });
      }
      return joined.map(({ line, endLine }) => ({
        file,
        line,
        endLine: Math.min(endLine, lines.length),
        text: lines.slice(line - 1, endLine).join("\n"),
      }));
    });
  }

  /** The file that the text names, if any, and its other words. */
  #split(written: string, shown: readonly FaultFunction[]): { file?: string; words: string[] } {
    const files = filesOf(shown);
    const byWord = wordsOf(written).flatMap((word) => {
      const file = fileNamed(word, files) ?? fileNamed(word, this.#outline.files);
      return file ? [{ file, spelling: word }] : [];
    });
    // A path may hold spaces, and so be several words.
    const whole = files.filter((file) => written.includes(file)).map((file) => ({ file, spelling: file }));
    const [longest] = [...byWord.slice(0, 1), ...whole].sort((a, b) => b.spelling.length - a.spelling.length);
    return { file: longest?.file, words: wordsOf(written.replace(longest?.spelling ?? "", " ")) };
  }

  #named(file: string, name: string): Definition[] {
    const functions = this.#outline.functionsNamed(file, name);
    return functions.length > 0 ? functions : this.#outline.declarations(file, name);
  }

  #within(file: string, words: readonly string[], shown: readonly FaultFunction[]): Stretch[] {
    const seen = shown.filter((each) => each.file === file);
    const { length } = this.#outline.lines(file);
    const byName = words.flatMap((word) => {
      const matching = this.#named(file, word);
      const meant = matching.filter(({ line }) => seen.some((each) => holds(each, line)));
      return meant.length > 0 ? meant : matching;
    });
    const byLine = words
      .flatMap((word) => /^L?(\d+)(?:-L?(\d+))?$/.exec(word)?.slice(1).filter(Boolean).map(Number) ?? [])
      .filter((line) => line >= 1 && line <= length)
      .flatMap((line) => [
        around({ file, line, endLine: line }, WINDOW_LINES),
        ...this.#outline.functionsAt(file, line),
      ]);
    if (byName.length + byLine.length > 0) return [...byName, ...byLine];
    if (words.length === 0 && seen.length > 0) return seen;
    return words.length === 0 || words.includes(TOP_LEVEL) ? [{ file, line: 1, endLine: length }] : [];
  }
}
