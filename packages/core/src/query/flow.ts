/**
 * Decides whether one selection reaches another.
 *
 * One side of a question is often tiny where the other is most of the program, so a downstream search from the source
 * and an upstream search from the target take turns, and whichever finishes first settles it. A witness always comes
 * from a downstream search; once the upstream one has met the source, a second retraces its steps, or failing
 * that is confined to all that it has seen.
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

const blurredAt = (node: number): FlowResult => ({ ...unknown([]), blurredAt: node });

export function admitter({ tables }: Routes, { avoid, minConfidence }: SearchOptions): SearchHooks["admits"] {
  if (!avoid?.size && !minConfidence) return undefined;
  const weakest = CONFIDENCES.indexOf(minConfidence ?? "guessed");
  return (edge, node) => tables.edges.confidence[edge] <= weakest && !avoid?.has(node);
}

export function findFlow(question: Question): FlowResult {
  const { downstream, upstream, paths, sources, targets, admits, budget, staysInCall } = question;
  const forward = new Probe(downstream, paths, targets, admits, true).from(sources, staysInCall);
  const backward = new Probe(upstream, paths, sources, admits).from(targets);

  for (let turn = FIRST_TURN; ; turn *= 2) {
    const size = Math.min(turn, Math.ceil(budget / 2));
    forward.runUntil(size);
    if (forward.hits.size > 0) return { verdict: "found", paths: forward.witnesses, gaps: [] };
    const { firstBlurred } = forward;
    if (firstBlurred && (forward.finished || size >= firstBlurred.size * PATIENCE)) return blurredAt(firstBlurred.node);
    if (forward.finished && forward.gaps.length === 0) return NO_FLOW;
    if (forward.finished) break;
    backward.runUntil(size);
    if (backward.hits.size > 0) {
      const confinedTo = (nodes: ReadonlySet<number>): Probe => {
        const isInside = (edge: number, node: number): boolean => nodes.has(node) && admits?.(edge, node) !== false;
        const probe = new Probe(downstream, paths, targets, isInside, true).from(sources, staysInCall);
        probe.runUntil(size);
        return probe;
      };
      const retraced = confinedTo(nodesOnWitnesses(backward));
      const confined = retraced.hits.size > 0 ? retraced : confinedTo(backward.search.nodes());
      if (confined.hits.size > 0) return { verdict: "found", paths: confined.witnesses, gaps: [] };
      if (backward.finished && confined.finished) {
        if (confined.firstBlurred) return blurredAt(confined.firstBlurred.node);
        break;
      }
    } else if (backward.finished) break;
    if (turn * 2 >= budget) return unknown(forward.gaps, forward.search.frontier);
  }
  if (downstream.gaps.size === 0) return NO_FLOW;
  return weighGaps(question, backward);
}

function nodesOnWitnesses({ arrivals, routes, search }: Probe): Set<number> {
  const edges = arrivals.slice(0, MOST_RETRACED).flatMap((state) => search.witness(state));
  return new Set(edges.flatMap((edge) => [routes.near[edge], routes.far[edge]]));
}
