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
import { Meetings, MOST_RETRACED } from "./meetings.ts";
import { Probe, turns, within } from "./probe.ts";
import type { FlowResult, SearchOptions } from "./results.ts";
import type { Routes } from "./routes.ts";
import type { SearchHooks } from "./search.ts";

/** Once blurred paths have reached the target, the search grows this many times over in hope of a sharp one. */
const PATIENCE = 4;

const foundBy = ({ witnesses }: Probe): FlowResult => ({ verdict: "found", paths: witnesses, gaps: [] });
const blurredAt = (node: number): FlowResult => ({ ...unknown([]), blurredAt: node });

export function admitter({ tables }: Routes, options: SearchOptions): SearchHooks["admits"] {
  const { avoid, minConfidence, exercised } = options;
  if (!avoid?.size && !minConfidence && !exercised) return undefined;
  const weakest = CONFIDENCES.indexOf(minConfidence ?? "guessed");
  return (edge, node) => tables.edges.confidence[edge] <= weakest && !avoid?.has(node) && exercised?.edges[edge] !== 0;
}

export function findFlow(question: Question): FlowResult {
  const { downstream, upstream, paths, sources, targets, admits, budget, staysInCall, order } = question;
  const fromSources = (allowed: SearchHooks["admits"]): Probe =>
    new Probe(downstream, paths, targets, { admits: allowed, order }, true).from(sources, staysInCall);
  const forward = fromSources(admits);
  const backward = new Probe(upstream, paths, sources, question).from(targets);
  const meetings = order === "far" ? new Meetings(paths, [forward.search, backward.search]) : undefined;
  const afterAll = (): FlowResult => (downstream.gaps.isEmpty ? NO_FLOW : weighGaps(question, backward));
  /** Kept from turn to turn once its bounds are final. */
  let lastConfined: Probe | undefined;

  for (const size of turns(budget, order)) {
    forward.runUntil(size);
    if (forward.hits.size > 0) return foundBy(forward);
    const { firstBlurred } = forward;
    if (firstBlurred && (forward.finished || size >= firstBlurred.size * PATIENCE)) return blurredAt(firstBlurred.node);
    if (forward.finished) return forward.gaps.length === 0 ? NO_FLOW : afterAll();
    backward.runUntil(size);
    if (backward.finished && backward.hits.size === 0) return afterAll();

    const arrived = backward.arrivals.slice(0, MOST_RETRACED).flatMap((state) => backward.search.witness(state));
    const trail = downstream.endsOf([...arrived, ...(meetings?.newTrails() ?? [])]);
    if (trail.size > 0) {
      const retraced = fromSources(within((node) => trail.has(node), admits));
      retraced.runUntil(size);
      if (retraced.hits.size > 0) return foundBy(retraced);
    }
    if (backward.finished || (backward.hits.size > 0 && !meetings)) {
      const confined = lastConfined ?? fromSources(within((node) => backward.search.hasVisited(node), admits));
      confined.runUntil(size);
      if (confined.hits.size > 0) return foundBy(confined);
      if (!backward.finished) continue;
      if (confined.finished) return confined.firstBlurred ? blurredAt(confined.firstBlurred.node) : afterAll();
      lastConfined = confined;
    }
  }
  return unknown(forward.gaps, forward.search.frontier);
}
