/** Python's calls of C functions: each convention lays the same arguments out in its own way. */
import {
  type Arguments,
  bindParameter,
  callOutside,
  type DataObject,
  type HeapObject,
  invoke,
  Literal,
  type ModelObject,
  NONE,
  NOTHING,
  type ParameterInfo,
  Phase,
  type Ref,
  type Routine,
  type Site,
  UNKNOWN,
  WIDENED,
} from "@dtg/core/kit";
import { addClassOf } from "@dtg/lang-python";
import type { CPython } from "./context.ts";
import type { Extension } from "./extensions.ts";
import { Method } from "./header.ts";
import { docstringOf, implementationOf } from "./tables.ts";

/** What a C function takes: `self`, an argument by its position after that, one of the packs, or its crossing's `extra`. */
export type Slot =
  "self" | "class" | number | "args" | "kwargs" | "array" | "count" | "names" | "extra" | "null" | "nothing";

export const VECTORCALL: readonly Slot[] = ["self", "array", "nothing", "names"];

/** Where the names of a fast call's keywords also hold their values, for the parsers that take both. */
export const KEYWORDS = "keywords";
/** Where they hold the positional arguments alone. */
export const POSITIONAL = "positional";

const SELF: ParameterInfo = { name: "self", kind: "positional" };
const PACKS: readonly ParameterInfo[] = [
  SELF,
  { name: "args", kind: "rest" },
  { name: "kwargs", kind: "restKeywords" },
];
const PLAIN: readonly ParameterInfo[] = [
  SELF,
  ...["first", "second", "third"].map((name) => ({ name, kind: "positional" }) as const),
];

function conventionOf(flags: number | undefined, routine: Routine): readonly Slot[] {
  const { length } = routine.body.info.parameters;
  // Flags that a missing header hides are told from the function's shape.
  const shaped = length > 3 ? Method.fast | Method.keywords : Method.varargs | (length > 2 ? Method.keywords : 0);
  const known = flags ?? shaped;
  if (known & Method.definingClass) return ["self", "class", "array", "count", "names"];
  if (known & Method.fast)
    return known & Method.keywords ? ["self", "array", "count", "names"] : ["self", "array", "count"];
  if (known & Method.one) return ["self", 0];
  if (known & Method.noArguments) return ["self"];
  return known & Method.keywords ? ["self", "args", "kwargs"] : ["self", "args"];
}

export interface Crossing {
  readonly routine: Routine;
  readonly convention: readonly Slot[];
  /** What the table adds to each call: a getset's closure, or the operator of a comparison. */
  readonly extra?: Ref;
}

/** Calls a C function. The receiver of `args` is its `self`. */
export function cross(
  api: CPython,
  site: Site,
  { routine, convention, extra }: Crossing,
  args: Arguments,
  result: Ref | undefined,
): void {
  const own = api.inPython(site.sub(`${routine.id}`));
  const positional = convention
    .slice(0, routine.body.info.parameters.length)
    .map((slot) => (slot === "extra" ? extra : slotValue(api, own, slot, args)) ?? own.unknown);
  const call = { receiver: positional[0], constructs: args.constructs, positional: positional.slice(1) };
  invoke(own, {
    callee: api.c.functionOf(routine),
    args: call,
    result: result && asPythonSeesIt(api, own, routine, result),
  });
}

/** Python never sees the NULL with which a function raises, nor the plain memory that an object was made in. */
function asPythonSeesIt({ c, linker, initialised }: CPython, site: Site, routine: Routine, result: Ref): Ref {
  const { solver } = linker;
  const failure = c.constant({ literal: Literal.null, text: "" });
  // That may be written as 0, or come out of a model as a number.
  const isFailure = (object: HeapObject): boolean =>
    object === failure || (object === c.number && routine.body.info.returnType?.includes("*") === true);
  const cell = site.gather(result.cell, NONE, (returned) =>
    solver.watch(returned, (object) => {
      if (object.kind === "data" && object.type === c.memory)
        linker.later(Phase.settled, () => initialised.has(object) || solver.add(result.cell, object));
      else if (!isFailure(object) && object !== NOTHING) solver.add(result.cell, object);
    }),
  );
  return { slot: result.slot, cell };
}

