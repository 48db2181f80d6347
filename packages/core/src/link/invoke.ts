/** Calls of project functions, and of code that has neither source nor model. */

import type { LinkKind } from "../graph/tables.ts";
import { NONE, Op } from "../ir/unit.ts";
import { type Arguments, argumentValues, bindParameter, constantArguments, fits } from "./arguments.ts";
import { lostFunctions } from "./linker.ts";
import { type FunctionObject, shortName, UNKNOWN, WIDENED } from "./objects.ts";
import { Outcome, Step, Sureness } from "./record.ts";
import { type Instance, type Routine, resultCell } from "./routine.ts";
import type { Ref, Site } from "./site.ts";

export interface Invocation {
  readonly callee: FunctionObject;
  /** The function as a value, for a closure: it holds the captured variables. */
  readonly closure?: Ref;
  readonly args: Arguments;
  readonly result?: Ref;
  readonly kind?: LinkKind;
  /** The instance to enter, where the caller knows better than the policy. */
  readonly instance?: Instance;
}

/** Links a call to a project function, and gives the instance that it enters. */
export function invoke(site: Site, invocation: Invocation): Instance {
  const { callee, closure, args, result, kind = "call", instance } = invocation;
  const { solver, keys } = site.linker;
  const { routine } = callee;
  const { parameters } = routine.body.info;
  const target = instance ?? chooseInstance(site, callee, args);
  const slots = parameters.map(({ name, kind: form, hasDefault, constantDefault }, index) => {
    const { value, optional } = bindParameter(site, args, parameters, index);
    if (form === "closure") {
      solver.add(target.firstCell + index, callee);
      return closure?.slot ?? NONE;
    }
    let passed = value;
    if (kind === "handed" && (!value || optional)) solver.add(target.firstCell + index, UNKNOWN);
    if (optional && constantDefault) takeConstantDefault(new site.linker.Site(site.linker, target, index));
    else if (optional && hasDefault) {
      passed ??= site.sub(`default ${routine.id}`).temporary(name);
      site.readShared(callee, keys.internal(`=${name}`), passed);
    }
    if (passed && passed.cell !== NONE) solver.include(passed.cell, target.firstCell + index);
    return passed?.slot ?? NONE;
  });
  if (result) solver.include(resultCell(target), result.cell);
  site.linker.link(site, target, kind, slots, args.constructs ?? false, result?.slot ?? NONE);
  if (kind === "call") site.resolved(site.sureness);
  return target;
}

/** `parameter` is the site of a parameter instruction. */
export function takeConstantDefault(parameter: Site): void {
  const { constantDefault } = parameter.body.info.parameters[parameter.instruction];
  if (!constantDefault) return;
  parameter.step(Step.constantDefault, NONE, parameter.instruction);
  parameter.add(parameter.result, parameter.instance.routine.rules.constant(constantDefault));
}

function chooseInstance(site: Site, callee: FunctionObject, args: Arguments): Instance {
  const { linker, instance: caller } = site;
  const { routine } = callee;
  const isClosure = routine.closureParameter !== NONE;
  const shape = args.positional.length * 2 + (args.receiver ? 1 : 0);
  return linker.instanceFor(site, isClosure ? callee.id : ~routine.id, shape, () => {
    if (site.sureness !== Sureness.guessed && linker.policy.mayGrant(caller, routine)) {
      const constants = constantArguments(args, routine.body.info.parameters);
      const definitions = definitionsIn(site, routine, args);
      if (linker.policy.grants({ caller, callee: routine, constants, definitions, decorates: isDecoration(site) }))
        return linker.instantiate(routine, caller, constants);
    }
    if (isClosure) return linker.closureInstance(callee);
    return routine.rules.servesByName?.(routine)
      ? linker.instanceWith(routine, constantArguments(args, routine.body.info.parameters))
      : linker.sharedInstance(routine);
  });
}

/** Whether a site calls something with a definition alone, which has no name of its own yet. */
export function isDecoration({ body, instruction }: Site): boolean {
  let value = instruction;
  while (body.op(value) === Op.call && body.operandCount(value) === 2) value = body.operand(value, 1);
  if (value === instruction || body.variable(value)) return false;
  if (body.op(value) === Op.class) return true;
  return body.op(value) === Op.function && !shortName(body.unit.functions[body.detail(value)].name).startsWith("<");
}

