/** What calling each kind of object does. */
import {
  type Arguments,
  applyModel,
  argumentValues,
  CallForm,
  callDeclared,
  callOutside,
  fits,
  type HeapObject,
  invoke,
  isDecoration,
  NONE,
  NOTHING,
  Outcome,
  Phase,
  type Ref,
  reportLostCall,
  type Site,
  SPREAD,
  SPREAD_KEYWORDS,
  Step,
  Sureness,
  shortName,
  typeOf,
  UNKNOWN,
  type WrittenArgument,
  withReceiver,
} from "@dtg/core/kit";
import { construct } from "./construction.ts";
import { callHooksOfArguments } from "./hooks.ts";
import { iteratesKeys, mergeMapping } from "./mappings.ts";
import { callMethod, callSpecial } from "./members.ts";
import type { Python } from "./python.ts";
import { updateMembers } from "./reflection.ts";
import { fillSequence, transpose } from "./sequences.ts";

const NAMED_LIKE_CLASS = /\.\p{Lu}\p{ID_Continue}*\p{Ll}\p{ID_Continue}*$/u;

export function interpretCall(py: Python, site: Site): void {
  const args = isPlainCall(site) ? positionalOnly(site.operands(1)) : argumentsOf(py, site, writtenArguments(site));
  const call = (own: Site, given: Arguments): void => {
    if (site.detail === CallForm.direct) callValue(py, own, site.operand(0), given, site.result);
    else if (!updateMembers(py, own, given))
      callMethod(py, own, site.operand(0), shortName(site.text), given, site.result);
  };
  call(site, args);
  if (args.keywordRests?.length) whenSpreadByMethods(py, site, args, call);
}

/** In `f(**mapping)`, a mapping that is no dict gives its entries through its methods. The call is then made with those too. */
function whenSpreadByMethods(
  py: Python,
  site: Site,
  args: Arguments,
  call: (own: Site, given: Arguments) => void,
): void {
  const { keywordRests: mappings = [] } = args;
  const own = site.sub("**");
  const entriesOf = (mapping: Ref, index: number): Ref => {
    const step = own.sub(`${index}`);
    const entries = step.make(step.temporary("kwargs"), py.types.dict);
    mergeMapping(py, step, entries, mapping);
    return entries;
  };
  for (const mapping of mappings) {
    site.watch(mapping, (object) => {
      const type = typeOf(object);
      if (type && iteratesKeys(type) && own.first(0)) call(own, { ...args, keywordRests: mappings.map(entriesOf) });
    });
  }
}

function isPlainCall(site: Site): boolean {
  for (let position = 1; position < site.operandCount; position++) if (site.label(position) !== "") return false;
  return true;
}

function writtenArguments(site: Site): WrittenArgument[] {
  return site.operands(1).map((value, index) => ({ label: site.label(index + 1), value }));
}

const NO_ARGUMENTS: readonly never[] = [];

function positionalOnly(positional: readonly Ref[]): Arguments {
  return {
    receiver: undefined,
    constructs: false,
    positional,
    rest: undefined,
    keywords: NO_ARGUMENTS,
    keywordRests: NO_ARGUMENTS,
  };
}

/** Everything from the first starred argument on goes into one tuple. */
export function argumentsOf(py: Python, site: Site, written: readonly WrittenArgument[]): Arguments {
  const positional: Ref[] = [];
  const later: WrittenArgument[] = [];
  const keywords: [string, Ref][] = [];
  const keywordRests: Ref[] = [];
  for (const argument of written) {
    const { label, value } = argument;
    if (label === SPREAD_KEYWORDS) keywordRests.push(value);
    else if (label !== "" && label !== SPREAD) keywords.push([label, value]);
    else if (label === SPREAD || later.length > 0) later.push(argument);
    else positional.push(value);
  }
  let rest: Ref | undefined;
  if (later.length > 0) {
    const own = site.sub("spread");
    rest = own.temporary("args");
    own.allocate(rest, py.types.tuple);
    fillSequence(py, own, rest, later);
  }
  return { receiver: undefined, constructs: false, positional, rest, keywords, keywordRests };
}

export function callValue(py: Python, site: Site, callee: Ref, args: Arguments, result: Ref | undefined): void {
  if (site.tooDeep(argumentValues(args))) return;
  const value = (): Ref => callee;
  site.watch(callee, (object) => {
    const isMissed = object === NOTHING && isDeadEnd(site, callee, site.scope !== 0);
    return isMissed || callObject(py, site, value, object, args, result);
  });
}

