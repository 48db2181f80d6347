/**
 * A search that matches each return to its call and each load to its store.
 *
 * A *state* is a part (an access path) of a node, in one instance of the node's function, within a *frame*. A frame is
 * opened when the search enters a function, and is keyed by the state it enters at; its exits are the function's summary
 * for that state, and go only to those who entered (Reps, Horwitz and Sagiv 1995). Outside any frame the caller is not
 * known, so the search may leave to every caller. Shared nodes lie outside any frame.
 *
 * Upstream and downstream are the same search over reversed edges.
 */

import { CONFIDENCES } from "../graph/tables.ts";
import { UNPLACED } from "../graph/transfer.ts";
import { NONE } from "../ir/unit.ts";
import type { Key } from "../link/keys.ts";
import { Column } from "../support/column.ts";
import { Counts } from "../support/counts.ts";
import { listAt, listHas } from "../support/lists.ts";
import { TupleTable } from "../support/tuple-table.ts";
import { Agenda } from "./agenda.ts";
import type { GapRow } from "./gap-index.ts";
import { ATOM, type Path, type Paths, WHOLE } from "./paths.ts";
import { Doubt, type Order, Ranking } from "./ranking.ts";
import { Receivers, type Tag } from "./receivers.ts";
import type { Selection } from "./results.ts";
import { Move, type Routes } from "./routes.ts";

const NO_FRAME = -1;
const NO_GAPS: readonly GapRow[] = [];

const GUESSED = CONFIDENCES.indexOf("guessed");

export interface SearchHooks {
  /** How to seek a witness. Without it, the nearest states go first. */
  readonly order?: Order;
  /** Crosses the edges of writes whose place is not known. Otherwise each is a gap. */
  readonly followsUnplaced?: boolean;
  /** Whether the search may cross an edge to its far end. */
  readonly admits?: (edge: number, node: number) => boolean;
  /** Told of each new state, and of the edge that led to it. */
  readonly onState?: (state: number, node: number, path: Path) => void;
  /** How many keys a path may keep at a node, in place of the search's own bound. With it, a whole covers its parts. */
  readonly longestAt?: (node: number) => number;
  /** Told of each crossing, even one that leads to a known state. */
  readonly onEdge?: (edge: number) => void;
}

export class Search {
  /** Rows of frame, node, path, instance and tag. */
  private readonly states = new TupleTable(5);
  private readonly previous = new Column();
  private readonly via = new Column();
  /** For a state reached by coming back from a call, the exit that it came from and the edge that went in. Otherwise `NONE`. */
  private readonly exitTaken = new Column();
  private readonly entryTaken = new Column();
  /** Rows of the node, path, instance and tag of the state that opens it, then the tag of the first parameter. */
  private readonly frames = new TupleTable(5);
  private readonly receivers?: Receivers;
  /** By frame: pairs of calling state and edge. */
  private readonly callers: number[][] = [];
  private readonly exits: number[][] = [];
  private readonly pathsSeen = new TupleTable(2);
  private readonly pathCounts: Counts;
  private readonly agenda = new Agenda();
  private readonly ranking?: Ranking;
  private hasBlurred = false;
  /** Whether the last crossing cut a path short. */
  private hasJustBlurred = false;
  /** By node: its newest state plus one. */
  private readonly latest: Counts;
  /** By state: the one before it at its node. */
  private readonly earlier = new Column();
  /** By frame: the state that opens it. */
  private readonly openers = new Column();
  /** By frame: how many calls deep it was first opened. */
  private readonly depths = new Column();

  constructor(
    private readonly routes: Routes,
    private readonly paths: Paths,
    private readonly hooks: SearchHooks = {},
  ) {
    this.pathCounts = new Counts(routes.tables.nodes.count);
    this.latest = new Counts(routes.tables.nodes.count);
    if (hooks.order) this.ranking = new Ranking(hooks.order);
    if (routes.forward && !hooks.longestAt) this.receivers = new Receivers(routes.tables);
  }

  get size(): number {
    return this.states.size;
  }

  get finished(): boolean {
    return this.agenda.isEmpty;
  }

  /** The node at which the search would go on. */
  get frontier(): number {
    return this.states.get(this.agenda.peek(), 1);
  }

  startAt(selections: readonly Selection[], framed = false): void {
    for (const { node, path } of selections) this.startIn(node, this.paths.of(path), framed);
  }

