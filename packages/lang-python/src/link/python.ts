import {
  addTo,
  type Body,
  type Cell,
  type ClassObject,
  type Constant,
  type HeapObject,
  type Linker,
  Literal,
  type ModelLibrary,
  type ModelObject,
  type ModuleObject,
  memo,
  Op,
  type Ref,
  type Routine,
  type Site,
  Sureness,
  shortName,
  type Unit,
} from "@dtg/core/kit";
import { ModuleMap, type PythonModule } from "../modules/index.ts";
import type { Field, Specifier } from "./fields.ts";

const BUILTIN_TYPES = [
  "object",
  "type",
  "function",
  "NoneType",
  "bool",
  "int",
  "float",
  "str",
  "bytes",
  "list",
  "tuple",
  "set",
  "dict",
  "generator",
  "coroutine",
  "iterator",
  "property",
  "staticmethod",
  "classmethod",
  "BaseException",
] as const;

/** A class whose constructor is generated from its fields. */
export interface RecordClass {
  /** In order, inherited ones first. */
  readonly fields: readonly Field[];
  /** A named tuple keeps its fields by position. */
  readonly positional: boolean;
}

/** A foreign module whose members come to be as the program names them. */
export interface OpenModule {
  /** Puts the member into the module. It may be asked again. */
  supply(name: string): void;
  /** The members that a name of which only the ends are known may mean. */
  matching(prefix: string, suffix: string): readonly string[];
  /** `module["name"]` is `module.name`. */
  readonly subscripted?: boolean;
}

/** A method or property of a class that another language defines. */
export interface ForeignMember {
  readonly owner: ClassObject;
  readonly routines: readonly Routine[];
  readonly isProperty: boolean;
}

interface LateMembers {
  readonly classes: ClassObject[];
  readonly watchers: ((type: ClassObject) => void)[];
}

const contexts = new WeakMap<Linker, Python>();

export function pythonOf(linker: Linker): Python {
  return memo(contexts, linker, () => new Python(linker));
}

/** What Python's link rules share while one program is linked. */
export class Python {
  readonly library: ModelLibrary;
  readonly modules: ModuleMap;
  readonly types: Readonly<Record<(typeof BUILTIN_TYPES)[number], ClassObject>>;
  readonly records = new Map<ClassObject, RecordClass>();
  readonly specifiers = new Map<ClassObject, ReadonlyMap<string, Specifier>>();
  /** Classes that have been given a member after their definition, and who wants to know. */
  private readonly lateMembers = new Map<string, LateMembers>();
  /** The modules that another language defines, by import name. They go before a stub of the same name. */
  readonly foreign = new Map<string, ModuleObject>();
  /** By name, for receivers whose type is not known. */
  readonly foreignMembers = new Map<string, ForeignMember[]>();
  readonly openModules = new Map<HeapObject, OpenModule>();
  /** For a foreign class whose members are not known, what reading one through a subclass or `super()` gives. */
  readonly hiddenMembers = new Map<ClassObject, (site: Site, receiver: Ref, into: Ref) => void>();
  /** For a property that another language defines, what assigning to it does. */
  readonly setters = new Map<HeapObject, (site: Site, receiver: Ref, value: Ref) => void>();
  /** Natives that are made once. */
  readonly natives = new Map<string, HeapObject>();
  /** By qualified name, outside functions whose calls a framework's rules take over. */
  readonly intercepted = new Map<string, ModelObject>();
  /** By function and special method, the diagnostic of the gap where its receiver was lost. */
  readonly lostSpecials = new Map<string, number>();
  /** By name and number, what methods that are not followed are declared to give. */
  readonly declaredResults = new Map<string, readonly HeapObject[]>();
  private readonly units = new Map<string, Unit>();
  private readonly moduleObjects = new Map<PythonModule, ModuleObject>();
  private readonly moduleOrigins = new Map<ModuleObject, PythonModule>();
  private readonly boundNames = new Map<Unit, ReadonlySet<string>>();
  private readonly starSources = new Map<Unit, readonly ModuleObject[]>();
  private readonly unfollowed = new Set<string>();
  private readonly methodsByClass = new Map<Unit, Map<number, Routine[]>>();
  private readonly declining = new Map<Routine, boolean>();
  private classMembers?: ReadonlySet<string>;
  private called?: Set<number>;
  private routinesByName?: Map<string, Routine[]>;

