/** Hands each instruction to the method of the rules that knows it. */
import { Access, CallForm, Op, SPREAD, SPREAD_KEYWORDS } from "../../ir/unit.ts";
import { withReceiver } from "../../link/arguments.ts";
import { type Cell, shortName } from "../../link/objects.ts";
import { fillSequence } from "../../link/sequences.ts";
import type { Site } from "../../link/site.ts";
import { RECEIVER } from "../vocabulary.ts";
import { defineClass } from "./classes.ts";
import { copyParts } from "./parts.ts";
import type { DefaultRules } from "./rules.ts";

export const INTERPRETERS = new Map<Op, (rules: DefaultRules, site: Site) => void>([
  [Op.refine, (_, site) => site.linker.solver.include(site.operand(0).cell, site.result.cell)],
  [Op.operation, (rules, site) => rules.operate(site, site.text, site.operands(), site.result)],
  [Op.allocate, allocate],
  [Op.class, defineClass],
  [Op.load, load],
  [Op.store, store],
  [Op.erase, erase],
  [Op.call, call],
  [Op.throw, raise],
  [Op.readName, (rules, site) => rules.modules.readName(site)],
  [Op.writeName, (rules, site) => rules.modules.writeName(site)],
  [Op.import, (rules, site) => rules.modules.import(site, site.unit.imports[site.detail], site.result)],
]);

/** What any handler may catch. It only finds their functions: values reach a handler along calls alone. */
export function thrownObjects({ linker: { heap, keys }, modules }: DefaultRules): Cell {
  return heap.field(modules.of(), keys.anyThrown);
}

function raise(rules: DefaultRules, site: Site): void {
  const isPassedOn = site.detail === 1;
  site.raise(site.operand(0), isPassedOn ? {} : { push: [site.linker.keys.anyThrown] });
  if (!isPassedOn) site.linker.solver.include(site.operand(0).cell, thrownObjects(rules));
}

function load(rules: DefaultRules, site: Site): void {
  if (site.detail === Access.member) rules.readMember(site, site.operand(0), site.text, site.result);
  else rules.readElement(site, site.operand(0), site.operand(1), site.result);
}

function store(rules: DefaultRules, site: Site): void {
  if (site.detail === Access.member) rules.writeMember(site, site.operand(0), site.text, site.operand(1));
  else rules.writeElement(site, site.operand(0), site.operand(1), site.operand(2));
}

function erase(rules: DefaultRules, site: Site): void {
  if (site.detail === Access.member) site.erase(site.operand(0), site.linker.keys.member(site.text));
  else rules.eraseElement(site, site.operand(0), site.operand(1));
}

function call(rules: DefaultRules, site: Site): void {
  const written = site.operands(1).map((value, index) => ({ label: site.label(index + 1), value }));
  const receiver = written.at(-1)?.label === RECEIVER ? written.pop()?.value : undefined;
  const args = rules.arguments(site, written);
  const made = {
    args: receiver ? withReceiver(args, receiver) : args,
    result: site.result,
    allResults: site.label(0) === SPREAD,
  };
  if (site.detail === CallForm.method) rules.callMethod(site, site.operand(0), shortName(site.text), made);
  else rules.callValue(site, site.operand(0), made);
}

function allocate(rules: DefaultRules, site: Site): void {
  const own = site.as(site.text);
  const object = site.make(site.result, rules.library.type(site.text));
  const parts = site.operands().map((value, position) => ({ label: site.label(position), value }));
  fillSequence(
    own,
    object,
    parts.filter(({ label }) => !label.startsWith(".") && label !== SPREAD_KEYWORDS),
  );
  for (const { label, value } of parts)
    if (label.startsWith(".")) own.store(object, site.linker.keys.member(label.slice(1)), value);
    else if (label === SPREAD_KEYWORDS) copyParts(own, value, object);
}
