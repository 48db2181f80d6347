/**
 * Loads, stores and pointers into objects.
 *
 * What a pointer member holds is kept for each object, and also for its struct as a whole. The latter answers for a
 * base that the linker knows nothing of, which is how a library's calls through `ops->read` find their targets.
 */
import {
  Access,
  type Cell,
  type ClassObject,
  type DataObject,
  type HeapObject,
  isNull,
  isVague,
  type Key,
  Literal,
  NONE,
  Op,
  type Ref,
  type Site,
  Step,
  Sureness,
  type TypeInfo,
  UNKNOWN,
  WIDENED,
} from "@dtg/core/kit";
import { COPY_OF } from "../vocabulary.ts";
import { type C, isLost, isTracked } from "./program.ts";

const isAggregate = (type: TypeInfo | undefined): boolean => type?.kind === "record" || type?.kind === "array";

export function typeOfResult(site: Site): TypeInfo | undefined {
  return site.body.staticType(site.instruction);
}

function ownerOf(c: C, site: Site): ClassObject | undefined {
  const label = site.label(0);
  return label === "" ? undefined : c.records.classOf(site.unit, Number(label));
}

function integerOf({ constant }: Ref): number | undefined {
  return constant?.literal === Literal.integer ? Number(constant.text) : undefined;
}

export function elementKey(site: Site, index: Ref): Key {
  const position = integerOf(index);
  return position === undefined ? site.linker.keys.anyElement : site.linker.keys.position(position);
}

/** All that is stored in a member of any object of a struct; or, if `lost`, in one that is not known. */
function anyOf(c: C, type: ClassObject, key: Key, lost = false): Cell {
  const { heap } = c.linker;
  return heap.field(lost ? type : heap.standIn(type), key);
}

export function load(c: C, site: Site): void {
  const { result } = site;
  const { heap, solver } = site.linker;
  const base = site.operand(0);
  const type = typeOfResult(site);
  const isMember = site.detail === Access.member;
  const owner = isMember ? ownerOf(c, site) : undefined;
  if (isMember && c.records.isBase(owner, site.text)) {
    site.copy(base, result);
    return;
  }
  if (!isMember && c.foreignElement?.(site)) return;
  const key = isMember ? c.records.keyOf(owner, site.text) : elementKey(site, site.operand(1));
  (isMember ? site.as(site.text) : site).step(
    Step.load,
    base.slot,
    result.slot,
    isMember || type?.kind === "scalar" ? site.linker.keys.punned(key) : key,
  );
  if (!isMember) site.lookup(site.operand(1), result);
  const { forwarded } = site;
  if (type?.kind === "scalar") site.add(result, c.number);
  else if (isAggregate(type)) site.watch(base, (object) => addPart(c, site, object, key));
  else if (forwarded !== undefined) solver.include(forwarded, result.cell);
  else {
    const provided = owner && c.providedMember(owner, site.text);
    if (provided) site.add(result, provided);
    if (owner) solver.include(anyOf(c, owner, key, true), result.cell);
    site.watch(base, (object) => {
      const foreign = isMember ? c.foreignMember?.(object, site.text) : undefined;
      if (foreign) site.add(result, foreign);
      else if (isTracked(object)) solver.include(heap.view(object, key), result.cell);
      else if (!isLost(object) && !isVague(object) && object.kind !== "outside") return false;
      else {
        if (owner && site.first(0)) solver.include(anyOf(c, owner, key), result.cell);
        if (!isLost(object) || !owner) site.add(result, isLost(object) ? WIDENED : UNKNOWN);
      }
      return true;
    });
  }
}

/** The struct or array that lies within an object: the one that its initialiser made, or else one made here. */
function addPart(c: C, site: Site, object: HeapObject, key: Key): boolean {
  const { heap, keys, solver } = site.linker;
  if (!isTracked(object)) return addVague(site, object, site.result);
  if (key === keys.anyElement && (object.initialKeys?.length ?? 0) > MOST_ROWS) {
    site.add(site.result, anyRow(c, object));
    return true;
  }
  const isGiven = object.initialKeys?.some((given) =>
    keys.isExact(key) ? keys.covers(given, key) : keys.overlap(given, key),
  );
  const part = isGiven ? undefined : heap.inside(object, key);
  if (part) solver.add(heap.field(object, key), part);
  solver.include(heap.view(object, key), site.result.cell);
  return true;
}

