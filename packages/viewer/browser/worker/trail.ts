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

/** The part of a state in which the value is, and the calls that it has entered. */
export interface Progress {
  readonly path: number;
  readonly call?: Call;
}

export const OUTSET: Progress = { path: WHOLE };

/** Where a walk has got to. */
interface Place extends Progress {
  readonly node: number;
  readonly fold: number;
  readonly before?: Place;
  readonly edge: number;
}

/** The edges of a lineage that are wanted, or lie on a way from its start to one that is. */
export function leadingTo(
  project: Project,
  direction: Direction,
  edges: readonly number[],
  isWanted: (edge: number) => boolean,
): number[] {
  const { from, to } = project.tables.edges;
  const [near, far] = direction === "downstream" ? [from, to] : [to, from];
  const arriving = new Map<number, number[]>();
  for (const edge of edges) addTo(arriving, far[edge], edge);
  const kept = new Set(edges.filter(isWanted));
  for (const edge of kept) {
    for (const before of arriving.get(near[edge]) ?? []) kept.add(before);
    arriving.delete(near[edge]);
  }
  return edges.filter((edge) => kept.has(edge));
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
    const places: Place[] = [{ ...OUTSET, node: start, fold: NONE, edge: NONE }];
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

  /** How the value arrives at the far end of a hop. Nothing if, coming as it does, it cannot take the hop. */
  follow(start: Progress, { ways }: Hop): Progress | undefined {
    const along = (way: readonly number[]) =>
      (this.isForward ? way : way.toReversed()).reduce<Progress | undefined>(
        (progress, edge) => progress && this.advance(progress, edge, true),
        start,
      );
    return ways.map(along).find((progress) => progress !== undefined);
  }

  /** Nothing if the edge returns to another call, or loads another part, than the value came by. */
  private advance({ path, call }: Progress, edge: number, notesCalls: boolean): Progress | undefined {
    const { tables, paths } = this.project;
    const [transfer, link] = [tables.edges.transfer[edge], tables.edges.link[edge]];
    const crossed = paths.cross(transfer, path, this.isForward);
    // Which part of its first state a walk follows is not known, so it may be one that such an edge lets through.
    if (crossed === NONE && path !== WHOLE && !tables.transfers[transfer].partsOnly) return undefined;
    const after = (inside?: Call): Progress => ({ path: crossed === NONE ? WHOLE : crossed, call: inside });
    if (tables.nodes.function[this.far[edge]] === NONE) return after();
    if (link === NONE) return after(call);
    if (this.project.isPass(edge) === this.isForward) return after(notesCalls ? { link, outer: call } : call);
    return call && call.link !== link ? undefined : after(call?.outer);
  }

  /** Only the calls within a fold are noted, since they hide all that lies in them. */
  private cross(place: Place, edge: number): Place | undefined {
    const node = this.far[edge];
    const fold = place.fold === NONE && this.isFolded(node) ? this.project.tables.nodes.function[node] : place.fold;
    const progress = this.advance(place, edge, fold !== NONE);
    return progress && { ...progress, node, fold, before: place, edge };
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