/**
 * Whether a value that gave a call no target is only blur: the call has targets by other ways, and nothing unknown is
 * in the value. An empty one may have been lost, unless `mayBeEmpty`.
 */
export function isDeadEnd(site: Site, { cell }: Ref, mayBeEmpty = false): boolean {
  const objects = site.linker.solver.objects(cell);
  return (mayBeEmpty || objects.length > 0) && !objects.includes(UNKNOWN) && site.isResolved;
}

/** False if the object cannot be called, or says nothing yet. `callee` gives it as a value, when that is needed. */
export function callObject(
  py: Python,
  site: Site,
  callee: () => Ref,
  object: HeapObject,
  args: Arguments,
  result: Ref | undefined,
): boolean {
  switch (object.kind) {
    case "function": {
      const { routine } = object;
      const call = (): unknown =>
        invoke(site, {
          callee: object,
          closure: routine.closureParameter === NONE ? undefined : callee(),
          args,
          result,
        });
      if (routine.body.info.declarationOnly) callDeclared(site, object, args, result);
      else if (fits(args, routine.body.info.parameters)) call();
      // A call that cannot bind is blur if it has other targets. If not, it is a fault, or a decorator fills it up.
      else site.linker.later(Phase.open, () => site.isResolved || call());
      return true;
    }
    case "model":
      // No model can say that the arguments of `zip(*rows)` are rows.
      if (
        object.model.name === "builtins.zip" &&
        args.rest &&
        result &&
        !args.receiver &&
        args.positional.length === 0
      ) {
        site.resolved(Outcome.modelled, object.model.name);
        transpose(py, site.sub("zip").as("zip"), args.rest, result);
      } else applyModel(site, object, args, result);
      return true;
    case "bound": {
      const own = site.sub("bound");
      const receiver = own.temporary("self");
      own.step(Step.load, callee().slot, receiver.slot, site.linker.receiverKey);
      const cell = own.gather(object.callee.id, args.receiver?.cell ?? NONE, (made) => {
        if (!own.tooDeep(argumentValues(args))) {
          callObject(py, own, callee, object.callee, withReceiver(args, { slot: receiver.slot, cell: made }), result);
        }
      });
      site.linker.solver.add(cell, object.receiver);
      site.add(receiver, object.receiver);
      return true;
    }
    case "class":
    case "someClass":
      construct(py, site, object, args, result);
      return true;
    case "data": {
      if (site.tooDeep(argumentValues(args))) return true;
      const own = args.receiver ? site.sub(`on ${args.receiver.slot}`) : site;
      if (callSpecial(py, own, callee(), object, "__call__", args, result)) return true;
      if (object.type.outside) callOutsideCode(py, site, object.type.name, args, result, callee());
      return object.type.outside;
    }
    case "outside": {
      const native = py.intercepted.get(object.name);
      if (native) applyModel(site, native, args, result);
      // Knowing that the result is of an outside class keeps its methods from being guessed to be the project's.
      else if (NAMED_LIKE_CLASS.test(object.name) && !isDecoration(site))
        construct(py, site, py.library.type(object.name), args, result);
      else callOutsideCode(py, site, object.name, args, result, callee());
      return true;
    }
    case "nothing":
      callOutsideCode(py, site, site.scope === 0 ? site.text : "", args, result, callee());
      return true;
    case "widened":
      reportLostCall(site, args, result, callee());
      callOutside(site, site.text, args, result, callee());
      return true;
    default:
      return false;
  }
}

/** A call of code that has neither source nor model. */
export function callOutsideCode(
  py: Python,
  site: Site,
  name: string,
  args: Arguments,
  result: Ref | undefined,
  callee?: Ref,
): void {
  site.resolved(Outcome.outside, name || undefined);
  // An outside decorator most often registers or wraps the function, which stays callable under its name.
  if (result && args.positional.length === 1 && isDecoration(site)) {
    site.as(name, Sureness.guessed).copy(args.positional[0], result);
    return;
  }
  callOutside(site, name || site.text, args, result, callee);
  callHooksOfArguments(py, site, name || site.text, args, result);
  if (result) site.add(result, UNKNOWN);
}
