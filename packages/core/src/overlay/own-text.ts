/** The text that is a function's own, by which a recording knows it again. */
import { createHash } from "node:crypto";
import { NodeIds } from "../api/ids.ts";
import { spanAt } from "../api/places.ts";
import { NONE } from "../ir/unit.ts";
import { bisect } from "../support/bisect.ts";
import { Groups, memo } from "../support/groups.ts";
import type { CodeIndex } from "./code-index.ts";
import type { Code } from "./recording.ts";
import type { ObservedNative, ObservedSite } from "./run.ts";

const DIGEST_LENGTH = 16;

const digestOf = (lines: readonly string[]): string =>
  createHash("sha256").update(lines.join("\n")).digest("hex").slice(0, DIGEST_LENGTH);

/**
 * A function's lines, less the bodies of the functions within it. Top-level code has only the lines of its statements, so
 * that a comment or a blank line between them changes nothing.
 */
export class OwnText {
  constructor(
    readonly code: Code,
    /** Ascending. */
    readonly lines: readonly number[],
  ) {}

  has(line: number): boolean {
    return this.lines[this.indexOf(line)] === line;
  }

  /** The index of a line, or of the last own line before it. */
  indexOf(line: number): number {
    return Math.max(0, bisect(0, this.lines.length, (at) => this.lines[at] <= line) - 1);
  }

  lineAt(index: number): number {
    return this.lines[Math.min(index, this.lines.length - 1)] ?? 1;
  }
}

export function movedSite(site: ObservedSite, move: (line: number) => number): ObservedSite {
  const { line, column, endLine, endColumn } = site;
  return { line: move(line), column, endLine: endLine === undefined ? undefined : move(endLine), endColumn };
}

export class OwnTexts {
  private readonly ids: NodeIds;
  private readonly texts = new Map<number, OwnText>();
  private readonly fileLines = new Map<number, readonly string[]>();
  private readonly bodyStarts = new Map<number, number>();
  private readonly nativeDigests = new Map<string, string>();
  private linksByCaller?: Groups;
  private rowsById?: Map<string, number>;

  constructor(
    readonly index: CodeIndex,
    private readonly textOf: (path: string) => string | undefined,
  ) {
    this.ids = new NodeIds(index.tables);
  }

  of(row: number): OwnText {
    return memo(this.texts, row, () => {
      const { files, functions } = this.index.tables;
      const { file } = functions[row];
      const text = memo(this.fileLines, file, () => (this.textOf(files[file].path) ?? "").split(/\r\n?|\n/));
      const lines = this.linesOf(row);
      return new OwnText(
        { id: this.ids.ofFunction(row), digest: digestOf(lines.map((line) => text[line - 1])) },
        lines,
      );
    });
  }

  /** Of all that a native function can call in its own language, since no tracer sees which of that ran. */
  digestOfNative(native: ObservedNative): string {
    return memo(this.nativeDigests, JSON.stringify([native.module, native.owner, native.name]), () => {
      const { files, functions, links } = this.index.tables;
      const languageOf = (row: number) => files[functions[row].file].language;
      this.linksByCaller ??= Groups.by(links.caller, functions.length);
      const reached = new Set(this.index.nativesOf(native));
      for (const row of reached)
        for (const link of this.linksByCaller.of(row))
          if (languageOf(links.callee[link]) === languageOf(row)) reached.add(links.callee[link]);
      return digestOf(Array.from(reached, (row) => this.of(row).code.digest).sort());
    });
  }

  /** The function that has an id now, whatever its text, or `NONE`. */
  named(id: string): number {
    this.rowsById ??= new Map(this.index.tables.functions.map((_, row) => [this.ids.ofFunction(row), row]));
    return this.rowsById.get(id) ?? NONE;
  }

  /** The row of a function that is as it was recorded, or `NONE`. */
  find({ id, digest }: Code): number {
    const row = this.named(id);
    return row !== NONE && this.of(row).code.digest === digest ? row : NONE;
  }

  /** The functions whose own line it is, outermost first: several for a lambda, or for the head of a definition. */
  owners(file: number, line: number): number[] {
    return this.index.functionsAt(file, line).filter((row) => this.of(row).has(line));
  }

  private linesOf(row: number): number[] {
    const { index } = this;
    const { tables } = index;
    const { file, span } = tables.functions[row];
    const spans = index.isTopLevel(row)
      ? Array.from(index.statementsOf(row), (statement) => spanAt(tables, tables.statements.span[statement]))
      : [span];
    const lines = new Set<number>();
    for (const { line, endLine } of spans) for (let at = line; at <= endLine; at++) lines.add(at);
    const isOwn = (line: number): boolean => {
      const around = index.functionsAt(file, line);
      return around.slice(around.indexOf(row) + 1).every((inner) => line < this.bodyStart(inner));
    };
    return [...lines].filter(isOwn).sort((a, b) => a - b);
  }

  /** The first line that is not also code of the function around. A lambda has none. */
  private bodyStart(row: number): number {
    return memo(this.bodyStarts, row, () => {
      const { tables } = this.index;
      if (this.index.isLambda(row)) return Infinity;
      const [first] = this.index.statementsOf(row);
      const start = first === undefined ? 0 : spanAt(tables, tables.statements.span[first]).line;
      return Math.max(start, tables.functions[row].span.line + 1);
    });
  }
}
