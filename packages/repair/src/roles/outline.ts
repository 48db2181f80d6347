/** Where the graph's files define things. */
import type { ProjectGraph } from "@dtg/sdk";
import { holds, isTopLevel, lastSegment, localName } from "../naming.ts";
import { linesOf } from "./quote.ts";

const IMPORT = /^\s*(?:import\s|from\s+\S+\s+import\b|#\s*include\b)/;
const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*$/u;
/** A line that goes on from the one before, or closes it. */
const CONTINUATION = /^[\s)\]{}]/;

export interface Stretch {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
}

export interface Definition extends Stretch {
  /** The name within its file. */
  readonly name: string;
  /** In the graph, if it is a function. */
  readonly id?: string;
}

/** Either may be the more qualified: `price` or `shop.Cart.price` for `Cart.price`. */
export function isNamed(name: string, written: string): boolean {
  return name === written || name.endsWith(`.${written}`) || written.endsWith(`.${name}`);
}

/** After a keyword, before an assignment or an annotation, or at the end of a typedef. */
function declarationOf(name: string): RegExp {
  const keyword = String.raw`^\s*(?:#\s*define|class)\s+${name}\b|\b(?:struct|union|enum)\s+${name}\s*(?:\{|$)`;
  const assigned = String.raw`^[\w\s*]*\b${name}\s*(?:\[[^\]]*\]\s*)*(?::|=(?!=))`;
  return new RegExp(String.raw`${keyword}|${assigned}|^(?:typedef\b.*|\}\s*)\b${name}\s*;`, "u");
}

export class Outline {
  readonly files: readonly string[];
  readonly #functions = new Map<string, Definition[]>();

  constructor(private readonly graph: ProjectGraph) {
    this.files = graph.files.flatMap(({ path, library }) => (library ? [] : [path]));
    for (const file of this.files) this.#functions.set(file, []);
    for (const record of graph.functions()) {
      const { location } = record;
      if (!isTopLevel(record))
        this.#functions.get(location.file)?.push({ ...location, id: record.id, name: localName(record) });
    }
  }

  lines(file: string): string[] {
    return linesOf(this.graph.sourceText(file) ?? "");
  }

  functionsAt(file: string, line: number): Definition[] {
    return this.#functions.get(file)?.filter((each) => holds(each, line)) ?? [];
  }

  /** Those of that very name if there are any, and else those that it may be short or long for. */
  functionsNamed(file: string, written: string): Definition[] {
    const matching = this.#functions.get(file)?.filter(({ name }) => isNamed(name, written)) ?? [];
    return matching.some(({ name }) => name === written) ? matching.filter(({ name }) => name === written) : matching;
  }

  /** The macros, constants, tables and types of that name. The graph has no extents for them, so the text is read. */
  declarations(file: string, written: string): Definition[] {
    const name = lastSegment(written);
    if (!IDENTIFIER.test(name) || !this.graph.sourceText(file)?.includes(name)) return [];
    const [lines, declaration] = [this.lines(file), declarationOf(name)];
    return lines.flatMap((text, at) => {
      if (!text.includes(name) || !declaration.test(text) || this.functionsAt(file, at + 1).length > 0) return [];
      let end = at + 1;
      while (end < lines.length && (lines[end - 1].endsWith("\\") || CONTINUATION.test(lines[end]))) end++;
      return [{ file, name, line: at + 1, endLine: end }];
    });
  }

  /** One stretch for each line, outside functions. */
  imports(file: string): Stretch[] {
    const found: Stretch[] = [];
    let isOpen = false;
    for (const [at, text] of this.lines(file).entries()) {
      if (!isOpen && (!IMPORT.test(text) || this.functionsAt(file, at + 1).length > 0)) continue;
      found.push({ file, line: at + 1, endLine: at + 1 });
      isOpen = text.endsWith("\\") || ((isOpen || /\bimport\s*\(/.test(text)) && !text.includes(")"));
    }
    return found;
  }
}
