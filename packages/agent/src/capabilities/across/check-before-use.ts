import { DtgError, EDGE_OP_NAMES, type Gap, type Location, memo, NODE_KINDS, NONE, type Position } from "@dtg/core";
import { capability, type Item, VALUE } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { isStorage } from "../../program/carried.ts";
import { CheckedValue, type Use } from "../../program/checks.ts";
import { controlFlowOf } from "../../program/control-flow.ts";
import { type Neighbour, neighbourhood } from "../../program/neighbours.ts";
import { byPlace, counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { edgeLocation } from "../../program/steps.ts";

/** A test further up than this is too far off to be relied on by whoever reads the use. */
const MOST_CALLERS_UP = 3;
const MOST_PLACES = 3;

/** What the callers do before they hand a value in, as `file:line`. */
interface Callers {
  readonly checkedAt: string[];
  readonly uncheckedAt: string[];
  /** It may also be made on the way, or come from a caller that is not known. */
  isOpen: boolean;
}

export const checkBeforeUse = capability({
  name: "check-before-use",
  group: "across",
  means: "For each use of a value in its function, the test of it that governs the use, there or in every caller.",
  useWhen: "You suspect a missing check for null, a bound or an error.",
  proves: "found: some use is reached with no test of the value deciding it. none: each has such a test.",
  doesNotProve: "That a test is the right one or has the right sense, or that an unchecked use can fail.",
  parameters: { value: VALUE },
  run(program, { value }) {
    const selections = program.select(value, "value");
    if (selections.some(({ path }) => path.length > 0))
      throw new DtgError("usage", `'${value}' is a part of a state; name the variable or field that it is read into`);
    const judge = new Judge(program);
    const values = selections
      .filter(({ node }) => program.tables.nodes.function[node] !== NONE)
      .map(({ node }) => judge.valueAt(node));
    const held = new Set<number>();
    const uses = new Map<string, { location: Location; item: Item }>();
    for (const one of values) {
      // A later state of the same value would lose sight of what came before it.
      if (held.has(one.node)) continue;
      for (const holder of one.holders) held.add(holder);
      for (const use of one.uses()) {
        const { location } = use;
        const item = { at: placeOf(location), text: program.code(location), ...judge.use(one, use) };
        if (!uses.get(item.at)?.item.unchecked) uses.set(item.at, { location, item });
      }
    }
    const items = [...uses.values()]
      .sort((a, b) => Number(!a.item.unchecked) - Number(!b.item.unchecked) || byPlace(a.location, b.location))
      .map(({ item }) => item);
    const unchecked = items.filter((item) => item.unchecked).length;
    return {
      verdict: unchecked > 0 ? "found" : judge.gaps.length > 0 || values.length === 0 ? "unknown" : "none",
      summary: `${value} is used on ${counted(items.length, "line")}, ${unchecked} of them unchecked`,
      scope: `uses in the value's own function, under any name; tests there and up to ${MOST_CALLERS_UP} callers up`,
      items,
      gaps: judge.gaps,
    };
  },
});

class Judge {
  readonly gaps: Gap[] = [];
  private readonly values = new Map<number, CheckedValue>();
  private readonly callers = new Map<number, Callers>();

  constructor(private readonly program: Program) {}

  valueAt(node: number): CheckedValue {
    return memo(this.values, node, () => new CheckedValue(this.program, node));
  }

  use(value: CheckedValue, { state, block }: Use): Omit<Item, "at" | "text"> {
    const test = value.governing(block);
    if (test) return { checkedAt: [placeOf(test.location)], test: this.program.text(test.location) };
    const { checkedAt, uncheckedAt, isOpen } = memo(this.callers, value.node, () => {
      const found: Callers = { checkedAt: [], uncheckedAt: [], isOpen: false };
      const path = isStorage(this.program, value.node) ? [this.program.tables.keys.position(0)] : [];
      const start = this.program.snapshot.engine.stepper("upstream").start({ node: value.node, path });
      if (!this.climb([start], 0, found, new Set())) found.isOpen = true;
      return found;
    });
    const some = (places: readonly string[]): string[] => {
      const distinct = [...new Set(places)];
      const more = distinct.length - MOST_PLACES;
      return more > 0 ? [...distinct.slice(0, MOST_PLACES), `${more} more`] : distinct;
    };
    if (checkedAt.length > 0 && uncheckedAt.length === 0 && !isOpen)
      return { checkedAt: some(checkedAt), inCallers: true };
    const known = this.program.snapshot.records.node(state).constraints;
    return {
      unchecked: true,
      ...(known.length > 0 && { known }),
      ...(uncheckedAt.length > 0 && { uncheckedCallers: some(uncheckedAt) }),
      ...(checkedAt.length > 0 && { someCallersCheck: some(checkedAt) }),
    };
  }

  /** Whether the value comes from callers at all. */
  private climb(positions: readonly Position[], depth: number, found: Callers, seen: Set<number>): boolean {
    const { program } = this;
    const { edges, nodes } = program.tables;
    const [{ node }] = positions;
    if (seen.has(node)) return true;
    seen.add(node);
    const { neighbours, gaps } = neighbourhood(program, positions, { direction: "upstream", radius: 1 });
    // A caller beyond the limit of the view may make no test.
    const limits = gaps.filter(({ reason }) => reason === "view-limit");
    this.gaps.push(...limits);
    found.isOpen ||= limits.length > 0;
    let isHandedIn = false;
    // What was written into an object is not the object.
    const isContent = ({ edges: crossed }: Neighbour): boolean =>
      positions[0].path.length === 0 && crossed.some((edge) => EDGE_OP_NAMES[edges.op[edge]] === "mutate");
    for (const one of neighbours.filter((other) => !isContent(other))) {
      const pass = one.edges.find((edge) => edges.link[edge] !== NONE);
      const before = pass === undefined ? one.edges : one.edges.slice(0, one.edges.indexOf(pass));
      const isComputed = before.some((edge) => EDGE_OP_NAMES[edges.op[edge]] === "compute" && !this.isUnpacking(edge));
      if (isComputed || nodes.function[one.node] === NONE) found.isOpen = true;
      else if (pass === undefined) {
        if (!one.isEnd && this.climb(one.positions, depth, found, seen)) isHandedIn = true;
        else found.isOpen ||= this.isMadeHere(one);
      } else if (EDGE_OP_NAMES[edges.op[pass]] === "pass") {
        isHandedIn = true;
        this.atCall(one, pass, depth, found, seen);
      } else found.isOpen = true;
    }
    if (isHandedIn && NODE_KINDS[nodes.kind[node]] === "parameter")
      this.gaps.push(...program.index(callGraphOf).hiddenCallers(nodes.function[node]));
    return isHandedIn;
  }

  /** A literal default needs no test. */
  private isMadeHere({ node }: Neighbour): boolean {
    return NODE_KINDS[this.program.tables.nodes.kind[node]] !== "constant";
  }

  /** The C API converts an argument as it takes it out of the tuple, and it stays the same value. */
  private isUnpacking(edge: number): boolean {
    const { edges, transfers, keys } = this.program.tables;
    return transfers[edges.transfer[edge]].pop?.some((key) => keys.info(key).family === "internal") === true;
  }

  private atCall(source: Neighbour, pass: number, depth: number, found: Callers, seen: Set<number>): void {
    const { program } = this;
    const { edges, nodes, links } = program.tables;
    const caller = links.caller[edges.link[pass]];
    if (caller === NONE) return;
    const site = placeOf(edgeLocation(program, pass));
    const isComputed = source.edges
      .slice(source.edges.indexOf(pass))
      .some((edge) => EDGE_OP_NAMES[edges.op[edge]] === "compute");
    const isSame =
      !isComputed &&
      nodes.function[source.node] === caller &&
      source.positions.some(({ path }) => path.every((key) => program.tables.keys.info(key).family === "internal"));
    const block =
      nodes.function[edges.from[pass]] === caller
        ? controlFlowOf(program, caller).blockOfState(edges.from[pass])
        : NONE;
    const test = isSame ? this.valueAt(source.node).governing(block) : undefined;
    const above: Callers = { checkedAt: [], uncheckedAt: [], isOpen: false };
    const climbs =
      !test && isSame && depth + 1 < MOST_CALLERS_UP && this.climb(source.positions, depth + 1, above, new Set(seen));
    if (test) found.checkedAt.push(placeOf(test.location));
    else if (climbs && !above.isOpen && above.uncheckedAt.length === 0) found.checkedAt.push(...above.checkedAt);
    else found.uncheckedAt.push(site);
  }
}
