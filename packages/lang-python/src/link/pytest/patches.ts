/** `@mock.patch(…)` passes the mock that it makes as an argument, for which pytest then looks up no fixture. */
import { type Body, type Linker, memo, NONE, Op, type Routine, type Unit, type Value } from "@dtg/core/kit";
import { type Definition, definitionAt, definitionUnder } from "./declarations.ts";

const PATCH = /(?:^|\.)patch(\.object)?$/;

export class Patches {
  private readonly counts = new Map<Unit, ReadonlyMap<Definition, number>>();

  constructor(private readonly linker: Linker) {}

  /** How many of a test's first parameters are mocks, by its own decorators and those of its class. */
  mocksFor({ body: { unit, info } }: Routine): number {
    const counts = memo(this.counts, unit, () => countMocks(this.linker.routineOf(unit, 0).body));
    return (counts.get(info) ?? 0) + (counts.get(unit.classes[info.owner]) ?? 0);
  }
}

function countMocks(body: Body): Map<Definition, number> {
  const counts = new Map<Definition, number>();
  for (let call = 0; call < body.size; call++) {
    if (body.op(call) !== Op.call || !makesMock(body, body.origin(body.operand(call, 0)))) continue;
    const value = definitionUnder(body, call);
    if (value !== NONE) counts.set(definitionAt(body, value), (counts.get(definitionAt(body, value)) ?? 0) + 1);
  }
  return counts;
}

/** A patch that is given its replacement makes none. */
function makesMock(body: Body, call: Value): boolean {
  const match = body.op(call) === Op.call && PATCH.exec(body.text(call));
  if (!match) return false;
  const labels = Array.from({ length: body.operandCount(call) - 1 }, (_, index) => body.label(call, index + 1));
  return !labels.includes("new") && labels.filter((label) => label === "").length <= (match[1] ? 2 : 1);
}
