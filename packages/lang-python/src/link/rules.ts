/** Python's link rules: the entry point, which hands each instruction to the module that knows it. */
import {
  Access,
  type ClassObject,
  type Constant,
  type HeapObject,
  inherits,
  isVague,
  type Linker,
  type LinkRules,
  Literal,
  NONE,
  Op,
  type Routine,
  type Site,
  SPREAD,
  shortName,
  typeOf,
  UNKNOWN,
} from "@dtg/core/kit";
import { Allocation, Operation } from "../vocabulary.ts";
import { Annotations } from "./annotations.ts";
import { argumentsOf, callValue, interpretCall } from "./calls.ts";
import { defineClass } from "./class-definition.ts";
import {
  each,
  eraseElement,
  eraseStoredElement,
  noteTupleKey,
  readElement,
  readStoredElement,
  writeElement,
  writeStoredElement,
} from "./elements.ts";
import { raise } from "./exceptions.ts";
import { fold, isTrue } from "./folding.ts";
import { findKey } from "./implicit.ts";
import { importValue, readGlobal } from "./imports.ts";
import { pythonIntrinsics } from "./intrinsics.ts";
import { fillMapping } from "./mappings.ts";
import { readMember } from "./members.ts";
import { interpretOperation } from "./operations.ts";
import { Pytest } from "./pytest/index.ts";
import { extendsNamed, type Python, pythonOf } from "./python.ts";
import { recordOf } from "./records.ts";
import { dictOwner, eraseMember, writeMember, writeNamedMember } from "./reflection.ts";
import { fillSequence } from "./sequences.ts";

export function pythonRules(linker: Linker): LinkRules {
  const py = pythonOf(linker);
  const annotations = new Annotations(py);
  const pytest = new Pytest(py);

  return {
    language: "python",
    finish: () => py.finish(),
    moduleName: (unit) => py.modules.of(unit.file).name,
    isPublic: (routine) => pytest.isEntry(routine) ?? isPublic(py, routine),
    supply: (instance) => pytest.supply(instance),
    isConstructor: ({ name }) => name.endsWith(".__init__"),
    servesByName: ({ name }) => name.endsWith(".__getattr__"),
    runsLater: isGenerator,
    repeatable: new Set([Op.call, Op.load, Op.store, Op.operation, Op.refine]),
    interpret: (site) => interpret(py, site),
    constant: (constant) => (constant.literal === Literal.other ? UNKNOWN : py.constant(constant)),
    declared: (type, unit) => annotations.objects(type, unit),
    packs: { positional: py.types.tuple, keywords: py.types.dict },
    call: (site, callee, args, result) => callValue(py, site, callee, args, result),
    arguments: (site, written) => argumentsOf(py, site, written),
    readElement: readStoredElement,
    writeElement: writeStoredElement,
    eraseElement: eraseStoredElement,
    intrinsics: pythonIntrinsics(py),
    fold,
    isTrue,
    showConstant,
    typeName,
    schemaKind: (type) => schemaKind(py, type),
  };
}

/** A package's functions and methods are there to be called by its users, unless their names say otherwise. */
function isPublic(py: Python, { body, name }: Routine): boolean {
  const own = shortName(name);
  const isPrivate = own.startsWith("<") || (own.startsWith("_") && !own.endsWith("__"));
  return body.info.parent === 0 && !isPrivate && py.modules.of(body.unit.file).inPackage;
}

function isGenerator({ body }: Routine): boolean {
  for (let value = 0; value < body.size; value++) {
    if (
      body.op(value) === Op.operation &&
      [Operation.yield, Operation.yieldFrom].some((name) => name === body.text(value))
    )
      return true;
  }
  return false;
}

function interpret(py: Python, site: Site): void {
  (INTERPRETERS.get(site.body.op(site.instruction)) ?? importValue)(py, site);
}

const INTERPRETERS = new Map<Op, (py: Python, site: Site) => void>([
  [Op.refine, refine],
  [Op.operation, interpretOperation],
  [Op.allocate, allocate],
  [Op.class, defineClass],
  [Op.load, load],
  [Op.store, store],
  [Op.erase, erase],
  [Op.call, interpretCall],
  [Op.throw, (py, site) => (site.detail === 1 ? site.raise(site.operand(0), {}) : raise(py, site, site.operand(0)))],
  [Op.readName, (py, site) => readGlobal(py, site, site.text, site.result)],
  [
    Op.writeName,
    (py, site) => site.writeShared(py.moduleOf(site.unit), site.linker.keys.member(site.text), site.operand(0)),
  ],
]);