/** The rows of a longer table are one object to a pointer that may be at any of them. */
const MOST_ROWS = 4;

function anyRow(c: C, table: DataObject): DataObject {
  const { heap, keys, solver } = c.linker;
  const all = heap.inside(table, keys.anyElement);
  if (c.tables.has(all)) return all;
  c.tables.set(all, table);
  const rows =
    c.initialisers
      .get(table)
      ?.operands()
      .flatMap(({ cell }) => solver.objects(cell))
      .filter(isTracked) ?? [];
  all.initialKeys = [...new Set(rows.flatMap(({ initialKeys = [] }) => initialKeys))];
  for (const row of rows) heap.watchFields(row, (key, cell) => solver.include(cell, heap.field(all, key)));
  return all;
}

function addVague(site: Site, object: HeapObject, result: Ref): boolean {
  if (!isLost(object) && !isVague(object) && object.kind !== "outside") return false;
  site.add(result, isLost(object) ? WIDENED : UNKNOWN);
  return true;
}

export function store(c: C, site: Site): void {
  const base = site.operand(0);
  const value = site.operand(site.operandCount - 1);
  const isMember = site.detail === Access.member;
  const owner = isMember ? ownerOf(c, site) : undefined;
  const key = isMember ? c.records.keyOf(owner, site.text) : elementKey(site, site.operand(1));
  const overwrites = site.linker.keys.isExact(key) && !standsForMany(c, site, owner);
  (isMember ? site.as(site.text) : site).step(overwrites ? Step.replace : Step.store, value.slot, base.slot, key);
  if (typeOfResult(site)?.kind !== "scalar") putObjects(c, site, base, owner, key, value);
}

/** Whether operand 0 is a pointer to a struct that may be any element of an array. */
function standsForMany(c: C, site: Site, owner: ClassObject | undefined): boolean {
  const base = site.body.staticType(site.body.operand(site.instruction, 0));
  return owner !== undefined && base?.kind !== "record" && c.records.isStepped(owner);
}

function putObjects(c: C, site: Site, base: Ref, owner: ClassObject | undefined, key: Key, value: Ref): void {
  const { heap, solver } = site.linker;
  if (owner) solver.include(value.cell, anyOf(c, owner, key));
  site.watch(base, (object) => {
    if (isTracked(object)) solver.include(value.cell, heap.field(object, key));
    else if (owner && isLost(object)) solver.include(value.cell, anyOf(c, owner, key, true));
  });
}

export function allocate(c: C, site: Site): void {
  const { result } = site;
  const { heap, solver } = site.linker;
  const object = site.allocate(result, c.memory);
  site.seal();
  const type = typeOfResult(site);
  const owner =
    type?.kind === "record" && type.record !== undefined ? c.records.classOf(site.unit, type.record) : undefined;
  const parts: Key[] = [];
  object.initialKeys = parts;
  if (site.operandCount > 0) c.initialisers.set(object, site);
  site.operands().forEach((value, position) => {
    const label = site.label(position);
    const operand = site.body.operand(site.instruction, position);
    const given = site.body.staticType(operand);
    const isNew = site.body.op(operand) === Op.allocate && !site.body.variable(operand);
    if (label === COPY_OF && !isNew) site.as("copy").step(Step.clone, value.slot, result.slot);
    else if (label === COPY_OF || c.records.isBase(owner, label.slice(1))) {
      site.move(value, result, {});
      const [source] = solver.objects(value.cell);
      if (source?.kind === "data") parts.push(...(source.initialKeys ?? []));
    } else {
      const key = label.startsWith(".") ? c.records.keyOf(owner, label.slice(1)) : positionsIn(site, label);
      site.step(Step.store, value.slot, result.slot, key);
      if (given?.kind === "scalar") return;
      solver.include(value.cell, heap.field(object, key));
      if (isNew && type?.kind === "array") for (const row of solver.objects(value.cell)) c.tables.set(row, object);
      if (isNew && isAggregate(given)) parts.push(key);
      else if (owner) solver.include(value.cell, anyOf(c, owner, key));
    }
  });
}

