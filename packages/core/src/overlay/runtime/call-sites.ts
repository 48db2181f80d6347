/** Finds the instructions that may have made a call that was seen. */
import { lastSegment } from "../../api/places.ts";
import { RESOLUTIONS, type Resolution } from "../../graph/tables.ts";
import { Op, type Value } from "../../ir/unit.ts";
import type { CodeIndex } from "../code-index.ts";
import type { ObservedSite } from "../run.ts";
import { endsWith, holdsPoint, overlaps } from "../spans.ts";
import type { FunctionStates } from "./function-states.ts";
import type { CallConventions } from "./language.ts";

/** A line alone does not say which of its calls it was. Those that the linker knew least about are likeliest. */
const LIKELIEST_FIRST: readonly (readonly Resolution[])[] = [
  ["unresolved", "guessed"],
  ["outside"],
  ["inferred", "exact"],
  ["modelled"],
];

/** A property or an operator may be bound to a function of any name. */
const MAY_CALL = new Set<Op>([Op.load, Op.store, Op.erase, Op.operation]);

export class CallSites {
  constructor(
    private readonly index: CodeIndex,
    private readonly conventions: CallConventions,
  ) {}

  /** Groups of instructions, the likeliest first. A `finally` is lowered many times, so one place may have several. */
  candidates(caller: FunctionStates, site: ObservedSite, callee: string): Value[][] {
    const { body } = caller;
    const near = Array.from({ length: body.size }, (_, at) => at).filter((at) => overlaps(body.span(at), site));
    const calls = near.filter((at) => body.op(at) === Op.call);
    const implicit = near.filter((at) => this.conventions.implicitOperands(body, at, callee));
    if (site.column === undefined) {
      const named = calls.filter((at) => lastSegment(body.text(at)) === callee);
      const byResolution = LIKELIEST_FIRST.map((kinds) =>
        calls.filter((at) => kinds.includes(this.resolutionOf(caller, at))),
      );
      return [named, implicit, ...byResolution];
    }
    const { line, column } = site;
    const isExact = (at: Value): boolean => endsWith(body.span(at), site) && holdsPoint(body.span(at), line, column);
    // The site of what a `with` or a `for` calls is the whole statement, or the expression in its head.
    const heads = implicit.filter((at) => body.op(at) === Op.operation && body.span(at).line === line);
    // What finds a method runs at the start of the call, which is one instruction with it.
    const around = calls.filter((at) => body.span(at).line === line && body.span(at).column === column);
    const others = near.filter((at) => MAY_CALL.has(body.op(at)) && isExact(at));
    return [implicit.filter(isExact), heads, calls.filter(isExact), implicit, others, around.slice(0, 1)];
  }

  resolutionOf(caller: FunctionStates, call: Value): Resolution {
    const { calls } = this.index.tables;
    const row = this.index
      .callsAt(caller.row, { line: caller.body.span(call).line })
      .find((one) => calls.span[one] === caller.spanOf(call));
    return row === undefined ? "unresolved" : RESOLUTIONS[calls.resolution[row]];
  }
}
