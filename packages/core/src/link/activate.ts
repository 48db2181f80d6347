/** Sets up an instance: the instructions that mean the same in every language, and a site for each of the others. */
import { Access, NONE, Op } from "../ir/unit.ts";
import { takeConstantDefault } from "./invoke.ts";
import { addLength } from "./lengths.ts";
import type { Linker } from "./linker.ts";
import { type FunctionObject, type HeapObject, UNKNOWN } from "./objects.ts";
import { isTaken } from "./reachability.ts";
import { type Instance, type Routine, resultCell } from "./routine.ts";
import type { Site } from "./site.ts";
import { whereaboutsOf } from "./trail.ts";

export function activate(linker: Linker, instance: Instance): void {
  const { body } = instance.routine;
  for (let block = 0; block < body.blockCount; block++) {
    if (instance.liveness && !instance.liveness.liveBlocks[block]) continue;
    for (let value = body.blockStart(block); value < body.blockEnd(block); value++) {
      interpret(new linker.Site(linker, instance, value), block);
    }
  }
}

export function interpret(site: Site, block: number): void {
  const { trail } = site.linker;
  if (trail) trail.carried(giveMeaning, whereaboutsOf(site))(site, block);
  else giveMeaning(site, block);
}

function giveMeaning(site: Site, block: number): void {
  const { body, instance, instruction, linker } = site;
  const { rules } = instance.routine;
  const op = body.op(instruction);
  switch (op) {
    case Op.constant: {
      const constant = body.constant(instruction);
      if (constant) site.add(site.result, rules.constant(constant));
      for (const input of site.operands()) site.as("fold").derive(input, site.result);
      site.seal();
      break;
    }
    case Op.parameter:
    case Op.catch:
      break;
    case Op.phi:
      for (let position = 0; position < site.operandCount; position++) {
        const taken = isTaken(instance.liveness, body.predecessor(block, position), block);
        if (taken && body.operand(instruction, position) !== NONE) site.copy(site.operand(position), site.result);
      }
      break;
    case Op.copy:
      site.copy(site.operand(0), site.result);
      if (linker.solver.isSealed(site.operand(0).cell)) site.seal();
      break;
    case Op.return:
      if (site.operandCount > 0)
        site.copy(site.operand(0), { slot: instance.routine.resultSlot, cell: resultCell(instance) });
      break;
    case Op.function:
      defineFunction(site);
      break;
    default:
      if ((op !== Op.load && op !== Op.store && op !== Op.erase) || site.detail !== Access.internal)
        rules.interpret(site);
      else if (op === Op.load) site.load(site.operand(0), linker.keys.internal(site.text), site.result);
      else if (op === Op.store) site.replace(site.operand(0), linker.keys.internal(site.text), site.operand(1));
      else site.erase(site.operand(0), linker.keys.internal(site.text));
  }
}

function defineFunction(site: Site): void {
  const { linker } = site;
  const routine = linker.routineOf(site.unit, site.detail);
  const object: FunctionObject = { kind: "function", id: linker.heap.newId(), routine };
  routine.objects.push(object);
  site.add(site.result, object);
  site.seal();
  site.operands().forEach((operand, position) => {
    const label = site.label(position);
    const key = linker.keys.internal(label);
    if (label.startsWith("=")) site.writeShared(object, key, operand);
    else site.store(site.result, key, operand, object);
  });
  if (routine.closureParameter !== NONE) linker.closuresMade.push({ site, object });
}

/** Lets declared types speak where an instance's parameters and result would be vague. */
export function declareTypes(linker: Linker, instance: Instance): void {
  const { routine } = instance;
  const { info, unit } = routine.body;
  info.parameters.forEach(({ type, kind }, index) => {
    const cell = instance.firstCell + index;
    if (index === 0 && info.receiver && kind !== "rest")
      linker.solver.declare(cell, () => receivers(linker, routine), false);
    else if (type && kind !== "rest" && kind !== "restKeywords") {
      linker.solver.declare(cell, () => routine.rules.declared(type, unit));
    }
  });

  const { returnType } = info;
  if (returnType && !unit.typing)
    linker.solver.declare(resultCell(instance), () => routine.rules.declared(returnType, unit));
}

function receivers({ heap }: Linker, { owners, body }: Routine): HeapObject[] {
  if (owners.length === 0) return [UNKNOWN];
  return owners.map((owner) => (body.info.receiver === "class" ? heap.someClass(owner) : heap.standIn(owner)));
}

/** Analyses a function as called by code that the project does not contain. */
export function open(linker: Linker, routine: Routine): void {
  routine.open = true;
  const instance = linker.sharedInstance(routine);
  const { heap, keys, solver } = linker;
  const { packs } = routine.rules;
  routine.supplied = routine.rules.supply?.(instance);
  routine.body.info.parameters.forEach(({ kind, name, type, hasDefault, constantDefault }, index) => {
    if (routine.supplied?.has(index)) return;
    const site = new linker.Site(linker, instance, index);
    if (kind === "closure") {
      for (const object of routine.objects) site.add(site.result, object);
    } else if (kind === "rest" || kind === "restKeywords") {
      const pack = site.allocate(site.result, kind === "rest" ? packs.positional : packs.keywords);
      for (const object of type ? routine.rules.declared(type, site.unit) : [UNKNOWN]) {
        solver.add(heap.field(pack, keys.anyElement), object);
      }
      if (kind === "rest") addLength(site, pack, "unknown");
      else solver.add(heap.field(pack, keys.mappingKey), UNKNOWN);
    } else {
      site.add(site.result, UNKNOWN);
      if (constantDefault) takeConstantDefault(site);
      else if (hasDefault) {
        for (const object of routine.objects) site.readShared(object, keys.internal(`=${name}`), site.result);
      }
    }
  });
}