function positionsIn({ linker: { keys } }: Site, label: string): Key {
  const [start, end = start + 1] = label.slice(1, -1).split(":").map(Number);
  return Number.isNaN(start) ? keys.anyElement : keys.range(start, end);
}

export function overwrite(c: C, site: Site): void {
  const [target, copy] = site.operands();
  const { body, instruction } = site;
  const record = body.staticType(body.operand(instruction, 1))?.record;
  const owner = record === undefined ? undefined : c.records.classOf(site.unit, record);
  const destination = body.operand(instruction, 0);
  // The members of a base lie among those of the struct that extends it, which must stay.
  const isVariable = body.staticType(destination)?.kind === "record" && body.variable(destination);
  const isPart = !isVariable && owner !== undefined && c.records.isExtended(owner);
  if (!isPart && !standsForMany(c, site, owner)) site.step(Step.erase, NONE, target.slot, site.linker.keys.anyMember);
  site.as("=").move(copy, target, {});
}

export function wipe(c: C, site: Site): void {
  const { anyMember, anyElement } = site.linker.keys;
  const owner = ownerOf(c, site);
  if (owner && (c.records.isExtended(owner) || standsForMany(c, site, owner))) return;
  for (const key of [anyMember, anyElement]) site.step(Step.erase, NONE, site.operand(0).slot, key);
}

/** Makes `result` a view of whatever `base` points to. */
function view(site: Site, base: Ref, key: Key, result: Ref): void {
  const { heap } = site.linker;
  site.step(Step.load, base.slot, result.slot, key);
  site.watch(base, (object) => {
    if (isTracked(object)) site.add(result, heap.inside(object, key));
    else if (isNull(object)) return false;
    // What follows the start of a string is some other string.
    else if (object.kind === "constant") site.add(result, heap.allocate(object.type));
    else if (object.kind === "data") site.add(result, object);
    else return addVague(site, object, result);
    return true;
  });
}

/** With no `amount`, it is moved by some amount. */
export function offset(site: Site, pointer: Ref, amount: Ref | undefined, result: Ref): void {
  view(site, pointer, site.linker.keys.view({ offset: amount && integerOf(amount) }), result);
  if (amount) site.lookup(amount, result);
}

export function memberAddress(c: C, site: Site): void {
  const { keys } = site.linker;
  const info = keys.info(c.records.keyOf(ownerOf(c, site), site.operand(1).constant?.text ?? ""));
  view(site, site.operand(0), keys.view({ member: info.family === "member" ? info.name : undefined }), site.result);
}

export function step(site: Site): void {
  site.as("+", Sureness.inferred).copy(site.operand(0), site.result);
  site.lookup(site.operand(1), site.result);
}

/** A pointer to one element can be moved to the others, if the program ever moves such pointers. */
export function element(c: C, site: Site): void {
  const record = typeOfResult(site)?.record;
  const index = site.operandCount > 1 ? site.operand(1) : undefined;
  const isFixed = record !== undefined && !c.records.isStepped(c.records.classOf(site.unit, record));
  const key = index && isFixed ? elementKey(site, index) : site.linker.keys.anyElement;
  site.step(Step.load, site.operand(0).slot, site.result.slot, key);
  if (index) site.lookup(index, site.result);
  site.watch(site.operand(0), (object) => addPart(c, site, object, key));
}

/** Bytes have no members, so what any member holds may be at any position. */
export function reinterpret(site: Site): void {
  const { anyElement, anyMember } = site.linker.keys;
  const [base] = site.operands();
  const own = site.as("cast", Sureness.inferred);
  own.copy(base, site.result);
  const bytes = own.temporary("bytes");
  own.derive(base, bytes, anyMember);
  own.step(Step.store, bytes.slot, site.result.slot, anyElement);
}
