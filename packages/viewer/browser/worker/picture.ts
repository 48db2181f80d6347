/** Chooses the part of some trails that is drawn. */
import { CONFIDENCES, type Direction, EDGE_OP_NAMES, memo, NONE } from "@dtg/core";
import { type Beyond, MOST_STATES } from "../protocol.ts";
import type { Project } from "./project.ts";
import { type Hop, OUTSET, type Progress, type Trail } from "./trail.ts";

/** Arrows cost the layout more than states do. Each state keeps the one that led to it. */
const MOST_ARROWS = 400;

/** Near states come first, but these count as further or nearer, so that a small picture tells the main story. */
const DISTANCE = {
  hop: 1,
  eachSibling: 0.5,
  thrown: 8,
  guessed: 3,
  deadEnd: 4,
  call: -0.5,
  crossing: -3,
  /** The share that a hop takes of the shortest one after it. */
  outlook: 0.5,
  /** The hop is in the lineage, but for a value that came by another way. Drawn without that way, it would mislead. */
  unexplained: 1000,
};
/** How many ways of arriving at one state are followed on. */
const MOST_ARRIVALS = 6;

const THROW = EDGE_OP_NAMES.indexOf("throw");
const GUESSED = CONFIDENCES.indexOf("guessed");

export interface Arrow {
  readonly near: number;
  readonly hop: Hop;
  readonly direction: Direction;
}

interface Candidate {
  readonly trail: Trail;
  readonly node: number;
  readonly progress: Progress;
  readonly distance: number;
  readonly arrow?: Arrow;
}

export class Picture {
  readonly states = new Set<number>();
  readonly trails: Trail[] = [];
  private readonly leading = new Map<Hop, Arrow>();

  constructor(private readonly project: Project) {}

  /** Draws up to `count` more states along the trails from `starts`. Says whether any are left. */
  grow(trails: readonly Trail[], starts: readonly number[], count: number): boolean {
    for (const trail of trails) if (!this.trails.includes(trail)) this.trails.push(trail);
    const limit = Math.min(this.states.size + count, MOST_STATES);
    const arrivals = new Map(trails.map((trail) => [trail, new Map<number, Set<string>>()]));
    const waiting = trails.flatMap((trail) =>
      starts.toReversed().map((node): Candidate => ({ trail, node, progress: OUTSET, distance: 0 })),
    );
    for (const node of starts) this.states.add(node);
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { trail, node, progress, arrow } = next;
      const known = memo(arrivals.get(trail) ?? new Map<number, Set<string>>(), node, () => new Set<string>());
      const arrival = `${progress.path} ${progress.call?.link}`;
      if (known.has(arrival) || known.size >= MOST_ARRIVALS) continue;
      known.add(arrival);
      if (!this.states.has(node)) {
        if (this.states.size >= limit) return true;
        this.states.add(node);
        if (arrow) this.leading.set(arrow.hop, arrow);
      }
      waiting.push(...this.candidatesAfter(next));
      waiting.sort((a, b) => b.distance - a.distance);
    }
    return false;
  }

  /** Draws up to `count` more states beyond one: its own neighbours first, then what lies beyond those. */
  widen(trails: readonly Trail[], near: number, count: number): void {
    const added: number[] = [];
    for (const trail of trails) {
      for (const hop of trail.hopsFrom(near)) {
        const hasRoom = added.length < count && this.states.size < MOST_STATES;
        if (!hasRoom || hop.far === NONE || this.states.has(hop.far)) continue;
        this.states.add(hop.far);
        this.leading.set(hop, { near, hop, direction: trail.direction });
        added.push(hop.far);
      }
    }
    this.grow(trails, added, count - added.length);
  }

  /** The hops between drawn states, and how many of them there is no room for. */
  arrows(): { readonly arrows: Arrow[]; readonly omitted: number } {
    const all = new Map(this.leading);
    for (const trail of this.trails)
      for (const near of this.states)
        for (const hop of trail.hopsFrom(near))
          if (hop.far === NONE || this.states.has(hop.far)) all.set(hop, { near, hop, direction: trail.direction });
    return { arrows: [...all.values()].slice(0, MOST_ARROWS), omitted: Math.max(0, all.size - MOST_ARROWS) };
  }

  beyond(node: number, trails: readonly Trail[]): Beyond {
    if (trails.length === 0) return "unsought";
    const ends = trails.flatMap((trail) => trail.hopsFrom(node).map(({ far }) => far));
    return new Set(ends.filter((far) => far !== NONE && !this.states.has(far))).size;
  }

  private candidatesAfter({ trail, node: near, progress, distance }: Candidate): Candidate[] {
    const hops = trail.hopsFrom(near).filter(({ far }) => far !== NONE);
    const ranked = hops.map((hop) => {
      const onward = trail.follow(progress, hop);
      const after = trail.hopsFrom(hop.far).map((next) => this.lengthOf(trail, next));
      const outlook = DISTANCE.outlook * after.reduce((a, b) => Math.min(a, b), after[0] ?? DISTANCE.hop);
      return { hop, onward, length: this.lengthOf(trail, hop) + outlook + (onward ? 0 : DISTANCE.unexplained) };
    });
    return ranked
      .sort((a, b) => a.length - b.length)
      .map(({ hop, onward = OUTSET, length }, rank) => ({
        trail,
        node: hop.far,
        progress: onward,
        distance: distance + length + rank * DISTANCE.eachSibling,
        arrow: { near, hop, direction: trail.direction },
      }));
  }

  private lengthOf(trail: Trail, { far, ways: [way] }: Hop): number {
    const { project } = this;
    const { op, confidence } = project.tables.edges;
    return (
      DISTANCE.hop +
      (way.some((edge) => op[edge] === THROW) ? DISTANCE.thrown : 0) +
      (way.some((edge) => confidence[edge] === GUESSED) ? DISTANCE.guessed : 0) +
      (way.some((edge) => project.isPass(edge)) ? DISTANCE.call : 0) +
      (way.some((edge) => project.crossing(edge)) ? DISTANCE.crossing : 0) +
      (far !== NONE && project.isTemporary(far) && trail.hopsFrom(far).length === 0 ? DISTANCE.deadEnd : 0)
    );
  }
}
