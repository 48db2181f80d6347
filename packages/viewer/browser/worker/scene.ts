/** Answers a view: asks the query engine, chooses what to draw, and lays it out. */
import {
  type Chosen,
  type Direction,
  type Exercised,
  type Gap,
  memo,
  type Selection,
  type Shortfall,
  type Verdict,
} from "@dtg/core";
import { type Expansion, MOST_STATES, type Scene, type View } from "../protocol.ts";
import { counted } from "../text.ts";
import { itemsOf } from "./items.ts";
import { layOut } from "./layout.ts";
import { Picture } from "./picture.ts";
import type { Project } from "./project.ts";
import type { Runs } from "./runs.ts";
import { type Hiding, leadingTo, Trail } from "./trail.ts";

/** How far a lineage is followed, of which a picture shows a part. More would be felt at each new selection. */
const LINEAGE_EDGES = 5_000;
const LINEAGE_BUDGET = 200_000;
const STATES_PER_EXPANSION = 6;
/** Callers stack up and callees spread out, and a screen is wider than it is tall. */
const SHARE = { upstream: 0.25, downstream: 0.75 };
const MOST_GAPS = 50;

/** Folding and expanding repeat the last queries, so their answers are kept. */
const MOST_ANSWERS_KEPT = 64;

export class Scenes {
  private readonly answers = new Map<string, unknown>();

  constructor(
    private readonly project: Project,
    private readonly runs: Runs,
  ) {}

  of(view: View): Scene {
    if (this.answers.size > MOST_ANSWERS_KEPT) this.answers.clear();
    const draft = new Draft(this.project, this.runs, view, <T>(key: unknown, ask: () => T) => {
      return memo(this.answers, JSON.stringify([key, view.test, view.onlyFailing]), ask) as T;
    });
    return draft.finish();
  }
}

class Draft {
  private readonly picture: Picture;
  private readonly pinned = new Set<number>();
  private readonly hiding: Hiding;
  /** A witness is no lineage, so nothing is expanded along it. */
  private readonly lineages: Trail[] = [];
  private readonly shortfalls: Shortfall[] = [];
  private readonly notes = new Set<string>();
  private readonly unfinished = new Set<Direction>();
  private readonly chosen?: Chosen;
  /** By the chosen tests, and with `onlyFailing` by those that pass. */
  private readonly exercised?: Exercised;
  private readonly inPassing?: Uint8Array;
  /** What the records of those tests lack. */
  private doubts: readonly Gap[] = [];
  private verdict: Verdict | null = null;

  constructor(
    private readonly project: Project,
    private readonly runs: Runs,
    private readonly view: View,
    private readonly remembered: <T>(key: unknown, ask: () => T) => T,
  ) {
    const ids = new Set(view.folded);
    const rows = ids.size === 0 ? [] : [...project.tables.functions.keys()];
    const folded = new Set(rows.filter((row) => ids.has(project.ids.ofFunction(row))));
    this.hiding = { hidesTemporaries: !view.showsTemporaries, folded, pinned: this.pinned };
    this.picture = new Picture(project);
    this.chosen = runs.chosen(view);
    ({ exercised: this.exercised, unlisted: this.inPassing } = project.tests.masksOf(this.chosen));
  }

  finish(): Scene {
    const { project, picture, view, notes } = this;
    const hasMore = view.to ? this.drawFlow() : this.drawLineage();
    for (const expansion of view.expansions) this.expand(expansion);
    const isFull = picture.states.size >= MOST_STATES;
    if (isFull)
      notes.add(`A picture holds ${MOST_STATES} states. Trace from a state, or fold functions, to see further.`);
    // Until then the picture's own bound is the nearer one.
    if (!hasMore || isFull || view.expansions.length > 0) {
      const reach = counted(LINEAGE_EDGES, "edge");
      for (const direction of this.unfinished)
        notes.add(`The ${direction} lineage goes on beyond its nearest ${reach}. Trace from a far state to follow it.`);
    }
    const { arrows, omitted } = picture.arrows();
    if (omitted > 0) notes.add(`${counted(omitted, "more arrow")} between these states would not fit.`);
    const gaps = distinct([...this.doubts, ...this.shortfalls.flatMap((shortfall) => project.records.gaps(shortfall))]);
    const diagnostics = new Set(this.shortfalls.flatMap((shortfall) => shortfall.gaps));
    const { node: gapNodes, diagnostic } = project.tables.gaps;
    const { nodes, links } = itemsOf(project, picture.states, arrows, {
      origins: this.pinned,
      gaps: new Set(gapNodes.filter((_, row) => diagnostics.has(diagnostic[row]))),
      exercised: this.exercised,
      observed: this.chosen && this.runs.observed(view, picture.states),
      isApart: this.isApart,
      beyond: (node, direction) => picture.beyond(node, this.lineagesAt(node, direction)),
    });
    return {
      nodes,
      links,
      layout: layOut(nodes, links),
      verdict: this.verdict,
      gaps: gaps.slice(0, MOST_GAPS),
      gapCount: gaps.length,
      hasMore: hasMore && !isFull && view.size < MOST_STATES,
      notes: [...notes],
    };
  }

