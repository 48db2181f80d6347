import {
  type ClassObject,
  type Constant,
  type DataObject,
  type FunctionObject,
  type HeapObject,
  type Linker,
  Literal,
  type ModelLibrary,
  type ModuleObject,
  makeClass,
  memo,
  type Routine,
  type Site,
  type Unit,
} from "@dtg/core/kit";
import { Types } from "../vocabulary.ts";
import { Records } from "./records.ts";
import { Symbols } from "./symbols.ts";

const contexts = new WeakMap<Linker, C>();

export function cOf(linker: Linker): C {
  return memo(contexts, linker, () => new C(linker));
}

/** What C's link rules share while one program is linked. */
export class C {
  readonly library: ModelLibrary;
  readonly memory: ClassObject;
  /** Any number. Only a constant that an instruction is given directly has its value. */
  readonly number: HeapObject;
  /** The instruction that made each struct and array from an initialiser. */
  readonly initialisers = new Map<HeapObject, Site>();
  /** For a row of a table, or the object that stands for all of its rows, that table. */
  readonly tables = new Map<HeapObject, DataObject>();
  /** What bridges say that names stand for. It goes before any definition. */
  readonly provided = new Map<string, HeapObject>();
  /** Functions that a bridge knows to make something else for each caller. */
  readonly factories = new Set<Routine>();
  /** What a member holds in an object of another language, which has no struct here. */
  foreignMember?: (object: HeapObject, member: string) => HeapObject | undefined;
  /** Links a load of an element that means more to a bridge than it says. False if it is an ordinary one. */
  foreignElement?: (site: Site) => boolean;
  private readonly patterns: ((name: string) => HeapObject | undefined)[] = [];
  private readonly providedMembers = new Map<string, HeapObject>();
  private readonly files = new Map<Unit | undefined, ModuleObject>();
  private readonly storages = new Map<number, DataObject>();
  private readonly states = new Map<string, HeapObject>();
  private knownSymbols?: Symbols;
  private knownRecords?: Records;

  constructor(readonly linker: Linker) {
    this.library = linker.models("c");
    this.memory = this.library.type(Types.memory);
    this.number = linker.heap.allocate(this.library.type(Types.number));
  }

  get symbols(): Symbols {
    this.knownSymbols ??= new Symbols(this.linker);
    return this.knownSymbols;
  }

  get records(): Records {
    this.knownRecords ??= new Records(this.linker, this.symbols.units);
    return this.knownRecords;
  }

  constant(constant: Constant): HeapObject {
    const { literal } = constant;
    if (literal !== Literal.string && literal !== Literal.null) return this.number;
    return this.linker.heap.constant(
      this.library.type(literal === Literal.string ? Types.string : Types.number),
      constant,
    );
  }

  /** What owns the variables of a file, or with none those of outside code. */
  fileOf(unit: Unit | undefined): ModuleObject {
    return memo(this.files, unit, () => ({
      kind: "module",
      id: this.linker.heap.newId(),
      name: "",
      unit: unit ?? this.symbols.units[0],
    }));
  }

  functionOf(routine: Routine): FunctionObject {
    if (routine.objects.length === 0) routine.objects.push({ kind: "function", id: this.linker.heap.newId(), routine });
    return routine.objects[0];
  }

  /** For names that nothing defines. */
  provideByPattern(find: (name: string) => HeapObject | undefined): void {
    this.patterns.push(find);
  }

  /** What a name that the sources do not define stands for. */
  outside(name: string): HeapObject {
    return this.patterns.map((find) => find(name)).find(Boolean) ?? this.library.lookup(name);
  }

  /** Says what a member of a struct holds in every object. */
  provideMember(record: string, member: string, object: HeapObject): void {
    this.providedMembers.set(`${record}.${member}`, object);
  }

  providedMember(record: ClassObject, member: string): HeapObject | undefined {
    return this.providedMembers.size === 0 ? undefined : this.providedMembers.get(`${record.name}.${member}`);
  }

  /** What outside code keeps between calls, under some name. */
  state(name: string): HeapObject {
    const { heap } = this.linker;
    return memo(this.states, name, () =>
      heap.allocate(makeClass({ id: heap.newId(), name, bases: [], members: new Set(), concurrent: true })),
    );
  }

  /** Gives a file-level variable storage that no initialiser makes. */
  provideStorage(owner: ModuleObject, name: string): void {
    const { heap, keys, solver } = this.linker;
    const cell = heap.field(owner, keys.member(name));
    solver.add(
      cell,
      memo(this.storages, cell, () => heap.allocate(this.memory)),
    );
  }
}

/** Whether the linker keeps track of what lies in it. */
export function isTracked(object: HeapObject): object is DataObject & { untracked: false } {
  return object.kind === "data" && !object.untracked && object.type.shape !== "scalar";
}

/** Whether it stands for objects that the linker has lost track of. */
export function isLost(object: HeapObject): boolean {
  return object.kind === "widened" || (object.kind === "data" && object.untracked);
}
