/** The graph's files, spans and diagnostics, gathered from the units. A file may be part of many units, or of none of its own. */
import { type Diagnostic, NONE, SPAN_WIDTH, SpanColumn } from "../ir/unit.ts";
import type { Linker } from "../link/linker.ts";
import { memo } from "../support/groups.ts";
import type { BuildContext } from "./context.ts";
import { joinedSpans } from "./relocate.ts";
import type { FileRow, SpanColumns } from "./tables.ts";

export class Files {
  readonly rows: FileRow[];
  private readonly indexes: Map<string, number>;

  constructor(private readonly linker: Linker) {
    this.rows = linker.program.files.map(({ unit, library }, file) => ({
      path: unit.file,
      language: unit.language,
      module: linker.fileRules[file].moduleName(unit),
      lineCount: unit.lineCount,
      library: library !== undefined,
    }));
    this.indexes = new Map(this.rows.map(({ path }, index) => [path, index]));
  }

  has(path: string): boolean {
    return this.indexes.has(path);
  }

  index(path: string, language: string): number {
    return memo(
      this.indexes,
      path,
      () => this.rows.push({ path, language, module: "", lineCount: 0, library: true }) - 1,
    );
  }

  spans(context: BuildContext): SpanColumns {
    const units = this.linker.program.files.map(({ unit }) => unit);
    const positions = joinedSpans(units);
    const file = new Int32Array(positions.length / SPAN_WIDTH);
    const definition = new Int32Array(file.length).fill(NONE);
    units.forEach((unit, own) => {
      const first = context.firstSpan(unit);
      file.fill(own, first, first + unit.spans.length / SPAN_WIDTH);
      if (!unit.origins) return;
      const indexes = unit.origins.files.map((path) => this.index(path, unit.language));
      unit.origins.file.forEach((index, row) => {
        file[first + row] = indexes[index];
        this.reach(indexes[index], unit.spans[row * SPAN_WIDTH + SpanColumn.endLine]);
      });
      unit.origins.definition.forEach((other, row) => {
        if (other !== NONE) definition[first + row] = first + other;
      });
    });
    return { file, positions, definition };
  }

  /** Of a file that is no unit, only as many lines are known as are used. */
  reach(index: number, line: number): void {
    const row = this.rows[index];
    if (index >= this.linker.program.files.length && line > row.lineCount)
      this.rows[index] = { ...row, lineCount: line };
  }

  /** An included file is judged where it is included, since it need not make sense alone, and each fault is told once. */
  diagnostics(): Diagnostic[] {
    const units = this.linker.program.files.map(({ unit }) => unit);
    const all = units.flatMap((unit) => (this.linker.isIncluded(unit) ? [] : unit.diagnostics));
    const keyOf = ({ reason, message, location: { file, line, column } }: Diagnostic): string =>
      `${file}:${line}:${column} ${reason} ${message}`;
    return [...new Map(all.map((diagnostic) => [keyOf(diagnostic), diagnostic])).values()];
  }
}
