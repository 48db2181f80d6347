/** Finds the states that hold what a run saw. */
import { lastSegment, spanAt } from "../api/places.ts";
import { type GraphTables, NODE_KINDS, NODE_ROLES, type NodeKind } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { listAt } from "../support/lists.ts";
import type { CodeIndex } from "./code-index.ts";
import type { ObservedSite, Sighting } from "./run.ts";
import { endsWith } from "./spans.ts";

const VALUE = NODE_ROLES.indexOf("value");

/** Each method gives `NONE` if the graph has no such state, or cannot tell which it is. */
export class ObservedStates {
  private readonly tables: GraphTables;

  constructor(private readonly index: CodeIndex) {
    this.tables = index.tables;
  }

  parameter(owner: number, name: string): number {
    return this.ofKind(owner, "parameter").find((node) => this.nameOf(node) === name) ?? NONE;
  }

  result(owner: number): number {
    return this.ofKind(owner, "return")[0] ?? NONE;
  }

  /** The rows of `calls` that are surely the call of `name` at a site. */
  callsOf(caller: number, site: ObservedSite, name: string): number[] {
    const calls = this.index.callsAt(caller, site);
    if (site.column !== undefined) return calls;
    const { lists, strings } = this.tables;
    return calls.filter((call) =>
      listAt(lists, this.tables.calls.names[call]).some((own) => lastSegment(strings[own]) === name),
    );
  }

  /** Nothing is sure of the positions from a spread or a keyword on. */
  argument(call: number, position: number): number {
    const { calls, lists } = this.tables;
    const written = listAt(lists, calls.arguments[call]).slice(0, position + 1);
    const isPlaced = written.length > position && written.every((labels) => listAt(lists, labels)[0] === 0);
    return isPlaced ? calls.firstArgument[call] + position : NONE;
  }

  sighted(owner: number, { line, role, name }: Omit<Sighting, "code">): number {
    if (role === "parameter") return this.parameter(owner, name);
    if (role === "result") return this.result(owner);
    return role === "variable" ? this.variable(owner, name, line) : this.passed(owner, name, line);
  }

  /** The state of a variable that comes to be last, up to the end of the statement on a line. */
  private variable(owner: number, name: string, line: number): number {
    const { tables } = this;
    const spanOf = (node: number) => spanAt(tables, tables.nodes.span[node]);
    const states = this.nodesOf(owner).filter((node) => this.nameOf(node) === name && tables.nodes.span[node] !== NONE);
    // A merge has the span of the whole statement that branches, and holds only after it.
    const startOf = (node: number): number => {
      const span = spanOf(node);
      const isMerge = this.index
        .statementsOf(owner)
        .some((statement) => span.endLine > span.line && this.isSpanOf(statement, node));
      return isMerge ? span.endLine + 0.5 : span.line;
    };
    const isFirst = (node: number) => Number(tables.nodes.role[node] === VALUE);
    const earlier = states.filter((node) => startOf(node) <= line);
    return earlier.sort((a, b) => startOf(a) - startOf(b) || isFirst(b) - isFirst(a) || a - b).at(-1) ?? NONE;
  }

  private isSpanOf(statement: number, node: number): boolean {
    const { tables } = this;
    const [own, span] = [spanAt(tables, tables.statements.span[statement]), spanAt(tables, tables.nodes.span[node])];
    return own.line === span.line && own.column === span.column && endsWith(own, span);
  }

  /** A sighting does not say which argument it was. */
  private passed(owner: number, callee: string, line: number): number {
    const { calls, lists } = this.tables;
    const [call, other] = this.callsOf(owner, { line }, lastSegment(callee));
    const isSole = call !== undefined && other === undefined && listAt(lists, calls.arguments[call]).length === 1;
    return isSole ? calls.firstArgument[call] : NONE;
  }

  private nameOf(node: number): string {
    return this.tables.strings[this.tables.nodes.name[node]];
  }

  private ofKind(owner: number, kind: NodeKind): number[] {
    return this.nodesOf(owner).filter((node) => NODE_KINDS[this.tables.nodes.kind[node]] === kind);
  }

  private nodesOf(owner: number): number[] {
    const { firstNode, nodeCount } = this.tables.functions[owner];
    return Array.from({ length: nodeCount }, (_, offset) => firstNode + offset);
  }
}
