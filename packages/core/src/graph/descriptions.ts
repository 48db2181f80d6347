/** Turns points-to sets into what a node says of its values: a type, a schema, and the objects for `alias`. */

import { Literal, NONE } from "../ir/unit.ts";
import type { Linker } from "../link/linker.ts";
import { type ClassObject, type HeapObject, isNull, isVague, typeOf } from "../link/objects.ts";
import type { LinkRules } from "../link/rules.ts";
import { Column } from "../support/column.ts";
import { Groups, memo } from "../support/groups.ts";
import { Interner, StringTable } from "../support/interner.ts";
import { ListTable } from "../support/lists.ts";
import { TupleTable } from "../support/tuple-table.ts";
import { columns } from "./columns.ts";
import { Scalar, type Schema } from "./tables.ts";

/** A union of more types than this tells a reader nothing. */
const WIDEST_UNION = 4;
/** A mapping with more keys than this is a table, not a record. */
const LARGEST_RECORD = 64;

const ATOMS = [Literal.boolean, Literal.integer, Literal.float, Literal.string];

export class Describer {
  readonly descriptions = columns(["type", "schema", "objects", "exactClass"], ["open", "scalar"]);
  readonly objectSets = new ListTable();
  /** All that are in some set. */
  readonly objects = new Set<HeapObject>();
  readonly schemas = new Interner<Schema>((schema) => JSON.stringify(schema));
  private readonly declarations = new StringTable();
  /** What has been described: a declared type, a language, then the objects. */
  private readonly sets = new ListTable();
  private readonly bySet = new Column();
  /** Rows of a description, a record and a static type. */
  private readonly typed = new TupleTable(3);
  private readonly byTyped = new Column();
  private readonly schemaIds = new Map<HeapObject, number | null>();
  private readonly atomTypes = new Map<LinkRules, (ClassObject | undefined)[]>();
  private readonly described = new Set<HeapObject>();

  private readonly classRows: ReadonlyMap<ClassObject, number>;

  constructor(
    private readonly linker: Linker,
    private readonly texts: StringTable,
  ) {
    this.bySet.push(this.add(undefined, undefined, 0, true, Scalar.no, NONE));
    this.classRows = new Map(linker.classes.map((type, row) => [type, row]));
  }

  schemaOfClass(type: ClassObject): number | undefined {
    return (
      memo(this.schemaIds, type, () => this.schema(this.linker.heap.standIn(type), type, this.linker.rulesFor(type))) ??
      undefined
    );
  }

  classRow(type: ClassObject): number {
    return this.classRows.get(type) ?? NONE;
  }

  exactClassOf(objects: readonly HeapObject[]): number {
    let type: ClassObject | undefined;
    for (const object of objects) {
      if (isNull(object)) continue;
      if (object.kind !== "data" || object.inexact || (type && object.type !== type)) return NONE;
      type = object.type;
    }
    return type ? this.classRow(type) : NONE;
  }

  /** `declared` is the type as written. It wins if `trusted`, and else serves where nothing was inferred. */
  describe(objects: readonly HeapObject[], rules: LinkRules, declared?: string, trusted = true): number {
    if (objects.length === 0 && !declared) return 0;
    const { sets } = this;
    sets.push(declared ? this.declarations.id(declared) * 2 + Number(trusted) : NONE);
    // Each language names the same objects in its own way.
    sets.push(this.declarations.id(rules.language));
    for (const { id } of objects) sets.push(id);
    const set = sets.close();
    if (sets.added) this.bySet.push(this.make(objects, rules, declared, trusted));
    return this.bySet.get(set);
  }

  private add(
    type: string | undefined,
    schema: number | undefined,
    objects: number,
    isOpen: boolean,
    scalar: Scalar,
    exactClass: number,
  ): number {
    const { descriptions } = this;
    descriptions.type.push(type === undefined ? NONE : this.texts.id(type));
    descriptions.schema.push(schema ?? NONE);
    descriptions.objects.push(objects);
    descriptions.open.push(Number(isOpen));
    descriptions.scalar.push(scalar);
    return descriptions.exactClass.push(exactClass);
  }

  private make(
    objects: readonly HeapObject[],
    rules: LinkRules,
    declared: string | undefined,
    trusted: boolean,
  ): number {
    const identified = objects.filter(hasIdentity);
    for (const object of identified) if (object.kind === "data") this.described.add(object);
    return this.add(
      (trusted && declared) || (this.typeText(objects, rules) ?? declared),
      this.schemaOf(objects, rules),
      this.objectSets.id(this.placesOf(identified)),
      objects.length === 0 || objects.some((object) => !hasIdentity(object) && !isNull(object)),
      this.scalarOf(objects, rules),
      this.exactClassOf(objects),
    );
  }

