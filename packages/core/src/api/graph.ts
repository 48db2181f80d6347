import { Graph as Graphlib } from "@dagrejs/graphlib";
import { type CallEdge, type GraphTables, PLANES } from "../graph/tables.ts";
import type { Diagnostic } from "../ir/unit.ts";
import type { TestRow } from "../overlay/tables.ts";
import { DIRECTIONS, SCOPES, type Selection, type Verdict } from "../query/results.ts";
import { sliceTables } from "../slice/slice.ts";
import { coverageOf } from "./coverage.ts";
import { DtgError } from "./errors.ts";
import { frozenCopy } from "./frozen.ts";
import { checkOptionNames, oneOf, positiveCount, someOf } from "./options.ts";
import { nodeLocation, planeOf } from "./places.ts";
import type {
  BindingRecord,
  BlockRecord,
  BoundaryRecord,
  CallRecord,
  ClassRecord,
  Coverage,
  EdgeOptions,
  EdgeRecord,
  FileRecord,
  FlowAnswer,
  FlowQuery,
  FunctionRecord,
  Gap,
  GraphStats,
  LineagePage,
  LineageQuery,
  NodeRecord,
  Selectors,
  SliceQuery,
  TestLimits,
  TestRecord,
} from "./records.ts";
import { Snapshot } from "./snapshot.ts";
import { statsOf } from "./stats.ts";
import { TEST_LIMITS } from "./test-limits.ts";
import { testRecord } from "./test-records.ts";

/** A page holds most lineages whole, while one that spreads through a program stays cheap. */
const DEFAULT_PAGE_SIZE = 1000;
/** Enough to go into a callee or two. */
const DEFAULT_SLICE_DEPTH = 8;
const SEARCH_LIMITS = ["avoid", "minConfidence", "budget", ...TEST_LIMITS];

type RecordGraphlib = Graphlib<{ readonly gaps: Gap[] }, NodeRecord, EdgeRecord>;

/** A Data-First Transformation Graph: nodes are states of data, edges the operations between them. */
export class Graph {
  #snapshot: Snapshot | undefined;

  /** @internal */
  constructor(tables: GraphTables) {
    this.#snapshot = new Snapshot(tables);
  }

  /**
   * The graph as it is stored, whose layout may change in any release. Static, since users get graphs but not the class.
   * @internal
   */
  static tablesOf(graph: Graph): GraphTables {
    return graph.#open().tables;
  }

  /** @internal */
  static callEdgesOf(graph: Graph): readonly CallEdge[] {
    return graph.#open().engine.callEdges();
  }

  /** @internal */
  static snapshotOf(graph: Graph): Snapshot {
    return graph.#open();
  }

  /**
   * Later queries answer from `tables`. An iteration under way finishes on the tables that it began with.
   * @internal
   */
  static replaceTables(graph: Graph, tables: GraphTables): void {
    graph.#open();
    graph.#snapshot = new Snapshot(tables);
  }

  get files(): readonly FileRecord[] {
    return this.#open().files;
  }

  /** Every file, construct and call that was skipped, cut short or left unresolved. */
  get diagnostics(): readonly Diagnostic[] {
    return this.#open().diagnostics;
  }

