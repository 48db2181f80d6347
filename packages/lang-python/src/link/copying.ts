/** `copy` and `pickle`, and the methods by which a class takes part in them. */
import {
  type Body,
  type HeapObject,
  type Instance,
  memo,
  NONE,
  Op,
  ownerOf,
  type Ref,
  type Site,
  Step,
  Sureness,
  shortName,
  typeOf,
  UNKNOWN,
} from "@dtg/core/kit";
import { callValue } from "./calls.ts";
import { callFirst, hasSpecial, NO_ARGUMENTS } from "./implicit.ts";
import { callSpecial } from "./members.ts";
import type { Python } from "./python.ts";
import { readAllMembers } from "./reflection.ts";

/** Members and elements of what is pickled are searched this deep for objects with hooks. */
const PICKLED_DEPTH = 3;

const REDUCERS = ["__reduce_ex__", "__reduce__"];
const NEW_ARGUMENTS = ["__getnewargs_ex__", "__getnewargs__"];
const SETS_STATE = ["__setstate__"];
const HOOKS = [...REDUCERS, ...NEW_ARGUMENTS, ...SETS_STATE, "__getstate__"];

/** Makes `result` a new object like `object`, with the same parts. */
export function allocateLike(site: Site, object: HeapObject, result: Ref): Ref | undefined {
  if (object.kind !== "data" || object.untracked || (object.type.shape === "scalar" && !object.type.definition)) {
    site.add(result, object.kind === "nothing" ? UNKNOWN : object);
    return undefined;
  }
  const made = site.make(result, object.type, object.inexact);
  site.moveObjects(site.narrow(result, object), made, {});
  return made;
}

export function copyValue(
  py: Python,
  site: Site,
  special: "__copy__" | "__deepcopy__",
  original: Ref,
  target: Ref,
): void {
  const args = { positional: special === "__copy__" ? [] : [site.unknown] };
  site.watch(original, (object) => {
    const type = typeOf(object);
    if (type && ownerOf(type, special)?.definition && !site.instance.routine.name.endsWith(special)) {
      callSpecial(py, site, original, object, special, args, target);
      return;
    }
    allocateLike(site, object, target);
    // A deep copy holds the same data in new objects, so a later change to one does not show in the other.
    if (special === "__copy__") site.recordMove(original, target, {});
    else site.step(Step.clone, original.slot, target.slot);
    if (hasSpecial(py, object, HOOKS)) copyByHooks(py, site.sub("hooks"), original, object, target);
  });
}

function copyByHooks(py: Python, site: Site, original: Ref, object: HeapObject, target: Ref): void {
  const [reduced, state, made] = ["reduced", "state", "copy"].map((tag) => site.temporary(tag));
  const isReduced = takeApart(py, site, original, object, reduced, state);
  if (hasSpecial(py, object, REDUCERS) && site.first(0)) {
    rebuild(py, site, reduced, made);
    site.load(reduced, site.linker.keys.position(2), state);
  }
  site.copy(made, target);
  if (!hasSpecial(py, object, SETS_STATE)) return;
  if (!isReduced && !hasSpecial(py, object, ["__getstate__"])) readAllMembers(py, site.sub("members"), original, state);
  restore(py, site, object, made, state);
}

/** Runs the methods that say what an object is made of. True if it surely has a `__reduce__`. */
function takeApart(py: Python, site: Site, value: Ref, object: HeapObject, reduced: Ref, state: Ref): boolean {
  const argumentsFor = (name: string) => (name === "__reduce_ex__" ? { positional: [site.unknown] } : NO_ARGUMENTS);
  if (callFirst(py, site, value, object, REDUCERS, argumentsFor, reduced)) return true;
  callFirst(py, site, value, object, NEW_ARGUMENTS, argumentsFor);
  callSpecial(py, site, value, object, "__getstate__", NO_ARGUMENTS, state);
  return false;
}

/** Calls the function that `__reduce__` gave, with the arguments beside it. */
function rebuild(py: Python, site: Site, reduced: Ref, into: Ref): void {
  const { keys } = site.linker;
  const own = site.sub("rebuild");
  const [maker, rest] = [own.temporary("maker"), own.temporary("args")];
  own.load(reduced, keys.position(0), maker);
  own.load(reduced, keys.position(1), rest);
  callValue(py, own, maker, { positional: [], rest }, into);
}

