/** One state of a project's graph, as capabilities see it. Functions, classes, states and edges are rows of its tables. */
import {
  DtgError,
  functionLocation,
  Graph,
  type GraphTables,
  type Location,
  memo,
  NONE,
  nodeLocation,
  qualifiedName,
  type Selection,
  type Snapshot,
} from "@dtg/core";
import { clipped } from "../ask/tokens.ts";

/** A graph. One that was loaded from an export has no sources and no root. */
export interface Project extends Graph {
  /** The folder that its files' paths start from. */
  readonly root?: string;
  readonly cacheFolder?: string;
  sourceText?(file: string): string | undefined;
  observe?(options: TestRequest): Promise<TestResult>;
  saveOverlay?(): Promise<string>;
}

/** As much of the sdk's `observe` as is used here. */
interface TestRequest {
  readonly command: readonly string[];
  readonly test: string;
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly timeout?: number;
  readonly signal?: AbortSignal;
}

interface TestResult {
  readonly tests: readonly { readonly id: string }[];
  readonly problems: readonly { readonly message: string }[];
  readonly notRun: readonly string[];
  readonly output: string;
}

const CODE_LENGTH = 120;
const programs = new WeakMap<Snapshot, Program>();

/** The same object until the graph is updated. */
export function programOf(project: Project): Program {
  const snapshot = Graph.snapshotOf(project);
  return memo(programs, snapshot, () => new Program(project, snapshot));
}

export class Program {
  readonly tables: GraphTables;
  private readonly sources = new Map<string, readonly string[]>();
  private readonly derived = new Map<unknown, unknown>();

  constructor(
    readonly graph: Project,
    readonly snapshot: Snapshot,
  ) {
    this.tables = snapshot.tables;
  }

  /** An index that is made on first use, and again after an update. */
  index<T>(make: (program: Program) => T): T {
    return memo(this.derived, make, () => make(this)) as T;
  }

  /** Line n is item n - 1. Empty if the graph has no sources. */
  lines(file: string): readonly string[] {
    return memo(this.sources, file, () => this.graph.sourceText?.(file)?.split(/\r\n?|\n/) ?? []);
  }

  /** For a capability that has no meaning without them. */
  requireSources(): void {
    if (!this.graph.sourceText)
      throw new DtgError("usage", "this needs the sources, and an export has none; build the graph from the project");
  }

  /** A line of code, without its indentation and cut short. */
  code({ file, line }: Pick<Location, "file" | "line">): string {
    return clipped(this.lines(file)[line - 1]?.trim() ?? "", CODE_LENGTH);
  }

  /** The text of a span, on one line and cut short. */
  text({ file, line, column, endLine, endColumn }: Location): string {
    const lines = this.lines(file).slice(line - 1, Math.min(endLine, line + 20));
    const parts = lines.map((text, at) =>
      text.slice(at === 0 ? column : 0, line + at === endLine ? endColumn : undefined),
    );
    return clipped(parts.map((part) => part.trim()).join(" "), CODE_LENGTH);
  }

  /** The top-level code of a C file goes by the file's. */
  functionName(row: number): string {
    const { name, file } = this.tables.functions[row];
    return name || this.tables.files[file].path;
  }

  functionLocation(row: number): Location {
    return functionLocation(this.tables, row);
  }

  languageOf(row: number): string {
    return this.tables.files[this.tables.functions[row].file].language;
  }

  /** What a selector names. If that is nothing, it throws with near matches. */
  select(selector: string | readonly string[], argument = "the selector"): Selection[] {
    return this.snapshot.require(argument, selector);
  }

  stateLocation(node: number): Location {
    return nodeLocation(this.tables, node);
  }

  /** Its qualified name without the module's, which its place already tells. */
  stateName(node: number): string {
    const name = qualifiedName(this.tables, node);
    const owner = this.tables.nodes.function[node];
    const module = owner === NONE ? "" : this.tables.files[this.tables.functions[owner].file].module;
    return module && name.startsWith(`${module}.`) ? name.slice(module.length + 1) : name;
  }
}
