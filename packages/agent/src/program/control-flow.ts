/** One function's block graph, and what governs each block. Blocks go by their index within the function; 0 is the entry. */
import { BLOCK_EXITS, blockLocation, blockOfNode, type Location, listAt, memo, NONE, spanLocation } from "@dtg/core";
import { Dominators, reversed } from "./dominators.ts";
import { byPlace, holdsLine } from "./places.ts";
import type { Program } from "./program.ts";
import type { Line } from "./resolve.ts";

/** A statement by which control leaves the code around it. `halt` is a call that never returns. */
export interface Jump {
  readonly kind: "return" | "raise" | "break" | "continue" | "goto" | "halt";
  readonly location: Location;
}

/** What held on every path to a block, when it was tested. */
export interface Condition {
  /** With its polarity: `x > 0`, `not (a and b)`, `for x in xs`, `except KeyError`. */
  readonly text: string;
  readonly location: Location;
  /** The blocks whose tests decide it, one for each operand of `and` and `or`. A `for` or an `except` has none. */
  readonly tests: readonly number[];
  /** The first block in which it holds. */
  readonly entry: number;
  /** If the other arm comes earlier and always leaves, as in `if not x: return`: its ways out. Otherwise empty. */
  readonly exits: readonly Jump[];
}

const flowsOf = (): Map<number, ControlFlow> => new Map();

export const controlFlowOf = (program: Program, owner: number): ControlFlow =>
  memo(program.index(flowsOf), owner, () => new ControlFlow(program, owner));

export class ControlFlow {
  /** A block with a test goes to its first successor if that holds, and to its second if not. */
  readonly successors: readonly (readonly number[])[];
  readonly predecessors: readonly (readonly number[])[];
  readonly dominators: Dominators;
  private readonly firstBlock: number;
  private entries?: Map<number, number>;

  constructor(
    private readonly program: Program,
    readonly owner: number,
  ) {
    const { functions, blocks, lists } = program.tables;
    const { firstBlock, blockCount } = functions[owner];
    this.firstBlock = firstBlock;
    this.successors = Array.from({ length: blockCount }, (_, at) => listAt(lists, blocks.successors[firstBlock + at]));
    this.predecessors = reversed(this.successors);
    this.dominators = new Dominators(this.successors, this.predecessors);
  }

  /** Null if it has no code. */
  location(block: number): Location | null {
    return blockLocation(this.program.tables, this.firstBlock + block);
  }

  test(block: number): Location | undefined {
    const span = this.program.tables.blocks.test[this.firstBlock + block];
    return span === NONE ? undefined : spanLocation(this.program.tables, span);
  }

  /** The block that catches what is thrown in it, or `NONE`. */
  handler(block: number): number {
    return this.program.tables.blocks.handler[this.firstBlock + block];
  }

  /** Those that are taken when nothing is thrown. */
  ordinarySuccessors(block: number): number[] {
    return this.successors[block].filter((next) => next !== this.handler(block));
  }

  /** `NONE` for the function's result, what it throws and its effects. */
  blockOfState(node: number): number {
    const row = blockOfNode(this.program.tables, node);
    return row === NONE ? NONE : row - this.firstBlock;
  }

  /** The blocks with code on a line, in order. */
  blocksAt({ file, line }: Line): number[] {
    return [...this.successors.keys()].filter((block) => {
      const location = this.location(block);
      return location?.file === file && holdsLine(location, line);
    });
  }

  /** The jump that ends a block. */
  jump(block: number): Jump | undefined {
    const exit = BLOCK_EXITS[this.program.tables.blocks.exit[this.firstBlock + block]];
    if (this.ordinarySuccessors(block).length > 0) return undefined;
    const whole = this.location(block) ?? this.test(this.predecessors[block][0] ?? 0);
    const kind = exit === "return" ? "return" : exit === "throw" || !this.location(block) ? "raise" : "halt";
    return whole && { kind, location: { ...whole, line: whole.endLine, column: 0 } };
  }

  /** Outermost first. */
  conditions(block: number): Condition[] {
    return this.guardsOf(block).map((guard) => this.condition(guard, block));
  }

  private guardsOf(block: number): number[] {
    const { blocks, guards } = this.program.tables;
    const chain: number[] = [];
    for (let guard = blocks.guard[this.firstBlock + block]; guard !== NONE; guard = guards.parent[guard])
      chain.push(guard);
    return chain.reverse();
  }

  private entryOf(guard: number): number {
    if (!this.entries) {
      const { blocks, guards } = this.program.tables;
      this.entries = new Map();
      for (const block of this.successors.keys()) {
        let own = blocks.guard[this.firstBlock + block];
        for (; own !== NONE && !this.entries.has(own); own = guards.parent[own]) this.entries.set(own, block);
      }
    }
    return this.entries.get(guard) as number;
  }

  private condition(guard: number, governed: number): Condition {
    const { guards, strings } = this.program.tables;
    const entry = this.entryOf(guard);
    const { tests, otherArm } = this.decision(entry);
    const places = tests.flatMap((block) => this.test(block) ?? []).sort(byPlace);
    const { endLine, endColumn } = places.at(-1) ?? this.startOf(entry);
    return {
      text: strings[guards.text[guard]],
      location: { ...(places[0] ?? this.startOf(entry)), endLine, endColumn },
      tests,
      entry,
      exits: otherArm !== undefined && otherArm < governed ? this.exitsOf(otherArm) : [],
    };
  }

  private startOf(block: number): Location {
    for (let at = block; at !== NONE; at = this.dominators.parent[at]) {
      const location = this.location(at);
      if (location) return location;
    }
    return this.program.functionLocation(this.owner);
  }

  /** The tests of one condition lead only to each other and to its two arms. */
  private decision(arm: number): { tests: number[]; otherArm?: number } {
    const last = this.predecessors[arm].findLast((block) => block < arm && this.test(block));
    if (last === undefined) return { tests: [] };
    const otherArm = this.successors[last].find((next) => next !== arm) as number;
    const tests = new Set([last]);
    const decided = new Set([arm, otherArm, last]);
    for (let block = last - 1; block >= 0; block--) {
      const onward = this.ordinarySuccessors(block);
      if (onward.length === 0 || !onward.every((next) => decided.has(next))) break;
      if (this.test(block)) tests.add(block);
      else if (onward.length > 1 || onward[0] !== block + 1 || this.jump(block)) break;
      decided.add(block);
    }
    return { tests: [...tests].reverse(), otherArm };
  }

  /** Empty if some path runs off the end of the arm. Blocks are in source order, so an arm is a run of them. */
  private exitsOf(arm: number): Jump[] {
    let end = arm + 1;
    while (end < this.successors.length && this.dominators.dominates(arm, end)) end++;
    const isInside = (block: number): boolean => block >= arm && block < end;
    const exits: Jump[] = [];
    const reached = new Set([arm]);
    for (const block of reached) {
      const [jump, onward] = [this.jump(block), this.ordinarySuccessors(block)];
      if (jump && (jump.kind === "return" || jump.kind === "raise" || !onward.some(isInside))) exits.push(jump);
      else if (onward.every(isInside)) for (const next of onward) reached.add(next);
      else return [];
    }
    return exits.sort((a, b) => byPlace(a.location, b.location));
  }
}
