/** New structs and arrays: from an initialiser, or as a copy. */
import { Access, Literal, Op, type Operand } from "@dtg/core/kit";
import type { Designator, Expression, Initialiser, InitialiserList, Node } from "../syntax/tree.ts";
import { COPY_OF } from "../vocabulary.ts";
import { integer, integerValue } from "./constants.ts";
import type { FunctionContext, Typed } from "./context.ts";
import { convert } from "./conversions.ts";
import { lowerRecord, lowerValue } from "./expressions.ts";
import { memberOf, type Place, read } from "./places.ts";
import { arrayOf, CType, INT, UNKNOWN } from "./types.ts";

/** A copy of a struct keeps the aliases of this many pointers. Beyond that, it only has their data. */
const POINTERS_PER_COPY = 32;

/** A scalar becomes an array of one, shown as the scalar. */
export function newObject(context: FunctionContext, node: Node, type: CType, parts: Operand[]): Typed {
  const storage = type.isAggregate ? type : new CType("array", type.text, false, type);
  return context.emit(Op.allocate, node, parts, type.isAggregate ? type.kind : "variable", 0, storage);
}

/** The copy has the same data in objects of its own, but its pointers lead where the original's do. */
export function copyOf(
  context: FunctionContext,
  original: Typed,
  node: Node,
  budget = { left: POINTERS_PER_COPY },
): Typed {
  const { value, type } = original;
  if (value.op === Op.call && !value.variable) return original;
  const parts: Operand[] = [{ value, label: COPY_OF }];
  const add = (label: string, part: Typed): void => {
    parts.push({ label, value: part.type.isAggregate ? copyOf(context, part, node, budget).value : part.value });
  };
  const { target } = type;
  if (type.kind === "array" && target && holdsPointers(target) && budget.left-- > 0) {
    const any = context.constant({ literal: Literal.other, text: "any" }, node, INT).value;
    add("[*]", context.emit(Op.load, node, [value, any], "", Access.element, target));
  }
  for (const { name, type: member } of type.record?.members ?? []) {
    if (!holdsPointers(member) || budget.left-- <= 0) continue;
    const place = memberOf(context, original, name, node);
    add(`.${name}`, place.form === "object" ? place : read(context, place));
  }
  return newObject(context, node, type, parts);
}

/** Each struct is looked at once, since it may lie in another many times over, or by mistake in itself. */
function holdsPointers(type: CType): boolean {
  const types = new Set([type]);
  for (const { kind, target, record } of types) {
    if (kind === "pointer") return true;
    if (kind === "array" && target) types.add(target);
    for (const field of record?.fields ?? []) types.add(field.type);
  }
  return false;
}

/** What braces say of a type that is not known, or of the length of an array. */
export function completed(type: CType, initialiser: Initialiser | undefined): CType {
  if (initialiser?.kind !== "list") return type;
  if (type.kind !== "array" || !type.target) return type.asRecord;
  const { items } = initialiser;
  const hasRows = items.some(({ value }) => value.kind === "list");
  const isCounted = items.every(
    ({ designators, value }) => designators.length === 0 && value.first.arm === initialiser.first.arm,
  );
  const size = type.size ?? (isCounted && (hasRows || !type.target.isAggregate) ? items.length : undefined);
  return arrayOf(hasRows ? type.target.asRecord : type.target, size);
}

/** The first value of a variable. For a struct or an array, that is a new object. */
export function lowerInitialiser(context: FunctionContext, type: CType, initialiser: Initialiser): Typed {
  if (initialiser.kind === "list") {
    if (type.isAggregate) return new Filling(context, type, initialiser).fill(initialiser).finish();
    const [only] = initialiser.items;
    return only ? lowerInitialiser(context, type, only.value) : context.constant(integer(0), initialiser, type);
  }
  const given = type.kind === "record" ? lowerRecord(context, initialiser) : lowerValue(context, initialiser);
  return adapted(context, given, type, initialiser);
}

function adapted(context: FunctionContext, given: Typed, type: CType, node: Node): Typed {
  if (type.kind === "array") return newObject(context, node, type, [{ value: given.value, label: COPY_OF }]);
  return type.kind === "record"
    ? copyOf(context, { value: given.value, type }, node)
    : convert(context, given, type, node);
}

export function lowerCompoundLiteral(context: FunctionContext, node: Expression & { kind: "compound" }): Place {
  const type = completed(context.scope.resolve(node.type), node.list);
  const { value } = lowerInitialiser(context, type, node.list);
  if (type.isAggregate) return { form: "object", value, type, node };
  const base = { value: newObject(context, node, type, [{ value, label: "[0]" }]).value, type: type.pointer };
  return { form: "element", base, index: context.constant(integer(0), node, INT).value, type, node };
}

/** A struct or an array whose parts are being gathered. */
class Filling {
  /** The position that the next item goes to. `NaN` once a designator that is no known constant has made it unknown. */
  private position = 0;
  private lastPosition: number | undefined;
  /** In a struct that the sources do not declare, the member that a designator has named. */
  private member: string | undefined;
  private readonly parts = new Map<string, Typed | Filling>();

