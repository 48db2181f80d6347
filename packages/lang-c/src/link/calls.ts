import {
  type Arguments,
  applyModel,
  argumentValues,
  callOutside,
  type HeapObject,
  invoke,
  NONE,
  Op,
  Outcome,
  type Ref,
  type Routine,
  reportLostCall,
  type Site,
  Sureness,
  shortName,
  UNKNOWN,
} from "@dtg/core/kit";
import { typeOfResult } from "./memory.ts";
import { type C, isTracked } from "./program.ts";

export function interpretCall(c: C, site: Site): void {
  const { result } = site;
  if (typeOfResult(site)?.kind === "scalar") site.add(result, c.number);
  callValue(c, site, site.operand(0), { receiver: undefined, constructs: false, positional: site.operands(1) }, result);
}

export function callValue(c: C, site: Site, callee: Ref, args: Arguments, result: Ref | undefined): void {
  if (site.tooDeep(argumentValues(args))) return;
  const isDirect = site.scope === 0 && site.linker.solver.isSealed(callee.cell);
  const own = isDirect ? site : site.as("", Sureness.inferred);
  site.watch(callee, (object) => callObject(c, own, callee, object, args, result));
}

function callObject(
  c: C,
  site: Site,
  callee: Ref,
  object: HeapObject,
  args: Arguments,
  result: Ref | undefined,
): boolean {
  const rules =
    object.kind === "function" || object.kind === "bound"
      ? c.linker.rulesFor(object.kind === "bound" ? object.callee : object)
      : site.rules;
  if (rules.language !== "c") {
    rules.call(site.sub("foreign").speaking(rules), site.narrow(callee, object), args, result);
    return true;
  }
  switch (object.kind) {
    case "function":
      // A pointer holds functions of other shapes only where sets have blurred.
      if (site.sureness !== Sureness.exact && !accepts(object.routine, args)) return false;
      invoke(site, { callee: object, args, result });
      return true;
    case "model":
      applyModel(site, object, args, result);
      return true;
    case "outside":
    case "nothing":
      site.resolved(Outcome.outside, object.kind === "outside" ? object.name : undefined);
      callUnknown(c, site, object.kind === "outside" ? object.name : shortName(site.text), args, result);
      return true;
    case "widened":
      reportLostCall(site, args, result);
      callUnknown(c, site, shortName(site.text), args, result);
      return true;
    default:
      return false;
  }
}

function accepts({ body }: Routine, { positional }: Arguments): boolean {
  return body.info.parameters.filter(({ kind }) => kind !== "rest").length <= positional.length;
}

/** Code with neither source nor model may also write its arguments through any pointer that is not to const. */
function callUnknown(c: C, site: Site, name: string, args: Arguments, result: Ref | undefined): void {
  callOutside(site, name, args, result);
  const guess = site.as(name, Sureness.guessed);
  const { body, instance } = site;
  const { heap, keys, solver } = site.linker;
  for (const target of args.positional) {
    const value = target.slot === NONE || target.constant ? NONE : instance.routine.holder(target.slot);
    const type = value === NONE || value >= body.size ? undefined : body.staticType(value);
    const isCopy = type?.kind === "record" && body.op(value) === Op.allocate && !body.variable(value);
    if (!type || type.kind === "scalar" || type.kind === "unknown" || type.readOnly || isCopy) continue;
    const members =
      type.record === undefined ? undefined : c.records.membersOf(c.records.classOf(site.unit, type.record));
    const key = type.ofScalars ? keys.anyElement : (members ?? NONE);
    for (const other of args.positional)
      if (other !== target && !site.isLiteral(other)) guess.absorb(other, target, key);
    const filled = type.record === undefined ? keys.anyElement : keys.anyMember;
    // It fills a variable that is still empty. What it does to the pointers of other objects is not guessed at.
    const origin = body.origin(value);
    if (
      !type.ofScalars &&
      body.op(origin) === Op.allocate &&
      (body.text(origin) === "variable" || (type.kind === "record" && body.operandCount(origin) === 0))
    )
      site.watch(target, (object) => void (isTracked(object) && solver.add(heap.field(object, filled), UNKNOWN)));
  }
  if (!result || (result.slot === site.instruction && typeOfResult(site)?.kind === "scalar")) return;
  site.add(result, UNKNOWN);
  if (typeOfResult(site)?.kind !== "unknown") site.allocate(result, c.memory);
}