  nodes(): IterableIterator<NodeRecord> {
    return nodesIn(this.#open());
  }

  /** The `call` plane comes last. */
  edges(options: EdgeOptions = {}): IterableIterator<EdgeRecord> {
    checkOptionNames("edges", options, ["planes"]);
    return edgesOn(this.#open(), new Set(someOf("planes", options.planes ?? PLANES, PLANES)));
  }

  /** The nodes that a selector names, possibly none. A part of a state gives the node that holds it. */
  select(selector: Selectors): NodeRecord[] {
    const snapshot = this.#open();
    return [...nodesOf(snapshot.select("the selector", selector))].map((node) => snapshot.records.node(node));
  }

  /** Whether a value, something computed from it, or an object holding it reaches a target. */
  flow(query: FlowQuery): FlowAnswer {
    const snapshot = this.#open();
    checkOptionNames("flow", query, ["from", "to", "scope", ...SEARCH_LIMITS]);
    const from = snapshot.require("from", query.from);
    const to = snapshot.require("to", query.to);
    const scope = query.scope === undefined ? undefined : oneOf("scope", query.scope, SCOPES);
    const options = snapshot.searchOptions(query);
    const ask = (tests?: readonly TestRow[], within = scope): FlowAnswer => {
      const exercised = tests && snapshot.tests.exercisedBy(tests);
      const result = snapshot.engine.flow(from, to, { ...options, exercised }, within);
      const doubts = tests && result.verdict !== "found" ? snapshot.testGaps(tests, from, "downstream") : [];
      return {
        verdict: doubts.length > 0 ? "unknown" : result.verdict,
        scope: result.scope,
        paths: result.paths.map((path) => path.map((edge) => snapshot.records.edge(edge))),
        ...(tests && { tests: tests.map(({ id }) => id) }),
        gaps: [...snapshot.records.gaps(result), ...doubts],
      };
    };
    const { tests, passing } = snapshot.tests.choose(query) ?? {};
    const answer = ask(tests);
    return passing && answer.verdict === "found"
      ? { ...answer, inPassing: ask(passing, answer.scope).verdict }
      : answer;
  }

  /** One page of where a value comes from or goes to, nearest first. */
  lineage(query: LineageQuery): LineagePage {
    const snapshot = this.#open();
    const { tables, records, cursors } = snapshot;
    checkOptionNames("lineage", query, ["of", "direction", "limit", "cursor", ...SEARCH_LIMITS]);
    const direction = oneOf("direction", query.direction, DIRECTIONS);
    const limit = positiveCount("limit", query.limit ?? DEFAULT_PAGE_SIZE);
    const chosen = snapshot.tests.choose(query);
    const options = { ...snapshot.searchOptions(query), ...snapshot.tests.masksOf(chosen) };
    const start = snapshot.require("of", query.of);
    const weighed = chosen ? [...chosen.tests, ...(chosen.passing ?? [])] : [];
    const limits = [[query.avoid ?? []].flat(), query.minConfidence, ...weighed.map(({ id, visits }) => [id, visits])];
    const identity = JSON.stringify([[query.of].flat(), direction, ...limits]);
    const offset = cursors.read(identity, query.cursor);
    const result = snapshot.engine.slice(start, direction, Math.min(offset + limit, tables.edges.count + 1), options);

    const seen = nodesOf(start);
    const reach = (edges: readonly number[]) => {
      for (const edge of edges) seen.add(tables.edges.from[edge]).add(tables.edges.to[edge]);
    };
    reach(result.edges.slice(0, offset));
    const alreadyGiven = offset === 0 ? 0 : seen.size;
    const page = result.edges.slice(offset);
    reach(page);
    return {
      nodes: [...seen].slice(alreadyGiven).map((node) => records.node(node)),
      edges: page.map((edge) => records.edge(edge)),
      gaps: [...records.gaps(result), ...snapshot.testGaps(weighed, start, direction)],
      cursor: result.more ? cursors.write(identity, result.edges.length) : null,
    };
  }

  /** A graph of its own, with the same ids: the lineage of some states up to a depth, and all edges among its states. */
  slice(query: SliceQuery): Graph {
    const snapshot = this.#open();
    checkOptionNames("slice", query, ["around", "depth", "direction", ...TEST_LIMITS]);
    const depth = query.depth === 0 ? 0 : positiveCount("depth", query.depth ?? DEFAULT_SLICE_DEPTH);
    const directions = query.direction === undefined ? DIRECTIONS : [oneOf("direction", query.direction, DIRECTIONS)];
    const start = snapshot.require("around", query.around);
    const { tables, engine, tests } = snapshot;
    const { exercised, unlisted } = tests.masksOf(tests.choose(query));
    const near = new Set(directions.flatMap((direction) => [...engine.near(start, direction, depth, exercised)]));
    const keeps = (edge: number): boolean => exercised?.edges[edge] !== 0 && !unlisted?.[edge];
    const states = unlisted ? [...nodesOf(start), ...endsAmong(tables, near, keeps)] : near;
    return new Graph(sliceTables(tables, states, nodeLocation(tables, start[0].node), keeps));
  }

  /** Whether two selected values may point at the same place. */
  alias(a: Selectors, b: Selectors): { readonly verdict: Verdict } {
    const snapshot = this.#open();
    const first = snapshot.require("the first argument of alias", a);
    const second = snapshot.require("the second argument of alias", b);
    return { verdict: snapshot.engine.alias(first, second) };
  }

  /** The calls between functions that have source. */
  calls(): IterableIterator<CallRecord> {
    return this.#open().records.calls();
  }

  functions(): IterableIterator<FunctionRecord> {
    const { tables, structure } = this.#open();
    return recordsOf(tables.functions.length, (row) => [structure.function(row)]);
  }

  /** The basic blocks of each function in turn. */
  blocks(): IterableIterator<BlockRecord> {
    const { tables, structure } = this.#open();
    return recordsOf(tables.functions.length, (row) => structure.blocksOf(row));
  }

  classes(): IterableIterator<ClassRecord> {
    const { tables, structure } = this.#open();
    return recordsOf(tables.classes.length, (row) => [structure.class(row)]);
  }

  /** The names that one language offers to another. A graph of one language has none. */
  bindings(): IterableIterator<BindingRecord> {
    return this.#open()
      .tables.bindings.map((binding) => frozenCopy(binding))
      .values();
  }

  /** The crossings that cannot be followed. A search that enters one answers `unknown`. */
  boundaries(): IterableIterator<BoundaryRecord> {
    return this.#open()
      .tables.boundaries.map((boundary) => frozenCopy(boundary))
      .values();
  }

  /** The tests whose runs are laid over the graph. */
  tests(): IterableIterator<TestRecord> {
    const { tables, ids } = this.#open();
    return (tables.overlay?.tests ?? []).map((test) => testRecord(tables, ids, test)).values();
  }

  /** The functions, lines and calls that tests ran, with how many failing and passing tests ran each. */
  coverage(limits: TestLimits = {}): Coverage {
    const { tables, ids, tests } = this.#open();
    checkOptionNames("coverage", limits, TEST_LIMITS);
    const overlay = tests.overlay();
    return coverageOf(tables, ids, overlay.visits, tests.choose(limits) ?? { tests: overlay.tests });
  }

  stats(): GraphStats {
    return statsOf(this.#open().tables);
  }

  /**
   * A multigraph of the whole, or of all that lies upstream and downstream of a selector. Nodes and edges are named by
   * their ids and labelled with their records. Its graph label lists the gaps that the slice met.
   */
  toGraphlib(selector?: Selectors): RecordGraphlib {
    const slices =
      selector === undefined
        ? [{ nodes: this.nodes(), edges: this.edges(), gaps: [] }]
        : DIRECTIONS.map((direction) => this.lineage({ of: selector, direction, limit: Infinity }));
    const graph: RecordGraphlib = new Graphlib({ directed: true, multigraph: true });
    graph.setGraph({ gaps: slices.flatMap(({ gaps }) => gaps) });
    for (const { nodes, edges } of slices) {
      for (const node of nodes) graph.setNode(node.id, node);
      for (const edge of edges) graph.setEdge(edge.from, edge.to, edge, edge.id);
    }
    return graph;
  }

  /** Frees the graph's memory. Any later query throws. */
  async close(): Promise<void> {
    this.#snapshot = undefined;
  }

  #open(): Snapshot {
    if (!this.#snapshot) throw new DtgError("closed", "the graph has been closed");
    return this.#snapshot;
  }
}

function nodesOf(selections: readonly Selection[]): Set<number> {
  return new Set(selections.map(({ node }) => node));
}

/** Of the edges that are kept and join two of the states. */
function* endsAmong({ edges }: GraphTables, states: ReadonlySet<number>, keeps: (edge: number) => boolean) {
  for (let edge = 0; edge < edges.count; edge++)
    if (keeps(edge) && states.has(edges.from[edge]) && states.has(edges.to[edge]))
      yield* [edges.from[edge], edges.to[edge]];
}

function* recordsOf<T>(count: number, ofRow: (row: number) => readonly T[]): Generator<T> {
  for (let row = 0; row < count; row++) yield* ofRow(row);
}

function* nodesIn({ tables, records }: Snapshot): Generator<NodeRecord> {
  for (let node = 0; node < tables.nodes.count; node++) yield records.node(node);
}

function* edgesOn(snapshot: Snapshot, planes: ReadonlySet<string>): Generator<EdgeRecord> {
  const { edges } = snapshot.tables;
  for (let edge = 0; edge < edges.count; edge++)
    if (planes.has(planeOf(snapshot.tables, edge))) yield snapshot.records.edge(edge);
  if (planes.has("call")) yield* snapshot.records.callEdges(snapshot.engine.callEdges());
}
