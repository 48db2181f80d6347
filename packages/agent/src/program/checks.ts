/** Within one function: where a value is used, and which tests of it decide whether a use is reached. */
import { EDGE_OP_NAMES, type Location, NODE_KINDS, NONE, spanLocation } from "@dtg/core";
import { isIdle, isReload } from "./carried.ts";
import { type ControlFlow, controlFlowOf } from "./control-flow.ts";
import type { Program } from "./program.ts";
import { isNamed } from "./states.ts";
import { edgeLocation } from "./steps.ts";
import { indexesOf, isStoredInto, isWritten } from "./stores.ts";

const COMPARISON = /^(?:is(?: not)?|(?:not )?in|not|!|[=!<>]=|[<>])$/;

export interface Use {
  readonly state: number;
  readonly location: Location;
  readonly block: number;
  readonly isReturn: boolean;
}

export interface Test {
  readonly block: number;
  readonly location: Location;
}

function contains(outer: Location, inner: Location): boolean {
  const startsAfter = (inner.line - outer.line || inner.column - outer.column) >= 0;
  const endsBefore = (inner.endLine - outer.endLine || inner.endColumn - outer.endColumn) <= 0;
  return outer.file === inner.file && startsAfter && endsBefore;
}

export class CheckedValue {
  /** The states that are this value under some name. */
  readonly holders: ReadonlySet<number>;
  readonly tests: readonly Test[];
  private readonly flow: ControlFlow;
  private readonly branches: readonly Test[];
  private readonly owner: number;

  /** The state belongs to a function. */
  constructor(
    private readonly program: Program,
    readonly node: number,
  ) {
    this.owner = program.tables.nodes.function[node];
    this.flow = controlFlowOf(program, this.owner);
    this.branches = [...this.flow.successors.keys()].flatMap((block) => {
      const location = this.flow.test(block);
      return location ? [{ block, location }] : [];
    });
    const copies = this.closure([node], (edge) => this.isCopy(edge));
    const rereads = [...copies].filter((state) => isWritten(program, state)).flatMap((state) => this.rereads(state));
    this.holders = this.closure([...copies, ...rereads], (edge) => this.isCopy(edge));
    this.tests = this.findTests();
  }

  /** To compare it is no use, and within a condition only taking it apart is. */
  uses(): Use[] {
    const { program } = this;
    const isUse = (edge: number): boolean => {
      if (isStoredInto(program, edge)) return true;
      if (this.isCopy(edge) || isIdle(program, edge) || this.isComparison(edge)) return false;
      const op = this.opOf(edge);
      return op === "load" || op === "lookup" || (op !== "mutate" && !this.branchAround(edgeLocation(program, edge)));
    };
    const byEdges = [...this.holders].flatMap((state) =>
      this.leaving(state)
        .filter(isUse)
        .map((edge) => ({
          state,
          location: edgeLocation(program, edge),
          block: this.blockOf(edge),
          isReturn: this.opOf(edge) === "return",
        })),
    );
    const asIndex = this.states().flatMap((written) =>
      indexesOf(program, written)
        .filter((state) => this.holders.has(state))
        .map((state) => ({
          state,
          location: program.stateLocation(written),
          block: this.flow.blockOfState(written),
          isReturn: false,
        })),
    );
    return [...byEdges, ...asIndex];
  }

  private blockOf(edge: number): number {
    const { edges, nodes } = this.program.tables;
    const to = edges.to[edge];
    const block = nodes.function[to] === this.owner ? this.flow.blockOfState(to) : NONE;
    return block === NONE ? (this.flow.blocksAt(edgeLocation(this.program, edge)).at(-1) ?? NONE) : block;
  }

  /** The nearest test that is on the value's every way to a block, and one of whose outcomes keeps it from there. */
  governing(block: number): Test | undefined {
    if (block === NONE) return undefined;
    const { flow } = this;
    const replaced = this.replacements();
    const made = flow.blockOfState(this.node);
    const reaches = (from: number, stopsAt: (at: number) => boolean): boolean => {
      const reached = new Set([from]);
      for (const at of reached) if (!stopsAt(at)) for (const next of flow.successors[at]) reached.add(next);
      return reached.has(block);
    };
    return this.tests.findLast((test) => {
      const isTest = (at: number): boolean => at === test.block;
      if (isTest(block)) return false;
      const isOnEveryWay = flow.dominators.dominates(test.block, block) || (made !== NONE && !reaches(made, isTest));
      const arms = flow.successors[test.block].slice(0, 2);
      return isOnEveryWay && arms.some((arm) => !reaches(arm, (at) => isTest(at) || replaced.has(at)));
    });
  }

