/** Finds the rows of the tables for the code and the call sites that a traced run names. */
import { lastSegment, spanAt } from "../api/places.ts";
import { type GraphTables, LINK_KINDS } from "../graph/tables.ts";
import { NONE, type Span } from "../ir/unit.ts";
import { addTo, Groups, memo } from "../support/groups.ts";
import type { ObservedCode, ObservedNative, ObservedSite } from "./run.ts";
import { endsWith, holdsPoint, innermost, overlaps, startsWith } from "./spans.ts";

const TOP_LEVEL = "<module>";
const LAMBDA = "<lambda>";
const CALL = LINK_KINDS.indexOf("call");
const HANDED = LINK_KINDS.indexOf("handed");

export const isNative = (callee: ObservedCode | ObservedNative): callee is ObservedNative => !("file" in callee);

export class CodeIndex {
  private readonly fileRows: Map<string, number>;
  private readonly functionsByFile: Groups;
  private readonly linksByCaller: Groups;
  private readonly callsByCaller: Groups;
  private readonly statementsByFunction: Groups;
  private readonly bindingsByName = new Map<string, GraphTables["bindings"][number][]>();
  private readonly known = new Map<string, number>();
  private readonly ownersByFile = new Map<number, Map<number, number[]>>();

  constructor(readonly tables: GraphTables) {
    const { files, functions, links, calls, nodes, statements } = tables;
    this.fileRows = new Map(files.map(({ path }, row) => [path, row]));
    this.functionsByFile = Groups.from(functions.length, files.length, (row) => functions[row].file);
    this.linksByCaller = Groups.by(links.caller, functions.length);
    this.callsByCaller = Groups.from(
      calls.count,
      functions.length,
      (call) => nodes.function[calls.result[call]] ?? NONE,
    );
    this.statementsByFunction = Groups.by(statements.function, functions.length);
    for (const binding of tables.bindings) addTo(this.bindingsByName, binding.name, binding);
  }

  /** The row of a file, or `NONE`. */
  fileOf(path: string): number {
    return this.fileRows.get(path) ?? NONE;
  }

  /** The row of a function, or `NONE` if the graph lacks it. */
  functionOf(code: ObservedCode): number {
    const { file, name, line, within } = code;
    return memo(this.known, `${line} ${within?.line} ${within?.column} ${name} ${file}`, () => this.find(code));
  }

  /** The functions that the graph's bindings give for a native one. */
  nativesOf({ module, owner, name }: ObservedNative): number[] {
    const same = (a: string | null, b: string | null) => (a && lastSegment(a)) === (b && lastSegment(b));
    const fitting = (this.bindingsByName.get(name) ?? []).filter(
      (binding) => same(binding.owner, owner) && (module === null || same(binding.module, module)),
    );
    const rows = fitting.flatMap(({ location, symbol }) =>
      this.functionsIn(this.fileOf(location.file)).filter((row) => {
        const { name, span } = this.tables.functions[row];
        return name === symbol && span.line === location.line;
      }),
    );
    return [...new Set(rows)];
  }

  /** The rows for either kind of callee. */
  calleesOf(callee: ObservedCode | ObservedNative): number[] {
    return isNative(callee) ? this.nativesOf(callee) : [this.functionOf(callee)].filter((row) => row !== NONE);
  }

  isTopLevel(row: number): boolean {
    const { name, file } = this.tables.functions[row];
    return name === this.tables.files[file].module;
  }

  isLambda(row: number): boolean {
    return /<lambda\d+>$/.test(this.tables.functions[row].name);
  }

  functionsIn(file: number): number[] {
    return file === NONE ? [] : [...this.functionsByFile.of(file)];
  }

  /** The functions whose spans hold a line, outermost first. */
  functionsAt(file: number, line: number): readonly number[] {
    const owners = memo(this.ownersByFile, file, () => {
      const byLine = new Map<number, number[]>();
      const spanOf = (row: number) => this.tables.functions[row].span;
      const rows = this.functionsIn(file).sort(
        (a, b) =>
          spanOf(a).line - spanOf(b).line ||
          spanOf(a).column - spanOf(b).column ||
          spanOf(b).endLine - spanOf(a).endLine,
      );
      for (const row of rows) for (let at = spanOf(row).line; at <= spanOf(row).endLine; at++) addTo(byLine, at, row);
      return byLine;
    });
    return owners.get(line) ?? [];
  }

