/** The abstract objects that values may be. One heap holds those of every language. */
import { type ClassInfo, type Constant, Literal, type Unit } from "../ir/unit.ts";
import type { TypeModel } from "../models/model.ts";
import type { CompiledModel } from "../models/parse.ts";
import type { Key } from "./keys.ts";
import type { Routine } from "./routine.ts";

/** A set of objects in the solver. */
export type Cell = number;

export type Shape = NonNullable<TypeModel["shape"]>;

interface Identified {
  readonly id: number;
}

export interface ConstantObject extends Identified {
  readonly kind: "constant";
  readonly type: ClassObject;
  readonly constant: Constant;
}

/** A string of which only the ends are known. */
export interface PatternObject extends Identified {
  readonly kind: "pattern";
  readonly type: ClassObject;
  readonly prefix: string;
  readonly suffix: string;
}

/** An instance of a class, containers and scalars included. */
export interface DataObject extends Identified {
  readonly kind: "data";
  readonly type: ClassObject;
  /** It may be of a subclass. */
  readonly inexact: boolean;
  /** It stands for every instance that has no object of its own, and shares its fields with related stand-ins. */
  readonly standIn: boolean;
  /** It replaces many objects of a modelled type: stores into it are ignored, and loads give `WIDENED`. */
  readonly untracked: boolean;
  /** The keys that it is made with. */
  initialKeys?: readonly Key[];
  /** Tells the code that makes it from other code, whichever instance of its function ran; -1 if no code does. */
  readonly origin: number;
  /** The object that it is a view of, or lies within, and under which key. */
  readonly within?: { readonly object: DataObject; readonly key: Key };
  /** It shares its fields with an object that speaks for it. */
  merged: boolean;
  /** Some key may have been removed from it. */
  erased?: boolean;
}

export interface FunctionObject extends Identified {
  readonly kind: "function";
  readonly routine: Routine;
}

export interface ModelObject extends Identified {
  readonly kind: "model";
  readonly model: CompiledModel;
}

/** A callable with its first argument. */
export interface BoundObject extends Identified {
  readonly kind: "bound";
  readonly callee: HeapObject;
  readonly receiver: HeapObject;
}

export interface ClassObject extends Identified {
  readonly kind: "class";
  /** Qualified. */
  readonly name: string;
  /** Where the project defines it. */
  readonly definition?: { readonly unit: Unit; readonly info: ClassInfo };
  readonly bases: readonly ClassObject[];
  /** Itself, then its bases in the order in which members are looked for. */
  readonly order: readonly ClassObject[];
  /** Every class that has it among its bases, at any distance. */
  readonly descendants: ClassObject[];
  /** The names that its own body or models define. */
  readonly members: Set<string>;
  readonly shape: Shape;
  readonly concurrent: boolean;
  /** It is, or inherits from, outside code with no model. */
  readonly outside: boolean;
  readonly metaclass?: ClassObject;
}

/** A class or any of its subclasses, as a value. */
export interface SomeClassObject extends Identified {
  readonly kind: "someClass";
  readonly base: ClassObject;
}

/** A receiver whose members are looked for only after one of its classes. */
export interface SuperObject extends Identified {
  readonly kind: "super";
  readonly receiver: HeapObject;
  readonly after: ClassObject;
}

export interface ModuleObject extends Identified {
  readonly kind: "module";
  readonly name: string;
  readonly unit?: Unit;
}

/** Something of outside code that is known only by its qualified name. */
export interface OutsideObject extends Identified {
  readonly kind: "outside";
  readonly name: string;
}

export interface VagueObject extends Identified {
  /**
   * `unknown` came from where the linker cannot see. `widened` replaces more objects than a value may keep. `nothing`
   * is never in a set: a watcher gets it last if nothing else was of use to it.
   */
  readonly kind: "unknown" | "widened" | "nothing";
}

export type HeapObject =
  | ConstantObject
  | PatternObject
  | DataObject
  | FunctionObject
  | ModelObject
  | BoundObject
  | ClassObject
  | SomeClassObject
  | SuperObject
  | ModuleObject
  | OutsideObject
  | VagueObject;

export const UNKNOWN: VagueObject = { kind: "unknown", id: 0 };
export const WIDENED: VagueObject = { kind: "widened", id: 1 };
export const NOTHING: VagueObject = { kind: "nothing", id: 2 };
export const FIRST_OBJECT_ID = 3;

export function isVague(object: HeapObject): object is VagueObject {
  return object.id < FIRST_OBJECT_ID;
}

/** The class of an instance. */
export function typeOf(object: HeapObject): ClassObject | undefined {
  return object.kind === "data" || object.kind === "constant" || object.kind === "pattern" ? object.type : undefined;
}

/** Whether its fields are reached by naming it from anywhere, and so are shared instead of travelling with it. */
export function hasSharedFields(object: HeapObject): object is ModuleObject | ClassObject | FunctionObject {
  return object.kind === "module" || object.kind === "class" || object.kind === "function";
}

/** The last segment of a dotted name. */
export function shortName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** Whether a program can write into it, other than into shared fields. */
export function canChange(object: HeapObject): boolean {
  if (object.kind === "data") return object.type.shape !== "scalar" || object.type.definition !== undefined;
  if (object.kind === "function") return object.routine.closureParameter >= 0;
  return object.kind === "bound" || object.kind === "super";
}

export function isNull(object: HeapObject): boolean {
  return object.kind === "constant" && object.constant.literal === Literal.null;
}