function slotValue(api: CPython, site: Site, slot: Slot, args: Arguments): Ref | undefined {
  if (typeof slot === "number") return bindParameter(site, args, PLAIN, slot + 1).value;
  if (slot === "nothing") return undefined;
  if (slot === "null") return api.inC(site).literal({ literal: Literal.null, text: "" });
  if (slot === "self") return bindParameter(site, args, PACKS, 0).value;
  if (slot === "class") return classOfSelf(api, site, args);
  const count = args.rest ? undefined : args.positional.length - (args.receiver ? 0 : 1);
  if (slot === "count") return count === undefined ? undefined : api.inC(site).integer(count);
  const pack = bindParameter(site, args, PACKS, slot === "args" || slot === "array" ? 1 : 2).value as Ref;
  if (slot === "array") appendKeywords(site, pack, args, count);
  return slot === "names" ? keywordNames(api, site, pack, args) : pack;
}

/** In the array of a fast call, the values of keywords follow the positional arguments. */
function appendKeywords(
  site: Site,
  array: Ref,
  { keywords, keywordRests }: Arguments,
  count: number | undefined,
): void {
  const { keys } = site.linker;
  const isPlaced = count !== undefined && !keywordRests?.length;
  const anywhere = count === undefined ? keys.anyElement : keys.range(count);
  keywords?.forEach(([, value], index) => {
    site.store(array, isPlaced ? keys.position(count + index) : anywhere, value);
  });
  for (const rest of keywordRests ?? []) {
    const value = site.temporary("keyword");
    site.load(rest, keys.anyElement, value);
    site.store(array, anywhere, value);
  }
}

function keywordNames({ py }: CPython, site: Site, keywords: Ref, args: Arguments): Ref {
  const { keys } = site.linker;
  const names = site.temporary("kwnames");
  const tuple = site.make(names, py.types.tuple);
  site.store(tuple, keys.internal(KEYWORDS), keywords);
  site.store(tuple, keys.internal(POSITIONAL), bindParameter(site.sub(POSITIONAL), args, PACKS, 1).value as Ref);
  // A copy of the function skips its code for keywords when it sees the NULL. The shared instance still needs the tuple.
  const isNull = !args.keywords?.length && !args.keywordRests?.length;
  return isNull ? { ...names, constant: { literal: Literal.null, text: "" } } : names;
}

/** The class that defines a method is taken to be that of its receiver. */
function classOfSelf({ py }: CPython, site: Site, args: Arguments): Ref {
  const self = bindParameter(site, args, PACKS, 0).value ?? site.unknown;
  const type = site.temporary("cls");
  site.watch(self, (object) => (object.kind === "class" ? site.add(type, object) : addClassOf(py, site, object, type)));
  return type;
}

export interface Callable {
  readonly name: string;
  readonly crossings: readonly Crossing[];
  /** It has a `self` of its own, and takes none from the call. */
  readonly self?: HeapObject;
  /** The function of the C API that it is, in place of one of the project. */
  readonly ofApi?: string;
  readonly isProperty?: boolean;
  readonly isStatic?: boolean;
}

export function callable(api: CPython, { name, crossings, self, ofApi, isProperty, isStatic }: Callable): ModelObject {
  const native = (site: Site, given: Arguments, result: Ref | undefined): void => {
    const receiver = self && { slot: NONE, cell: site.linker.heap.cellOf(self) };
    const positional = given.receiver ? [given.receiver, ...given.positional] : given.positional;
    const args = receiver
      ? {
          receiver,
          constructs: false,
          positional,
          rest: given.rest,
          keywords: given.keywords,
          keywordRests: given.keywordRests,
        }
      : given;
    for (const crossing of crossings) cross(api, site, crossing, args, result);
    if (crossings.length > 0) return;
    if (!ofApi) site.gap("missing-function", `${name} is bound to a function that the sources do not have`, positional);
    callOutside(site, name, given, result);
    if (result) site.add(result, ofApi ? UNKNOWN : WIDENED);
  };
  return api.py.library.native(name, native, isStatic ?? self !== undefined, isProperty);
}

export interface MethodRow extends Pick<Callable, "name" | "crossings" | "ofApi"> {
  readonly flags: number;
  readonly docstring: string | undefined;
}

/** Reads a `PyMethodDef` that is built into some extensions. The row that ends a table has no name. */
export function methodIn(api: CPython, row: DataObject, extensions: readonly Extension[]): MethodRow | undefined {
  const name = api.text(row, "ml_name");
  if (name === undefined) return undefined;
  const written = api.given(row, "ml_flags")?.constant?.text;
  const flags = written !== undefined && /^\d+$/.test(written) ? Number(written) : undefined;
  const entry = { name, location: api.locationOf(row), extensions };
  const { routines, ofApi } = implementationOf(api, api.member(row, "ml_meth"), entry);
  const crossings = routines.map((routine) => ({ routine, convention: conventionOf(flags, routine) }));
  return { name, flags: flags ?? 0, crossings, ofApi, docstring: docstringOf(api, row) };
}