  /** The links of every kind that start in a function. */
  linksFrom(caller: number): Int32Array {
    return this.linksByCaller.of(caller);
  }

  statementsOf(owner: number): Int32Array {
    return this.statementsByFunction.of(owner);
  }

  /**
   * The rows of `calls` that a site may be. With columns there is at most one, and none if the call is implicit, as that
   * of an operator is. With a line alone, they are all that take in the line.
   */
  callsAt(caller: number, site: ObservedSite): number[] {
    const { tables } = this;
    return [...this.callsByCaller.of(caller)].filter((call) => {
      const span = spanAt(tables, tables.calls.span[call]);
      if (site.column === undefined) return overlaps(span, site);
      // An operator ends where its last operand does, but starts before it.
      return endsWith(span, site) && holdsPoint(span, site.line, site.column);
    });
  }

  /**
   * The links that stand for a call that was seen; none if the graph missed it. Outside code calls what it was handed
   * whenever it likes, so such a link counts anywhere in the caller.
   */
  linksAt(caller: number, site: ObservedSite | null, callee: number): number[] {
    const { tables } = this;
    const { links } = tables;
    const all = [...this.linksFrom(caller)].filter((link) => links.callee[link] === callee);
    const spanOf = (link: number): Span => spanAt(tables, links.span[link]);
    const calls = all.filter((link) => links.kind[link] === CALL);
    if (!site) return all.filter((link) => links.kind[link] === CALL || links.kind[link] === HANDED);
    const exact = calls.filter((link) => endsWith(spanOf(link), site));
    if (exact.length > 0) return exact;
    // A call that is spelled out within the site, or around it, is another call.
    const spelled = new Set(
      site.column === undefined ? [] : Array.from(this.callsByCaller.of(caller), (call) => tables.calls.span[call]),
    );
    // Except that the call of a method also reads it, which may run a property or `__getattr__`.
    const ofMethod = innermost(
      [...spelled].filter((span) => startsWith(spanAt(tables, span), site)),
      (span) => spanAt(tables, span),
    );
    if (ofMethod !== undefined && !endsWith(spanAt(tables, ofMethod), site)) spelled.delete(ofMethod);
    const near = calls.filter((link) => !spelled.has(links.span[link]) && overlaps(spanOf(link), site));
    return near.length > 0 ? near : all.filter((link) => links.kind[link] === HANDED);
  }

  private find({ file: path, name, line, within }: ObservedCode): number {
    const { functions } = this.tables;
    const file = this.fileOf(path);
    if (name === TOP_LEVEL) return this.functionsIn(file).find((row) => this.isTopLevel(row)) ?? NONE;
    const named = this.functionsIn(file).filter(
      (row) => !this.isTopLevel(row) && (this.isLambda(row) ? LAMBDA : lastSegment(functions[row].name)) === name,
    );
    const starting = named.filter((row) => functions[row].span.line === line);
    const holding = within && starting.filter((row) => holdsPoint(functions[row].span, within.line, within.column));
    return (
      innermost(holding ?? [], (row) => functions[row].span) ??
      starting[0] ??
      named.find((row) => this.isDecoratedFrom(row, line)) ??
      NONE
    );
  }

  /** A function's span leaves out its decorators, but that of the statement that defines it does not. */
  private isDecoratedFrom(row: number, line: number): boolean {
    const { tables } = this;
    const { file, span } = tables.functions[row];
    return (
      span.line > line &&
      this.functionsAt(file, line).some((outer) =>
        this.statementsOf(outer).some((statement) => {
          const own = spanAt(tables, tables.statements.span[statement]);
          return own.line <= line && own.column === span.column && endsWith(own, span);
        }),
      )
    );
  }
}