  private readonly isApart = (edge: number): boolean =>
    this.inPassing?.[edge] === 0 && this.exercised?.edges[edge] === 1;

  private drawLineage(): boolean {
    const { view } = this;
    const selections = this.project.require("the selector", view.of);
    const all = nodesOf(selections);
    // Where not all fit, those that ran matter most.
    const hasRun = (node: number) => this.exercised?.nodes[node] ?? 0;
    const origins = all.toSorted((a, b) => hasRun(b) - hasRun(a)).slice(0, Math.ceil(view.size / 2));
    if (origins.length < all.length)
      this.notes.add(`Only the first ${origins.length} of ${counted(all.length, "selected state")} are traced.`);
    for (const node of origins) this.pinned.add(node);
    const traced = selections.filter(({ node }) => this.pinned.has(node));
    const directions: Direction[] = view.direction === "both" ? ["upstream", "downstream"] : [view.direction];
    const trails = directions.map((direction) => this.lineage(traced, direction));
    if (this.chosen) this.explainChoice(this.chosen, traced, trails);
    // Each side gets its share, and the rest goes to whichever is nearer.
    const room = view.size - origins.length;
    for (const trail of trails) this.picture.grow([trail], origins, Math.floor(room * SHARE[trail.direction]));
    const hasMore = this.picture.grow(trails, origins, view.size - this.picture.states.size);
    return hasMore || origins.length < all.length;
  }

  private explainChoice({ tests, passing = [] }: Chosen, traced: readonly Selection[], trails: readonly Trail[]): void {
    this.doubts = this.project.testGaps([...tests, ...passing], traced);
    if (this.view.showsIdle) return;
    if (traced.every(({ node }) => this.exercised?.nodes[node] === 0))
      this.notes.add(`The ${this.view.test ? "test" : "failing tests"} did not exercise this.`);
    else if (this.inPassing && trails.every((trail) => traced.every(({ node }) => trail.hopsFrom(node).length === 0)))
      this.notes.add("Passing tests did all that the failing ones did in this lineage.");
  }

  private drawFlow(): boolean {
    const { project, view, pinned } = this;
    const [from, to] = [project.require("from", view.of), project.require("to", view.to)];
    const { chosen, exercised } = this;
    const answer = this.remembered(["flow", view.of, view.to], () => project.engine.flow(from, to, { exercised }));
    if (chosen && answer.verdict !== "found") this.doubts = project.testGaps(chosen.tests, from);
    this.verdict = this.doubts.length > 0 ? "unknown" : answer.verdict;
    if (chosen) this.notes.add(`Only what the ${view.test ? "test" : "failing tests"} exercised was searched.`);
    this.shortfalls.push(answer);
    if (answer.scope === "call")
      this.notes.add("The value was followed only until the function that it starts in returns.");
    const { edges } = project.tables;
    const witnesses = answer.paths.filter((path) => path.length > 0);
    if (witnesses.length === 0) {
      const [sources, targets] = [nodesOf(from), new Set(nodesOf(to))];
      const shared = answer.verdict === "found" ? sources.find((node) => targets.has(node)) : undefined;
      for (const node of shared === undefined ? [sources[0], to[0].node] : [shared]) pinned.add(node);
      this.picture.grow([], [...pinned], 0);
    }
    for (const path of witnesses) pinned.add(edges.from[path[0]]).add(edges.to[path[path.length - 1]]);
    for (const path of witnesses) {
      const start = [edges.from[path[0]]];
      this.picture.grow([new Trail(project, "downstream", start, path, this.hiding)], start, MOST_STATES);
    }
    return false;
  }

  /** Goes on along the lineages that reach the state, so that a call still returns only to its caller. */
  private expand({ state, direction }: Expansion): void {
    const node = this.project.ids.find(state);
    if (node === undefined || !this.picture.states.has(node)) return;
    const known = this.lineagesAt(node, direction);
    const trails = known.length > 0 ? known : [this.lineage([{ node, path: [] }], direction)];
    this.picture.widen(trails, node, STATES_PER_EXPANSION);
  }

  private lineagesAt(node: number, direction: Direction): Trail[] {
    return this.lineages.filter((trail) => trail.direction === direction && trail.has(node));
  }

  private lineage(of: readonly Selection[], direction: Direction): Trail {
    const { project } = this;
    const { showsIdle } = this.view;
    const options = { budget: LINEAGE_BUDGET, exercised: showsIdle ? undefined : this.exercised };
    const slice = this.remembered([direction, of, showsIdle], () =>
      project.engine.slice(of, direction, LINEAGE_EDGES, options),
    );
    // A picture needs the way to what sets the failing tests apart, though passing ones took it too.
    const edges = this.inPassing && !showsIdle ? leadingTo(project, direction, slice.edges, this.isApart) : slice.edges;
    this.shortfalls.push(slice);
    if (slice.more) this.unfinished.add(direction);
    const trail = new Trail(project, direction, nodesOf(of), edges, this.hiding);
    this.lineages.push(trail);
    return trail;
  }
}

const nodesOf = (selections: readonly Selection[]): number[] => [...new Set(selections.map(({ node }) => node))];
const distinct = (gaps: readonly Gap[]): Gap[] => [...new Map(gaps.map((gap) => [JSON.stringify(gap), gap])).values()];
