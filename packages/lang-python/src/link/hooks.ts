/** Methods that the project defines for an outside base class to call. */
import {
  type Arguments,
  argumentValues,
  type ClassObject,
  type FunctionObject,
  type HeapObject,
  invoke,
  NONE,
  ownerOf,
  Phase,
  type Ref,
  type Routine,
  type Site,
  Sureness,
  shortName,
  UNKNOWN,
} from "@dtg/core/kit";
import type { Python } from "./python.ts";

/** One call is linked to no more hooks than this. Beyond it, the call is a gap. */
const MOST_HOOKS = 48;

/** These are hooks even where the project calls them too. */
const DISPATCHED = /^(handle|visit|do|on)_|^(emit|handle)$/;
/** The hooks of a request handler, which does all its work while it is constructed. */
const RUN_BY_CONSTRUCTORS = /^(setup|handle|finish)$|^do_[A-Z]+$/;
/** Bases whose instances are made to be handed to outside code. */
const RECEIVES_EVENTS = /(Handler|Listener|Visitor)$/;

interface Hook {
  readonly owner: ClassObject;
  readonly callee: FunctionObject;
}

/** A call of outside code that may call back into an object. */
export interface HookCall {
  /** What the outside code is called. */
  readonly name: string;
  readonly receiver: Ref;
  readonly object: HeapObject;
  readonly values: readonly Ref[];
  readonly result?: Ref;
}

export function callHooks(py: Python, site: Site, call: HookCall): void {
  const { object } = call;
  if (object.kind !== "data" || !object.type.definition) return;
  // The methods of a test case are run by a runner, and never by its assertions.
  if (object.type.order.some(({ definition, name }) => !definition && name.endsWith("TestCase"))) return;
  const own = site.sub("hooks").as(call.name, Sureness.guessed);
  if (!own.first(object.id)) return;
  // By then every function has been analysed, so it is known which ones the project calls.
  site.linker.later(Phase.open, () => {
    const hooks = hooksOf(py, object.type, object.inexact).filter(({ callee }) => mayRun(own, call, callee.routine));
    if (hooks.length > MOST_HOOKS) reportHooks(own, call, hooks);
    else for (const hook of hooks) callHook(own, call, hook);
  });
}

/** An instance among the arguments of outside code: `Base.feed(self, text)`, or `parse(text, handler)`. */
export function callHooksOfArguments(py: Python, site: Site, name: string, args: Arguments, result?: Ref): void {
  const all = argumentValues(args);
  if (all.length < 2 || !site.sub("hooks").first(NONE)) return;
  all.forEach((receiver, index) => {
    if (receiver.constant) return;
    site.watch(receiver, (object) => {
      if (object.kind !== "data" || !object.type.definition || !object.type.outside) return;
      const callsBack = (base: ClassObject): boolean =>
        !base.definition && (RECEIVES_EVENTS.test(base.name) || (index === 0 && name.startsWith(`${base.name}.`)));
      if (!object.type.order.some(callsBack)) return;
      const values = all.filter((value) => value !== receiver);
      callHooks(py, site.sub(`argument ${index}`), { name, receiver, object, values, result });
    });
  });
}

function hooksOf(py: Python, type: ClassObject, withSubclasses: boolean): Hook[] {
  const { heap, keys, solver } = py.linker;
  return [...type.order, ...(withSubclasses ? type.descendants : [])].flatMap((owner) =>
    [...(owner.definition ? owner.members : [])].flatMap((name) => {
      if (name.startsWith("_") || (type.order.includes(owner) && ownerOf(type, name) !== owner)) return [];
      return solver
        .objects(heap.field(owner, keys.member(name)))
        .flatMap((callee) =>
          callee.kind === "function" && (DISPATCHED.test(name) || !py.isCalled(callee.routine))
            ? { owner, callee }
            : [],
        );
    }),
  );
}

function mayRun(site: Site, { name, values }: HookCall, hook: Routine): boolean {
  const { routine: caller } = site.instance;
  const method = shortName(name);
  if (method === "__init__") return RUN_BY_CONSTRUCTORS.test(shortName(hook.name));
  // An override that calls the method of its base is not called back by it.
  if (hook === caller && shortName(hook.name) === method) return false;
  if (hook.body.info.parameters.filter(({ kind }) => kind !== "closure").length > 1) return values.length > 0;
  // One that takes nothing is started from outside the object, and not by each helper that the object itself uses.
  return caller.owners.length === 0 || shortName(caller.name) === method || !sharesClass(caller, hook);
}

function sharesClass(a: Routine, b: Routine): boolean {
  return a.owners.some((one) => b.owners.some((other) => one.order.includes(other) || other.order.includes(one)));
}

function callHook(site: Site, { receiver, object, values, result }: HookCall, { owner, callee }: Hook): void {
  const { heap, keys } = site.linker;
  // All the hooks share one state of the receiver, so that each sees what the others write.
  const [self, given, returned] = ["self", "outside", "returned"].map((tag) => site.temporary(tag));
  site.copy(site.narrow(receiver, object), self);
  site.add(given, UNKNOWN);
  for (const value of values) site.derive(value, given);
  if (result) site.derive(returned, result);
  let closure: Ref | undefined;
  if (callee.routine.closureParameter !== NONE) {
    closure = site.sub(`${callee.routine.id}`).temporary(shortName(callee.routine.name));
    for (const name of owner.members) {
      const key = keys.member(name);
      if (site.linker.solver.objects(heap.field(owner, key)).includes(callee))
        site.readShared(owner, key, closure, false);
    }
  }
  const isOwn = object.kind === "data" && object.type.order.includes(owner);
  const args = { receiver: site.narrow(self, isOwn ? object : heap.standIn(owner)), positional: [], rest: given };
  invoke(site, { callee, closure, args, result: returned, kind: "handed" });
}

function reportHooks(site: Site, { name, receiver, values }: HookCall, hooks: readonly Hook[]): void {
  const message = `${name} may call any of ${hooks.length} of the project's methods, which are too many to follow`;
  const diagnostic = site.gap("too-many-targets", message, values, `hooks of ${name}`, receiver);
  for (const { callee } of hooks) site.linker.mayBeCalledUnseen(callee.routine, diagnostic);
}