  /** Starts in every instance of a node's function. If `framed`, the search does not leave it for its callers. */
  startIn(node: number, path: Path, framed: boolean): void {
    for (let instance = 0; instance < this.instanceCount(node); instance++) {
      if (framed) this.open(node, path, instance);
      else this.reach(NO_FRAME, node, path, instance, NONE, NONE, NONE);
    }
  }

  /** The node of the start from which a state was first reached. */
  startOf(state: number): number {
    return this.states.get(this.firstBefore(state), 1);
  }

  /** The part that a state's witness leads to if no path is cut short, once crowded nodes have made that common. */
  sharpPath(state: number): readonly Key[] | undefined {
    if (!this.hasBlurred) return this.paths.keysOf(this.states.get(state, 2));
    const exact = this.paths.unbounded();
    let path = exact.of(this.paths.keysOf(this.states.get(this.firstBefore(state), 2)));
    for (const edge of this.witness(state)) if (path !== NONE) path = this.routes.carry(exact, path, edge);
    return path === NONE ? undefined : exact.keysOf(path);
  }

  hasVisited(node: number): boolean {
    return this.latest.get(node) > 0;
  }

  nodeOf(state: number): number {
    return this.states.get(state, 1);
  }

  pathOf(state: number): Path {
    return this.states.get(state, 2);
  }

  instanceOf(state: number): number {
    return this.states.get(state, 3);
  }

  isFramed(state: number): boolean {
    return this.states.get(state, 0) !== NO_FRAME;
  }

  /** A node's newest state, or `NONE`. `earlierAtNode` leads to the others. */
  lastAt(node: number): number {
    return this.latest.get(node) - 1;
  }

  earlierAtNode(state: number): number {
    return this.earlier.get(state);
  }

  /** Within a frame the caller is known, so callers that were lost are of no concern. */
  gapsAt(state: number): readonly GapRow[] {
    const node = this.states.get(state, 1);
    const gaps = this.routes.hasGaps[node] ? this.routes.gaps.at(node) : undefined;
    if (!gaps) return NO_GAPS;
    const open = this.hooks.followsUnplaced ? gaps.filter(({ isUnplaced }) => !isUnplaced) : gaps;
    return this.states.get(state, 0) === NO_FRAME ? open : open.filter(({ isEntry }) => !isEntry);
  }

  /** Opens the frame of a function's instance with no caller, to find its summary. */
  open(node: number, path: Path, instance: number, from = NONE, edge = NONE, tag = NONE, context = NONE): number {
    const frame = this.frames.id(node, path, instance, tag, context);
    if (this.frames.added) {
      this.depths.push(from === NONE ? 1 : this.depthOf(from) + 1);
      this.openers.push(this.states.size);
      this.callers.push([]);
      this.exits.push([]);
      this.reach(frame, node, path, instance, tag, from, edge);
    }
    return frame;
  }

  /** The states at which a frame may be left. */
  exitsOf(frame: number): readonly number[] {
    return this.exits[frame];
  }

  leavesAt(frame: number, node: number): boolean {
    return this.exits[frame].some((state) => this.states.get(state, 1) === node);
  }

  /** Follows the edges of the next state that is waiting. */
  advance(): void {
    const { routes, states } = this;
    const state = this.agenda.take();
    const [frame, node] = [states.get(state, 0), states.get(state, 1)];
    if (this.isCovered(frame, node, states.get(state, 2), states.get(state, 3), states.get(state, 4))) return;
    for (let at = routes.first(node, Move.local); at < routes.first(node, Move.enter); at++)
      this.follow(state, routes.edges[at]);
    for (let at = routes.first(node, Move.enter); at < routes.first(node, Move.leave); at++)
      this.enter(state, routes.edges[at]);
    const [first, end] = [routes.first(node, Move.leave), routes.first(node, Move.leave + 1)];
    if (frame === NO_FRAME) for (let at = first; at < end; at++) this.leaveToAnyCaller(state, routes.edges[at]);
    else if (first < end) {
      this.exits[frame].push(state);
      const callers = this.callers[frame];
      for (let at = 0; at < callers.length; at += 2) this.comeBack(state, callers[at], callers[at + 1]);
    }
  }

