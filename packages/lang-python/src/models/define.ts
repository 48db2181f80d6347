/**
 * A short notation for writing models. It adds nothing to the format: every helper gives plain records.
 *
 *     module("heapq", def("nlargest(n, iterable, key) -> list", "@each(iterable) -> result[*]"))
 *
 * A type name without a dot is a builtin. Among the flows, `pair: tuple` declares a new object.
 */
import type { FunctionModel, TypeModel } from "@dtg/core/kit";

/** Why a name may be missing from an interpreter. */
export interface Availability {
  /** The minor version of Python 3 that added it. */
  readonly since?: number;
  /** The standard library has nothing that can be imported under this name. */
  readonly internal?: boolean;
}

export type Entry = Availability &
  ({ readonly kind: "function"; readonly model: FunctionModel } | { readonly kind: "type"; readonly model: TypeModel });

export type Entries = readonly Entry[];

const SIGNATURE = /(\w+)\(([^)]*)\)/g;
const LOCAL = /^(\w+): ([\w.]+)$/;
const CONTAINER = /^(\w+)\[([\w.]+)\]$/;

const qualified = (type: string): string => (type.includes(".") ? type : `builtins.${type}`);
const words = (text: string): string[] => text.trim().split(/\s+/);

function signaturesIn(text: string): { name: string; params: string }[] {
  return [...text.matchAll(SIGNATURE)].map(([, name = "", params = ""]) => ({ name, params }));
}

/** Functions that behave alike: one or more of `name(params)`, then an optional `-> type`. */
export function def(signatures: string, ...lines: string[]): Entries {
  const [heads = "", returns] = signatures.split(" -> ");
  const locals: Record<string, string> = {};
  const flows: string[] = [];
  for (const line of lines) {
    const [, local, type] = LOCAL.exec(line) ?? [];
    if (local && type) locals[local] = qualified(type);
    else flows.push(line);
  }
  const behaviour = {
    ...(returns && { returns: qualified(returns) }),
    ...(Object.keys(locals).length > 0 && { locals }),
    flows,
  };
  return signaturesIn(heads).map((head) => ({ kind: "function", model: { ...head, ...behaviour } }));
}

/** The places that hold what a call passed. */
function argumentsOf(params: string): string[] {
  return params
    .split(/,\s*/)
    .filter((param) => /\w/.test(param))
    .map((param) => (param.startsWith("*") ? `${param.replace(/^\*+/, "")}[*]` : param));
}

/** Functions whose result is computed from all of their arguments. `returns` is a scalar type, or as in `list[str]`. */
export function pure(returns: string, signatures: string): Entries {
  const [, container, element] = CONTAINER.exec(returns) ?? [];
  return signaturesIn(signatures).flatMap(({ name, params }) => {
    const into = (place: string) => argumentsOf(params).map((argument) => `${argument} ~> ${place}`);
    return container
      ? def(`${name}(${params}) -> ${container}`, `part: ${element}`, ...into("part"), "part -> result[*]")
      : def(`${name}(${params}) -> ${returns}`, ...into("result"));
  });
}

/** Gives each of the space-separated names the same parameters, for `def` and `pure`. */
export function each(names: string, params: string): string {
  return words(names)
    .map((name) => `${name}(${params})`)
    .join(" ");
}

/** Functions that pass nothing on, whatever they are given. */
export function inert(names: string): Entries {
  return def(each(names, "*args, **kwargs"));
}

/** Methods that pass nothing on, whatever they are given. */
export function inertMethods(names: string): Entries {
  return def(each(names, "self, /, *args, **kwargs"));
}

function changed(entries: Entries, change: Partial<FunctionModel>): Entries {
  return entries.map((entry) =>
    entry.kind === "function" ? { ...entry, model: { ...entry.model, ...change } } : entry,
  );
}

export const properties = (...groups: Entries[]): Entries => changed(groups.flat(), { property: true });
export const statics = (...groups: Entries[]): Entries => changed(groups.flat(), { static: true });

export const since = (minor: number, ...groups: Entries[]): Entries =>
  groups.flat().map((entry) => ({ since: minor, ...entry }));
export const internal = (...groups: Entries[]): Entries => groups.flat().map((entry) => ({ ...entry, internal: true }));
export const thirdParty = internal;

/** Puts the entries' names under a module's. */
export function within(owner: string, ...groups: Entries[]): Entries {
  return groups.flat().map((entry) => ({ ...entry, model: { ...entry.model, name: `${owner}.${entry.model.name}` } }));
}

/** One or more types, by space-separated names, with the same traits and members. */
export function type(names: string, traits: Omit<TypeModel, "name">, ...members: Entries[]): Entries {
  const bases = traits.bases && { bases: traits.bases.map(qualified) };
  return words(names).flatMap(
    (name): Entries => [{ kind: "type", model: { name, ...traits, ...bases } }, ...within(name, ...members)],
  );
}

/** Other names, in module `from`, for the same names in module `to`. */
export function reexports(from: string, to: string, names: string): Record<string, string> {
  return Object.fromEntries(words(names).map((name) => [`${from}.${name}`, `${to}.${name}`]));
}

/** Parameters that keep the first few of any number of arguments apart. The others are in `more`. */
export const LEADING = ["first", "second", "third", "fourth"] as const;
export const SEVERAL = `${LEADING.join(", ")}, /, *more`;

/** Flows that put `intrinsic` of each of `SEVERAL` at its own position in `row`. */
export function byPosition(intrinsic: string, row: string): string[] {
  return [
    ...LEADING.map((name, index) => `${intrinsic}(${name}) -> ${row}[${index}]`),
    `${intrinsic}(more[*]) -> ${row}[${LEADING.length}+]`,
  ];
}
