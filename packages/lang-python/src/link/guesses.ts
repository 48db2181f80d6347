/** Members of receivers whose type is not known. */
import {
  type Arguments,
  applyModel,
  argumentValues,
  callOutside,
  fits,
  type HeapObject,
  invoke,
  LINK_LIMITS,
  memo,
  NONE,
  NOTHING,
  Op,
  Outcome,
  ownerOf,
  Phase,
  type Ref,
  type Routine,
  type Site,
  Sureness,
  shortName,
  UNKNOWN,
  type VagueObject,
  WIDENED,
  withReceiver,
} from "@dtg/core/kit";
import { callObject, isDeadEnd } from "./calls.ts";
import type { MemberAccess } from "./members.ts";
import type { Python } from "./python.ts";

/** Most receivers of unknown type are of these types. The first that has a fitting method speaks for the others. */
const LIKELY_TYPES = ["dict", "list", "str", "set"];

export function guessMember(access: MemberAccess, object: VagueObject): boolean {
  const { site, base, args } = access;
  if (!args) site.load(base, access.key, access.value(), object);
  // Something better may yet arrive, and if not this is asked again.
  if (object === UNKNOWN) return false;
  if (object === NOTHING && args && (isDeadEnd(site, base) || isAwaitingClass(site, base))) return true;
  if (site.first(WIDENED.id)) {
    if (site.linker.hierarchyKnown) guess(access, object);
    else site.linker.later(Phase.hierarchy, () => guess(access, object));
  }
  return true;
}

/** A value that no object has passed a test of its class for will yet be given one of that class. */
function isAwaitingClass({ body, instance, linker }: Site, { slot, cell }: Ref): boolean {
  const value = slot === NONE ? NONE : instance.routine.holder(slot);
  const isTested = value !== NONE && value < body.size && body.op(value) === Op.refine && body.operandCount(value) > 1;
  return isTested && linker.solver.objects(cell).length === 0;
}

function guess(access: MemberAccess, vague: VagueObject): void {
  const { py, base, name, args, result } = access;
  const site = access.site.sub("guess").as(name, Sureness.guessed);
  // A private name is the project's own, and so most likely is one that other receivers here have found in it.
  const isKnown = access.site.callsProject;
  const call = withReceiver(args ?? { positional: [] }, site.narrow(base, vague === WIDENED ? WIDENED : UNKNOWN));
  const likely = LIKELY_TYPES.map((type) => py.library.function(`builtins.${type}.${name}`)).find(
    (method) => args && method && !method.model.static && fits(call, method.model.parameters),
  );
  // Every class has special methods, so their names say nothing of the receiver.
  const isTelling = !name.startsWith("__") || vague === WIDENED;
  const named = isTelling ? py.methodsNamed(name) : [];
  if (isTelling) guessForeign(access, site, likely !== undefined);
  const candidates = named.filter((routine) => (args ? accepts(py, routine, args) : isGetter(py, routine)));
  // Nor does a name like `get` say much, unless the class is a container itself.
  const improbable = likely && candidates.some(({ owners: [owner] }) => !owner || !ownerOf(owner, "__getitem__"));
  if (candidates.length > LINK_LIMITS.guessedTargets || improbable) {
    const message = `the receiver's type is unknown, and ${name} is a method of ${candidates.length} of the project's classes`;
    reportUnfollowed(access, "unresolved-call", message, candidates, !likely);
    if (result && vague === WIDENED && !likely)
      for (const one of resultsOf(py, name, candidates)) site.add(result, one);
  } else {
    for (const routine of candidates) {
      const [callee] = routine.objects;
      const receiver = routine.body.info.receiver;
      if (!callee) continue;
      const self = receiver === "class" ? { ...base, slot: NONE } : base;
      invoke(site, {
        callee,
        args: receiver ? { ...call, receiver: site.narrow(self, UNKNOWN) } : (args as Arguments),
        result,
      });
    }
  }
  if (!args) {
    // A method that is read here is called later through a value that has lost track of it.
    if (vague === WIDENED && py.firstUnfollowed(`read ${name}`)) {
      const { lostRoutines } = site.linker.heap;
      for (const routine of named)
        if (!candidates.includes(routine) && !lostRoutines.has(routine)) lostRoutines.set(routine, false);
    }
    return;
  }
  const isFollowed = candidates.length > 0 && candidates.length <= LINK_LIMITS.guessedTargets && !likely;
  if (isFollowed && (name.startsWith("_") || (vague === WIDENED && isKnown))) return;

  if (result) site.add(result, UNKNOWN);
  if (likely) applyModel(site, likely, call, result);
  else callOutside(site, name, call, result);
  if (candidates.length === 0) site.resolved(Outcome.outside);
  if (vague === NOTHING) callAssigned(access);
}