  /** The edges from a start to a state, in the order in which they were crossed. */
  witness(end: number): number[] {
    const edges: number[] = [];
    /** The calls that the walk has gone back into: where each was made, and by which edge. */
    const calls: (readonly [caller: number, entry: number])[] = [];
    for (let state = end; ; ) {
      const returned = this.exitTaken.get(state) !== NONE;
      const opensFrame = !returned && this.isEntry(state);
      if (opensFrame && calls.length > 0) {
        const [caller, entry] = calls.pop() as readonly [number, number];
        edges.push(entry);
        state = caller;
      } else if (this.via.get(state) === NONE) return edges.reverse();
      else {
        edges.push(this.via.get(state));
        if (returned) calls.push([this.previous.get(state), this.entryTaken.get(state)]);
        state = returned ? this.exitTaken.get(state) : this.previous.get(state);
      }
    }
  }

  /**
   * Whether another state leads to all that this one does: one for a larger part, or one outside any frame, which may
   * leave to every caller. Downstream, a whole object does not cover its parts, since some edges pass only parts.
   */
  private isCovered(frame: number, node: number, path: Path, instance: number, tag: Tag): boolean {
    const { states, paths } = this;
    if (this.earlier.get(this.lastAt(node)) === NONE) return false;
    if (tag !== NONE && states.find(frame, node, path, instance, NONE) !== NONE) return true;
    if (path === ATOM && this.has(frame, node, WHOLE, instance, tag)) return true;
    for (let part = path; ; part = paths.parentOf(part)) {
      if (part !== path && this.has(frame, node, part, instance, tag)) return true;
      if (frame !== NO_FRAME && this.has(NO_FRAME, node, part, instance, tag)) return true;
      if (paths.keysOf(part).length <= (this.routes.forward && !this.hooks.longestAt ? 1 : 0)) return false;
    }
  }

  /** A state of no known class stands for every class. */
  private has(frame: number, node: number, path: Path, instance: number, tag: Tag): boolean {
    const { states } = this;
    return (
      states.find(frame, node, path, instance, NONE) !== NONE ||
      (tag !== NONE && states.find(frame, node, path, instance, tag) !== NONE)
    );
  }

  private depthOf(state: number): number {
    return this.isFramed(state) ? this.depths.get(this.states.get(state, 0)) : 0;
  }

  private contextOf(state: number): Tag {
    const frame = this.states.get(state, 0);
    return frame === NO_FRAME ? NONE : this.frames.get(frame, 4);
  }

  private tagAcross(state: number, edge: number, context: Tag = NONE): Tag {
    return this.receivers?.across(edge, this.states.get(state, 4), context) ?? NONE;
  }

  private firstBefore(state: number): number {
    let start = state;
    while (this.previous.get(start) !== NONE) start = this.previous.get(start);
    return start;
  }

  private isEntry(state: number): boolean {
    return this.isFramed(state) && this.openers.get(this.states.get(state, 0)) === state;
  }

  private instanceCount(node: number): number {
    const { nodes, functions } = this.routes.tables;
    return nodes.function[node] === NONE ? 1 : functions[nodes.function[node]].instanceCount;
  }

  /** The path at the far end of an edge, or `NONE` if the search does not get there. */
  private cross(state: number, edge: number): Path {
    const { routes, paths } = this;
    const node = routes.far[edge];
    this.hasJustBlurred = false;
    if (this.hooks.admits?.(edge, node) === false) return NONE;
    const path = routes.carry(paths, this.states.get(state, 2), edge);
    if (path === NONE || path === WHOLE || path === ATOM) return path;
    const longest = this.hooks.longestAt?.(node);
    if (longest === undefined) return paths.keysOf(path).length === 1 ? path : this.bounded(node, path);
    return paths.keysOf(path).length <= longest ? path : paths.of(paths.keysOf(path), longest);
  }

  private bounded(node: number, path: Path): Path {
    if (this.pathsSeen.find(node, path) !== NONE) return path;
    const count = this.pathCounts.get(node);
    const keys = this.paths.keysOf(path);
    const { perNode } = this.paths;
    const kept = count < perNode ? path : this.paths.of(keys, count < perNode * 2 ? 3 : count < perNode * 3 ? 2 : 1);
    this.hasJustBlurred = kept !== path;
    this.hasBlurred ||= this.hasJustBlurred;
    if (this.pathsSeen.add(node, kept)) this.pathCounts.set(node, count + 1);
    return kept;
  }

