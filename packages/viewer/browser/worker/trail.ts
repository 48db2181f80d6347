/**
 * A *trail* is a set of edges that the query engine found, read in one direction: a lineage or a witness. Nothing else is
 * ever drawn. A *hop* leads along it from one drawn state to the next, past temporaries and through folded functions.
 */
import { addTo, type Direction, memo, NONE, WHOLE } from "@dtg/core";
import type { Project } from "./project.ts";

/** A temporary with more ways on is drawn, since each way in would otherwise repeat them all. */
const MOST_WAYS_PAST_TEMPORARY = 3;
/** Ends the walk through a folded function that calls much of the program. It is then drawn as a box too. */
const MOST_PLACES_WALKED = 20_000;

export interface Hiding {
  readonly hidesTemporaries: boolean;
  /** Rows of functions. */
  readonly folded: ReadonlySet<number>;
  /** States that are drawn whatever they are. */
  readonly pinned: ReadonlySet<number>;
}

export interface Hop {
  /** `NONE` if the value ends inside the folded function. */
  readonly far: number;
  readonly fold: number;
  /** Each in the order in which data flows. */
  readonly ways: number[][];
}

interface Call {
  readonly link: number;
  readonly outer?: Call;
}

/** Where a walk has got to, with the part of the state that it follows and the hidden calls that it is in. */
interface Place {
  readonly node: number;
  readonly path: number;
  readonly fold: number;
  readonly call?: Call;
  readonly before?: Place;
  readonly edge: number;
}

export class Trail {
  private readonly onward = new Map<number, number[]>();
  private readonly reached: Set<number>;
  private readonly knownHops = new Map<number, Hop[]>();
  private readonly isForward: boolean;
  private readonly far: Int32Array;

  constructor(
    private readonly project: Project,
    readonly direction: Direction,
    origins: readonly number[],
    edges: readonly number[],
    private readonly hiding: Hiding,
  ) {
    const { from, to } = project.tables.edges;
    this.isForward = direction === "downstream";
    this.far = this.isForward ? to : from;
    for (const edge of new Set(edges)) addTo(this.onward, (this.isForward ? from : to)[edge], edge);
    this.reached = new Set([...origins, ...edges.map((edge) => this.far[edge])]);
  }

  has(node: number): boolean {
    return this.reached.has(node);
  }

  hopsFrom(node: number): readonly Hop[] {
    return memo(this.knownHops, node, () => this.walk(node));
  }

  private walk(start: number): Hop[] {
    const hops = new Map<string, Hop>();
    const arrive = (far: number, place: Place) => {
      const { fold } = place;
      const hop = memo(hops, `${far} ${fold}`, (): Hop => ({ far, fold, ways: [] }));
      hop.ways.push(this.wayTo(place));
    };
    const entries: Place[] = [];
    const seen = new Set<string>();
    const places: Place[] = [{ node: start, path: WHOLE, fold: NONE, edge: NONE }];
    for (const place of places) {
      if (places.length > MOST_PLACES_WALKED) break;
      for (const edge of this.onward.get(place.node) ?? []) {
        const next = this.cross(place, edge);
        if (!next) continue;
        if (!this.isHidden(next)) {
          arrive(next.node, next);
          continue;
        }
        const key = `${next.node} ${next.path} ${next.fold} ${next.call?.link}`;
        if (seen.has(key)) continue;
        seen.add(key);
        places.push(next);
        if (next.fold !== place.fold) entries.push(next);
      }
    }
    const passed = new Set(places.length > MOST_PLACES_WALKED ? [] : [...hops.values()].map(({ fold }) => fold));
    for (const entry of entries) if (!passed.has(entry.fold)) arrive(NONE, entry);
    return [...hops.values()];
  }

  /** Nothing if the edge returns to another call, or loads another part, than the walk came by. */
  private cross(place: Place, edge: number): Place | undefined {
    const { tables, paths } = this.project;
    const node = this.far[edge];
    const owner = tables.nodes.function[node];
    const transfer = tables.edges.transfer[edge];
    const crossed = paths.cross(transfer, place.path, this.isForward);
    // Which part of its first state the walk follows is not known, so it may be one that such an edge lets through.
    if (crossed === NONE && place.path !== WHOLE && !tables.transfers[transfer].partsOnly) return undefined;
    const fold = place.fold === NONE && this.isFolded(node) ? owner : place.fold;
    const link = tables.edges.link[edge];
    let { call } = place;
    if (owner === NONE) call = undefined;
    else if (link !== NONE && this.project.isPass(edge) === this.isForward) {
      if (fold !== NONE) call = { link, outer: call };
    } else if (link !== NONE && call) {
      if (call.link !== link) return undefined;
      call = call.outer;
    }
    return { node, path: crossed === NONE ? WHOLE : crossed, fold, call, before: place, edge };
  }

  private isFolded(node: number): boolean {
    return !this.hiding.pinned.has(node) && this.hiding.folded.has(this.project.tables.nodes.function[node]);
  }

  private isHidden({ node, call, fold }: Place): boolean {
    if (this.hiding.pinned.has(node)) return false;
    if (call || this.isFolded(node)) return true;
    // What comes out of a folded function is drawn, so that one arrow is one function.
    if (fold !== NONE || !this.hiding.hidesTemporaries || !this.project.isTemporary(node)) return false;
    const ways = this.onward.get(node)?.length ?? 0;
    return ways > 0 && ways <= MOST_WAYS_PAST_TEMPORARY;
  }

  private wayTo(end: Place): number[] {
    const edges: number[] = [];
    for (let place = end; place.before; place = place.before) edges.push(place.edge);
    return this.isForward ? edges.reverse() : edges;
  }
}