  constructor(
    private readonly context: FunctionContext,
    private readonly type: CType,
    private readonly node: Node,
  ) {}

  fill(list: InitialiserList): this {
    /** The objects around the next item whose braces are left out, this one first. */
    let open: Filling[] = [this];
    for (const { designators, value } of list.items) {
      if (designators.length > 0) open = this.designate(designators);
      while (open.length > 1 && open[open.length - 1].isFull) {
        open.pop();
        open[open.length - 1].advance();
      }
      // An item in an arm that may not be taken leaves the positions after it unknown.
      const isOptional = value.first.arm !== list.first.arm;
      this.place(value, open, isOptional);
      if (isOptional && designators.length === 0 && open.length === 1 && this.type.kind === "array")
        this.position = Number.NaN;
    }
    return this;
  }

  finish(): Typed {
    const operands: Operand[] = [];
    for (const [key, part] of this.parts) {
      const { value } = part instanceof Filling ? part.finish() : part;
      operands.push({ value, label: key.replace(/( \d+)+$/, "") });
    }
    return newObject(this.context, this.node, this.type, operands);
  }

  private place(item: Initialiser, open: Filling[], isOptional: boolean): void {
    const { context } = this;
    let inner = open[open.length - 1];
    if (item.kind === "list") inner.set(lowerInitialiser(context, completed(inner.partType, item), item), isOptional);
    else {
      const given = lowerValue(context, item);
      const takesWhole = ({ kind, target, record }: CType): boolean =>
        kind === "array"
          ? item.kind === "string" && target?.kind === "scalar"
          : given.type.kind === "record"
            ? given.type.record === record || !record
            : !record?.syntax;
      while (inner.partType.isAggregate && !takesWhole(inner.partType) && open.length < POINTERS_PER_COPY) {
        inner = inner.opened();
        open.push(inner);
      }
      const isAnonymous = inner.partType.kind === "record" && given.type.kind !== "record";
      // The numbers of a table are no data to follow, and may be very many.
      const isTable = inner.type.kind === "array" && inner.partType.kind === "scalar" && given.value.isLiteral;
      if (!isTable) inner.set(isAnonymous ? given : adapted(context, given, inner.partType, item), isOptional);
    }
    inner.advance();
  }

  private designate(designators: readonly Designator[]): Filling[] {
    const open: Filling[] = [this];
    designators.forEach((designator, index) => {
      if (index > 0) open.push(open[open.length - 1].opened());
      const inner = open[open.length - 1];
      if (designator.kind === "index") {
        inner.position = integerValue(designator.index, this.context.scope) ?? Number.NaN;
        inner.lastPosition =
          designator.lastIndex && (integerValue(designator.lastIndex, this.context.scope) ?? Number.NaN);
        return;
      }
      const path = inner.type.record?.pathTo(designator.name);
      inner.member = path ? undefined : designator.name;
      path?.forEach((position, depth) => {
        if (depth > 0) open.push(open[open.length - 1].opened());
        open[open.length - 1].position = position;
      });
    });
    return open;
  }

  private get isFull(): boolean {
    const { size, record } = this.type;
    return this.position >= (record?.syntax ? record.fields.length : (size ?? Infinity));
  }

  private advance(): void {
    this.position = this.type.record?.isUnion ? Infinity : (this.lastPosition ?? this.position) + 1;
    this.lastPosition = undefined;
    this.member = undefined;
  }

  private get partType(): CType {
    const { target, record } = this.type;
    return (this.member === undefined && (target ?? record?.fields[this.position]?.type)) || UNKNOWN;
  }

  /** The label of the next part. Those at unknown positions are numbered, so that none replaces another. */
  private get key(): string {
    const { position, lastPosition = position } = this;
    const name = this.member ?? this.type.record?.fields[position]?.name;
    if (name !== undefined) return name === "" ? `${COPY_OF} ${position}` : `.${name}`;
    if (!Number.isFinite(position + lastPosition)) return `[*] ${this.parts.size}`;
    return lastPosition === position ? `[${position}]` : `[${position}:${lastPosition + 1}]`;
  }

  /** A part that may not be there at all replaces no other. */
  private set(part: Typed, isOptional: boolean): void {
    if (isOptional) this.setAside(this.key);
    this.parts.set(this.key, part);
  }

  private setAside(key: string): void {
    const known = this.parts.get(key);
    if (known) this.parts.set(`${key} ${this.parts.size}`, known);
  }

  /** The next part, to be filled without braces of its own. */
  private opened(): Filling {
    const { key } = this;
    const known = this.parts.get(key);
    if (known instanceof Filling) return known;
    this.setAside(key);
    const inner = new Filling(this.context, this.partType.asRecord, this.node);
    this.parts.set(key, inner);
    return inner;
  }
}
