import { Adjacency } from "../graph/adjacency.ts";
import type { CallEdge, GraphTables } from "../graph/tables.ts";
import { LIMITS } from "../limits.ts";
import type { Exercised } from "../overlay/exercised.ts";
import { findAlias } from "./alias.ts";
import { findCallEdges } from "./call-plane.ts";
import { admitter, findFlow } from "./flow.ts";
import type { Question } from "./gaps.ts";
import { Paths } from "./paths.ts";
import { within } from "./probe.ts";
import type { Order } from "./ranking.ts";
import type {
  Direction,
  FlowResult,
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
import { type Spread, type SpreadOptions, spread } from "./spread.ts";
import { Stepper } from "./stepper.ts";

/** Answers questions about a graph, in terms of its rows. Indexes are made when first needed. */
export class Engine {
  private readonly paths: Record<Order, Paths>;
  private readonly routesByDirection: Partial<Record<Direction, Routes>> = {};
  private knownExtents?: CallExtents;
  private knownAdjacency?: Adjacency;
  private knownCallEdges?: readonly CallEdge[];

  constructor(private readonly tables: GraphTables) {
    const { keys, transfers } = tables;
    this.paths = {
      direct: new Paths(keys, transfers),
      far: new Paths(keys, transfers, LIMITS.farPathLength, LIMITS.farPathsPerNode),
    };
  }

  get adjacency(): Adjacency {
    this.knownAdjacency ??= new Adjacency(this.tables);
    return this.knownAdjacency;
  }

  /** With no `scope`, it is the program's unless that is too much to search and one call will do. */
  flow(from: readonly Selection[], to: readonly Selection[], options: SearchOptions = {}, scope?: Scope): ScopedResult {
    const [downstream, upstream] = [this.routes("downstream"), this.routes("upstream")];
    const [sources, targets] = [from, to].map((selections) =>
      selections.filter(({ node }) => !options.avoid?.has(node) && options.exercised?.nodes[node] !== 0),
    );
    const admits = admitter(downstream, options);
    const budget = options.budget ?? LIMITS.searchBudget;
    const ask = (order: Order, changes: Partial<Question>): FlowResult => {
      const paths = this.paths[order];
      return findFlow({
        downstream,
        upstream,
        paths,
        sources,
        targets,
        admits,
        budget,
        order,
        staysInCall: false,
        ...changes,
      });
    };
    const inProgram = (states: number, order: Order = "far"): ScopedResult => ({
      ...ask(order, { budget: states }),
      scope: "program",
    });
    const inCall = (extent: Extent): ScopedResult => {
      const inside = within((node) => extent.has(node), admits);
      return { ...ask("direct", { admits: inside, staysInCall: true }), scope: "call" };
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
    const search: Search = new Search(routes, this.paths.far, {
      admits: admitter(routes, options),
      followsUnplaced: (options.minConfidence ?? "guessed") === "guessed",
      onEdge: (edge) => {
        if (!options.unlisted?.[edge]) edges.add(edge);
      },
      onState: (state) => {
        if (edges.size <= limit) for (const { diagnostic } of search.gapsAt(state)) gaps.add(diagnostic);
      },
    });
    search.startAt(of.filter(({ node }) => options.exercised?.nodes[node] !== 0));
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

  /** The states of a lineage that are at most `depth` edges from its start. */
  near(of: readonly Selection[], direction: Direction, depth: number, exercised?: Exercised): Iterable<number> {
    const routes = this.routes(direction);
    const distances = new Map(of.map(({ node }) => [node, 0]));
    const beyond = (edge: number): number => (distances.get(routes.near[edge]) ?? depth) + 1;
    const search = new Search(routes, this.paths.far, {
      admits: (edge) => beyond(edge) <= depth && exercised?.edges[edge] !== 0,
      followsUnplaced: true,
      onEdge: (edge) =>
        distances.set(routes.far[edge], Math.min(beyond(edge), distances.get(routes.far[edge]) ?? depth)),
    });
    search.startAt(of);
    while (!search.finished && search.size < LIMITS.searchBudget) search.advance();
    return distances.keys();
  }

  stepper(direction: Direction): Stepper {
    return new Stepper(this.routes(direction), this.paths.far);
  }

  spread(of: readonly Selection[], direction: Direction, options: SpreadOptions): Spread {
    return spread(this.routes(direction), this.paths.direct, of, options);
  }

  callEdges(): readonly CallEdge[] {
    this.knownCallEdges ??= this.tables.callEdges ?? findCallEdges(this.routes("downstream"), this.adjacency);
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
