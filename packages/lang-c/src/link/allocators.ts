/** Finds the functions that wrap an allocation, so that each of their callers gets an object of its own. */
import { type Body, NONE, Op, type Routine, type Value } from "@dtg/core/kit";
import { Types } from "../vocabulary.ts";
import type { C } from "./program.ts";

export class Allocators {
  private readonly known = new Map<Routine, boolean>();

  constructor(private readonly c: C) {}

  includes(routine: Routine): boolean {
    const known = this.known.get(routine);
    if (known !== undefined) return known;
    this.known.set(routine, false);
    const { body } = routine;
    const returned = new Set<Value>();
    for (let value = 0; value < body.size; value++)
      if (body.op(value) === Op.return && body.operandCount(value) > 0) returned.add(body.operand(value, 0));
    for (const value of returned) {
      const op = body.op(value);
      if (op === Op.call && this.allocates(body, value)) return this.known.set(routine, true).size > 0;
      if (op !== Op.phi && op !== Op.copy && op !== Op.refine) continue;
      for (let position = 0; position < body.operandCount(value); position++)
        if (body.operand(value, position) !== NONE) returned.add(body.operand(value, position));
    }
    return false;
  }

  private allocates(body: Body, call: Value): boolean {
    const { symbols, library } = this.c;
    const type = body.staticType(call);
    const callee = body.operand(call, 0);
    if (type?.kind === "scalar" || type?.readOnly || body.op(callee) !== Op.readName) return false;
    const name = body.text(callee);
    const definers = symbols.definers(body.unit, name);
    if (definers.length > 0)
      return definers.some((unit) => symbols.functionsNamed(unit, name).some((one) => this.includes(one)));
    // Outside code that gives back a struct has most likely made it.
    return library.function(name)?.model.returns === Types.memory || type?.record !== undefined;
  }
}