/** The parameters that a call gives a function or a class, as far as is known yet. */
function definitionsIn(site: Site, callee: Routine, args: Arguments): number[] {
  // The result of an inner decorator is not known yet when the outer one is applied.
  if (isDecoration(site)) return [args.receiver ? 1 : 0];
  const isDefinition = ({ cell }: Ref): boolean =>
    cell !== NONE &&
    site.linker.solver.objects(cell).some(({ kind }) => kind === "function" || kind === "class" || kind === "bound");
  const first = args.receiver ? 1 : 0;
  const positions: number[] = [];
  args.positional.forEach((value, index) => {
    if (isDefinition(value)) positions.push(first + index);
  });
  for (const [name, value] of args.keywords ?? []) {
    if (isDefinition(value)) positions.push(callee.body.info.parameters.findIndex((other) => other.name === name));
  }
  return positions.filter((position) => position >= 0);
}

/**
 * Outside code with no model. Its arguments and receiver reach its result, its arguments reach its receiver, and it may
 * call the functions that it is given, with any of the other arguments.
 */
export function callOutside(site: Site, name: string, args: Arguments, result: Ref | undefined, callee?: Ref): void {
  const guess = site.as(name, Sureness.guessed);
  const values = argumentValues(args);
  const { keys, missing } = site.linker;
  const absence = missing?.get(site.unit.language);
  if (absence) site.gap("left-out-code", absence, values);
  if (result) {
    // Where the callee may also be a method of the project, its receiver goes into that method alone.
    if (callee) guess.step(Step.deriveWithout, callee.slot, result.slot, site.linker.receiverKey);
    for (const value of [args.receiver, ...values]) if (value) guess.derive(value, result);
  }
  if (args.receiver && !args.constructs) {
    for (const value of values) if (!site.isLiteral(value)) guess.absorb(value, args.receiver, keys.opaque);
  }
  if (!site.first(HANDED)) return;
  values.forEach((value, index) => {
    if (value.constant) return;
    guess.watch(value, (object) => {
      const target = object.kind === "bound" ? object.callee : object;
      // In a value that has lost track of what it is, a function is most likely blur.
      if (target.kind !== "function" || site.linker.solver.objects(value.cell).includes(WIDENED)) return;
      // What follows the function is most likely passed on in order, if it fits. All else may go anywhere.
      const following = args.positional.slice(index + 1);
      const supplied = target.routine.rules.needsReceiver?.(target.routine);
      const bound = object.kind === "bound" || supplied ? value : undefined;
      const inOrder =
        following.length > 0 && fits({ receiver: bound, positional: following }, target.routine.body.info.parameters);
      const own = guess.sub(`handed ${index} ${inOrder}`);
      const given = own.temporary("outside");
      const positional = inOrder ? following.map((_, at) => own.sub(`${at}`).temporary("outside")) : [];
      if (own.first(0)) {
        for (const into of [given, ...positional]) own.add(into, UNKNOWN);
        for (const other of [args.receiver, ...values]) {
          if (!other || other === value) continue;
          const at = inOrder ? following.indexOf(other) : NONE;
          for (const into of at === NONE ? [given, ...positional] : [positional[at]]) own.derive(other, into);
        }
      }
      let receiver = supplied ? given : undefined;
      if (object.kind === "bound") {
        receiver = own.narrow(own.temporary("self"), object.receiver);
        own.step(Step.load, value.slot, receiver.slot, site.linker.receiverKey);
      }
      const returned = own.temporary("returned");
      if (result) own.derive(returned, result);
      const call = { receiver, positional, rest: given };
      invoke(own, { callee: target, closure: value, args: call, result: returned, kind: "handed" });
    });
  });
}

/** Reports a call through a value that has lost track of which functions it is. */
export function reportLostCall(site: Site, args: Arguments, result: Ref | undefined, mayBeBound?: Ref): void {
  const message = "too many functions may be called here to follow them";
  const diagnostic = site.gap("too-many-targets", message, args, lostFunctions(site.rules.language));
  if (mayBeBound) {
    const receiver = site.sub("bound").temporary("self");
    site.step(Step.load, mayBeBound.slot, receiver.slot, site.linker.receiverKey);
    site.enterGap(diagnostic, [receiver]);
  }
  site.resolved(Outcome.unresolved);
  if (result) site.add(result, WIDENED);
}

/** A call of a function whose signature alone is known. */
export function callDeclared(site: Site, { routine }: FunctionObject, args: Arguments, result: Ref | undefined): void {
  callOutside(site, routine.name, args, result);
  site.resolved(Outcome.outside, routine.name);
  const { returnType } = routine.body.info;
  if (!result) return;
  for (const object of returnType ? routine.rules.declared(returnType, routine.body.unit) : [UNKNOWN]) {
    site.add(result, object);
  }
}

const HANDED = -7;
