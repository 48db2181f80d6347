import { addTo } from "../support/groups.ts";
import type { GapRow } from "./gap-index.ts";
import type { Path, Paths } from "./paths.ts";
import type { Order } from "./ranking.ts";
import type { Selection } from "./results.ts";
import type { Routes } from "./routes.ts";
import { Search, type SearchHooks } from "./search.ts";

const MOST_WITNESSES = 5;

const FIRST_TURN = 256;

/** Beyond this size, going twice as far as was needed costs more than looking for meetings more often. */
const LONG_TURN = 8192;

/** The sizes to which each search of a pair runs, turn by turn. The last is its half of the budget. */
export function* turns(budget: number, order: Order): Generator<number> {
  const last = Math.ceil(budget / 2);
  for (let size = FIRST_TURN; size < last; size += order === "far" && size >= LONG_TURN ? size >> 2 : size) yield size;
  yield last;
}

/** A part of a value at a gap. */
export interface GapVisit {
  readonly gap: GapRow;
  readonly path: Path;
}

/** Narrows `admits` to some nodes. */
export function within(isInside: (node: number) => boolean, admits: SearchHooks["admits"]): SearchHooks["admits"] {
  return (edge, node) => isInside(node) && admits?.(edge, node) !== false;
}

/** A search towards a goal. */
export class Probe {
  readonly search: Search;
  /** For each goal node that was reached, the first state that did. */
  readonly hits = new Map<number, number>();
  /** Every state that reached a goal. */
  readonly arrivals: number[] = [];
  /** The first goal that was reached only by a witness that does not hold, and how large the search was then. */
  firstBlurred?: { readonly node: number; readonly size: number };
  readonly gaps: GapVisit[] = [];
  private readonly gapPaths = new Map<GapRow, Path[]>();

  constructor(
    readonly routes: Routes,
    paths: Paths,
    goals: readonly Selection[],
    { admits, order }: Pick<SearchHooks, "admits" | "order">,
    /** A goal is hit only by a witness that holds with no path cut short. */
    isStrict = false,
  ) {
    const wanted = new Map<number, Selection[]>();
    for (const goal of goals) addTo(wanted, goal.node, goal);
    const onState: SearchHooks["onState"] = (state, node, path) => {
      for (const gap of this.search.gapsAt(state)) {
        if (this.gapPaths.get(gap)?.includes(path)) continue;
        addTo(this.gapPaths, gap, path);
        this.gaps.push({ gap, path });
      }
      if (!wanted.has(node)) return;
      const isWanted = (part: readonly number[] | undefined): boolean =>
        part !== undefined && wanted.get(node)?.some((goal) => paths.overlap(part, goal.path)) === true;
      if (!isWanted(paths.keysOf(path))) return;
      this.arrivals.push(state);
      if (this.hits.has(node)) return;
      if (!isStrict || isWanted(this.search.sharpPath(state))) this.hits.set(node, state);
      else this.firstBlurred ??= { node, size: this.search.size };
    };
    this.search = new Search(routes, paths, { admits, onState, order });
  }

  from(starts: readonly Selection[], framed = false): this {
    this.search.startAt(starts, framed);
    return this;
  }

  get finished(): boolean {
    return this.search.finished;
  }

  runUntil(size: number): void {
    while (!this.search.finished && this.search.size < size) this.search.advance();
  }

  get witnesses(): number[][] {
    return [...this.hits.values()].slice(0, MOST_WITNESSES).map((state) => this.search.witness(state));
  }
}
