/** What the context agent has seen so far. The report is the root, and each place hangs where it was first found. */
import type { Direction } from "@dtg/sdk";
import type { Suspect } from "../locate/suspect.ts";
import { DIRECTIONS, type Inspection, type Link, type Sight, type Terrain } from "./terrain.ts";

export const ACTIONS = ["inspect", "validate", "upstream", "downstream"] as const;
export type Action = (typeof ACTIONS)[number];

/** The share of a place's lead that its neighbours get. Code behind a binding gets more, as no trace can clear it. */
const LEAD_PER_MOVE = 0.5;
const LEAD_PER_CROSSING = 0.8;
/** A failing test is near the fault, but calls much else. */
const LEAD_OF_A_TEST = 0.5;
/** Even in the right place a model's patch is often wrong, so a failure leaves it this much of its worth. */
const FACTOR_AFTER_FAILURE = 0.4;
/** A patch that mends some tests is likely in the right place. */
const FACTOR_AFTER_PROGRESS = 10;

/** A suspect as the search needs it. */
export type Start = Pick<Suspect, "id" | "score">;

export interface Place extends Sight {
  /** Absent for a suspect or a failing test. */
  readonly origin?: { readonly parent: Place; readonly direction: Direction; readonly link: Link };
  /** Its score as a suspect over the best one's, or 0; and its position among the suspects, from 1. */
  readonly score: number;
  readonly rank?: number;
  /** Its score or, if that is more, what it gets from a neighbour. */
  lead: number;
  inspection?: Inspection;
  /** The places first found by each move that was made from it. */
  readonly children: Partial<Record<Direction, readonly Place[]>>;
  /** The steps that were taken at it or beneath it. */
  visits: number;
  /** By how much the attempts so far have changed the worth of another one here. */
  factor: number;
}

export interface Move {
  readonly action: Action;
  readonly place: Place;
}

export class Tree {
  readonly roots: Place[] = [];
  readonly places = new Map<string, Place>();

  /** `suspects` are in order, the best first. */
  constructor(
    private readonly terrain: Terrain,
    suspects: readonly Start[],
  ) {
    for (const [index, suspect] of suspects.entries()) {
      const score = suspect.score / suspects[0].score;
      this.roots.push(...this.#add(suspect.id, { score, lead: score, rank: index + 1 }));
    }
    for (const id of terrain.tests) this.roots.push(...this.#add(id, { score: 0, lead: LEAD_OF_A_TEST }));
  }

  inspect(place: Place): void {
    place.inspection = this.terrain.inspect(place.id);
  }

  async expand(parent: Place, direction: Direction): Promise<void> {
    const links = await this.terrain.links(parent.id, direction);
    parent.children[direction] = links.flatMap((link) => {
      const lead = leadBeyond(parent, link.isCrossing);
      const known = this.places.get(link.id);
      if (known?.isEditable) known.lead = Math.max(known.lead, lead);
      return this.#add(link.id, { score: 0, lead, origin: { parent, direction, link } });
    });
  }

  /** `mended` are the places whose edits mended more tests than any patch before. */
  noteFailure(focus: Place, mended: readonly Place[]): void {
    for (const place of mended) place.factor *= FACTOR_AFTER_PROGRESS;
    if (!mended.includes(focus)) focus.factor *= FACTOR_AFTER_FAILURE;
  }

  /** The place, which becomes a root if no move has found it. */
  placeAt(id: string): Place {
    this.roots.push(...this.#add(id, { score: 0, lead: LEAD_PER_MOVE }));
    return this.places.get(this.terrain.sight(id).id) as Place;
  }

  #add(id: string, start: Pick<Place, "score" | "lead" | "rank" | "origin">): Place[] {
    const sight = this.terrain.sight(id);
    if (this.places.has(sight.id)) return [];
    const place = { ...sight, ...start, children: {}, visits: 0, factor: 1 };
    this.places.set(place.id, place);
    return [place];
  }
}

export const leadBeyond = ({ lead }: Place, isCrossing: boolean): number =>
  lead * (isCrossing ? LEAD_PER_CROSSING : LEAD_PER_MOVE);

/** A place is inspected before anything else is done there. A test is only passed through. */
export function openActions({ isEditable, inspection, children }: Place): Action[] {
  if (isEditable && !inspection) return ["inspect"];
  const moves = DIRECTIONS.filter((direction) => !children[direction]);
  return isEditable ? ["validate", ...moves] : moves;
}

/** From the place up to its root. */
export function lineOf(place: Place): Place[] {
  return place.origin ? [place, ...lineOf(place.origin.parent)] : [place];
}

/** The first of those with the greatest value. */
export function best<T>(choices: readonly T[], value: (choice: T) => number): T | undefined {
  const values = choices.map(value);
  return choices[values.indexOf(values.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY))];
}
