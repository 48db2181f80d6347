/** The rows of each table of the schema, made one at a time. */
import { type EdgeOptions, type Graph, isFailing, isPassing, type Location } from "@dtg/core";
import { callKey, type Region, regionsOf } from "../regions.ts";
import type { NODE_TABLES, NodeLabel, Properties, RELATIONSHIP_TABLES, RelationshipType } from "./schema.ts";

export type Value = string | number | boolean | readonly string[] | null;
/** Has every property of its table. */
export type Row = Readonly<Record<string, Value>>;
export type NodeRow = Row & { readonly id: string };
/** `from` and `to` are the ids of its ends, and no properties. */
export type RelationshipRow = Row & Ends;

type Ends = { readonly from: string; readonly to: string };
type Values = { string: string; integer: number; boolean: boolean; "string[]": readonly string[] };
type RowOf<P extends Properties> = {
  readonly [Name in keyof P]: Values[P[Name]["type"]] | (P[Name] extends { nullable: true } ? null : never);
};
type Source<R> = (graph: Graph, options: EdgeOptions) => Iterable<R>;

export function nodeRows(graph: Graph, label: NodeLabel): Iterable<NodeRow> {
  return NODE_ROWS[label](graph, {});
}

/** `options` chooses among the rows of `TRANSFORMS`. */
export function relationshipRows(
  graph: Graph,
  type: RelationshipType,
  options: EdgeOptions = {},
): Iterable<RelationshipRow> {
  return RELATIONSHIP_ROWS[type](graph, options);
}

const NOWHERE = { file: null, line: null, col: null, endLine: null, endCol: null };

function place({ file, line, column, endLine, endColumn }: Location) {
  return { file, line, col: column, endLine, endCol: endColumn };
}

const testId = (index: number) => `t${index}`;
const regionId = (index: number) => `r${index}`;

/** The id of the region of each key. */
function regionsBy(graph: Graph, keysOf: (region: Region) => readonly string[]): Map<string, string> {
  const ids = new Map<string, string>();
  for (const [index, region] of regionsOf(graph).entries())
    for (const key of keysOf(region)) ids.set(key, regionId(index));
  return ids;
}

// The rows of State and TRANSFORMS are spelled out, since spreading is slow and they are nearly all that there is.
const NODE_ROWS: { [Label in NodeLabel]: Source<RowOf<(typeof NODE_TABLES)[Label]["properties"]>> } = {
  *State(graph) {
    for (const { id, name, kind, type, schema, constraints, metadata } of graph.nodes()) {
      yield {
        id,
        name,
        kind,
        type,
        schema: schema && JSON.stringify(schema),
        constraints,
        language: metadata.language,
        function: metadata.function,
        file: metadata.file,
        line: metadata.span.line,
        col: metadata.span.column,
        endLine: metadata.span.endLine,
        endCol: metadata.span.endColumn,
      };
    }
  },
  *Function(graph) {
    for (const { id, name, language, summary, parameters, location } of graph.functions()) {
      yield { id, name, language, summary, parameters, ...place(location) };
    }
  },
  *Block(graph) {
    const names = new Map(Array.from(graph.functions(), ({ id, name }) => [id, name]));
    for (const { id, function: owner, index, guard, location } of graph.blocks()) {
      yield { id, name: names.get(owner) ?? "", position: index, guard, ...(location ? place(location) : NOWHERE) };
    }
  },
  *Class(graph) {
    for (const { id, name, language, summary, outsideBases, fields, location } of graph.classes()) {
      yield {
        id,
        name,
        language,
        summary,
        outsideBases,
        fields: fields.map((field) => field.name),
        fieldTypes: fields.map((field) => field.type ?? ""),
        ...place(location),
      };
    }
  },
  Test: (graph) =>
    Array.from(graph.tests(), ({ id, outcome, failure, stale }, index) => ({
      id: testId(index),
      name: id,
      outcome,
      message: failure?.message ?? null,
      frames: failure?.frames.map(({ file, line }) => `${file}:${line}`) ?? [],
      stale,
    })),
  *Region(graph) {
    const all = [...graph.tests()];
    for (const [index, { tests, setup, lines }] of regionsOf(graph).entries()) {
      yield {
        id: regionId(index),
        passing: tests.filter((test) => isPassing(all[test])).length,
        failing: tests.filter((test) => isFailing(all[test])).length,
        setup,
        lines: lines.flatMap(({ file, lines }) => lines.map((line) => `${file}:${line}`)),
      };
    }
  },
};

const RELATIONSHIP_ROWS: {
  [Type in RelationshipType]: Source<Ends & RowOf<(typeof RELATIONSHIP_TABLES)[Type]["properties"]>>;
} = {
  *TRANSFORMS(graph, { planes }) {
    const regions = regionsBy(graph, ({ edges }) => edges);
    for (const edge of graph.edges({ planes })) {
      yield {
        from: edge.from,
        to: edge.to,
        id: edge.id,
        plane: edge.plane,
        op: edge.op,
        label: edge.label,
        transfer: edge.transfer,
        guard: edge.guard,
        confidence: edge.confidence,
        semantics: edge.semantics,
        sourceFile: edge.source?.file ?? null,
        sourceLine: edge.source?.line ?? null,
        macroFile: edge.macro?.file ?? null,
        macroLine: edge.macro?.line ?? null,
        region: regions.get(edge.id) ?? null,
        file: edge.ref.file,
        line: edge.ref.line,
        col: edge.ref.column,
        endLine: edge.ref.endLine,
        endCol: edge.ref.endColumn,
      };
    }
  },
  *CALLS(graph) {
    const regions = regionsBy(graph, ({ calls }) => calls.map(callKey));
    for (const { id: caller, calls } of graph.functions()) {
      for (const { callee, confidence, runtime = null, site } of calls) {
        const region = regions.get(callKey({ caller, callee, site })) ?? null;
        yield { from: caller, to: callee, confidence, runtime, region, ...place(site) };
      }
    }
  },
  *HAS_STATE(graph) {
    for (const { id, states } of graph.functions()) for (const state of states) yield { from: id, to: state };
  },
  *HAS_BLOCK(graph) {
    for (const block of graph.blocks()) yield { from: block.function, to: block.id };
  },
  *DEFINES(graph) {
    for (const { id, states } of graph.blocks()) for (const state of states) yield { from: id, to: state };
  },
  *JUMPS_TO(graph) {
    for (const { id, successors, handler } of graph.blocks()) {
      for (const successor of successors) yield { from: id, to: successor, kind: "normal" };
      if (handler !== null) yield { from: id, to: handler, kind: "exception" };
    }
  },
  *HAS_METHOD(graph) {
    for (const { id, owner } of graph.functions()) if (owner !== null) yield { from: owner, to: id };
  },
  *EXTENDS(graph) {
    for (const { id, bases } of graph.classes()) {
      for (const [position, base] of bases.entries()) yield { from: id, to: base, position };
    }
  },
  *RAN(graph) {
    for (const { tests, functions } of regionsOf(graph))
      for (const test of tests) for (const to of functions) yield { from: testId(test), to };
  },
  *EXERCISED(graph) {
    for (const [index, { tests }] of regionsOf(graph).entries())
      for (const test of tests) yield { from: testId(test), to: regionId(index) };
  },
  *COVERS(graph) {
    for (const [index, { states }] of regionsOf(graph).entries())
      for (const to of states) yield { from: regionId(index), to };
  },
  *OBSERVED(graph) {
    for (const [index, { observed }] of regionsOf(graph).entries())
      for (const { state, type, shape = null, value = null } of observed)
        yield { from: regionId(index), to: state, type, shape, value };
  },
};