function load(py: Python, site: Site): void {
  if (site.detail === Access.member) readMember(py, site, site.operand(0), site.text, site.result);
  else readElement(py, site, site.operand(0), site.operand(1), site.result);
}

function store(py: Python, site: Site): void {
  if (site.detail === Access.member) {
    writeMember(py, site, site.operand(0), site.text, site.operand(1));
    return;
  }
  const owner = dictOwner(site);
  if (owner) writeNamedMember(py, site, owner, site.operand(1), site.operand(2), true);
  else writeElement(py, site, site.operand(0), site.operand(1), site.operand(2));
}

function erase(py: Python, site: Site): void {
  if (site.detail === Access.member) eraseMember(py, site, site.operand(0), site.text);
  else eraseElement(py, site, site.operand(0), site.operand(1));
}

function allocate(py: Python, site: Site): void {
  const { result } = site;
  const parts = site.operands().map((value, position) => ({ label: site.label(position), value }));
  const own = site.as(site.text);
  if (site.text === Allocation.dict) {
    fillMapping(py, own, result, parts);
    site.seal();
    return;
  }
  const type = site.text === Allocation.cell ? py.types.object : py.library.type(`builtins.${site.text}`);
  const object = site.allocate(result, type);
  site.seal();
  if (type === py.types.tuple) noteTupleKey(site, object);
  if (type.shape === "sequence") fillSequence(py, own, site.narrow(result, object), parts);
  else {
    for (const { label, value } of parts) {
      const element = label === SPREAD ? own.temporary("element") : value;
      if (label === SPREAD) each(py, own.sub(`${value.slot}`), value, element);
      own.store(result, site.linker.keys.anyElement, element, object);
      if (type === py.types.set) findKey(py, own, element);
    }
  }
}

/** Keeps those objects of a value that are of the classes tested for, and gives a vague value those classes. */
function refine(py: Python, site: Site): void {
  const { heap, solver } = site.linker;
  const [value, ...classes] = site.operands();
  const { result } = site;
  if (classes.length === 0) {
    solver.declare(result.cell, () => site.rules.declared(site.text, site.unit));
    site.watch(value, (object) => site.add(result, object.kind === "nothing" ? UNKNOWN : object));
    return;
  }
  const narrowTo = (type: ClassObject | undefined) => (object: HeapObject) => {
    const own = typeOf(object);
    // Abstract classes and protocols accept objects that do not inherit from them.
    const nominal =
      type &&
      (type.definition
        ? !type.metaclass?.definition && !extendsNamed(type, "typing.Protocol")
        : type.name.startsWith("builtins."));
    if (!type || !nominal || type === py.types.object) site.add(result, object.kind === "nothing" ? UNKNOWN : object);
    else if (type.definition && ["function", "bound", "model", "module"].includes(object.kind)) return false;
    else if (own ? inherits(own, type) || (own.outside && !type.definition) : !isVague(object))
      site.add(result, object);
    else if (!own || (object.kind === "data" && object.inexact)) {
      for (const one of type.definition ? [heap.standIn(type)] : site.rules.declared(shortName(type.name), site.unit))
        site.add(result, one);
    } else return false;
    return true;
  };
  for (const tested of classes) {
    site.watch(tested, (type) =>
      site.watch({ slot: NONE, cell: value.cell }, narrowTo(type.kind === "class" ? type : undefined)),
    );
  }
}

function showConstant({ literal, text }: Constant): string {
  if (literal === Literal.null) return "None";
  if (literal === Literal.boolean) return text === "true" ? "True" : "False";
  if (literal === Literal.string) return JSON.stringify(text);
  return literal === Literal.bytes ? `b${JSON.stringify(text)}` : text;
}

const BUILTINS = "builtins.";

function named({ name, definition }: ClassObject): string {
  if (definition || !name.startsWith(BUILTINS)) return name;
  return name === "builtins.NoneType" ? "None" : name.slice(BUILTINS.length);
}

function typeName(object: HeapObject): string | undefined {
  const type = typeOf(object.kind === "super" ? object.receiver : object);
  if (type) return named(type);
  if (object.kind === "class" || object.kind === "someClass")
    return `type[${named(object.kind === "class" ? object : object.base)}]`;
  if (object.kind === "function" || object.kind === "model") return "function";
  return object.kind === "bound" ? "method" : object.kind === "module" ? "module" : undefined;
}

function schemaKind(py: Python, type: ClassObject): string {
  const record = recordOf(py, type);
  if (record) return record.positional ? "namedtuple" : "dataclass";
  if (extendsNamed(type, "typing.TypedDict")) return "TypedDict";
  return type.definition ? "class" : shortName(type.name);
}
