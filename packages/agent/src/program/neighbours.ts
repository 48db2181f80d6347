/** The named states around a position in a lineage. Temporaries, and states that only go on holding a value, are passed. */
import {
  addTo,
  type Direction,
  EDGE_OP_NAMES,
  type Gap,
  type Location,
  NODE_KINDS,
  NODE_ROLES,
  NONE,
  type Position,
  type Stride,
} from "@dtg/core";
import { isIdle, isReload, isStorage } from "./carried.ts";
import { byPlace, placeOf } from "./places.ts";
import type { Program } from "./program.ts";
import { isNamed } from "./states.ts";
import { edgeLocation } from "./steps.ts";

/** A view is read by a model, which has no use for more. */
const MOST_NEIGHBOURS = 300;
/** Keeps a view of a crowded node well under a second. */
const MOST_POSITIONS = 20_000;

export interface Neighbour {
  readonly node: number;
  /** One for each part of the node that is reached. */
  readonly positions: Position[];
  /** From the state before it, in the order crossed. */
  readonly edges: readonly number[];
  /** The neighbour that it follows, unless it is next to the start. */
  readonly after?: Neighbour;
  readonly distance: number;
  /** The value gets here and no further. It may have no name. */
  readonly isEnd: boolean;
  /** The edges by which it went into collapsed functions. */
  readonly collapsed: readonly number[];
}

export interface Surroundings {
  readonly direction: Direction;
  readonly radius: number;
  /** The most positions to pass. */
  readonly budget?: number;
  isCollapsed?(row: number): boolean;
  /** Whether an edge may be crossed. */
  readonly admits?: (edge: number) => boolean;
  /** Whether a function may be left by this link, where the walk did not enter it. */
  mayLeaveBy?(link: number): boolean;
}

export interface Neighbourhood {
  /** Nearest first. */
  readonly neighbours: readonly Neighbour[];
  readonly gaps: readonly Gap[];
}

interface Trip extends Stride {
  readonly collapsed: readonly number[];
  readonly isEnd?: boolean;
}

const contextOf = ({ node, calls }: Position): string => `${node} ${calls.map(({ link }) => link)}`;
const partOf = ({ node, path }: Position): string => `${node} ${path}`;
const keyOf = (position: Position): string => `${contextOf(position)} ${position.path} ${position.instances}`;

export function neighbourhood(program: Program, start: readonly Position[], around: Surroundings): Neighbourhood {
  const explorer = new Explorer(program, around, start);
  const byContext = new Map<string, Neighbour>();
  const byPart = new Map<string, Neighbour>();
  let ring = new Map<Neighbour | undefined, Position[]>([[undefined, [...start]]]);
  for (let distance = 1; distance <= around.radius; distance++) {
    const next = new Map<Neighbour | undefined, Position[]>();
    for (const [after, positions] of ring) {
      for (const { to, edges, collapsed, isEnd = false } of explorer.tripsFrom(positions)) {
        let known = byContext.get(contextOf(to));
        if (known) known.positions.push(to);
        // Each call next to the start is a way to choose. Further off, a state is listed once, whichever call leads to it.
        else if (distance > 1) known = byPart.get(partOf(to));
        if (!known && byContext.size === MOST_NEIGHBOURS) explorer.cutAt ??= to.node;
        else if (!known) {
          known = { node: to.node, positions: [to], edges, after, distance, isEnd, collapsed };
          byContext.set(contextOf(to), known);
          byPart.set(partOf(to), known);
        }
        const isRecursion = to.calls.length > 0 && start.some((one) => partOf(one) === partOf(to));
        if (known && !isEnd && !isRecursion) addTo(next, known, to);
      }
    }
    ring = next;
  }
  return { neighbours: [...byContext.values()], gaps: explorer.gaps() };
}

class Explorer {
  cutAt?: number;
  private readonly stepper;
  private readonly seen: Set<string>;
  private readonly diagnostics = new Set<number>();
  private readonly home: number;

  constructor(
    private readonly program: Program,
    private readonly around: Surroundings,
    start: readonly Position[],
  ) {
    this.stepper = program.snapshot.engine.stepper(around.direction);
    this.seen = new Set(start.map(keyOf));
    this.home = program.tables.nodes.function[start[0].node];
  }

  gaps(): Gap[] {
    const { program, cutAt } = this;
    const gaps = program.snapshot.records.gaps({ gaps: [...this.diagnostics] });
    if (cutAt === undefined) return gaps;
    const message = `the view was cut short at ${program.stateName(cutAt)}; source-to-sink searches further`;
    return [{ reason: "view-limit", location: program.stateLocation(cutAt), message }, ...gaps];
  }

