/**
 * Decides between `none` and `unknown` once no path can be followed.
 *
 * A gap has a near side, where values go in, and a far side, where they may come out: the arguments of a call, and the
 * parameters of all that it may call. It matters if some part of the source gets to the near side, and the same part of
 * the far side gets to the target. What lies behind a second gap is too remote to doubt the answer for.
 */

import { CONFIDENCES, NEARBY_CHANNEL } from "../graph/tables.ts";
import { addTo } from "../support/groups.ts";
import type { GapRow } from "./gap-index.ts";
import { Meetings } from "./meetings.ts";
import { type Paths, WHOLE } from "./paths.ts";
import { type GapVisit, Probe, turns, within } from "./probe.ts";
import type { Order } from "./ranking.ts";
import type { FlowResult, Selection } from "./results.ts";
import type { Routes } from "./routes.ts";
import type { SearchHooks } from "./search.ts";

const GUESSED = CONFIDENCES.indexOf("guessed");

/** How far from the source `NEARBY` gaps are looked for, at the least. */
const NEARBY_STATES = 2048;

export const NO_FLOW: FlowResult = { verdict: "none", paths: [], gaps: [] };

export interface Question {
  readonly downstream: Routes;
  readonly upstream: Routes;
  readonly paths: Paths;
  readonly sources: readonly Selection[];
  readonly targets: readonly Selection[];
  readonly admits: SearchHooks["admits"];
  readonly budget: number;
  /** The value is not followed out to the callers of the sources' functions. */
  readonly staysInCall: boolean;
  /** In the far order a witness is also sought from wherever two searches touch, which finds the most roundabout ones early. */
  readonly order: Order;
}

export function unknown(visits: readonly GapVisit[], cutAt?: number): FlowResult {
  return { verdict: "unknown", paths: [], gaps: [...new Set(visits.map(({ gap }) => gap.diagnostic))], cutAt };
}

/** `backward` is the search from the target, however far it has got. */
export function weighGaps(question: Question, backward: Probe): FlowResult {
  const { downstream, paths, sources, budget, order } = question;
  const forward = new Probe(downstream, paths, [], { admits: upToGaps(question), order }).from(
    sources,
    question.staysInCall,
  );
  if (downstream.gaps.on(NEARBY_CHANNEL).length > 0) forward.runUntil(Math.min(NEARBY_STATES, budget / 2));
  let beyond: Beyond | undefined;
  let meetings: Meetings | undefined;
  for (const size of turns(budget, order)) {
    forward.runUntil(size);
    if (forward.finished && forward.gaps.length === 0) return NO_FLOW;
    backward.runUntil(size);
    const relevant = joined(paths, forward.gaps, backward.gaps);
    if (relevant.length > 0) return unknown(relevant);
    if (forward.finished && backward.finished) return NO_FLOW;
    // The side that is finished goes on past its gaps, in case that ends sooner than the other side.
    if (forward.finished || backward.finished) {
      beyond ??= new Beyond(question, forward.finished ? forward : backward);
      beyond.probe.runUntil(size);
      if (beyond.probe.hits.size > 0) return unknown(beyond.gapsCrossed());
      if (beyond.probe.finished) return NO_FLOW;
      if (order === "far") {
        meetings ??= new Meetings(paths, [beyond.probe.search, (forward.finished ? backward : forward).search]);
        const crossed = retrace(question, forward.finished ? forward : backward, meetings.newTrails(), size);
        if (crossed.length > 0) return unknown(crossed);
      }
    }
  }
  return unknown(forward.gaps, (forward.finished ? backward : forward).search.frontier);
}

/** The gaps of a finished search that some trails show to matter. They are retraced downstream, which is the more exact. */
function retrace(question: Question, finished: Probe, trails: readonly number[], size: number): GapVisit[] {
  const { downstream, paths, sources, staysInCall, order } = question;
  if (trails.length === 0) return [];
  const nodes = downstream.endsOf(trails);
  const isOnTrail = (node: number): boolean => nodes.has(node);
  if (finished.routes.forward) {
    const beyond = new Beyond({ ...question, admits: within(isOnTrail, question.admits) }, finished, isOnTrail);
    beyond.probe.runUntil(size);
    return beyond.gapsCrossed();
  }
  const admits = within(isOnTrail, upToGaps(question));
  const forward = new Probe(downstream, paths, [], { admits, order }).from(sources, staysInCall);
  forward.runUntil(size);
  return joined(paths, forward.gaps, finished.gaps);
}

/** Leaves out the guesses that stand in for what a gap gives back. */
function upToGaps({ downstream, admits }: Question): SearchHooks["admits"] {
  const { edges } = downstream.tables;
  return (edge, node) =>
    (edges.confidence[edge] !== GUESSED || !downstream.hasGaps[edges.from[edge]]) && admits?.(edge, node) !== false;
}

function connects(a: GapRow, b: GapRow): boolean {
  return a.position === undefined || b.position === undefined || a.position === b.position;
}

/** The near sides that lead anywhere, and both sides of those that lead to one of the far sides. */
function joined(paths: Paths, near: readonly GapVisit[], far: readonly GapVisit[]): GapVisit[] {
  const byChannel = new Map<number | undefined, GapVisit[]>();
  for (const visit of far) addTo(byChannel, visit.gap.channel, visit);
  return near.flatMap((visit) => {
    const { gap, path } = visit;
    if (gap.channel === undefined || gap.channel === NEARBY_CHANNEL) return [visit];
    const exit = byChannel
      .get(gap.channel)
      ?.find((other) => connects(gap, other.gap) && paths.overlap(paths.keysOf(path), paths.keysOf(other.path)));
    return exit ? [visit, exit] : [];
  });
}

/** A finished search, taken up again on the other side of its gaps. */
class Beyond {
  readonly probe: Probe;
  /** By the node at which the search starts, both sides of a gap that leads there. */
  private readonly crossings = new Map<number, GapVisit[]>();

  constructor(question: Question, { routes, gaps }: Probe, startsAt?: (node: number) => boolean) {
    const { downstream, upstream, paths, sources, targets, order } = question;
    const opposite = routes.forward ? upstream : downstream;
    this.probe = routes.forward
      ? new Probe(downstream, paths, targets, question)
      : new Probe(upstream, paths, sources, { admits: upToGaps(question), order });
    const start = (gap: GapRow, path: number, visits: readonly GapVisit[]): void => {
      if (startsAt?.(gap.node) === false) return;
      if (!this.crossings.has(gap.node)) this.crossings.set(gap.node, [{ gap, path }, ...visits]);
      // A function that is entered through a gap does not return to the callers that are known.
      this.probe.search.startIn(gap.node, path, gap.isEntry);
    };
    const started = new Set<string>();
    for (const visit of gaps) {
      const { channel, position } = visit.gap;
      const kind = `${visit.path} ${position} ${channel}`;
      if (channel === undefined || started.has(kind)) continue;
      started.add(kind);
      for (const gap of opposite.gaps.on(channel)) if (connects(gap, visit.gap)) start(gap, visit.path, [visit]);
    }
    if (!routes.forward) for (const gap of downstream.gaps.on(undefined)) start(gap, WHOLE, []);
  }

  gapsCrossed(): GapVisit[] {
    const { search, hits } = this.probe;
    return [...hits.values()].flatMap((state) => this.crossings.get(search.startOf(state)) ?? []);
  }
}
