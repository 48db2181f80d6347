import { Adjacency } from "../graph/adjacency.ts";
import type { GraphTables } from "../graph/tables.ts";
import { LIMITS } from "../limits.ts";
import { findAlias } from "./alias.ts";
import { findCallEdges } from "./call-plane.ts";
import { admitter, findFlow } from "./flow.ts";
import { Paths } from "./paths.ts";
import type { Order } from "./ranking.ts";
import type {
  CallEdge,
  Direction,
  Scope,
  ScopedResult,
  SearchOptions,
  Selection,
  SliceResult,
  Verdict,
} from "./results.ts";
import { Routes } from "./routes.ts";
import { CallExtents, type Extent } from "./scope.ts";
import { Search } from "./search.ts";

/** Answers questions about a graph, in terms of its rows. Indexes are made when first needed. */
export class Engine {
  private readonly paths: Paths;
  private readonly routesByDirection: Partial<Record<Direction, Routes>> = {};
  private knownExtents?: CallExtents;
  private knownAdjacency?: Adjacency;
  private knownCallEdges?: readonly CallEdge[];

  constructor(private readonly tables: GraphTables) {
    this.paths = new Paths(tables.keys, tables.transfers);
  }

  get adjacency(): Adjacency {
    this.knownAdjacency ??= new Adjacency(this.tables);
    return this.knownAdjacency;
  }

  /** With no `scope`, it is the program's unless that is too much to search and one call will do. */
  flow(from: readonly Selection[], to: readonly Selection[], options: SearchOptions = {}, scope?: Scope): ScopedResult {
    const [downstream, upstream] = [this.routes("downstream"), this.routes("upstream")];
    const [sources, targets] = [from, to].map((selections) =>
      selections.filter(({ node }) => !options.avoid?.has(node)),
    );
    const admits = admitter(downstream, options);
    const budget = options.budget ?? LIMITS.searchBudget;
    const question = {
      downstream,
      upstream,
      paths: this.paths,
      sources,
      targets,
      admits,
      budget,
      staysInCall: false,
    };
    const inProgram = (states: number, order: Order = "far"): ScopedResult => ({
      ...findFlow({ ...question, budget: states, order }),
      scope: "program",
    });
    const inCall = (extent: Extent): ScopedResult => {
      const isInside = (edge: number, node: number): boolean => extent.has(node) && admits?.(edge, node) !== false;
      return { ...findFlow({ ...question, admits: isInside, staysInCall: true, order: "direct" }), scope: "call" };
    };
    if (scope) return scope === "call" ? inCall(this.extents.of(sources)) : inProgram(budget);
    const extent = this.extents.suiting(sources, targets);
    if (!extent) return inProgram(budget);
    // A way round through later calls must not pre-empt the question about one call.
    const near = inProgram(Math.min(budget, LIMITS.statesBeforeOneCall), "direct");
    if ((near.cutAt ?? near.blurredAt) === undefined || budget <= LIMITS.statesBeforeOneCall) return near;
    return inCall(extent);
  }

  slice(of: readonly Selection[], direction: Direction, limit: number, options: SearchOptions = {}): SliceResult {
    const routes = this.routes(direction);
    const edges = new Set<number>();
    const gaps = new Set<number>();
    const search: Search = new Search(routes, this.paths, {
      admits: admitter(routes, options),
      followsUnplaced: (options.minConfidence ?? "guessed") === "guessed",
      onEdge: (edge) => edges.add(edge),
      onState: (state) => {
        if (edges.size <= limit) for (const { diagnostic } of search.gapsAt(state)) gaps.add(diagnostic);
      },
    });
    search.startAt(of);
    const budget = options.budget ?? LIMITS.searchBudget;
    while (!search.finished && edges.size <= limit && search.size < budget) search.advance();
    const more = edges.size > limit;
    return {
      edges: [...edges].slice(0, limit),
      more,
      gaps: [...gaps],
      cutAt: more || search.finished ? undefined : search.frontier,
    };
  }

  callEdges(): readonly CallEdge[] {
    this.knownCallEdges ??= findCallEdges(this.routes("downstream"), this.adjacency);
    return this.knownCallEdges;
  }

  alias(a: readonly Selection[], b: readonly Selection[]): Verdict {
    return findAlias(this.tables, this.adjacency, a, b);
  }

  private get extents(): CallExtents {
    this.knownExtents ??= new CallExtents(this.tables);
    return this.knownExtents;
  }

  private routes(direction: Direction): Routes {
    this.routesByDirection[direction] ??= new Routes(this.tables, direction === "downstream");
    return this.routesByDirection[direction];
  }
}