  constructor(readonly linker: Linker) {
    this.library = linker.models("python");
    this.modules = new ModuleMap(linker.program);
    for (const { unit } of linker.program.files) this.units.set(unit.file, unit);
    const types = BUILTIN_TYPES.map((name) => [name, this.library.type(`builtins.${name}`)]);
    this.types = Object.fromEntries(types);
  }

  finish(): void {
    this.lateMembers.clear();
  }

  constant(constant: Constant): HeapObject {
    const { NoneType, bool, int, float, str, bytes } = this.types;
    const type = [NoneType, bool, int, float, str, bytes, float][constant.literal];
    return this.linker.heap.constant(type, constant);
  }

  string(text: string): HeapObject {
    return this.constant({ literal: Literal.string, text });
  }

  /** Any instance of a scalar type. */
  scalar(type: keyof Python["types"]): HeapObject {
    return this.linker.heap.allocate(this.types[type]);
  }

  moduleObject(module: PythonModule): ModuleObject {
    return memo(this.moduleObjects, module, () => {
      const unit = module.file === undefined ? undefined : this.units.get(module.file);
      const object: ModuleObject = { kind: "module", id: this.linker.heap.newId(), name: module.name, unit };
      this.moduleOrigins.set(object, module);
      return object;
    });
  }

  moduleOf(unit: Unit): ModuleObject {
    return this.moduleObject(this.modules.of(unit.file));
  }

  submodule(parent: ModuleObject, name: string): ModuleObject | undefined {
    const origin = this.moduleOrigins.get(parent);
    return this.imported(`${parent.name}.${name}`, origin && this.modules.child(origin, name));
  }

  /** What an import of that name gives, where the search for Python files has `found` this. */
  imported(name: string, found: PythonModule | undefined): ModuleObject | undefined {
    const foreign = found?.file?.endsWith(".py") ? undefined : this.foreign.get(found?.name ?? name);
    return foreign ?? (found && this.moduleObject(found));
  }

  isForeign(module: ModuleObject): boolean {
    return this.foreign.get(module.name) === module;
  }

  /** The project's modules that a file imports everything from. */
  starImports(unit: Unit): readonly ModuleObject[] {
    return memo(this.starSources, unit, () =>
      unit.imports.flatMap(({ module, level, member }) => {
        const found = member === "*" ? this.modules.resolve(unit.file, module, level) : undefined;
        return (member === "*" && this.imported(this.absoluteName(unit, module, level), found)) || [];
      }),
    );
  }

  /** The Python file from whose place a file of another language imports. */
  unitNearest(path: string): Unit | undefined {
    const shared = ({ file }: Unit): number => [...file].findIndex((character, at) => character !== path[at]);
    const units = [...this.units.values()].filter(({ language }) => language === "python");
    return units.sort((a, b) => shared(b) - shared(a))[0];
  }

  absoluteName(unit: Unit, module: string, level: number): string {
    const base = level === 0 ? "" : this.modules.resolve(unit.file, "", level)?.name;
    return [base, module].filter(Boolean).join(".");
  }

  lateMembersNamed(name: string): LateMembers {
    return memo(this.lateMembers, name, () => ({ classes: [], watchers: [] }));
  }

  /** True once for each group of methods that some call could not follow. */
  firstUnfollowed(group: string): boolean {
    return !this.unfollowed.has(group) && this.unfollowed.add(group).size > 0;
  }

