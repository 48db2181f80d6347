/** How the API's functions look at the values that C gives them. */
import { type HeapObject, isNull, Literal, NONE, type Ref, type Site, UNKNOWN } from "@dtg/core/kit";
import type { CPython, Native } from "./context.ts";
import { expand } from "./models/notation.ts";

/** Whether an argument is left out, or written as `NULL` or `0`. */
export function isAbsent(value: Ref | undefined): boolean {
  return !value || (value.constant !== undefined && value.constant.literal !== Literal.string);
}

export function integerIn(value: Ref | undefined): number | undefined {
  return value?.constant?.literal === Literal.integer ? Number(value.constant.text) : undefined;
}

/** Defines functions whose names may have braces. A call with fewer than `least` arguments does nothing. */
export function define(api: CPython, names: string, least: number, native: Native): void {
  api.define(expand(names).join(" "), (site, args, result) => {
    if (args.length >= least) native(site, args, result);
  });
}

/** The same value as Python's text. Constants stay constants, so that keys and the names of attributes resolve. */
export function asName(api: CPython, site: Site, value: Ref): Ref {
  const { py, linker } = api;
  const cell = site.sub("name").gather(value.cell, NONE, (names) =>
    site.watch(value, (object) => {
      if (isNull(object)) return false;
      const text = api.textIn(object);
      linker.solver.add(
        names,
        text !== undefined ? py.string(text) : object.kind === "pattern" ? object : py.scalar("str"),
      );
      return true;
    }),
  );
  return { slot: value.slot, cell, constant: value.constant };
}

/** Sorts what a value may be into kinds, and runs `use` once for each kind that occurs, with the value narrowed to it. */
export function byKind<Kind extends string>(
  site: Site,
  value: Ref,
  kindOf: (object: HeapObject) => Kind | undefined,
  use: (site: Site, kind: Kind, narrowed: Ref) => void,
): void {
  site.watch(value, (found) => {
    const object = found.kind === "nothing" ? UNKNOWN : found;
    const kind = isNull(object) ? undefined : kindOf(object);
    if (kind === undefined) return false;
    const own = site.sub(kind);
    site.linker.solver.add(
      own.gather(NONE, NONE, (cell) => use(own, kind, { slot: value.slot, cell })),
      object,
    );
    return true;
  });
}

/** The arguments that a `va_list` holds. */
export function listedIn(site: Site, list: Ref, count: number): Ref[] {
  return Array.from({ length: count }, (_, index) => {
    const value = site.sub(`listed ${index}`).temporary("argument");
    site.load(list, site.linker.keys.position(index), value);
    return value;
  });
}
