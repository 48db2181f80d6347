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
/** How far the downstream search goes on looking for code that could do anything, after the upstream one found no way. */
const GAP_LOOKOUT = 20_000;
const MOST_WITNESSES = 5;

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
  private readonly crossed = new Set<string>();

  constructor(
    private readonly routes: Routes,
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

  /** Goes on from the far side of every gap met, so as to cover all that might be reached. */
  runAcrossGaps(size: number): void {
    this.runUntil(size);
    for (const { channel } of this.gaps) {
      if (!this.search.finished) return;
      if (channel === undefined || this.crossed.has(channel)) continue;
      this.crossed.add(channel);
      this.search.startAt((this.routes.farSides.get(channel) ?? []).map((node) => ({ node, path: [] })));
      this.runUntil(size);
    }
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
  const forward = new Probe(downstream, paths, sources, targets, admits);
  const backward = new Probe(upstream, paths, targets, sources, admits);
  const found = (probe: Probe): FlowResult => ({ verdict: "found", paths: probe.witnesses, gaps: [] });
  const unknown = (cutAt?: number): FlowResult => ({
    verdict: "unknown",
    paths: [],
    gaps: [...new Set([...forward.gaps].map(({ diagnostic }) => diagnostic))],
    cutAt,
  });
  const none: FlowResult = { verdict: "none", paths: [], gaps: [] };

  /** The upstream search has finished, and no path that can be followed lies within what it saw. */
  let ruledOut = false;
  for (let turn = FIRST_TURN; ; turn *= 2) {
    const size = Math.min(turn, Math.ceil(budget / 2));
    forward.runUntil(backward.search.finished ? Math.min(turn, budget - backward.search.size) : size);
    if (forward.hits.size > 0) return found(forward);
    if (forward.search.finished && forward.gaps.size === 0) return none;

    backward.runAcrossGaps(size);
    if (!ruledOut && backward.hits.size > 0 && !forward.search.finished) {
      const confined = new Probe(
        downstream,
        paths,
        sources,
        targets,
        (edge, node) => backward.seen.has(node) && admits?.(edge, node) !== false,
      );
      confined.runUntil(size);
      if (confined.hits.size > 0) return found(confined);
      ruledOut = backward.search.finished && confined.search.finished;
      for (const gap of confined.gaps) forward.gaps.add(gap);
    } else ruledOut ||= backward.search.finished;

    if (ruledOut || forward.search.finished) {
      // A gap only matters if what comes out of it could be on the way to the target.
      const matters = ({ channel, node }: GapRow): boolean =>
        channel === undefined || (backward.hits.size > 0 && backward.seen.has(node));
      if ([...forward.gaps].some(matters)) return unknown();
      if (ruledOut && (forward.search.finished || turn >= Math.min(GAP_LOOKOUT, budget))) return none;
    }
    if (turn >= budget) return unknown(forward.search.finished ? undefined : forward.search.frontier);
  }
}