/** The members of other languages' classes. They declare no parameters, so the name is all there is to go by. */
function guessForeign(access: MemberAccess, site: Site, isCommonName: boolean): void {
  const { py, base, name, args } = access;
  const members = py.foreignMembers.get(name)?.filter(({ isProperty }) => isProperty === !args) ?? [];
  const improbable = isCommonName && members.some(({ owner }) => !ownerOf(owner, "__getitem__"));
  if (members.length <= LINK_LIMITS.guessedTargets && !improbable) {
    for (const { owner } of members) access.onInstanceOf(site.sub(owner.name), owner);
    return;
  }
  const message = `the receiver's type is unknown, and ${name} is a member of ${members.length} of the project's extension types`;
  const diagnostic = site.gap("unresolved-extension-call", message, args ? argumentValues(args) : [], name, base);
  if (py.firstUnfollowed(`foreign ${name} ${!args}`))
    for (const routine of members.flatMap(({ routines }) => routines))
      site.linker.mayBeCalledUnseen(routine, diagnostic);
}

/** A callable may have been put on the receiver under a computed name. */
function callAssigned({ py, site, base, key, args, result, name }: MemberAccess): void {
  const { heap, solver } = site.linker;
  for (const receiver of solver.objects(base.cell)) {
    const fields = heap.writtenFields(receiver);
    if (!fields?.has(key) && !fields?.has(site.linker.keys.anyMember)) continue;
    const own = site.sub("assigned");
    const callee = own.temporary(name);
    own.load(base, key, callee, receiver);
    own.watch(
      callee,
      (object) => object === NOTHING || callObject(py, own, () => callee, object, args as Arguments, result),
    );
  }
}

function held(py: Python, routine: Routine): readonly HeapObject[] {
  const { heap, keys, solver } = py.linker;
  const name = shortName(routine.name);
  return routine.owners.length === 0 ? [] : solver.objects(heap.field(routine.owners[0], keys.member(name)));
}

function isGetter(py: Python, routine: Routine): boolean {
  const { parameters, declarationOnly } = routine.body.info;
  if (declarationOnly || parameters.filter(({ kind }) => kind !== "closure").length !== 1) return false;
  return held(py, routine).some((member) => member.kind === "data" && member.type.order.includes(py.types.property));
}

function accepts(py: Python, routine: Routine, args: Arguments): boolean {
  const { parameters, receiver, declarationOnly } = routine.body.info;
  const own = receiver && parameters[0]?.kind !== "rest" ? parameters.slice(1) : parameters;
  return !declarationOnly && fits(args, own) && !isGetter(py, routine);
}

/** Reports a member that may be any of too many functions, and lets the values pass as they would through outside code. */
export function reportUnfollowed(
  access: MemberAccess,
  reason: string,
  message: string,
  candidates?: readonly Routine[],
  passesOn = true,
): void {
  const { py, site, base, name, args, result } = access;
  const given = args ? argumentValues(args) : [];
  const diagnostic = site.gap(reason, message, args ? { ...args, receiver: undefined } : [], name, base);
  if (py.firstUnfollowed(candidates ? `${name} ${candidates.length}` : name)) {
    for (const routine of candidates ?? py.allMethodsNamed(name)) site.linker.mayBeCalledUnseen(routine, diagnostic);
  }
  if (args) site.resolved(Outcome.unresolved);
  if (result && passesOn && (args || candidates)) {
    for (const value of [base, ...given]) site.as(name, Sureness.guessed).derive(value, result);
  }
  if (result && args && !candidates) site.add(result, WIDENED);
}

/** What methods that are not followed may give, by their declarations. */
function resultsOf(py: Python, name: string, routines: readonly Routine[]): readonly HeapObject[] {
  return memo(py.declaredResults, `${name} ${routines.length}`, () => {
    const declared = ({ body: { info, unit }, rules }: Routine): readonly HeapObject[] =>
      info.returnType ? rules.declared(info.returnType, unit) : [WIDENED];
    const results = new Set(routines.flatMap(declared));
    return results.has(WIDENED) || results.size > LINK_LIMITS.guessedTargets * 2 ? [WIDENED] : [...results];
  });
}
