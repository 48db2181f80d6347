import type { Body } from "../../ir/body.ts";
import { type Constant, type ImportInfo, Literal, type Unit, type Value } from "../../ir/unit.ts";
import { type Arguments, argumentValues, type WrittenArgument } from "../../link/arguments.ts";
import type { Key } from "../../link/keys.ts";
import { integerOf } from "../../link/lengths.ts";
import type { Linker } from "../../link/linker.ts";
import {
  type ClassObject,
  type HeapObject,
  hasSharedFields,
  isNull,
  shortName,
  typeOf,
  UNKNOWN,
} from "../../link/objects.ts";
import { Step } from "../../link/record.ts";
import type { Routine } from "../../link/routine.ts";
import type { Intrinsic, LinkRules } from "../../link/rules.ts";
import type { Ref, Site } from "../../link/site.ts";
import type { ModelLibrary } from "../../models/library.ts";
import { addTo } from "../../support/groups.ts";
import { BasicType, Operation, plainTruth } from "../vocabulary.ts";
import { argumentsOf, type Call, callObject } from "./calls.ts";
import { INTERPRETERS, thrownObjects } from "./instructions.ts";
import { callMethod, mayBeMethod } from "./methods.ts";
import { dottedPath, Modules } from "./modules.ts";
import { keepKey, type PartRead, readPart, readSharedParts, watchKeys, writePart } from "./parts.ts";

const COMPARISON = /^(?:[=!~]==?|[<>]=?|!|not)$/;

/**
 * Link rules for a language with objects, closures, classes or prototypes, modules and exceptions. A frontend extends
 * the class, and overrides what its language does otherwise.
 */
export class DefaultRules implements LinkRules {
  readonly library: ModelLibrary;
  /** The program's units in this language. */
  readonly units: readonly Unit[];
  readonly modules = new Modules(this);
  readonly packs: LinkRules["packs"];
  /** The method that calling a class runs on the new object. */
  readonly constructorName: string = "constructor";
  /** Whether `x["name"]` is `x.name`. */
  readonly stringKeysAreMembers: boolean = false;
  /** Whether `x.m(a)` is `m(x, a)` for any function. Otherwise only a method has a receiver, and never an argument for one. */
  readonly receiverIsArgument: boolean = false;
  readonly intrinsics: Record<string, Intrinsic> = {
    each: (site, [collection], result) => collection && this.each(site, collection, result()),
    outside: (site, [name], result) => site.add(result(), this.library.lookup(name?.constant?.text ?? "")),
    evaluate: (site, operands, result) => {
      site.gap(
        "dynamic-code",
        "values enter code that is made at run time",
        operands.filter((one) => one !== undefined),
      );
      site.add(result(), UNKNOWN);
    },
  };
  private methods?: Map<string, Routine[]>;

  constructor(
    readonly linker: Linker,
    readonly language: string,
  ) {
    this.library = linker.models(language);
    this.units = linker.program.files.flatMap(({ unit }) => (unit.language === language ? unit : []));
    this.packs = { positional: this.library.type(BasicType.list), keywords: this.library.type(BasicType.object) };
  }

  // Names

  /** `a.b` for the file `a/b.x`. */
  moduleName(unit: Unit): string {
    return dottedPath(unit);
  }

  findModule(importer: Unit, info: ImportInfo): readonly Unit[] {
    return this.modules.find(importer, info);
  }

  /** A function that nothing calls is opened to outside callers whatever this says. */
  isPublic(_routine: Routine): boolean {
    return false;
  }

  // Instructions

  interpret(site: Site): void {
    INTERPRETERS.get(site.body.op(site.instruction))?.(this, site);
  }

  /** The result is computed from all the operands. Comparing tells nothing of what they hold. */
  operate(site: Site, operator: string, operands: readonly Ref[], result: Ref): void {
    if (operator === Operation.each) {
      this.each(site, operands[0], result);
      return;
    }
    const { heap, keys } = this.linker;
    if (operator === Operation.unreadable)
      site.gap("unreadable-code", "values enter code that could not be read", operands);
    if (operator === Operation.caught) {
      site.step(Step.load, operands[0].slot, result.slot, keys.anyThrown);
      this.linker.solver.include(thrownObjects(this), result.cell);
    } else
      for (const operand of operands) site.derive(operand, result, COMPARISON.test(operator) ? keys.itself : undefined);
    const type = this.typeOfOperation(operator);
    site.add(result, type === undefined ? UNKNOWN : heap.allocate(this.library.type(type)));
  }

  /** The modelled type of what an operator gives, if it is always the same. */
  typeOfOperation(operator: string): string | undefined {
    return COMPARISON.test(operator) ? BasicType.boolean : undefined;
  }

  // Parts

  readMember(site: Site, base: Ref, name: string, result: Ref): void {
    this.read(site, base, this.linker.keys.member(name), site.string(name), result);
  }

  readElement(site: Site, base: Ref, key: Ref, result: Ref): void {
    site.lookup(key, result);
    watchKeys(this, site, key, (found) => this.read(site, base, found, key, result));
  }

  /** Goes on with a read in `prototype`, which some object keeps in its slot `#prototype`. */
  readInherited(site: Site, holder: Ref, prototype: HeapObject, read: PartRead): void {
    readPart(this, site, holder, prototype, read);
  }

  writeMember(site: Site, base: Ref, name: string, value: Ref): void {
    site.watch(base, (object) => writePart(site, base, object, this.linker.keys.member(name), value, true));
  }

