/**
 * A lineage, one edge at a time. `Search` visits each state once, whoever called; a walk by hand must know how it came,
 * so a position carries the calls that it is inside. That context means the same in both directions, so a walk may turn.
 */
import { NONE } from "../ir/unit.ts";
import { listAt, listHas } from "../support/lists.ts";
import { ATOM, type Path, type Paths } from "./paths.ts";
import type { Selection } from "./results.ts";
import { Move, type Routes } from "./routes.ts";
import { Search } from "./search.ts";

/** Enough for the summary of nearly any function, in a few hundredths of a second. */
const STATES_PER_SUMMARY = 30_000;

export interface OpenCall {
  readonly link: number;
  /** The caller's node by which the call was entered. */
  readonly node: number;
  /** Of the caller. */
  readonly instances: readonly number[];
}

export interface Position extends Selection {
  /** The value is a number or text, though the node may be other things too. */
  readonly isAtom?: boolean;
  readonly instances: readonly number[];
  /** Outermost first. With none, the function may be left for any caller. */
  readonly calls: readonly OpenCall[];
}

export interface Stride {
  readonly edges: readonly number[];
  readonly to: Position;
}

export class Stepper {
  constructor(
    private readonly routes: Routes,
    private readonly paths: Paths,
  ) {}

  start({ node, path }: Selection): Position {
    return { node, path, instances: this.instancesAt(node), calls: [] };
  }

  /** Each of one edge. */
  next(from: Position): Stride[] {
    const { routes } = this;
    const strides: Stride[] = [];
    for (let move: number = Move.local; move <= Move.leave; move++) {
      for (let at = routes.first(from.node, move); at < routes.first(from.node, move + 1); at++) {
        const to = this.cross(from, routes.edges[at], move);
        if (to) strides.push({ edges: [routes.edges[at]], to });
      }
    }
    return strides;
  }

  /** From the start of the innermost call to all that it lets out: in its caller, and in shared states. */
  through(entry: Position, admits?: (edge: number) => boolean): { strides: Stride[]; gaps: number[]; cutAt?: number } {
    const { nodes } = this.routes.tables;
    const shared: number[] = [];
    const gaps = new Set<number>();
    const search: Search = new Search(this.routes, this.paths, {
      followsUnplaced: true,
      admits: (edge) => nodes.function[this.routes.near[edge]] !== NONE && admits?.(edge) !== false,
      onState: (state, node) => {
        if (nodes.function[node] === NONE) shared.push(state);
        for (const { diagnostic } of search.gapsAt(state)) gaps.add(diagnostic);
      },
    });
    const frames = entry.instances.map((instance) => search.open(entry.node, this.pathOf(entry), instance));
    while (!search.finished && search.size < STATES_PER_SUMMARY) search.advance();

    const strideTo = (state: number, calls: readonly OpenCall[]): Stride => ({
      edges: search.witness(state),
      to: {
        node: search.nodeOf(state),
        ...this.partOf(search.pathOf(state)),
        instances: [search.instanceOf(state)],
        calls,
      },
    });
    const returns = frames
      .flatMap((frame) => search.exitsOf(frame))
      .map((exit) => strideTo(exit, entry.calls))
      .flatMap(({ edges, to }) =>
        this.next(to)
          .filter((out) => out.to.calls.length < entry.calls.length && nodes.function[out.to.node] !== NONE)
          .map((out) => ({ edges: [...edges, ...out.edges], to: out.to })),
      );
    const strides = [...returns, ...shared.map((state) => strideTo(state, []))];
    return { strides, gaps: [...gaps], cutAt: search.finished ? undefined : search.frontier };
  }

  /** Their diagnostics. Within a call the caller is known, so callers that were lost are of no concern. */
  gapsAt({ node, calls }: Position): number[] {
    if (!this.routes.hasGaps[node]) return [];
    return this.routes.gaps
      .at(node)
      .filter(({ isEntry, isUnplaced }) => !isUnplaced && !(isEntry && calls.length > 0))
      .map(({ diagnostic }) => diagnostic);
  }

  /** Whether no edge leads on from a node, for any part of it. */
  isEnd(node: number): boolean {
    return this.routes.degree(node) === 0;
  }

  private cross(from: Position, edge: number, move: number): Position | undefined {
    const { routes } = this;
    const context = move === Move.local ? this.beside(from, edge) : this.across(from, edge, move === Move.enter);
    if (!context?.instances.length) return undefined;
    const path = routes.carry(this.paths, this.pathOf(from), edge);
    return path === NONE ? undefined : { node: routes.far[edge], ...this.partOf(path), ...context };
  }

  private beside(from: Position, edge: number): Pick<Position, "instances" | "calls"> | undefined {
    const { nodes, edges, lists } = this.routes.tables;
    const [node, when] = [this.routes.far[edge], edges.when[edge]];
    const isShared = nodes.function[from.node] === NONE;
    const possible = isShared ? this.instancesAt(node) : from.instances;
    const instances = when === 0 ? possible : possible.filter((instance) => listHas(lists, when, instance));
    if (nodes.function[node] !== NONE) return { instances, calls: from.calls };
    return isShared || instances.length > 0 ? { instances: [0], calls: [] } : undefined;
  }

  private across(from: Position, edge: number, enters: boolean): Pick<Position, "instances" | "calls"> | undefined {
    const { edges, links, lists } = this.routes.tables;
    const link = edges.link[edge];
    const open = from.calls.at(-1);
    if (!enters && open && open.link !== link) return undefined;
    const pairs = listAt(lists, links.instances[link]);
    const own = enters ? 0 : 1;
    const reached = pairs.filter((_, at) => at % 2 !== own && from.instances.includes(pairs[at ^ 1]));
    const instances = [...new Set(reached)];
    if (enters) return { instances, calls: [...from.calls, { link, node: from.node, instances: from.instances }] };
    return {
      instances: open ? instances.filter((instance) => open.instances.includes(instance)) : instances,
      calls: from.calls.slice(0, -1),
    };
  }

  private instancesAt(node: number): number[] {
    const { nodes, functions } = this.routes.tables;
    const length = nodes.function[node] === NONE ? 1 : functions[nodes.function[node]].instanceCount;
    return Array.from({ length }, (_, instance) => instance);
  }

  private pathOf({ path, isAtom }: Position): Path {
    return isAtom && this.routes.forward ? ATOM : this.paths.of(path);
  }

  private partOf(path: Path): Pick<Position, "path" | "isAtom"> {
    return { path: this.paths.keysOf(path), isAtom: path === ATOM };
  }
}
