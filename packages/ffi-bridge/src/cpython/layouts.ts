/** Where the fields of an object's struct lie, so that both languages use the same keys for them. */
import type { ClassInfo, Key, Ref, Site, Unit } from "@dtg/core/kit";
import type { CPython } from "./context.ts";

const OBJECT_HEAD = "ob_base";

/**
 * A struct that begins with another object's struct extends it. No cast need show this, since it is CPython that hands
 * one object to the functions of both.
 */
export function noteBaseStructs({ c }: CPython): void {
  for (const unit of c.symbols.units) {
    const baseOf = ({ fields }: ClassInfo): ClassInfo | undefined => unit.classes[fields[0]?.record ?? -1];
    unit.classes.forEach((info, record) => {
      const bases = new Set<ClassInfo>();
      for (let base = baseOf(info); base && !bases.has(base); base = baseOf(base)) bases.add(base);
      if (!info.isUnion && [...bases].some(({ fields }) => fields[0]?.name === OBJECT_HEAD))
        c.records.noteBase(unit, record, info.fields[0].name);
    });
  }
}

export interface Field {
  /** As `offsetof` is given it. */
  readonly written: string;
  readonly path: readonly Key[];
}

/** The field that an `offsetof` names. */
export function fieldAt({ c, linker }: CPython, unit: Unit, offset: Ref | undefined): Field | undefined {
  const [, struct, written] =
    /offsetof\(\s*(?:struct\s+)?(.*?)\s*,([\p{ID_Continue}.[\]\s]+)\)/u.exec(offset?.constant?.text ?? "") ?? [];
  if (written === undefined) return undefined;
  const parts = written.match(/\p{ID_Continue}+/gu) ?? [];
  const hasFirst = ({ fields }: ClassInfo): boolean => fields.some(({ name }) => name === parts[0]);
  // A typedef may give the struct another name.
  const named = unit.classes.findIndex((info) => info.name === struct && hasFirst(info));
  let record = named >= 0 ? named : unit.classes.findLastIndex(hasFirst);
  const path: Key[] = [];
  for (const part of parts) {
    const owner = record >= 0 ? c.records.classOf(unit, record) : undefined;
    if (/^\d+$/.test(part)) path.push(linker.keys.position(Number(part)));
    else if (!c.records.isBase(owner, part)) path.push(c.records.keyOf(owner, part));
    record = unit.classes[record]?.fields.find(({ name }) => name === part)?.record ?? -1;
  }
  return path.length > 0 ? { written: written.replace(/\s/g, ""), path } : undefined;
}

/** The object or the struct within it that holds a field, and the field's key there. */
export function holderOf(site: Site, self: Ref, { path }: Field): [holder: Ref, key: Key] {
  const { heap, keys } = site.linker;
  const holder = path.slice(0, -1).reduce((base, key) => {
    const part = site.temporary(keys.text(key));
    site.load(base, key, part);
    site.watch(
      base,
      (object) => void (object.kind === "data" && !object.untracked && site.add(part, heap.inside(object, key))),
    );
    return part;
  }, self);
  return [holder, path[path.length - 1]];
}