function restore(py: Python, site: Site, like: HeapObject, into: Ref, state: Ref): void {
  if (like.kind !== "data") return;
  const made = site.allocate(into, like.type, like.inexact);
  callSpecial(py, site, into, made, "__setstate__", { positional: [state] });
}

/** What a function has pickled: the value itself, an object within it, or the result of a `__reduce__`. */
interface Pickled {
  readonly role: "whole" | "part" | "reduced";
  readonly object: HeapObject;
}

interface Jar {
  readonly contents: Pickled[];
  readonly watchers: ((pickled: Pickled) => void)[];
}

const jars = new WeakMap<Instance, Jar>();
const jarOf = ({ instance }: Site): Jar => memo(jars, instance, () => ({ contents: [], watchers: [] }));

function keep(site: Site, pickled: Pickled): void {
  const { contents, watchers } = jarOf(site);
  contents.push(pickled);
  for (const watcher of watchers) watcher(pickled);
}

/** Runs the hooks of a value and of the objects within it, and derives `data` from what they give. */
export function pickle(py: Python, site: Site, value: Ref, data: Ref): void {
  const visit = (object: HeapObject, depth: number): void => {
    if (object.kind !== "data" || !site.first(object.id, depth)) return;
    const isWhole = depth === 0;
    // One of the parts speaks for all of its class, so that its hooks are not crowded with receivers.
    if (hasSpecial(py, object, HOOKS) && (isWhole || site.first(object.type.id, NONE))) {
      const role = isWhole ? "whole" : "part";
      const own = site.sub(role);
      keep(site, { role, object });
      const [reduced, state] = [own.temporary("reduced"), own.temporary("state")];
      const holder = isWhole ? value : own.temporary("part");
      if (!isWhole) {
        own.derive(value, holder);
        own.add(holder, object);
      }
      takeApart(py, own, holder, object, reduced, state);
      for (const given of [reduced, state]) own.derive(given, data);
      if (own.first(0)) own.watch(reduced, (tuple) => keep(site, { role: "reduced", object: tuple }));
    }
    if (depth < PICKLED_DEPTH)
      site.linker.heap.watchFields(object, (_key, cell) => site.watchCell(cell, (inner) => visit(inner, depth + 1)));
  };
  if (py.definesAny(HOOKS)) site.watch(value, (object) => visit(object, 0));
}

/** Bytes say nothing of their classes, but a function that pickles too most likely loads what it has pickled. */
export function unpickle(py: Python, site: Site, data: Ref, result: Ref): void {
  if (!pickles(site.body)) {
    reportRestorers(py, site, data);
    return;
  }
  const own = site.as("", Sureness.inferred);
  const load = ({ role, object }: Pickled): void => {
    if (object.kind !== "data") return;
    if (role !== "reduced" && !hasSpecial(py, object, SETS_STATE)) return;
    const step = own.sub(role);
    const [state, made] = [step.temporary("state"), step.temporary("loaded")];
    // Bytes have no parts, so all of the outer value would reach every field of each object within it.
    if (role !== "part") step.derive(data, state);
    step.add(state, role === "reduced" ? object : UNKNOWN);
    if (role !== "reduced") restore(py, step, object, made, state);
    else if (step.first(0)) rebuild(py, step, state, made);
    step.derive(made, result);
  };
  const { contents, watchers } = jarOf(site);
  watchers.push(load);
  for (const pickled of [...contents]) load(pickled);
}

function pickles(body: Body): boolean {
  for (let value = 0; value < body.size; value++)
    if (body.op(value) === Op.call && ["dump", "dumps"].includes(shortName(body.text(value)))) return true;
  return false;
}

function reportRestorers(py: Python, site: Site, data: Ref): void {
  const [name] = SETS_STATE;
  const methods = py.methodsNamed(name);
  if (methods.length === 0) return;
  const message = `what is unpickled may be of any class, and ${name} is a method of ${methods.length} of the project's classes`;
  const diagnostic = site.gap("unresolved-call", message, { positional: [data] }, name);
  if (py.firstUnfollowed(name)) for (const method of methods) site.linker.mayBeCalledUnseen(method, diagnostic);
}
