/** Finds the text of the places that a plan names, for the editor. */
import type { ProjectGraph } from "@dtg/sdk";
import type { FaultSubgraph } from "../control/handover.ts";
import type { Problem } from "./dialogue.ts";
import { linesOf, oneLine } from "./quote.ts";

/** Enough for decorators, and for an edit at a function's edge to have something to hold on to. */
const MARGIN_LINES = 3;
/** Around a line or a name outside any function. */
const WINDOW_LINES = 12;
const MOST_MENTIONS = 3;
/** A longer function is shown only where the maintenance agent saw it. */
const LONGEST_PLACE = 300;
const MOST_IMPORT_LINES = 60;
const TOP_LEVEL = "<module>";
const IMPORT = /^\s*(?:import\s|from\s+\S+\s+import\b|#\s*include\b)/;

export interface Stretch {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
}

export interface Excerpt extends Stretch {
  readonly text: string;
}

interface Definition extends Stretch {
  readonly name: string;
}

const holds = ({ line, endLine }: Stretch, at: number) => line <= at && at <= endLine;
const around = (stretch: Stretch, margin: number): Stretch => ({
  file: stretch.file,
  line: stretch.line - margin,
  endLine: stretch.endLine + margin,
});

/** The file that a written path stands for: itself, or the only one that ends with it. */
export function fileNamed(written: string, files: readonly string[]): string | undefined {
  const path = written.replaceAll("\\", "/").replace(/^\.\//, "");
  if (files.includes(path)) return path;
  const ending = files.filter((file) => file.endsWith(`/${path}`));
  return ending.length === 1 ? ending[0] : undefined;
}

export class Places {
  readonly #definitions = new Map<string, Definition[]>();

  constructor(private readonly graph: ProjectGraph) {
    for (const { path, library } of graph.files) if (!library) this.#definitions.set(path, []);
    for (const { id, location } of graph.functions()) {
      const name = id.slice(id.lastIndexOf("::") + 2).replace(/[#@].*$/, "");
      if (name !== TOP_LEVEL) this.#definitions.get(location.file)?.push({ ...location, name });
    }
  }

  /** `written` is a file with a function, a top-level name or a line. A function of the subgraph needs no file. */
  find(written: string, { functions }: FaultSubgraph): Stretch[] | Problem {
    const shown = [...new Set(functions.map(({ file }) => file))];
    const wordsOf = (text: string) => text.match(/<module>|[\p{L}\p{N}_$][\p{L}\p{N}_$./\\+@-]*(?<![.])/gu) ?? [];
    const words = wordsOf(written);
    const all = [...this.#definitions.keys()];
    const spelled = shown.filter((file) => written.includes(file)).sort((a, b) => b.length - a.length)[0];
    const path = words.find((word) => fileNamed(word, shown) ?? fileNamed(word, all));
    const named = path && (fileNamed(path, shown) ?? fileNamed(path, all));
    const file = named && named.length >= (spelled?.length ?? 0) ? named : spelled;
    const rest = wordsOf(written.replace((file === named ? path : file) ?? "", " "));
    const found = file ? this.#within(file, rest, functions) : this.#functionsAmong(functions, rest);
    if (found.length > 0) return found.flatMap((stretch) => this.#bounded(stretch, functions));
    const known = functions.map((each) => oneLine(`${each.file} ${each.function}`)).join("; ");
    return { problem: `"${oneLine(written)}" names no place in the project. The code shown is: ${known}.` };
  }

  /** Those stretches with the imports of their files, in order, and joined where they touch. */
  excerpts(stretches: readonly Stretch[]): Excerpt[] {
    return [...new Set(stretches.map(({ file }) => file))].flatMap((file) => {
      const lines = this.#linesOf(file);
      const wanted = [...this.#imports(file), ...stretches.filter((stretch) => stretch.file === file)];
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

  #linesOf(file: string): string[] {
    return linesOf(this.graph.sourceText(file) ?? "");
  }

  #functionsAmong(functions: FaultSubgraph["functions"], words: readonly string[]): Stretch[] {
    const found = functions.filter((each) => words.some((word) => isNamed(each.function, word)));
    return new Set(found.map(({ file }) => file)).size === 1 ? found : [];
  }

  #within(file: string, words: readonly string[], functions: FaultSubgraph["functions"]): Stretch[] {
    const definitions = this.#definitions.get(file) ?? [];
    const seen = functions.filter((each) => each.file === file);
    const lines = this.#linesOf(file);
    const windowAt = (line: number) => around({ file, line, endLine: line }, WINDOW_LINES);
    const byName = words.flatMap((word) => {
      const whole = definitions.filter(({ name }) => name === word);
      const matching = whole.length > 0 ? whole : definitions.filter(({ name }) => isNamed(name, word));
      const shown = matching.filter(({ line }) => seen.some((each) => holds(each, line)));
      return shown.length > 0 ? shown : matching;
    });
    const byLine = words
      .flatMap((word) => /^L?(\d+)(?:-L?(\d+))?$/.exec(word)?.slice(1).filter(Boolean).map(Number) ?? [])
      .filter((line) => line >= 1 && line <= lines.length)
      .flatMap((line) => [windowAt(line), ...definitions.filter((each) => holds(each, line))]);
    if (byName.length + byLine.length > 0) return [...byName, ...byLine];
    if (words.length === 0 && seen.length > 0) return seen;
    if (words.length === 0 || words.includes(TOP_LEVEL)) return [{ file, line: 1, endLine: lines.length }];
    // A constant, a macro, a class or a struct.
    const name = words[0].split(".").at(-1);
    return lines
      .flatMap((text, at) => (text.split(/[^\p{L}\p{N}_$]+/u).includes(name ?? "") ? [at + 1] : []))
      .filter((line) => !definitions.some((each) => holds(each, line)))
      .slice(0, MOST_MENTIONS)
      .map(windowAt);
  }

  #bounded(stretch: Stretch, functions: FaultSubgraph["functions"]): Stretch[] {
    const { file, line, endLine } = stretch;
    if (endLine - line < LONGEST_PLACE) return [around(stretch, MARGIN_LINES)];
    const seen = functions
      .filter((each) => each.file === file && each.endLine === endLine)
      .flatMap(({ code }) =>
        code.map((part) => ({ file, line: part.line, endLine: part.line + linesOf(part.text).length - 1 })),
      );
    return seen.length > 0
      ? seen.map((part) => around(part, MARGIN_LINES))
      : [{ file, line, endLine: line + LONGEST_PLACE }];
  }

  /** In a file that has none, its first lines, so that one can be added. */
  #imports(file: string): Stretch[] {
    const definitions = this.#definitions.get(file) ?? [];
    const found: Stretch[] = [];
    let isOpen = false;
    for (const [at, text] of this.#linesOf(file).entries()) {
      if (!isOpen && (!IMPORT.test(text) || definitions.some((each) => holds(each, at + 1)))) continue;
      found.push({ file, line: at + 1, endLine: at + 1 });
      isOpen = text.endsWith("\\") || ((isOpen || /\bimport\s*\(/.test(text)) && !text.includes(")"));
    }
    return found.length > 0 ? found.slice(0, MOST_IMPORT_LINES) : [{ file, line: 1, endLine: WINDOW_LINES }];
  }
}

/** Either may be the more qualified: `price` or `shop.Cart.price` for `Cart.price`. */
function isNamed(name: string, written: string): boolean {
  return name === written || name.endsWith(`.${written}`) || written.endsWith(`.${name}`);
}
