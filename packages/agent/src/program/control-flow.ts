/** One function's block graph, and what governs each block. Blocks go by their index within the function; 0 is the entry. */
import {
  addTo,
  BLOCK_EXITS,
  blockLocation,
  blockOfNode,
  isJump,
  type Location,
  listAt,
  memo,
  NONE,
  spanLocation,
} from "@dtg/core";
import { Dominators, reversed } from "./dominators.ts";
import { byPlace, holdsLine } from "./places.ts";
import type { Program } from "./program.ts";
import type { Line } from "./resolve.ts";
import { type Statement, statementsOf } from "./statements.ts";

/** A statement by which control leaves the code around it. `halt` is a call that never returns. */
export interface Jump {
  readonly kind: "return" | "raise" | "break" | "continue" | "goto" | "halt";
  readonly location: Location;
  /** No statement here says so: it is the end of the function or of an earlier `return`, or passes an exception on. */
  readonly implied?: true;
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

const holds = (location: Location | null, { file, line }: Line): boolean =>
  location?.file === file && holdsLine(location, line);

const flowsOf = (): Map<number, ControlFlow> => new Map();

export const controlFlowOf = (program: Program, owner: number): ControlFlow =>
  memo(program.index(flowsOf), owner, () => new ControlFlow(program, owner));

export class ControlFlow {
  /** A block with a test goes to its first successor if that holds, and to its second if not. */
  readonly successors: readonly (readonly number[])[];
  readonly predecessors: readonly (readonly number[])[];
  readonly dominators: Dominators;
  readonly statements: readonly Statement[];
  private readonly statementsByBlock = new Map<number, Statement[]>();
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
    this.statements = statementsOf(program, owner);
    for (const statement of this.statements) addTo(this.statementsByBlock, statement.block, statement);
  }

  /** Null if it has no code. */
  location(block: number): Location | null {
    // A `break` or a `goto` leaves no instruction.
    const jump = this.statementsIn(block).find(({ kind }) => isJump(kind));
    return blockLocation(this.program.tables, this.firstBlock + block) ?? jump?.location ?? null;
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

  /** The block of a call, given the state of its result, which may be `NONE`. */
  blockOfCall(result: number, site: Location): number {
    const isOwn = result !== NONE && this.program.tables.nodes.function[result] === this.owner;
    const block = isOwn ? this.blockOfState(result) : NONE;
    return block === NONE ? (this.blocksAt(site)[0] ?? 0) : block;
  }

  /** A shortest run of blocks from one to another, with both. If it `moves`, one from a block to itself goes round a loop. */
  path(from: number, to: number, moves = false): number[] | undefined {
    if (from === to && !moves) return [from];
    const previous = new Map(this.successors[from]?.map((next) => [next, from]));
    for (const block of previous.keys())
      for (const next of this.successors[block]) if (!previous.has(next)) previous.set(next, block);
    if (!previous.has(to)) return undefined;
    const path = [to];
    do path.push(previous.get(path[path.length - 1]) as number);
    while (path.at(-1) !== from);
    return path.reverse();
  }

  /** The statements that start in a block. */
  statementsIn(block: number): readonly Statement[] {
    return this.statementsByBlock.get(block) ?? [];
  }

  /** The dead statement that holds a line. */
  deadAt(line: Line): Statement | undefined {
    return this.statementsIn(NONE).find(({ location }) => holds(location, line));
  }

  /** The blocks with code on a line, in order; first that in which a statement on the line starts. */
  blocksAt(line: Line): number[] {
    const around = this.statements.filter(({ kind, location }) => kind !== "loop" && holds(location, line));
    const starting = around.filter(({ location, block }) => location.line === line.line && block !== NONE);
    if (starting.length === 0 && this.deadAt(line)) return [];
    const spanning = [...this.successors.keys()].filter((block) => holds(this.location(block), line));
    // Some code has the span of all that lies within it, as the making of a function or a comprehension has.
    const own = spanning.filter((block) => starting.length === 0 || this.location(block)?.line === line.line);
    return [...new Set([...starting.map(({ block }) => block), ...own])];
  }

  /** The jump that starts in a block, or by which it ends the function. */
  jump(block: number): Jump | undefined {
    for (const { kind, location } of this.statementsIn(block)) if (isJump(kind)) return { kind, location };
    if (this.ordinarySuccessors(block).length > 0) return undefined;
    const exit = BLOCK_EXITS[this.program.tables.blocks.exit[this.firstBlock + block]];
    const last = this.statementsIn(block).at(-1)?.location;
    if (exit === "none" && last) return { kind: "halt", location: last };
    // With no statement of its own it is the end of the function, an assertion that fails, or an exception going by.
    const { endLine, endColumn, file } = this.startOf(block);
    const end = { file, line: endLine, column: endColumn, endLine, endColumn };
    if (exit === "return") return { kind: "return", location: end, implied: true };
    if (this.program.languageOf(this.owner) === "c") return { kind: "halt", location: this.startOf(block) };
    const isAsserted = this.predecessors[block].some((earlier) => this.test(earlier));
    return { kind: "raise", location: this.startOf(block), ...(!isAsserted && { implied: true }) };
  }

  /** Where a block's code is, or failing that the code that leads to it. */
  startOf(block: number): Location {
    for (let at = block; at !== NONE; at = this.dominators.parent[at]) {
      const location = (at !== block && this.test(at)) || this.location(at);
      if (location) return location;
    }
    return this.program.functionLocation(this.owner);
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
    const text = strings[guards.text[guard]];
    // A macro with several definitions is expanded into a choice among them, which reads worse than its use.
    const [choice, negation] = /^(!\()?#if\(/.exec(text) ?? [];
    const written = choice && places.length === 1 && this.program.text(places[0]);
    return {
      text: written ? (negation ? `!(${written})` : written) : text,
      location: { ...(places[0] ?? this.startOf(entry)), endLine, endColumn },
      tests,
      entry,
      exits: otherArm !== undefined && otherArm < governed ? this.exitsOf(otherArm) : [],
    };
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
