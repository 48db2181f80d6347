/** Who calls whom, and the calls whose targets are not all known. Get it with `program.index(callGraphOf)`. */
import {
  addTo,
  CONFIDENCES,
  type Confidence,
  diagnosticAt,
  type Gap,
  GapKind,
  type Location,
  NONE,
  spanLocation,
} from "@dtg/core";
import { byPlace, placeOf } from "./places.ts";
import type { Program } from "./program.ts";
import { functionAt } from "./resolve.ts";

export interface Call {
  readonly caller: number;
  readonly callee: number;
  readonly site: Location;
  readonly confidence: Confidence;
  /** The row of `links` that it stands for. */
  readonly link: number;
}

export const callGraphOf = (program: Program): CallGraph => new CallGraph(program);

/** The reasons of the diagnostics that say that a call may have targets which the graph lacks. */
const HIDES_CALLS = /^(unresolved-|too-many-|dynamic-code|unreadable-code|expansion-depth)/;

export class CallGraph {
  private readonly byCaller = new Map<number, Call[]>();
  private readonly byCallee = new Map<number, Call[]>();
  private hiddenByFile?: Map<string, Gap[]>;

  constructor(private readonly program: Program) {
    const { tables, snapshot } = program;
    const { links } = tables;
    for (const link of snapshot.records.distinctCalls((callee) => callee)) {
      const [caller, callee] = [links.caller[link], links.callee[link]];
      const call = {
        caller,
        callee,
        site: spanLocation(tables, links.span[link]),
        confidence: CONFIDENCES[links.confidence[link]],
        link,
      };
      addTo(this.byCaller, caller, call);
      addTo(this.byCallee, callee, call);
    }
    for (const calls of [...this.byCaller.values(), ...this.byCallee.values()])
      calls.sort((a, b) => byPlace(a.site, b.site));
  }

  /** In source order. */
  from(caller: number): readonly Call[] {
    return this.byCaller.get(caller) ?? [];
  }

  to(callee: number): readonly Call[] {
    return this.byCallee.get(callee) ?? [];
  }

  /** The places in a function that may call more than `from` gives. */
  hiddenCallees(caller: number): Gap[] {
    const { program } = this;
    if (!this.hiddenByFile) {
      this.hiddenByFile = new Map();
      for (const { reason, location, message } of program.graph.diagnostics)
        if (HIDES_CALLS.test(reason)) addTo(this.hiddenByFile, location.file, { reason, location, message });
    }
    const { file, line, endLine } = program.functionLocation(caller);
    return (this.hiddenByFile.get(file) ?? []).filter(
      ({ location }) => location.line >= line && location.line <= endLine && functionAt(program, location) === caller,
    );
  }

  /** Examples of the places that may call a function besides those that `to` gives. */
  hiddenCallers(callee: number): Gap[] {
    const { tables } = this.program;
    const rows = this.program.index(entryGapsOf).get(callee) ?? [];
    const gaps = rows
      .map((row) => diagnosticAt(tables, row))
      .map(({ reason, location, message }) => ({ reason, location, message }));
    return [...new Map(gaps.map((gap) => [placeOf(gap.location), gap])).values()];
  }
}

/** By function, the diagnostics of the gaps by which it may be entered. */
function entryGapsOf({ tables: { gaps, nodes } }: Program): Map<number, number[]> {
  const byFunction = new Map<number, number[]>();
  for (let gap = 0; gap < gaps.count; gap++) {
    const owner = nodes.function[gaps.node[gap]];
    if (gaps.kind[gap] === GapKind.entry && owner !== NONE) addTo(byFunction, owner, gaps.diagnostic[gap]);
  }
  return byFunction;
}
