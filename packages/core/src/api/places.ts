/** Where the rows of the tables lie in the source, and what they are called. */
import { EDGE_OP_NAMES, EDGE_OPS, type GraphTables, type Plane } from "../graph/tables.ts";
import { type Location, NONE, SPAN_WIDTH, type Span, SpanColumn } from "../ir/unit.ts";

const NOWHERE: Location = { file: "", line: 1, column: 0, endLine: 1, endColumn: 0 };

export function spanAt({ spans: { positions } }: GraphTables, span: number): Span {
  const row = span * SPAN_WIDTH;
  return {
    line: positions[row + SpanColumn.line],
    column: positions[row + SpanColumn.column],
    endLine: positions[row + SpanColumn.endLine],
    endColumn: positions[row + SpanColumn.endColumn],
  };
}

export function startLine(tables: GraphTables, span: number): number {
  return span === NONE ? NONE : tables.spans.positions[span * SPAN_WIDTH + SpanColumn.line];
}

export function fileOfSpan(tables: GraphTables, span: number): number {
  return span === NONE ? NONE : tables.spans.file[span];
}

/** Not always its function's, since a body may include another file. */
export function fileOfNode(tables: GraphTables, node: number): number {
  const owner = tables.nodes.function[node];
  const span = tables.nodes.span[node];
  return span === NONE && owner !== NONE ? tables.functions[owner].file : fileOfSpan(tables, span);
}

export function spanLocation(tables: GraphTables, span: number): Location {
  return { file: tables.files[tables.spans.file[span]].path, ...spanAt(tables, span) };
}

/** For code from a macro, where its text stands in the macro's definition. */
export function macroLocation(tables: GraphTables, span: number): Location | undefined {
  const definition = span === NONE ? NONE : tables.spans.definition[span];
  return definition === NONE ? undefined : spanLocation(tables, definition);
}

export function functionLocation(tables: GraphTables, index: number): Location {
  const { file, span } = tables.functions[index];
  const { line, column, endLine, endColumn } = span;
  return { file: tables.files[file].path, line, column, endLine, endColumn };
}

/** A node without a span of its own is placed at its function. */
export function nodeLocation(tables: GraphTables, node: number): Location {
  const span = tables.nodes.span[node];
  if (span !== NONE) return spanLocation(tables, span);
  const owner = tables.nodes.function[node];
  return owner === NONE ? NOWHERE : functionLocation(tables, owner);
}

/** What stands before a node's own name in its qualified name. May be empty. */
export function scopeOfNode(tables: GraphTables, node: number): string {
  const owner = tables.nodes.function[node];
  if (owner === NONE) return "";
  const { name, file } = tables.functions[owner];
  return tables.strings[tables.nodes.name[node]].startsWith(".") ? tables.files[file].module : name;
}

export function withoutLeadingDot(name: string): string {
  return name.startsWith(".") ? name.slice(1) : name;
}

export function qualifiedName(tables: GraphTables, node: number): string {
  const scope = scopeOfNode(tables, node);
  const name = withoutLeadingDot(tables.strings[tables.nodes.name[node]]);
  return scope ? `${scope}.${name}` : name;
}

export function lastSegment(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** Whether a qualified name ends with `suffix` at a dot. */
export function endsAtDot(name: string, suffix: string): boolean {
  return name.endsWith(suffix) && (name.length === suffix.length || name[name.length - suffix.length - 1] === ".");
}

/** An edge into or out of a function of another language is a crossing, whatever its operation. */
export function planeOf({ edges, links, functions, files, overlay }: GraphTables, edge: number): Plane {
  if (overlay && edge >= overlay.firstEdge) return "runtime";
  const link = edges.link[edge];
  const languageOf = (index: number): string => files[functions[index].file].language;
  const crosses =
    link !== NONE && links.caller[link] !== NONE && languageOf(links.caller[link]) !== languageOf(links.callee[link]);
  return crosses ? "ffi" : EDGE_OPS[EDGE_OP_NAMES[edges.op[edge]]];
}

/** What the record of a call says if only a test showed it. */
export function runtimeMark({ overlay }: GraphTables, link: number): { runtime?: true } {
  return overlay && link >= overlay.firstLink ? { runtime: true } : {};
}
