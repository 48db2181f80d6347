/** Chooses the part of some trails that is drawn. */
import { CONFIDENCES, type Direction, EDGE_OP_NAMES, NONE } from "@dtg/core";
import { type Beyond, MOST_STATES } from "../protocol.ts";
import type { Project } from "./project.ts";
import type { Hop, Trail } from "./trail.ts";

/** Arrows cost the layout more than states do. Each state keeps the one that led to it. */
const MOST_ARROWS = 400;

/** Near states come first, but these count as further or nearer, so that a small picture tells the main story. */
const DISTANCE = { hop: 1, thrown: 8, guessed: 3, deadEnd: 4, crossing: -4, eachSibling: 0.5 };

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
    const visited = new Map(trails.map((trail) => [trail, new Set<number>()]));
    const waiting: Candidate[] = trails.flatMap((trail) => starts.map((node) => ({ trail, node, distance: 0 })));
    for (const node of starts) this.states.add(node);
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { trail, node, distance, arrow } = next;
      if (visited.get(trail)?.has(node)) continue;
      visited.get(trail)?.add(node);
      if (!this.states.has(node)) {
        if (this.states.size >= limit) return true;
        this.states.add(node);
        if (arrow) this.leading.set(arrow.hop, arrow);
      }
      const hops = trail.hopsFrom(node).filter(({ far }) => far !== NONE);
      const ranked = hops.map((hop) => ({ hop, length: this.lengthOf(trail, hop) }));
      for (const [rank, { hop, length }] of ranked.sort((a, b) => a.length - b.length).entries()) {
        const further = distance + length + rank * DISTANCE.eachSibling;
        waiting.push({
          trail,
          node: hop.far,
          distance: further,
          arrow: { near: node, hop, direction: trail.direction },
        });
      }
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

  private lengthOf(trail: Trail, { far, ways: [way] }: Hop): number {
    const { project } = this;
    const { op, confidence } = project.tables.edges;
    return (
      DISTANCE.hop +
      (way.some((edge) => op[edge] === THROW) ? DISTANCE.thrown : 0) +
      (way.some((edge) => confidence[edge] === GUESSED) ? DISTANCE.guessed : 0) +
      (way.some((edge) => project.crossing(edge)) ? DISTANCE.crossing : 0) +
      (project.isTemporary(far) && trail.hopsFrom(far).length === 0 ? DISTANCE.deadEnd : 0)
    );
  }
}
