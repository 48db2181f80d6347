/**
 * Brings a graph up to date without linking, after edits that only move code or describe it: layout, comments and
 * docstrings. Linking never looks at positions, except to ask whether two are the same.
 */
import { isDeepStrictEqual } from "node:util";
import { spanAt } from "../ir/body.ts";
import { type Location, SPAN_WIDTH, type Span, SpanColumn, type Unit } from "../ir/unit.ts";
import { diagnosticLocation } from "./diagnostics.ts";
import type { DiagnosticColumns, FileRow, GraphTables } from "./tables.ts";

const SPAN_FIELDS = ["line", "column", "endLine", "endColumn"] as const;

/** `before` are the units that the tables were made from, in order. Nothing if an edit may have changed more. */
export function relocate(
  tables: GraphTables,
  before: readonly Unit[],
  after: readonly Unit[],
  editedFiles: ReadonlySet<string>,
): GraphTables | undefined {
  if (before.length !== after.length) return undefined;
  const edited = before.flatMap((old, at) => (old === after[at] ? [] : [[old, after[at]] as const]));
  if (!edited.every(([old, now]) => isDeepStrictEqual(shapeOf(old), shapeOf(now)))) return undefined;
  const moves = new Moves(editedFiles);
  for (const [old, now] of edited) moves.add(old, now);
  const located = <Row extends { readonly location: Location }>(rows: readonly Row[]): Row[] =>
    rows.map((row) => (moves.concerns(row.location.file) ? { ...row, location: moves.of(row.location) } : row));

  const relocated: GraphTables = {
    ...tables,
    files: filesOf(tables.files, after),
    spans: { ...tables.spans, positions: joinedSpans(after) },
    functions: tables.functions.map((row) => {
      const { path } = tables.files[row.file];
      if (!moves.concerns(path)) return row;
      const { file: _, ...span } = moves.of({ file: path, ...row.span });
      return { ...row, span, summary: moves.summaryAt(path, row.span, row.summary) };
    }),
    classes: located(
      tables.classes.map((row) => ({
        ...row,
        summary: moves.summaryAt(row.location.file, row.location, row.summary ?? undefined) ?? null,
      })),
    ),
    bindings: located(tables.bindings),
    boundaries: located(tables.boundaries),
    diagnostics: movedDiagnostics(tables, moves),
  };
  return moves.isSound ? relocated : undefined;
}

function movedDiagnostics(tables: GraphTables, moves: Moves): DiagnosticColumns {
  const { diagnostics, texts } = tables;
  const moved = { ...diagnostics };
  for (const name of SPAN_FIELDS) moved[name] = diagnostics[name].slice();
  for (let row = 0; row < diagnostics.count; row++) {
    if (!moves.concerns(texts[diagnostics.file[row]])) continue;
    const location = moves.of(diagnosticLocation(tables, row));
    for (const name of SPAN_FIELDS) moved[name][row] = location[name];
  }
  return moved;
}

export function joinedSpans(units: readonly Unit[]): Int32Array {
  const positions = new Int32Array(units.reduce((sum, { spans }) => sum + spans.length, 0));
  let at = 0;
  for (const { spans } of units) {
    positions.set(spans, at);
    at += spans.length;
  }
  return positions;
}

/** All of a unit that linking may depend on. */
function shapeOf(unit: Unit): object {
  return {
    ...unit,
    lineCount: 0,
    spans: unit.spans.length,
    functions: unit.functions.map(({ span, summary, ...rest }) => rest),
    classes: unit.classes.map(({ span, summary, ...rest }) => rest),
    diagnostics: unit.diagnostics.map(({ location, ...rest }) => ({ ...rest, file: location.file })),
  };
}

const keyOf = (file: string, { line, column, endLine, endColumn }: Span): string =>
  `${line} ${column} ${endLine} ${endColumn} ${file}`;

/** Where each place has gone. */
class Moves {
  /** False once two places have become one, one has become two, or a place was asked for that no unit has. */
  isSound = true;
  private readonly places = new Map<string, Span>();
  private readonly summaries = new Map<string, string | undefined>();
  private readonly partners = new Map<string, string>();

  constructor(private readonly editedFiles: ReadonlySet<string>) {}

  add(old: Unit, now: Unit): void {
    const { origins } = old;
    for (let row = 0; row < old.spans.length / SPAN_WIDTH; row++)
      this.move(origins ? origins.files[origins.file[row]] : old.file, spanAt(old, row), spanAt(now, row));
    old.functions.forEach(({ file = old.file, span }, at) => {
      this.define(file, span, now.functions[at].span);
      this.summaries.set(keyOf(file, span), now.functions[at].summary);
    });
    old.classes.forEach(({ file = old.file, span }, at) => {
      this.define(file, span, now.classes[at].span);
      this.summaries.set(keyOf(file, span), now.classes[at].summary);
    });
    old.diagnostics.forEach(({ location }, at) => {
      const { file, ...span } = now.diagnostics[at].location;
      this.move(file, location, span);
    });
  }

  concerns(file: string): boolean {
    return this.editedFiles.has(file);
  }

  of(location: Location): Location {
    const span = this.places.get(keyOf(location.file, location));
    this.isSound &&= span !== undefined;
    return { ...location, ...span };
  }

  summaryAt(file: string, span: Span, otherwise: string | undefined): string | undefined {
    return this.summaries.has(keyOf(file, span)) ? this.summaries.get(keyOf(file, span)) : otherwise;
  }

  private move(file: string, from: Span, to: Span): void {
    const [old, now] = [keyOf(file, from), keyOf(file, to)];
    if (!this.concerns(file)) this.isSound &&= old === now;
    else {
      this.places.set(old, to);
      this.pair(old, now);
    }
  }

  /** Definitions are told apart by their lines alone. */
  private define(file: string, from: Span, to: Span): void {
    this.move(file, from, to);
    this.pair(`line ${from.line} ${file}`, `line ${to.line} ${file}`);
  }

  private pair(from: string, to: string): void {
    for (const [key, partner] of [
      [`from ${from}`, to],
      [`to ${to}`, from],
    ]) {
      this.isSound &&= (this.partners.get(key) ?? partner) === partner;
      this.partners.set(key, partner);
    }
  }
}

/** Of a file that is no unit, only as many lines are known as are used. */
function filesOf(rows: readonly FileRow[], units: readonly Unit[]): FileRow[] {
  const lastLines = new Map(rows.slice(units.length).map(({ path }) => [path, 0]));
  const reach = (path: string, line: number): void => {
    if (line > (lastLines.get(path) ?? line)) lastLines.set(path, line);
  };
  for (const { origins, spans, functions, file: own } of lastLines.size > 0 ? units : []) {
    origins?.file.forEach((file, row) => {
      reach(origins.files[file], spans[row * SPAN_WIDTH + SpanColumn.endLine]);
    });
    for (const { file = own, span } of functions) reach(file, span.endLine);
  }
  return rows.map((row, at) => ({ ...row, lineCount: units[at]?.lineCount ?? lastLines.get(row.path) }));
}
