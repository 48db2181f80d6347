/**
 * Finds rows by name and by place. Each index is built when it is first needed. Names are compared as interned strings,
 * so no qualified name is made for a node.
 */

import type { GraphTables } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { Groups } from "../support/groups.ts";
import { listAt, listCount } from "../support/lists.ts";
import { endsAtDot, lastSegment, scopeOfNode, startLine, withoutLeadingDot } from "./places.ts";

/** Numbers filed under the last segments of their names. */
type Segments = Map<string, number[]>;

function fileUnder(segments: Segments, name: string, value: number): void {
  const segment = lastSegment(name);
  const values = segments.get(segment);
  if (!values) segments.set(segment, [value]);
  else if (values.at(-1) !== value) values.push(value);
}

function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

export class Lookup {
  constructor(readonly tables: GraphTables) {}

  private readonly nodesByName = lazy(() => {
    const { nodes, strings } = this.tables;
    return Groups.by(nodes.name, strings.length);
  });

  /** The strings that name nodes. */
  readonly nodeNames = lazy(() => {
    const segments: Segments = new Map();
    const nodes = this.nodesByName();
    const { strings } = this.tables;
    for (let index = 0; index < strings.length; index++)
      if (nodes.has(index)) fileUnder(segments, strings[index], index);
    return segments;
  });

  private readonly callsByNames = lazy(() => {
    const { calls, lists } = this.tables;
    return Groups.by(calls.names, listCount(lists));
  });

  /** The lists that name calls. */
  readonly callNames = lazy(() => {
    const { lists, strings } = this.tables;
    const segments: Segments = new Map();
    const calls = this.callsByNames();
    for (let index = 0; index < listCount(lists); index++) {
      if (calls.has(index)) for (const name of listAt(lists, index)) fileUnder(segments, strings[name], index);
    }
    return segments;
  });

  private readonly functionNames = lazy(() => {
    const segments: Segments = new Map();
    for (const [index, { name }] of this.tables.functions.entries()) fileUnder(segments, name, index);
    return segments;
  });

  private readonly linksByCallee = lazy(() => {
    const { links, functions } = this.tables;
    return Groups.by(links.callee, functions.length);
  });

  private readonly byFile = lazy(() => {
    const { tables } = this;
    const { nodes, edges, tests } = tables;
    const nowhere = tables.files.length;
    const fileOf = (span: number) => (span === NONE ? nowhere : tables.spans.file[span]);
    const group = (count: number, spanOf: (row: number) => number) =>
      Groups.from(count, nowhere + 1, (row) => fileOf(spanOf(row)));
    return {
      nodes: group(nodes.count, (node) => nodes.span[node]),
      // An edge into or out of a function starts at a state that the line does not name.
      edges: group(edges.count, (edge) => (edges.link[edge] === NONE ? edges.span[edge] : NONE)),
      tests: group(tests.length / 2, (test) => tests[2 * test + 1]),
    };
  });

  /** Some systems store accented names decomposed, while keyboards give them composed. */
  private readonly paths = lazy(() => this.tables.files.map(({ path }) => path.normalize()));

  /** The file with this path if there is one, so that every file can be named alone; else those ending with it. */
  files(name: string): number[] {
    const paths = this.paths();
    const wanted = name.normalize().replace(/^\.\//, "");
    const whole = paths.indexOf(wanted);
    if (whole >= 0) return [whole];
    const suffix = `/${wanted}`;
    return paths.flatMap((path, file) => (path.endsWith(suffix) ? [file] : []));
  }

  functions(name: string): number[] {
    const candidates = this.functionNames().get(lastSegment(name)) ?? [];
    return candidates.filter((index) => endsAtDot(this.tables.functions[index].name, name));
  }

  /** The nodes whose qualified names end with `name` at a dot, ascending. */
  nodes(name: string): number[] {
    const found: number[] = [];
    for (const candidate of this.nodeNames().get(lastSegment(name)) ?? []) {
      const own = withoutLeadingDot(this.tables.strings[candidate]);
      const suffices = endsAtDot(own, name);
      if (!suffices && !endsAtDot(name, own)) continue;
      const scope = name.slice(0, -own.length - 1);
      for (const node of this.nodesByName().of(candidate)) {
        if (suffices || endsAtDot(scopeOfNode(this.tables, node), scope)) found.push(node);
      }
    }
    return found.sort((a, b) => a - b);
  }

  /** The calls of `name`, as written or as resolved, ascending. */
  calls(name: string): number[] {
    const { lists, strings } = this.tables;
    return (this.callNames().get(lastSegment(name)) ?? [])
      .filter((names) => listAt(lists, names).some((candidate) => endsAtDot(strings[candidate], name)))
      .flatMap((names) => [...this.callsByNames().of(names)])
      .sort((a, b) => a - b);
  }

  linksTo(name: string): number[] {
    return this.functions(name).flatMap((callee) => [...this.linksByCallee().of(callee)]);
  }

  /** Gives each state that a file writes, reads or tests, with the line on which it does. */
  visitUses(file: number, visit: (node: number, line: number) => void): void {
    const { tables } = this;
    const { nodes, edges, tests } = this.byFile();
    for (const node of nodes.of(file)) visit(node, startLine(tables, tables.nodes.span[node]));
    for (const edge of edges.of(file)) visit(tables.edges.from[edge], startLine(tables, tables.edges.span[edge]));
    for (const test of tests.of(file)) visit(tables.tests[2 * test], startLine(tables, tables.tests[2 * test + 1]));
  }
}
