/** Finds a way for control from one point to another: out through some returns, then in through the fewest calls. */
import { type Gap, LINK_KINDS, type Location, NONE, spanLocation } from "@dtg/core";
import { type Call, callGraphOf } from "../../program/call-graph.ts";
import { type ControlFlow, controlFlowOf } from "../../program/control-flow.ts";
import type { Program } from "../../program/program.ts";

/** Enough to show that an answer is no proof. */
const MOST_GAPS = 20;

export interface Point {
  readonly flow: ControlFlow;
  readonly block: number;
  /** Where it is. Within a block, points are ordered by their ends. */
  readonly location: Location;
}

/** The part of a path that lies in one function. */
export interface Leg {
  readonly from: Point;
  readonly to: Point;
  readonly blocks: readonly number[];
  /** The call that it ends by making, or by returning to. The last leg has none. */
  readonly call?: Call;
  readonly returns?: true;
}

interface Frame {
  readonly point: Point;
  readonly legs: readonly Leg[];
}

export function entryOf(program: Program, owner: number): Point {
  const location = program.functionLocation(owner);
  return { flow: controlFlowOf(program, owner), block: 0, location: { ...location, endLine: 0, endColumn: 0 } };
}

export class PathSearch {
  /** For each function that leads to the goal's, the first of the fewest calls that do. */
  private readonly onward = new Map<number, { readonly call?: Call; readonly distance: number }>();
  /** The calls and functions that control can get to from the start. */
  private readonly ahead: Call[] = [];
  private readonly left = new Set<number>();

  constructor(
    private readonly program: Program,
    private readonly goal: Point,
    private readonly follows: (call: Call) => boolean,
  ) {
    this.onward.set(goal.flow.owner, { distance: 0 });
    for (const [callee, { distance }] of this.onward)
      for (const call of program.index(callGraphOf).to(callee).filter(follows))
        if (!this.onward.has(call.caller)) this.onward.set(call.caller, { call, distance: distance + 1 });
  }

  from(start: Point, mayReturn: boolean): Leg[] | undefined {
    const calls = this.program.index(callGraphOf);
    const frames: Frame[] = [{ point: start, legs: [] }];
    const returnedTo = new Set<Call>();
    for (const { point, legs } of frames) {
      const { flow } = point;
      this.left.add(flow.owner);
      const direct = flow === this.goal.flow && legBetween(point, this.goal);
      if (direct) return [...legs, direct];
      const later = new Set(flow.successors[point.block]);
      for (const block of later) for (const next of flow.successors[block]) later.add(next);
      const isAhead = (other: Point): boolean => later.has(other.block) || isLaterInBlock(point, other, true);
      const ahead = calls.from(flow.owner).filter((call) => this.follows(call) && isAhead(this.pointOf(call)));
      const distanceOf = ({ callee }: Call): number => this.onward.get(callee)?.distance ?? Infinity;
      const [best] = ahead.filter((call) => distanceOf(call) < Infinity).sort((a, b) => distanceOf(a) - distanceOf(b));
      if (best) return [...legs, ...this.descend(point, best)];
      for (const call of ahead) this.ahead.push(call);
      const out = mayReturn && wayOut(point, later);
      for (const call of out ? calls.to(flow.owner) : []) {
        if (!out || !this.follows(call) || returnedTo.has(call)) continue;
        returnedTo.add(call);
        frames.push({ point: this.pointOf(call), legs: [...legs, { ...out, call, returns: true }] });
      }
    }
    return undefined;
  }

  /** After a search that failed: the calls with unknown targets that it met, and the ways to the goal through outside code. */
  gaps(mayReturn: boolean): Gap[] {
    const { program } = this;
    const { links } = program.tables;
    const calls = program.index(callGraphOf);
    const reached = new Set(this.ahead.map(({ callee }) => callee));
    for (const caller of reached) for (const { callee } of calls.from(caller)) reached.add(callee);
    const gaps: Gap[] = [];
    for (let link = 0; link < links.count; link++) {
      const isMet = reached.has(links.caller[link]) || this.left.has(links.caller[link]);
      if (LINK_KINDS[links.kind[link]] !== "handed" || !isMet || !this.onward.has(links.callee[link])) continue;
      const message = `${program.functionName(links.callee[link])} is handed to outside code, which may call it`;
      gaps.push({ reason: "handed-out", location: spanLocation(program.tables, links.span[link]), message });
    }
    for (const owner of [...this.left, ...reached]) {
      if (gaps.length >= MOST_GAPS) break;
      gaps.push(
        ...calls.hiddenCallees(owner),
        ...(mayReturn && this.left.has(owner) ? calls.hiddenCallers(owner) : []),
      );
    }
    return gaps;
  }

  private descend(start: Point, first: Call): Leg[] {
    const legs: Leg[] = [];
    let point = start;
    for (let call: Call | undefined = first; call; call = this.onward.get(call.callee)?.call) {
      legs.push({ ...(legBetween(point, this.pointOf(call)) as Leg), call });
      point = entryOf(this.program, call.callee);
    }
    return [...legs, legBetween(point, this.goal) as Leg];
  }

  private pointOf({ caller, link, site }: Call): Point {
    const flow = controlFlowOf(this.program, caller);
    return { flow, block: flow.blockOfCall(this.program.tables.links.result[link], site), location: site };
  }
}

function isLaterInBlock(from: Point, to: Point, strictly = false): boolean {
  const order = to.location.endLine - from.location.endLine || to.location.endColumn - from.location.endColumn;
  return from.block === to.block && (strictly ? order > 0 : order >= 0);
}

function legBetween(from: Point, to: Point): Leg | undefined {
  const blocks = isLaterInBlock(from, to) ? [from.block] : from.flow.path(from.block, to.block, true);
  return blocks && { from, to, blocks };
}

/** To the nearest return. */
function wayOut(from: Point, later: ReadonlySet<number>): Leg | undefined {
  const { flow } = from;
  const ends = [from.block, ...later].filter((block) => flow.successors[block].length === 0);
  const block = ends.find((end) => flow.jump(end)?.kind === "return") ?? NONE;
  const location = block === NONE ? undefined : flow.jump(block)?.location;
  return location && { from, to: { flow, block, location }, blocks: flow.path(from.block, block) ?? [] };
}
