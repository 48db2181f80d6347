import { makeClass } from "../link/classes.ts";
import type { Heap } from "../link/heap.ts";
import { type ClassObject, type HeapObject, type ModelObject, shortName } from "../link/objects.ts";
import { addTo, memo } from "../support/groups.ts";
import type { FunctionModel, ModelSet, TypeModel } from "./model.ts";
import { type CompiledModel, compileModel, modelError, termsOf } from "./parse.ts";

/** The built-in models are compiled once however many graphs are built. */
const compiled = new WeakMap<FunctionModel, CompiledModel>();

/** One language's models, as objects of the heap. A later set overrides an earlier one. */
export class ModelLibrary {
  /** By type, the metaclass that a bridge gives it before it is first used. */
  readonly metaclasses = new Map<string, ClassObject>();
  private readonly functions = new Map<string, CompiledModel>();
  private readonly types = new Map<string, TypeModel>();
  private readonly aliases = new Map<string, string>();
  private readonly instanceTypes = new Map<string, string>();
  private readonly instances = new Map<string, HeapObject>();
  private readonly memberNames = new Map<string, string[]>();
  private readonly modelObjects = new Map<string, ModelObject>();
  private readonly classObjects = new Map<string, ClassObject>();
  private readonly unfinished = new Set<string>();

  /** @internal */
  constructor(
    private readonly heap: Heap,
    sets: readonly ModelSet[],
  ) {
    for (const { functions = [], types = [], aliases = {} } of sets) {
      for (const model of functions) {
        if (!compiled.has(model)) compiled.set(model, compileModel(model));
        this.functions.set(model.name, compiled.get(model) as CompiledModel);
        addTo(this.memberNames, model.name.slice(0, model.name.lastIndexOf(".")), shortName(model.name));
      }
      for (const type of types) {
        this.types.set(type.name, type);
        for (const instance of type.instances ?? []) this.instanceTypes.set(instance, type.name);
      }
      for (const [alias, name] of Object.entries(aliases)) this.aliases.set(alias, name);
    }
  }

  /** @internal */
  checkIntrinsics(intrinsics: object): void {
    for (const model of this.functions.values()) {
      for (const term of termsOf(model.statements)) {
        if (term.form === "intrinsic" && !Object.hasOwn(intrinsics, term.name)) {
          throw modelError(model.name, `there is no intrinsic @${term.name}`);
        }
      }
    }
  }

  /** What a qualified name of outside code stands for. */
  lookup(written: string): HeapObject {
    const name = this.canonical(written);
    const instanceOf = this.instanceTypes.get(name);
    if (instanceOf) return memo(this.instances, name, () => this.heap.allocate(this.type(instanceOf)));
    return this.types.has(name) ? this.type(name) : (this.function(name) ?? this.heap.outside(name));
  }

  function(name: string): ModelObject | undefined {
    const model = this.functions.get(name);
    return model && memo(this.modelObjects, name, () => this.objectOf(model));
  }

  /** The class of that name. One with no model is outside code. */
  type(written: string): ClassObject {
    const name = this.canonical(written);
    return memo(this.classObjects, name, () => {
      if (this.unfinished.has(name)) throw modelError(name, "it is among its own bases");
      this.unfinished.add(name);
      const model = this.types.get(name);
      return makeClass({
        id: this.heap.newId(),
        name,
        bases: model?.bases?.map((base) => this.type(base)) ?? [],
        members: new Set(this.memberNames.get(name)),
        shape: model?.shape,
        concurrent: model?.concurrent,
        metaclass: this.metaclasses.get(name),
        outside: model ? undefined : true,
      });
    });
  }

  /** Gives a declared function a behaviour that is code. */
  replace(name: string, native: NonNullable<CompiledModel["native"]>): void {
    this.modelObjects.set(name, this.native(name, native, false, this.functions.get(name)?.property));
  }

  /** @internal Whether a function is a method of a type whose instances have no parts. */
  isOfScalar(name: string): boolean {
    return this.types.get(name.slice(0, name.lastIndexOf(".")))?.shape === "scalar";
  }

  /** @internal */
  owns(type: ClassObject): boolean {
    return this.classObjects.get(type.name) === type;
  }

  /** A callable whose behaviour is code. */
  native(name: string, native: NonNullable<CompiledModel["native"]>, isStatic = false, property = false): ModelObject {
    return this.objectOf({ name, parameters: [], statements: [], native, static: isStatic, property });
  }

  private objectOf(model: CompiledModel): ModelObject {
    return { kind: "model", id: this.heap.newId(), model };
  }

  /** Applies the alias of the longest prefix, until there is none. */
  private canonical(written: string): string {
    let name = written;
    for (let round = 0; round <= this.aliases.size && !this.types.has(name) && !this.functions.has(name); round++) {
      let end = name.length;
      while (end > 0 && !this.aliases.has(name.slice(0, end))) end = name.lastIndexOf(".", end - 1);
      if (end <= 0) break;
      name = this.aliases.get(name.slice(0, end)) + name.slice(end);
    }
    return name;
  }
}