  /** Whether the project surely calls a function, other than from an override of it. Settled when first asked. */
  isCalled(routine: Routine): boolean {
    const { links, routines } = this.linker;
    if (!this.called) {
      this.called = new Set();
      for (const caller of routines) {
        for (const { kind, sureness, callee } of links[caller.id]) {
          if (kind !== "call" || sureness === Sureness.guessed) continue;
          if (shortName(routines[callee].name) !== shortName(caller.name)) this.called.add(callee);
        }
      }
    }
    return this.called.has(routine.id);
  }

  /** The cell of the classes that a metaclass makes. */
  classesMadeBy(metaclass: ClassObject): Cell {
    return this.linker.heap.field(metaclass, this.linker.keys.internal("classes"));
  }

  /** The functions defined in the body of one of a unit's classes. */
  methodsOf(unit: Unit, classIndex: number): readonly Routine[] {
    const byClass = memo(this.methodsByClass, unit, () => {
      const found = new Map<number, Routine[]>();
      unit.functions.forEach(({ owner }, index) => {
        addTo(found, owner, this.linker.routineOf(unit, index));
      });
      return found;
    });
    return byClass.get(classIndex) ?? [];
  }

  binds(unit: Unit | undefined, name: string): boolean {
    return unit !== undefined && memo(this.boundNames, unit, () => new Set(unit.names)).has(name);
  }

  /** Whether the body of any of the project's classes binds one of these names. */
  definesAny(names: readonly string[]): boolean {
    this.classMembers ??= classMembersIn(this.linker.routines);
    for (const name of names) if (this.classMembers.has(name)) return true;
    return false;
  }

  /** Whether one of a class's methods of these names may give `NotImplemented`, and so leave it to the other operand. */
  mayDecline({ definition }: ClassObject, names: readonly string[]): boolean {
    if (!definition) return false;
    const { unit, info } = definition;
    return this.methodsOf(unit, unit.classes.indexOf(info)).some(
      (method) =>
        names.includes(shortName(method.name)) &&
        memo(this.declining, method, () => readsName(method.body, "NotImplemented")),
    );
  }

  /** The project's methods of one name. */
  methodsNamed(name: string): readonly Routine[] {
    if (!this.routinesByName) {
      const byName = new Map<string, Routine[]>();
      for (const routine of this.linker.routines) {
        const { owner, name: own } = routine.body.info;
        if (owner >= 0) addTo(byName, shortName(own), routine);
      }
      this.routinesByName = byName;
    }
    return this.routinesByName.get(name) ?? [];
  }

  /** The same, with the functions that other languages bind to that name. */
  allMethodsNamed(name: string): readonly Routine[] {
    const foreign = this.foreignMembers.get(name)?.flatMap(({ routines }) => routines);
    return foreign ? [...this.methodsNamed(name), ...foreign] : this.methodsNamed(name);
  }
}

function classMembersIn(routines: readonly Routine[]): ReadonlySet<string> {
  const names = new Set<string>();
  for (const { body } of routines) {
    for (let value = 0; value < body.size; value++) {
      if (body.op(value) !== Op.class) continue;
      for (let position = 0; position < body.operandCount(value); position++) {
        const label = body.label(value, position);
        if (label.startsWith(".")) names.add(label.slice(1));
      }
    }
  }
  return names;
}

function readsName(body: Body, name: string): boolean {
  for (let value = 0; value < body.size; value++)
    if (body.op(value) === Op.readName && body.text(value) === name) return true;
  return false;
}

export function isNone(object: HeapObject): boolean {
  return object.kind === "constant" && object.constant.literal === Literal.null;
}

export function stringOf(object: HeapObject): string | undefined {
  return object.kind === "constant" && object.constant.literal === Literal.string ? object.constant.text : undefined;
}

export function extendsNamed(type: ClassObject, name: string): boolean {
  return type.order.some((base) => base.name === name && !base.definition);
}
