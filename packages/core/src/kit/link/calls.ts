/** Calls of each kind of object. */
import { Op, SPREAD, SPREAD_KEYWORDS } from "../../ir/unit.ts";
import { type Arguments, argumentValues, type WrittenArgument } from "../../link/arguments.ts";
import { ownerOf } from "../../link/classes.ts";
import { callOutside, invoke, reportLostCall } from "../../link/invoke.ts";
import { setLength } from "../../link/lengths.ts";
import { type ClassObject, type HeapObject, UNKNOWN } from "../../link/objects.ts";
import { Outcome, Sureness } from "../../link/record.ts";
import { fillSequence } from "../../link/sequences.ts";
import type { Ref, Site } from "../../link/site.ts";
import { applyModel } from "../../models/apply.ts";
import { BasicType } from "../vocabulary.ts";
import { madeBy } from "./parts.ts";
import type { DefaultRules } from "./rules.ts";

export interface Call {
  readonly args: Arguments;
  readonly result?: Ref;
  /** The result is a list of all that the callee gives back, and not only the first. */
  readonly allResults?: boolean;
}

/** Everything from the first spread on goes into one list. */
export function argumentsOf(rules: DefaultRules, site: Site, written: readonly WrittenArgument[]): Arguments {
  const placed = written.filter(({ label }) => label === "" || label === SPREAD);
  const named = written.filter((argument) => !placed.includes(argument));
  const firstSpread = placed.findIndex(({ label }) => label === SPREAD);
  const later = firstSpread < 0 ? [] : placed.splice(firstSpread);
  let rest: Ref | undefined = later[0]?.value;
  if (later.length > 1) {
    const own = site.sub("spread");
    rest = own.make(own.temporary("args"), rules.packs.positional);
    fillSequence(own, rest, later);
  }
  return {
    positional: placed.map(({ value }) => value),
    rest,
    keywords: named.flatMap(({ label, value }) => (label === SPREAD_KEYWORDS ? [] : [[label, value] as const])),
    keywordRests: named.flatMap(({ label, value }) => (label === SPREAD_KEYWORDS ? value : [])),
  };
}

/** False if the object cannot be called. */
export function callObject(rules: DefaultRules, site: Site, callee: Ref, object: HeapObject, call: Call): boolean {
  const { args, result } = call;
  switch (object.kind) {
    case "function": {
      const { info } = object.routine.body;
      const receiver = info.receiver && (args.receiver ?? site.unknown);
      const passed = rules.receiverIsArgument ? args : { ...args, receiver };
      const into = resultFor(rules, site, call, info.hasSeveralResults === true);
      invoke(site, { callee: object, closure: callee, args: passed, result: into });
      return true;
    }
    case "model": {
      const passed = object.model.static ? { ...args, receiver: undefined } : args;
      applyModel(site, object, passed, resultFor(rules, site, call, object.model.returns === BasicType.results));
      return true;
    }
    case "class":
      construct(rules, site, object, { ...args, receiver: undefined }, resultFor(rules, site, call, false));
      return true;
    case "widened":
      reportLostCall(site, args, result);
      callOutside(site, site.text, args, result, callee);
      return true;
    case "outside":
    case "unknown":
    case "nothing": {
      const name = object.kind === "outside" ? object.name : undefined;
      site.resolved(Outcome.outside, name);
      callOutside(site, name ?? site.text, args, result, callee);
      handParts(site, name ?? site.text, call);
      if (result) site.add(result, UNKNOWN);
      return true;
    }
    default:
      return false;
  }
}

/** Outside code may also call the functions in an object that its caller made for it: `request({ done })`. */
function handParts(site: Site, name: string, { args, result }: Call): void {
  const { heap, keys, solver } = site.linker;
  const parts = [keys.anyMember, keys.anyElement];
  argumentValues(args).forEach((value, index) => {
    if (madeBy(site, value) !== Op.allocate) return;
    const own = site.sub(`parts ${index}`).as(name, Sureness.guessed);
    const hand = (held: HeapObject): void => {
      if (held.kind !== "function" || !own.first(1)) return;
      const part = own.temporary("part");
      for (const key of parts) own.load(value, key, part);
      callOutside(own, name, withValue(args, part), result);
    };
    if (!own.first(0)) return;
    site.watch(value, (object) => {
      if (object.kind === "data") for (const key of parts) solver.watch(heap.view(object, key), hand);
    });
  });
}

/** One more value for outside code, in no position. */
export function withValue(args: Arguments, value: Ref): Arguments {
  return { ...args, keywords: [...(args.keywords ?? []), ["", value]] };
}

/** Where a callee puts what it gives, so that the call gets one result or all of them, as it asked. */
function resultFor(
  rules: DefaultRules,
  site: Site,
  { result, allResults = false }: Call,
  givesSeveral: boolean,
): Ref | undefined {
  if (!result || allResults === givesSeveral) return result;
  const own = site.sub(givesSeveral ? "first" : "all");
  const given = own.temporary(givesSeveral ? "results" : "result");
  if (!own.first(result.cell)) return given;
  const first = site.linker.keys.position(0);
  if (givesSeveral) own.load(given, first, result);
  else {
    const all = own.make(result, rules.library.type(BasicType.results));
    own.store(all, first, given);
    setLength(own, all, 1);
  }
  return given;
}

function construct(rules: DefaultRules, site: Site, type: ClassObject, args: Arguments, result: Ref | undefined): void {
  if (!site.first(type.id)) return;
  const own = site.sub("new");
  const made = own.make(result ?? own.temporary("new"), type);
  site.resolved(type.definition ? site.sureness : Outcome.modelled, type.name);
  const { constructorName } = rules;
  if (ownerOf(type, constructorName))
    rules.callMethod(own, made, constructorName, { args: { ...args, constructs: true } });
  else if (!type.definition || type.outside) for (const value of argumentValues(args)) own.derive(value, made);
}
