/**
 * Decides whether one selection reaches another.
 *
 * One side of a question is often tiny where the other is most of the program, so a downstream search from the source
 * and an upstream search from the target take turns, and whichever finishes first settles it. A witness always comes
 * from a downstream search; once the upstream one has met the source, a second is confined to what that has seen.
 */
import { CONFIDENCES, type GapRow } from "../graph/tables.ts";
import { LIMITS } from "../limits.ts";
import { addTo } from "../support/groups.ts";
import type { Paths } from "./paths.ts";
import type { FlowResult, SearchOptions, Selection } from "./results.ts";
import type { Routes } from "./routes.ts";
import { Search, type SearchHooks } from "./search.ts";

const FIRST_TURN = 256;
/** How many states are visited to weigh gaps, once it is settled that no path can be followed. */
const GAP_LOOKOUT = 32_768;
const MOST_WITNESSES = 5;
const GUESSED = CONFIDENCES.indexOf("guessed");
const NO_FLOW: FlowResult = { verdict: "none", paths: [], gaps: [] };

export function admitter({ tables }: Routes, { avoid, minConfidence }: SearchOptions): SearchHooks["admits"] {
  if (!avoid?.size && !minConfidence) return undefined;
  const weakest = CONFIDENCES.indexOf(minConfidence ?? "guessed");
  return (edge, node) => tables.edges.confidence[edge] <= weakest && !avoid?.has(node);
}

/** A search towards a goal. */
class Probe {
  readonly search: Search;
  /** For each goal node that was reached, the first state that did. */
  readonly hits = new Map<number, number>();
  readonly gaps = new Set<GapRow>();
  readonly seen = new Set<number>();

  constructor(
    routes: Routes,
    paths: Paths,
    starts: readonly Selection[],
    goals: readonly Selection[],
    admits: SearchHooks["admits"],
  ) {
    const wanted = new Map<number, Selection[]>();
    for (const goal of goals) addTo(wanted, goal.node, goal);
    const onState: SearchHooks["onState"] = (state, node, path) => {
      if (!this.seen.has(node)) {
        this.seen.add(node);
        for (const gap of routes.gaps.get(node) ?? []) this.gaps.add(gap);
      }
      if (wanted.get(node)?.some((goal) => paths.overlap(path, goal.path)) && !this.hits.has(node))
        this.hits.set(node, state);
    };
    this.search = new Search(routes, paths, { admits, onState });
    this.search.startAt(starts);
  }

  runUntil(size: number): void {
    while (!this.search.finished && this.search.size < size) this.search.advance();
  }

  get witnesses(): number[][] {
    return [...this.hits.values()].slice(0, MOST_WITNESSES).map((state) => this.search.witness(state));
  }
}

export function findFlow(
  downstream: Routes,
  upstream: Routes,
  paths: Paths,
  from: readonly Selection[],
  to: readonly Selection[],
  options: SearchOptions,
): FlowResult {
  const budget = options.budget ?? LIMITS.searchBudget;
  const admits = admitter(downstream, options);
  const allowed = (selections: readonly Selection[]): Selection[] =>
    selections.filter(({ node }) => !options.avoid?.has(node));
  const [sources, targets] = [allowed(from), allowed(to)];
  const probe = (confine?: SearchHooks["admits"]): Probe => {
    const both = confine && ((edge: number, node: number) => confine(edge, node) && admits?.(edge, node) !== false);
    return new Probe(downstream, paths, sources, targets, both ?? admits);
  };
  const forward = probe();
  const backward = new Probe(upstream, paths, targets, sources, admits);

  for (let turn = FIRST_TURN; ; turn *= 2) {
    const size = Math.min(turn, Math.ceil(budget / 2));
    forward.runUntil(size);
    if (forward.hits.size > 0) return { verdict: "found", paths: forward.witnesses, gaps: [] };
    if (forward.search.finished && forward.gaps.size === 0) return NO_FLOW;
    if (forward.search.finished) break;
    backward.runUntil(size);
    if (backward.hits.size > 0) {
      const confined = probe((_, node) => backward.seen.has(node));
      confined.runUntil(size);
      if (confined.hits.size > 0) return { verdict: "found", paths: confined.witnesses, gaps: [] };
      if (backward.search.finished && confined.search.finished) break;
    } else if (backward.search.finished) break;
    if (turn * 2 >= budget) return unknown(forward.gaps, forward.search.frontier);
  }
  if (downstream.gaps.size === 0) return NO_FLOW;
  // What comes out of a gap is a guess already, and a second gap behind it is too remote to doubt the answer for.
  const { edges } = downstream.tables;
  const upToGaps = probe((edge) => edges.confidence[edge] !== GUESSED || !downstream.gaps.has(edges.from[edge]));
  return weighGaps(upToGaps, backward, budget);
}

function unknown(gaps: Iterable<GapRow>, cutAt?: number): FlowResult {
  return { verdict: "unknown", paths: [], gaps: [...new Set([...gaps].map(({ diagnostic }) => diagnostic))], cutAt };
}

/** No path can be followed. A gap that the value enters matters if what comes out of it may be on the way to the target. */
function weighGaps(forward: Probe, backward: Probe, budget: number): FlowResult {
  for (let turn = FIRST_TURN; ; turn *= 2) {
    const size = Math.min(turn, Math.ceil(budget / 2));
    forward.runUntil(size);
    if (forward.search.finished && forward.gaps.size === 0) return NO_FLOW;
    backward.runUntil(size);
    const channels = new Set([...backward.gaps].map(({ channel }) => channel));
    const relevant = [...forward.gaps].filter(({ channel }) => channel === undefined || channels.has(channel));
    const isFarSide = (gap: GapRow): boolean => relevant.some(({ channel }) => channel === gap.channel);
    if (relevant.length > 0) return unknown([...relevant, ...[...backward.gaps].filter(isFarSide)]);
    if (forward.search.finished && backward.search.finished) return NO_FLOW;
    if (size * 2 >= budget)
      return unknown(forward.gaps, (forward.search.finished ? backward : forward).search.frontier);
    // The value enters a gap, and where that may lead was not ruled out. Gaps that lie further off are not looked for.
    if (turn >= GAP_LOOKOUT)
      return backward.search.finished || forward.gaps.size === 0 ? NO_FLOW : unknown(forward.gaps);
  }
}