  /** For a value of a static type, which says more than its objects do. */
  describeTyped(
    objects: readonly HeapObject[],
    type: string,
    record: ClassObject | undefined,
    rules: LinkRules,
  ): number {
    const plain = this.describe(objects, rules);
    const row = this.typed.id(plain, record?.id ?? NONE, this.texts.id(type));
    if (!this.typed.added) return this.byTyped.get(row);
    const schema = record && this.schemaOfClass(record);
    // A pointer that nothing is known to set is unset: all that comes from outside is marked as such.
    const isOpen = this.descriptions.open.data[plain] === 1 && objects.length > 0;
    this.byTyped.push(this.add(type, schema, this.descriptions.objects.get(plain), isOpen, Scalar.no, NONE));
    return this.byTyped.get(row);
  }

  /** The fields of every object that has been described, and of those that they hold. */
  heap(): Int32Array {
    const { heap, solver, lengthKey } = this.linker;
    const rows = new Column();
    for (const object of this.described) {
      const fields = heap.writtenFields(object);
      if (!fields) continue;
      const rules = this.linker.rulesFor(object);
      for (const [key, cell] of fields) {
        const held = solver.objects(cell);
        if (key === lengthKey || held.length === 0) continue;
        rows.push(object.id);
        rows.push(key);
        rows.push(this.describe(held, rules));
      }
    }
    const { members } = Groups.from(rows.length / 3, heap.objectCount, (row) => rows.get(row * 3));
    return rows.view().map((_, at) => rows.get(members[Math.floor(at / 3)] * 3 + (at % 3)));
  }

  private scalarOf(objects: readonly HeapObject[], rules: LinkRules): Scalar {
    if (rules.recordClass || objects.every(isNull) || !objects.every(isScalar)) return Scalar.no;
    const atoms = memo(this.atomTypes, rules, () =>
      ATOMS.map((literal) => typeOf(rules.constant({ literal, text: "" }))),
    );
    return objects.every((object) => isNull(object) || atoms.includes(typeOf(object))) ? Scalar.atom : Scalar.memory;
  }

  /** A pointer to an unknown position may be at the same place as any other pointer into its object. */
  private placesOf(objects: readonly HeapObject[]): number[] {
    const { heap } = this.linker;
    const isPlain = objects.every((object) => object.kind !== "data" || !object.within);
    const places = isPlain ? objects : [...new Set(objects.flatMap((object) => heap.samePlace(object)))];
    for (const place of places) this.objects.add(place);
    return places.map(({ id }) => id).sort((a, b) => a - b);
  }

  private typeText(objects: readonly HeapObject[], rules: LinkRules): string | undefined {
    const names: string[] = [];
    for (const object of objects) {
      const name = rules.typeName(object);
      if (name === undefined || (!names.includes(name) && names.push(name) > WIDEST_UNION)) return undefined;
    }
    return names.length === 0 ? undefined : names.sort().join(" | ");
  }

  private schemaOf(objects: readonly HeapObject[], rules: LinkRules): number | undefined {
    const present = objects.filter((object) => !isNull(object));
    const [first] = present;
    if (first?.kind !== "data" || present.some((object) => typeOf(object) !== first.type)) return undefined;
    if (!first.type.definition && !first.initialKeys?.length) return undefined;
    const ids = present.map((object) =>
      memo(this.schemaIds, first.type.definition ? first.type : object, () => this.schema(object, first.type, rules)),
    );
    return ids.every((id) => id === ids[0]) ? (ids[0] ?? undefined) : undefined;
  }

  private schema(object: HeapObject, type: ClassObject, rules: LinkRules): number | null {
    const { heap, keys, solver } = this.linker;
    const inferred = (key: number): string | null => {
      const cells = [object, ...(type.definition ? [heap.standIn(type)] : [])].map((one) =>
        heap.writtenFields(one)?.get(key),
      );
      return (
        this.typeText(
          cells.flatMap((cell) => (cell === undefined ? [] : solver.objects(cell))),
          rules,
        ) ?? null
      );
    };
    const fields = new Map<string, string | null>();
    for (const { definition } of type.order.toReversed()) {
      for (const { name, type: declared } of definition?.info.fields ?? []) {
        if (!name.startsWith("__") || rules.recordClass)
          fields.set(name, declared ?? fields.get(name) ?? inferred(keys.member(name)));
      }
    }
    if (!type.definition && object.kind === "data") {
      for (const key of object.initialKeys ?? []) {
        const info = keys.info(key);
        if (info.family === "element" && info.name !== undefined) fields.set(info.name, inferred(key));
      }
      if (fields.size === 0 || fields.size > LARGEST_RECORD) return null;
    }
    const named = type.definition ? { name: type.name } : {};
    return this.schemas.id({
      kind: rules.schemaKind(type),
      ...named,
      fields: [...fields].map(([name, text]) => ({ name, type: text })),
    });
  }
}

/** Whether two values that may both be this object may be the same object, and two that may not are not. */
function hasIdentity(object: HeapObject): boolean {
  if (object.kind === "data")
    return !object.untracked && (object.type.shape !== "scalar" || object.type.definition !== undefined);
  return !isVague(object) && !isNull(object) && object.kind !== "pattern";
}

function isScalar(object: HeapObject): boolean {
  const type = typeOf(object);
  return isNull(object) || (type?.shape === "scalar" && !type.definition);
}