  /** To the next named states and then to the lines where the value ends, each in source order. */
  tripsFrom(positions: readonly Position[]): Trip[] {
    const pending: Trip[] = positions.map((to) => ({ to, edges: [], collapsed: [] }));
    const named: Trip[] = [];
    const ends: Trip[] = [];
    for (const trip of pending) {
      for (const gap of this.stepper.gapsAt(trip.to)) this.diagnostics.add(gap);
      for (const onward of this.onward(trip)) {
        const key = keyOf(onward.to);
        if (this.seen.has(key)) continue;
        if (this.seen.size >= (this.around.budget ?? MOST_POSITIONS)) {
          this.cutAt ??= onward.to.node;
          break;
        }
        this.seen.add(key);
        (onward.isEnd ? ends : this.isShown(onward) ? named : pending).push(onward);
      }
      if (trip.edges.length > 0 && this.endsAt(trip)) ends.push({ ...trip, isEnd: true });
    }
    // An end says only that a line uses the value, which any other trip through that line says too.
    const lineOf = (edge: number): string => placeOf(edgeLocation(this.program, edge));
    // Trips share most of their edges.
    const crossed = new Set<number>();
    for (const { edges } of named) for (const edge of edges) crossed.add(edge);
    const told = new Set([...crossed].filter((edge) => !isIdle(this.program, edge)).map(lineOf));
    const news = ends.filter(({ edges }) => {
      const line = lineOf(edges[edges.length - 1]);
      return !told.has(line) && told.add(line);
    });
    const placed = [...named, ...news].map((trip) => ({
      trip,
      at: edgeLocation(this.program, tellingEdge(this.program, trip.edges)),
    }));
    return placed
      .sort((a, b) => Number(a.trip.isEnd ?? 0) - Number(b.trip.isEnd ?? 0) || byPlace(a.at, b.at))
      .map(({ trip }) => trip);
  }

  private *onward({ to: from, edges, collapsed }: Trip): Generator<Trip> {
    for (const {
      to,
      edges: [edge],
    } of this.stepper.next(from)) {
      if (this.around.admits?.(edge) === false) continue;
      const link = this.program.tables.edges.link[edge];
      if (link !== NONE && from.calls.length + to.calls.length === 0 && this.around.mayLeaveBy?.(link) === false)
        continue;
      const enters = to.calls.length > from.calls.length;
      if (!enters || !this.around.isCollapsed?.(this.program.tables.nodes.function[to.node])) {
        yield { to, edges: [...edges, edge], collapsed };
        continue;
      }
      const { strides, gaps, cutAt } = this.stepper.through(to, this.around.admits);
      for (const gap of gaps) this.diagnostics.add(gap);
      this.cutAt ??= cutAt;
      const jumped = [...collapsed, edge];
      for (const out of strides) yield { to: out.to, edges: [...edges, edge, ...out.edges], collapsed: jumped };
      if (strides.length === 0) yield { to, edges: [...edges, edge], collapsed: jumped, isEnd: true };
    }
  }

  private isShown({ to: { node }, edges: crossed }: Trip): boolean {
    const { nodes } = this.program.tables;
    const owner = nodes.function[node];
    if (!isNamed(this.program, node)) return false;
    if (owner !== NONE && owner !== this.home && this.around.isCollapsed?.(owner)) return false;
    const role = NODE_ROLES[nodes.role[node]];
    if (role === "argument") return false;
    const isHeld = (edge: number): boolean => isIdle(this.program, edge) || isReload(this.program, edge);
    if (this.around.direction === "downstream") return !isHeld(crossed[crossed.length - 1]);
    // Upstream, what matters of a changed object is what was written, which comes next.
    const { inStart, inEdges } = this.program.snapshot.engine.adjacency;
    const arriving = inEdges.subarray(inStart[node], inStart[node + 1]);
    return arriving.length === 0 || ((role !== "changed" || isStorage(this.program, node)) && !arriving.every(isHeld));
  }

  /** A variable that goes out of use is no news; a call, a test, a result or a literal is. */
  private endsAt({ to: { node }, edges }: Trip): boolean {
    const kind = NODE_KINDS[this.program.tables.nodes.kind[node]];
    return this.stepper.isEnd(node) && kind !== "effect" && !isIdle(this.program, edges[edges.length - 1]);
  }
}

/** The edge that says most about a step: the first into or out of a function, else the first that does something. */
export function tellingEdge(program: Program, crossed: readonly number[]): number {
  const { edges } = program.tables;
  return (
    crossed.find((edge) => edges.link[edge] !== NONE) ??
    crossed.find((edge) => !isIdle(program, edge) && EDGE_OP_NAMES[edges.op[edge]] !== "argument") ??
    crossed[crossed.length - 1]
  );
}

/** The line that shows a step best. Upstream that is where the earlier state was made, unless a caller handed it in. */
export function stepLocation(program: Program, { node, edges, isEnd }: Neighbour, direction: Direction): Location {
  if (edges.length === 0) return program.stateLocation(node);
  if (isEnd) return edgeLocation(program, edges[edges.length - 1]);
  const { nodes } = program.tables;
  const telling = tellingEdge(program, edges);
  const isHandedIn = NODE_KINDS[nodes.kind[node]] === "parameter" && program.tables.edges.link[telling] !== NONE;
  const isMade = direction === "upstream" && !isHandedIn && nodes.function[node] !== NONE;
  return isMade ? program.stateLocation(node) : edgeLocation(program, telling);
}
