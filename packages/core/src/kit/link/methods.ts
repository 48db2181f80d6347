import { LIMITS } from "../../limits.ts";
import { type Arguments, argumentValues, withReceiver } from "../../link/arguments.ts";
import { setLength } from "../../link/lengths.ts";
import { Phase } from "../../link/linker.ts";
import { type HeapObject, isNull, isVague, NOTHING, typeOf, UNKNOWN } from "../../link/objects.ts";
import { Outcome, Sureness } from "../../link/record.ts";
import type { Routine } from "../../link/routine.ts";
import type { Ref, Site } from "../../link/site.ts";
import { type Call, withValue } from "./calls.ts";
import { readPart } from "./parts.ts";
import type { DefaultRules } from "./rules.ts";

/** Each method gets only the receivers that have it. */
export function callMethod(rules: DefaultRules, site: Site, receiver: Ref, name: string, call: Call): void {
  const { keys, solver } = site.linker;
  const lookup = site.sub("method");
  const method = lookup.temporary(name);
  const callWith = (own: Site, callee: HeapObject, object: HeapObject): void => {
    const role = callee.kind === "function" ? "receiver" : roleOf(object, callee);
    const receivers = own.gather(callee.id, ROLES.indexOf(role), (cell) => {
      const self = { slot: receiver.slot, cell };
      const scope = role === "receiver" ? own : own.sub(role);
      rules.callObject(scope, method, callee, { ...call, args: argumentsFor(role, self, call.args) });
      if (role === "container") mayKeep(scope.as(name, Sureness.guessed), self, call.args);
    });
    solver.add(receivers, object === NOTHING ? UNKNOWN : object);
  };
  site.watch(receiver, (object) => {
    if (isNull(object)) return false;
    const found = { slot: method.slot, cell: solver.newCells() };
    const read = {
      receiver,
      key: keys.member(name),
      keyValue: site.string(name),
      result: found,
      visited: new Set<HeapObject>(),
    };
    readPart(rules, lookup, receiver, object, read);
    solver.include(found.cell, method.cell);
    solver.watch(found.cell, (callee) => {
      // An object that lacks the method is blur, if another has it.
      if (isNull(callee) || (callee === NOTHING && site.isResolved && !isContainer(object))) return false;
      callWith(site, callee, object);
      return true;
    });
    if (isVague(object) && site.first(GUESSED))
      guessMethods(rules, site, receiver, name, call, (callee) =>
        callWith(site.sub("guess").as(name, Sureness.guessed), callee, UNKNOWN),
      );
    return true;
  });
}

const GUESSED = -1;

/** What the object before the dot is to a method that is not the project's. */
const ROLES = ["receiver", "namespace", "value", "container"] as const;
type Role = (typeof ROLES)[number];

function roleOf(object: HeapObject, callee: HeapObject): Role {
  if (object.kind === "module" || object.kind === "outside") return "namespace";
  if (!isVague(callee)) return "receiver";
  if (object.kind === "function" || typeOf(object)?.shape === "scalar") return "value";
  return isContainer(object) ? "container" : "receiver";
}

function isContainer(object: HeapObject): boolean {
  const shape = typeOf(object)?.shape;
  return shape !== undefined && shape !== "object" && shape !== "scalar";
}

/** Outside code keeps nothing in a namespace or a value. A value that is a function it may call. */
function argumentsFor(role: Role, self: Ref, args: Arguments): Arguments {
  if (role === "namespace") return args;
  if (role === "value") return withValue(args, self);
  return withReceiver(args, self, args.constructs);
}

/** A method that has no model may make elements of its arguments. */
function mayKeep(site: Site, container: Ref, args: Arguments): void {
  const { anyElement } = site.linker.keys;
  const element = site.temporary("element");
  site.add(element, UNKNOWN);
  for (const value of argumentValues(args)) if (!site.isLiteral(value)) site.derive(value, element);
  site.store(container, anyElement, element);
  for (const value of args.positional) if (!site.isLiteral(value)) site.store(container, anyElement, value);
  setLength(site, container, "unknown");
}

export function mayBeMethod({ receiverIsArgument }: DefaultRules, { body: { info } }: Routine): boolean {
  return receiverIsArgument ? info.parameters.some(({ kind }) => kind !== "closure") : info.receiver !== undefined;
}

/** A receiver of unknown type may have any method of the name. A few are followed, and more are a gap. */
function guessMethods(
  rules: DefaultRules,
  site: Site,
  receiver: Ref,
  name: string,
  { args }: Call,
  follow: (callee: HeapObject) => void,
): void {
  const candidates = rules.methodsNamed(name);
  const lose = (routines: readonly Routine[], why: string): void => {
    const diagnostic = site.gap("unresolved-call", `the receiver's type is unknown, and ${why}`, args, name, receiver);
    for (const routine of routines) site.linker.mayBeCalledUnseen(routine, diagnostic);
  };
  if (candidates.length <= LIMITS.guessedTargets) {
    // By then the top-level code has made its own, and those of the functions that it calls.
    site.linker.later(Phase.hierarchy, () => {
      for (const { objects } of candidates) objects.forEach(follow);
      const unmade = candidates.filter(({ objects }) => objects.length === 0);
      if (unmade.length > 0) lose(unmade, `a method named ${name} is defined within a function`);
    });
    return;
  }
  lose(candidates, `${candidates.length} functions are named ${name}`);
  site.resolved(Outcome.unresolved);
}
