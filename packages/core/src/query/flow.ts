/**
 * Decides whether one selection reaches another.
 *
 * One side of a question is often tiny where the other is most of the program, so a downstream search from the source
 * and an upstream search from the target take turns, and whichever finishes first settles it. A witness always comes
 * from a downstream search; wherever the two have met, a third retraces the steps of both. Once the upstream one has
 * finished, the third is confined to all that it has seen.
 */
import { CONFIDENCES } from "../graph/tables.ts";
import { NO_FLOW, type Question, unknown, weighGaps } from "./gaps.ts";
import { FIRST_TURN, Probe } from "./probe.ts";
import type { FlowResult, SearchOptions } from "./results.ts";
import type { Routes } from "./routes.ts";
import type { SearchHooks } from "./search.ts";

const MOST_RETRACED = 64;

/** Once blurred paths have reached the target, the search grows this many times over in hope of a sharp one. */
const PATIENCE = 4;

const foundBy = ({ witnesses }: Probe): FlowResult => ({ verdict: "found", paths: witnesses, gaps: [] });
const blurredAt = (node: number): FlowResult => ({ ...unknown([]), blurredAt: node });

export function admitter({ tables }: Routes, { avoid, minConfidence }: SearchOptions): SearchHooks["admits"] {
  if (!avoid?.size && !minConfidence) return undefined;
  const weakest = CONFIDENCES.indexOf(minConfidence ?? "guessed");
  return (edge, node) => tables.edges.confidence[edge] <= weakest && !avoid?.has(node);
}

export function findFlow(question: Question): FlowResult {
  const { downstream, upstream, paths, sources, targets, admits, budget, staysInCall, joinsHalves } = question;
  const forward = new Probe(downstream, paths, targets, admits, true).from(sources, staysInCall);
  const backward = new Probe(upstream, paths, sources, admits).from(targets);

  for (let turn = FIRST_TURN; ; turn *= 2) {
    const size = Math.min(turn, Math.ceil(budget / 2));
    forward.runUntil(size);
    if (forward.hits.size > 0) return foundBy(forward);
    const { firstBlurred } = forward;
    if (firstBlurred && (forward.finished || size >= firstBlurred.size * PATIENCE)) return blurredAt(firstBlurred.node);
    if (forward.finished && forward.gaps.length === 0) return NO_FLOW;
    if (forward.finished) break;
    backward.runUntil(size);
    const confinedTo = (isInside: (node: number) => boolean): Probe => {
      const within = (edge: number, node: number): boolean => isInside(node) && admits?.(edge, node) !== false;
      const probe = new Probe(downstream, paths, targets, within, true).from(sources, staysInCall);
      probe.runUntil(size);
      return probe;
    };
    if (backward.finished && backward.hits.size === 0) break;
    const trail = nodesOnTrails(forward, backward, joinsHalves);
    const retraced = trail.size > 0 ? confinedTo((node) => trail.has(node)) : undefined;
    if (retraced?.hits.size) return foundBy(retraced);
    if (backward.finished || (backward.hits.size > 0 && !joinsHalves)) {
      const confined = confinedTo((node) => backward.search.hasVisited(node));
      if (confined.hits.size > 0) return foundBy(confined);
      const isSettled = backward.finished && confined.finished;
      if (isSettled && confined.firstBlurred) return blurredAt(confined.firstBlurred.node);
      if (isSettled) break;
    }
    if (turn * 2 >= budget) return unknown(forward.gaps, forward.search.frontier);
  }
  if (downstream.gaps.isEmpty) return NO_FLOW;
  return weighGaps(question, backward);
}

function nodesOnTrails(forward: Probe, backward: Probe, joinsHalves: boolean): Set<number> {
  const meetings = joinsHalves ? forward.search.meetings(backward.search, MOST_RETRACED) : [];
  const { from, to } = forward.routes.tables.edges;
  const edges = [
    ...backward.arrivals.slice(0, MOST_RETRACED).flatMap((state) => backward.search.witness(state)),
    ...meetings.flatMap(([own, other]) => [...forward.search.witness(own), ...backward.search.witness(other)]),
  ];
  return new Set(edges.flatMap((edge) => [from[edge], to[edge]]));
}