  /** The later mentions of a place that it was stored in, as in `s->buffer = malloc(n); if (!s->buffer)`. */
  private rereads(written: number): number[] {
    const { program } = this;
    const { name, anchor } = program.tables.nodes;
    const spelling = (location: Location): string => program.text(location).split("=")[0].trim();
    const place = spelling(program.stateLocation(written));
    const isMention = (state: number): boolean =>
      name[state] === name[written] && (isNamed(program, state) || spelling(program.stateLocation(state)) === place);
    // What is read straight into a variable goes by the variable's name.
    const isLoaded = (state: number): boolean =>
      place !== "" &&
      this.arriving(state).some(
        (edge) => this.opOf(edge) === "load" && spelling(edgeLocation(program, edge)) === place,
      );
    const later = this.states()
      .filter((one) => anchor[one] > anchor[written] && (isMention(one) || isLoaded(one)))
      .sort((a, b) => anchor[a] - anchor[b]);
    const overwritten = later.findIndex((one) => isWritten(program, one));
    return later.slice(0, overwritten < 0 ? undefined : overwritten);
  }

  /** The blocks that give its only variable another value, as in `if x is None: x = default`. */
  private replacements(): Set<number> {
    const { name } = this.program.tables.nodes;
    const names = new Set([...this.holders].filter((one) => isNamed(this.program, one)).map((one) => name[one]));
    const others = this.states().filter((one) => names.size === 1 && names.has(name[one]) && !this.holders.has(one));
    return new Set(others.filter((one) => !this.isRead(one)).map((one) => this.flow.blockOfState(one)));
  }

  private findTests(): Test[] {
    const { edges, nodes, tests } = this.program.tables;
    const origins = new Set([this.node]);
    for (const state of origins) {
      const [only, ...more] = this.arriving(state);
      if (only !== undefined && more.length === 0 && this.isCopy(only, edges.from[only])) origins.add(edges.from[only]);
    }
    // Each mention of a field or a global is a state of its own.
    const mentions = this.isRead(this.node)
      ? this.states().filter((one) => nodes.name[one] === nodes.name[this.node])
      : [];
    const same = this.closure([...origins, ...mentions, ...this.holders], (edge) => this.isCopy(edge));
    const flags = this.closure(same, (edge) => this.isCopy(edge) || this.isComparison(edge));
    const places = [...flags]
      .flatMap((state) => this.leaving(state))
      .filter(
        (edge) =>
          !["load", "lookup"].includes(this.opOf(edge)) && !isIdle(this.program, edge) && this.opOf(edge) !== "mutate",
      )
      .map((edge) => edgeLocation(this.program, edge));
    // A field or a result that is the condition itself has no edge there.
    for (const state of flags) {
      const location = this.program.stateLocation(state);
      const isTakenApart = this.leaving(state).some(
        (edge) => this.opOf(edge) === "load" && contains(edgeLocation(this.program, edge), location),
      );
      const isHeld = this.arriving(state).some((edge) => isIdle(this.program, edge));
      if (!isTakenApart && !isHeld && this.branchAround(location)) places.push(location);
    }
    for (let at = 0; at < tests.length; at += 2)
      if (flags.has(tests[at])) places.push(spanLocation(this.program.tables, tests[at + 1]));
    return this.branches.filter(({ location }) =>
      places.some((place) => contains(location, place) || contains(place, location)),
    );
  }

  private isRead(node: number): boolean {
    const kind = NODE_KINDS[this.program.tables.nodes.kind[node]];
    return isNamed(this.program, node) && (kind === "field" || kind === "global");
  }

  private isComparison(edge: number): boolean {
    const { edges, strings } = this.program.tables;
    return this.opOf(edge) === "compute" && COMPARISON.test(strings[edges.label[edge]]);
  }

  private isCopy(edge: number, far = this.program.tables.edges.to[edge]): boolean {
    const { edges, nodes } = this.program.tables;
    if (nodes.function[far] !== this.owner || edges.link[edge] !== NONE) return false;
    const op = this.opOf(edge);
    const isSameName = nodes.name[edges.from[edge]] === nodes.name[edges.to[edge]];
    if (op === "store" && edges.transfer[edge] === 0 && isWritten(this.program, edges.to[edge])) return true;
    if (op === "keep" || op === "store" || op === "mutate") return isSameName;
    // A load that can see only one store takes its value as it is.
    const isWhole = (op === "assign" || op === "load") && edges.transfer[edge] === 0;
    return op === "merge" || isWhole || isReload(this.program, edge);
  }

  private branchAround(location: Location): Test | undefined {
    return this.branches.find((branch) => contains(branch.location, location));
  }

  private closure(start: Iterable<number>, follows: (edge: number) => boolean): Set<number> {
    const states = new Set(start);
    for (const state of states)
      for (const edge of this.leaving(state)) if (follows(edge)) states.add(this.program.tables.edges.to[edge]);
    return states;
  }

  private states(): number[] {
    const { firstNode, nodeCount } = this.program.tables.functions[this.owner];
    return Array.from({ length: nodeCount }, (_, offset) => firstNode + offset);
  }

  private opOf(edge: number): string {
    return EDGE_OP_NAMES[this.program.tables.edges.op[edge]];
  }

  private leaving(node: number): number[] {
    const { outStart, outEdges } = this.program.snapshot.engine.adjacency;
    return [...outEdges.subarray(outStart[node], outStart[node + 1])];
  }

  private arriving(node: number): number[] {
    const { inStart, inEdges } = this.program.snapshot.engine.adjacency;
    return [...inEdges.subarray(inStart[node], inStart[node + 1])];
  }
}
