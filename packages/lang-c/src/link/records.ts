/** The structs of the program, as classes, and what the whole program says of how each is used. */
import {
  Access,
  Body,
  type ClassInfo,
  type ClassObject,
  type Key,
  type Linker,
  makeClass,
  memo,
  Op,
  type Unit,
  type Value,
} from "@dtg/core/kit";
import { Operation } from "../vocabulary.ts";

export class Records {
  /** Pointers to these are moved, so one may stand for several elements. */
  private readonly stepped = new Set<ClassObject>();
  /** For a struct, the members that pointers are cast to or from it. */
  private readonly bases = new Map<ClassObject, Set<string>>();
  /** The structs that such members are. */
  private readonly extended = new Set<ClassObject>();
  private readonly byPlace = new Map<string, ClassObject>();
  private readonly byInfo = new Map<ClassInfo, ClassObject>();

  constructor(
    private readonly linker: Linker,
    units: readonly Unit[],
  ) {
    for (const unit of units)
      for (let index = 0; index < unit.functions.length; index++) this.survey(new Body(unit, index));
  }

  /** A struct of a header is one class in every file. */
  classOf(unit: Unit, record: number): ClassObject {
    const info = unit.classes[record];
    return memo(this.byInfo, info, () =>
      memo(this.byPlace, `${info.file} ${info.span.line} ${info.name} ${info.fields[0]?.name}`, () =>
        makeClass({
          id: this.linker.heap.newId(),
          name: info.name,
          definition: { unit, info },
          bases: [],
          members: new Set(),
        }),
      ),
    );
  }

  isStepped(type: ClassObject): boolean {
    return this.stepped.has(type);
  }

  isExtended(type: ClassObject): boolean {
    return this.extended.has(type);
  }

  /** Whether a member is the struct that its owner extends, whose members then count as the owner's. */
  isBase(type: ClassObject | undefined, name: string): boolean {
    return type !== undefined && this.bases.get(type)?.has(name) === true;
  }

  /** The struct that one extends through its first member. */
  baseOf(unit: Unit, record: number): ClassObject | undefined {
    const [first] = unit.classes[record].fields;
    const isExtension = first?.record !== undefined && this.isBase(this.classOf(unit, record), first.name);
    return isExtension ? this.classOf(unit, first.record) : undefined;
  }

  memberAt(body: Body, value: Value): { type: ClassObject; name: string } | undefined {
    const op = body.op(value);
    const isAddress = op === Op.operation && body.text(value) === Operation.memberAddress;
    const isAccess = (op === Op.load || op === Op.store) && body.detail(value) === Access.member;
    if (!(isAddress || isAccess) || body.label(value, 0) === "") return undefined;
    const name = body.text(isAddress ? body.operand(value, 1) : value);
    return { type: this.classOf(body.unit, Number(body.label(value, 0))), name };
  }

  keyOf(type: ClassObject | undefined, name: string): Key {
    const field = type?.definition?.info.fields.find((other) => other.name === name);
    return this.linker.keys.member(field?.overlays ?? name);
  }

  /** The members that code which knows only this struct can write, unless it extends another or is extended. */
  membersOf(type: ClassObject): Key | undefined {
    const names = type.definition?.info.fields.map(({ name, overlays }) => overlays ?? name) ?? [];
    if (names.length === 0 || this.bases.has(type) || this.extended.has(type)) return undefined;
    return this.linker.keys.among([...new Set(names)]);
  }

  private survey(body: Body): void {
    for (let value = 0; value < body.size; value++) {
      const op = body.op(value);
      const isStep = op === Op.operation && body.text(value) === Operation.step;
      const record = isStep || op === Op.refine ? body.staticType(value)?.record : undefined;
      if (record === undefined) continue;
      if (isStep) this.stepped.add(this.classOf(body.unit, record));
      if (isStep || body.label(value, 0) === "") continue;
      const label = body.label(value, 0);
      if (label.startsWith(".")) this.noteBase(body.unit, record, label.slice(1));
      else {
        this.noteCast(body.unit, record, Number(label));
        this.noteCast(body.unit, Number(label), record);
      }
    }
  }

  private noteCast(unit: Unit, outer: number, inner: number): void {
    const chain: number[] = [];
    let record: number | undefined = outer;
    for (
      ;
      record !== undefined && record !== inner && !chain.includes(record);
      record = unit.classes[record].fields[0]?.record
    )
      chain.push(record);
    if (record === inner) for (const one of chain) this.noteBase(unit, one, unit.classes[one].fields[0].name);
  }

  noteBase(unit: Unit, record: number, member: string): void {
    memo(this.bases, this.classOf(unit, record), () => new Set()).add(member);
    const base = unit.classes[record].fields.find(({ name }) => name === member)?.record;
    if (base !== undefined) this.extended.add(this.classOf(unit, base));
  }
}