  private follow(state: number, edge: number): void {
    const { tables, far } = this.routes;
    if (tables.edges.transfer[edge] === UNPLACED && !this.hooks.followsUnplaced) return;
    const when = tables.edges.when[edge];
    const [node, instance] = [far[edge], this.states.get(state, 3)];
    const fromShared = tables.nodes.function[this.nodeOf(state)] === NONE;
    if (!fromShared && when !== 0 && !listHas(tables.lists, when, instance)) return;
    const path = this.cross(state, edge);
    if (path === NONE) return;
    const tag = this.tagAcross(state, edge, this.contextOf(state));
    if (tables.nodes.function[node] === NONE) this.reach(NO_FRAME, node, path, 0, tag, state, edge);
    else if (!fromShared) this.reach(this.states.get(state, 0), node, path, instance, tag, state, edge);
    else if (when !== 0)
      for (const own of listAt(tables.lists, when)) this.reach(NO_FRAME, node, path, own, tag, state, edge);
    else
      for (let own = 0; own < this.instanceCount(node); own++) this.reach(NO_FRAME, node, path, own, tag, state, edge);
  }

  /** The list of an edge's pairs of instances. */
  private pairsOf(edge: number): number {
    const { links, edges } = this.routes.tables;
    return links.instances[edges.link[edge]];
  }

  private enter(state: number, edge: number): void {
    const { start, items: pairs } = this.routes.tables.lists;
    const list = this.pairsOf(edge);
    const instance = this.states.get(state, 3);
    const { receivers, states } = this;
    const node = this.routes.far[edge];
    const receiver = receivers?.ofCall(edge, states.get(state, 4), this.contextOf(state)) ?? NONE;
    if (receivers?.reaches(edge, receiver) === false) return;
    let path: Path | undefined;
    for (let at = start[list]; at < start[list + 1]; at += 2) {
      if (pairs[at] !== instance) continue;
      path ??= this.cross(state, edge);
      if (path === NONE) return;
      this.hooks.onEdge?.(edge);
      const context = receivers?.bounded(~node, receiver);
      const frame = this.open(node, path, pairs[at + 1], state, edge, this.tagAcross(state, edge), context);
      this.callers[frame].push(state, edge);
      for (const exit of this.exits[frame]) this.comeBack(exit, state, edge);
    }
  }

  private comeBack(exit: number, caller: number, entry: number): void {
    const { routes, states } = this;
    const node = states.get(exit, 1);
    for (const edge of routes.exits(routes.tables.edges.link[entry])) {
      const path = routes.near[edge] === node ? this.cross(exit, edge) : NONE;
      if (path === NONE) continue;
      const tag = this.tagAcross(exit, edge, this.contextOf(caller));
      this.reach(states.get(caller, 0), routes.far[edge], path, states.get(caller, 3), tag, caller, edge, exit, entry);
    }
  }

  private leaveToAnyCaller(state: number, edge: number): void {
    const { start, items: pairs } = this.routes.tables.lists;
    const list = this.pairsOf(edge);
    const instance = this.states.get(state, 3);
    for (let at = start[list]; at < start[list + 1]; at += 2) {
      const path = pairs[at + 1] === instance ? this.cross(state, edge) : NONE;
      if (path !== NONE)
        this.reach(NO_FRAME, this.routes.far[edge], path, pairs[at], this.tagAcross(state, edge), state, edge);
    }
  }

  private reach(
    frame: number,
    node: number,
    path: Path,
    instance: number,
    tag: Tag,
    from: number,
    edge: number,
    exit = NONE,
    entry = NONE,
  ): void {
    if (edge !== NONE) this.hooks.onEdge?.(edge);
    const state = this.states.id(frame, node, path, instance, tag);
    if (!this.states.added) return;
    this.earlier.push(this.lastAt(node));
    this.latest.set(node, state + 1);
    this.previous.push(from);
    this.via.push(edge);
    this.exitTaken.push(exit);
    this.entryTaken.push(entry);
    this.agenda.add(state, this.ranking ? this.rank(this.ranking, state, from, edge) : 0);
    this.hooks.onState?.(state, node, path);
  }

  private rank(ranking: Ranking, state: number, from: number, edge: number): number {
    const { routes } = this;
    const [depth, length] = [this.depthOf(state), this.paths.keysOf(this.pathOf(state)).length];
    if (edge === NONE) return ranking.next(NONE, this.earlier.get(state), Doubt.none, depth, 0, length);
    const isGuessed = routes.tables.edges.confidence[edge] === GUESSED;
    const doubt = (isGuessed ? Doubt.guessed : Doubt.none) | (this.hasJustBlurred ? Doubt.blurred : Doubt.none);
    return ranking.next(from, this.earlier.get(state), doubt, depth, routes.degree(routes.near[edge]), length);
  }
}