  writeElement(site: Site, base: Ref, key: Ref, value: Ref): void {
    watchKeys(this, site, key, (found) =>
      site.watch(base, (object) => writePart(site, base, object, found, value, key.constant !== undefined)),
    );
    site.watch(base, (object) => keepKey(site, base, object, key));
  }

  eraseElement(site: Site, base: Ref, key: Ref): void {
    if (key.constant) watchKeys(this, site, key, (found) => this.linker.keys.isExact(found) && site.erase(base, found));
  }

  /** The keys that an object stands for as a subscript. */
  keysOf(object: HeapObject): readonly Key[] {
    const { keys } = this.linker;
    const [index, type] = [integerOf(object), typeOf(object)?.name];
    if (isNull(object)) return [];
    if (index !== undefined && index >= 0) return [keys.position(index)];
    if (object.kind === "constant" && object.constant.literal === Literal.string)
      return [this.stringKeysAreMembers ? keys.member(object.constant.text) : keys.element(object.constant.text)];
    if (!this.stringKeysAreMembers || (type !== undefined && type !== BasicType.string)) return [keys.anyElement];
    return type === BasicType.string ? [keys.anyMember] : [keys.anyMember, keys.anyElement];
  }

  each(site: Site, collection: Ref, result: Ref): void {
    const { anyElement, anyMember } = this.linker.keys;
    site.watch(collection, (object) => {
      const shape = typeOf(object)?.shape;
      if (isNull(object)) return false;
      if (hasSharedFields(object) || object.kind === "outside")
        for (const key of [anyElement, anyMember]) readSharedParts(site, object, key, result);
      if (shape === "scalar") {
        site.deriveFromScalar(collection, result);
        site.add(result, UNKNOWN);
      } else site.load(collection, anyElement, result, object);
      if (this.stringKeysAreMembers && shape !== "scalar" && shape !== "sequence")
        site.load(collection, anyMember, result, object);
      return true;
    });
  }

  // Calls

  call(site: Site, callee: Ref, args: Arguments, result: Ref | undefined): void {
    this.callValue(site, callee, { args, result });
  }

  callValue(site: Site, callee: Ref, call: Call): void {
    if (!site.tooDeep(argumentValues(call.args)))
      site.watch(callee, (object) => this.callObject(site, callee, object, call));
  }

  /** Calls one of the objects that `callee` may be. False if it cannot be called. */
  callObject(site: Site, callee: Ref, object: HeapObject, call: Call): boolean {
    return callObject(this, site, callee, object, call);
  }

  callMethod(site: Site, receiver: Ref, name: string, call: Call): void {
    callMethod(this, site, receiver, name, call);
  }

  /** A callable whose behaviour is code. If it `returns` the type `results`, it has several. */
  native(
    name: string,
    behaviour: (site: Site, args: Arguments, result: Ref | undefined) => void,
    returns?: string,
  ): HeapObject {
    const object = this.library.native(name, behaviour);
    return { ...object, model: { ...object.model, returns } };
  }

  /** What a method of an unknown receiver is guessed to be. */
  methodsNamed(name: string): readonly Routine[] {
    if (!this.methods) {
      this.methods = new Map();
      for (const routine of this.linker.routines)
        if (routine.rules === this && mayBeMethod(this, routine)) addTo(this.methods, shortName(routine.name), routine);
    }
    return this.methods.get(name) ?? [];
  }

  arguments(site: Site, written: readonly WrittenArgument[]): Arguments {
    return argumentsOf(this, site, written);
  }

  isConstructor({ name }: Routine): boolean {
    return shortName(name) === this.constructorName;
  }

  /** @internal */
  needsReceiver({ body }: Routine): boolean {
    return !this.receiverIsArgument && body.info.receiver !== undefined;
  }

  runsLater(_routine: Routine): boolean {
    return false;
  }

  // Constants and types

  constant(constant: Constant): HeapObject {
    return this.linker.heap.constant(this.typeOfConstant(constant), constant);
  }

  typeOfConstant({ literal }: Constant): ClassObject {
    return this.library.type(TYPES_OF_LITERALS[literal]);
  }

  declared(_type: string, _unit: Unit): readonly HeapObject[] {
    return [UNKNOWN];
  }

  fold(_body: Body, _value: Value, _constantOf: (value: Value) => Constant | undefined): Constant | undefined {
    return undefined;
  }

  isTrue(constant: Constant): boolean | undefined {
    return plainTruth(constant);
  }

  showConstant({ literal, text }: Constant): string {
    return literal === Literal.string ? JSON.stringify(text) : literal === Literal.null ? "null" : text;
  }

  typeName(object: HeapObject): string | undefined {
    if (object.kind === "function" || object.kind === "model") return "function";
    return object.kind === "module" || object.kind === "class" ? object.kind : typeOf(object)?.name;
  }

  schemaKind({ name, definition }: ClassObject): string {
    return definition ? "class" : name;
  }

  private read(site: Site, receiver: Ref, key: Key, keyValue: Ref, result: Ref): void {
    const read = { receiver, key, keyValue, result, visited: new Set<HeapObject>() };
    site.watch(receiver, (object) => readPart(this, site, receiver, object, read));
  }
}

const TYPES_OF_LITERALS: Record<Literal, string> = {
  [Literal.null]: BasicType.null,
  [Literal.boolean]: BasicType.boolean,
  [Literal.integer]: BasicType.number,
  [Literal.float]: BasicType.number,
  [Literal.string]: BasicType.string,
  [Literal.bytes]: BasicType.string,
  [Literal.other]: BasicType.object,
};
