/** The graph and its sources, with what a picture needs to know of each row. */
import { DtgError, EDGE_OP_NAMES, NODE_KINDS, NONE, type NodeRecord, Paths, restoreTables, Snapshot } from "@dtg/core";
import type { Archive } from "../../src/archive.ts";
import type { FunctionInfo } from "../protocol.ts";
import { shortName } from "../text.ts";

const PASS = EDGE_OP_NAMES.indexOf("pass");
const TEMPORARY_KINDS: readonly string[] = ["argument", "intermediate", "call-result", "field", "local"];
/** Of a label. The page cuts it to fit. */
const LONGEST_EXCERPT = 80;

export class Project extends Snapshot {
  readonly paths: Paths;
  private readonly sources: Archive["sources"];
  private readonly linesByFile = new Map<string, readonly string[]>();

  constructor({ tables, sources }: Archive) {
    super(restoreTables(tables));
    this.sources = sources;
    this.paths = new Paths(this.tables.keys, this.tables.transfers);
  }

  /** None if the page does not hold the file. */
  lines(file: string): readonly string[] {
    const lines = this.linesByFile.get(file) ?? this.sources.get(file)?.split(/\r\n?|\n/) ?? [];
    this.linesByFile.set(file, lines);
    return lines;
  }

  /** None if the text is no selector. Not every name or path can be written as one. */
  nodesNamed(selector: string): number[] {
    try {
      return this.select("the selector", selector).map(({ node }) => node);
    } catch (error) {
      if (error instanceof DtgError) return [];
      throw error;
    }
  }

  ownName(node: number): string {
    return this.tables.strings[this.tables.nodes.name[node]].replace(/^\./, "");
  }

  /** A value within an expression, to which the source gives no name. */
  isTemporary(node: number): boolean {
    const { nodes } = this.tables;
    const isUnnamed = nodes.function[node] !== NONE && this.ownName(node).startsWith("<");
    return isUnnamed && TEMPORARY_KINDS.includes(NODE_KINDS[nodes.kind[node]]);
  }

  /** A constant goes by its value, and a temporary by the code that makes it. */
  label(node: number, { kind, constraints, metadata: { file, span } }: NodeRecord): string {
    const value = kind === "constant" ? constraints.find((known) => known.startsWith("== ")) : undefined;
    if (value) return value.slice("== ".length);
    if (this.tables.nodes.function[node] === NONE) return shortName(this.ownName(node));
    if (!this.isTemporary(node) && kind !== "constant") return this.ownName(node);
    const isOneLine = span.line === span.endLine;
    const code = this.lines(file)[span.line - 1]?.slice(span.column, isOneLine ? span.endColumn : undefined);
    if (!code) return this.ownName(node);
    return isOneLine && code.length <= LONGEST_EXCERPT ? code : `${code.slice(0, LONGEST_EXCERPT)}…`;
  }

  functionInfo(index: number): FunctionInfo {
    const { name, file } = this.tables.functions[index];
    const { path, language } = this.tables.files[file];
    return { id: this.ids.ofFunction(index), name, language, file: path };
  }

  isPass(edge: number): boolean {
    return this.tables.edges.op[edge] === PASS;
  }

  /** The languages that an edge leaves and enters, if they differ. */
  crossing(edge: number): [from: string, to: string] | null {
    const { edges, links, functions, files } = this.tables;
    const link = edges.link[edge];
    if (link === NONE || links.caller[link] === NONE) return null;
    const [caller, callee] = [links.caller[link], links.callee[link]].map((at) => files[functions[at].file].language);
    if (caller === callee) return null;
    return this.isPass(edge) ? [caller, callee] : [callee, caller];
  }
}
