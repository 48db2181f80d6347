import type { Body } from "../ir/body.ts";
import type { Constant, Op, Unit, Value } from "../ir/unit.ts";
import type { Arguments, WrittenArgument } from "./arguments.ts";
import type { ClassObject, HeapObject } from "./objects.ts";
import type { Instance, Routine } from "./routine.ts";
import type { Ref, Site } from "./site.ts";

/**
 * What a language tells the linker. The linker itself handles constants, parameters, phis, copies, returns, closures
 * and internal slots. For everything else it hands the rules a `Site`, on which they say what the instruction does in
 * primitive steps and calls. Rules are monotone: when a value turns out to be one more object, they add steps.
 */
export interface LinkRules {
  /** The name of its frontend. */
  readonly language: string;
  /** Frees what only linking needed. */
  finish?(): void;
  /** The start of the qualified names of a unit. */
  moduleName(unit: Unit): string;
  /** Whether code outside the project may call a function even though the project does too. */
  isPublic(routine: Routine): boolean;
  /** For a function that is being opened, fills the parameters that a framework is known to, and gives them. */
  supply?(instance: Instance): ReadonlySet<number> | undefined;
  /** Whether a function is a copy, from an included file, that another stands for. It is left out. */
  isRedundant?(routine: Routine): boolean;
  /** Whether a function is there to make an object, so that each call deserves an object of its own. */
  allocates?(routine: Routine): boolean;
  /** The class of one of a unit's records, in a statically typed language. */
  recordClass?(unit: Unit, record: number): ClassObject;
  /** The member of a record that an instruction reads, writes or takes the address of. */
  recordMember?(body: Body, value: Value): { readonly type: ClassObject; readonly name: string } | undefined;
  /** The record that one extends by holding it as its first member. */
  recordBase?(unit: Unit, record: number): ClassObject | undefined;
  /** Whether a method's receiver is new, and holds nothing yet. */
  isConstructor(routine: Routine): boolean;
  /** @internal Whether a function's first parameter is a receiver that no argument can stand for. */
  needsReceiver?(routine: Routine): boolean;
  /** Whether a function answers for many names, so that calls may share an instance only if their constants agree. */
  servesByName?(routine: Routine): boolean;
  /** Whether calling a function only sets it up, to run at some later time or never. */
  runsLater(routine: Routine): boolean;
  /** Gives meaning to an instruction of an instance. Called once for each, unless it is `repeatable`. */
  interpret(site: Site): void;
  /** Instructions that may be interpreted twice to no harm, which saves memory in large programs. */
  readonly repeatable?: ReadonlySet<Op>;

  constant(constant: Constant): HeapObject;
  /** What a value of a declared type may be. Includes `UNKNOWN` where the type does not say. */
  declared(type: string, unit: Unit): readonly HeapObject[];
  /** The types of the packs that hold extra arguments. */
  readonly packs: { readonly positional: ClassObject; readonly keywords: ClassObject };

  /** Calls whatever a value may be. */
  call(site: Site, callee: Ref, args: Arguments, result: Ref | undefined): void;
  arguments(site: Site, written: readonly WrittenArgument[]): Arguments;
  /** For models: the element under a key, with no protocol of the language in between. */
  readElement(site: Site, base: Ref, key: Ref, result: Ref): void;
  writeElement(site: Site, base: Ref, key: Ref, value: Ref): void;
  eraseElement(site: Site, base: Ref, key: Ref): void;
  /** The `@name(…)` forms that this language's models may use. An absent argument is `undefined`. */
  readonly intrinsics: Readonly<Record<string, Intrinsic>>;

  /** The value of an `operation` whose operands are partly known. */
  fold(body: Body, value: Value, constantOf: (value: Value) => Constant | undefined): Constant | undefined;
  isTrue(constant: Constant): boolean | undefined;

  /** How the graph shows a constant, an object's type, and its fields. */
  showConstant(constant: Constant): string;
  typeName(object: HeapObject): string | undefined;
  schemaKind(type: ClassObject): string;
}

export type Intrinsic = (site: Site, operands: readonly (Ref | undefined)[], result: () => Ref) => void;
