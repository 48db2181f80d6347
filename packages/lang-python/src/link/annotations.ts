/** Turns annotations into the objects that they describe. */
import {
  addTo,
  type ClassObject,
  type HeapObject,
  Literal,
  type ModuleObject,
  shortName,
  UNKNOWN,
  type Unit,
  WIDENED,
} from "@dtg/core/kit";
import { providersOf, resolveImport } from "./imports.ts";
import { extendsNamed, type Python } from "./python.ts";

interface TypeTerm {
  /** Dotted. `|` for a union; empty for what is no type. */
  readonly name: string;
  readonly args: readonly TypeTerm[];
}

/** Aliases may be recursive, and elements this deep rarely decide a call. */
const DEEPEST = 5;

const UNIONS = new Set(["|", "Union", "Optional"]);
const WRAPPERS = new Set(["Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar"]);
const ABSTRACT: Readonly<Record<string, "iterator" | "dict" | "coroutine" | "generator">> = {
  Iterable: "iterator",
  Iterator: "iterator",
  Collection: "iterator",
  Sequence: "iterator",
  Reversible: "iterator",
  AsyncIterable: "generator",
  AsyncIterator: "generator",
  Generator: "generator",
  AsyncGenerator: "generator",
  Mapping: "dict",
  MutableMapping: "dict",
  Awaitable: "coroutine",
  Coroutine: "coroutine",
};

export class Annotations {
  private readonly known = new Map<Unit, Map<string, readonly HeapObject[]>>();
  private readonly aliases = new Map<Unit, Map<string, string[]>>();

  constructor(private readonly py: Python) {}

  objects(text: string, unit: Unit): readonly HeapObject[] {
    const known = this.known.get(unit) ?? new Map<string, readonly HeapObject[]>();
    this.known.set(unit, known);
    const objects = known.get(text) ?? [...new Set(this.describe(parseType(text), unit, 0))];
    // Before the top-level code is linked, a name may not have its class yet.
    if (this.py.linker.hierarchyKnown || !objects.includes(UNKNOWN)) known.set(text, objects);
    return objects;
  }

  private describe({ name, args }: TypeTerm, unit: Unit, depth: number): HeapObject[] {
    const { py } = this;
    const last = shortName(name);
    const inner = (term: TypeTerm | undefined): HeapObject[] =>
      term ? this.describe(term, unit, depth + 1) : [UNKNOWN];
    if (name === "" || depth > DEEPEST) return [UNKNOWN];
    if (name === "None") return [py.constant({ literal: Literal.null, text: "" })];
    if (UNIONS.has(last)) return args.flatMap((term) => this.describe(term, unit, depth));
    if (WRAPPERS.has(last)) return inner(args[0]);
    if (last === "Type" || last === "type") {
      return inner(args[0]).map((one) =>
        one.kind === "data" && one.standIn ? py.linker.heap.someClass(one.type) : UNKNOWN,
      );
    }
    const alias = this.aliasOf(name, unit);
    if (alias) return alias.texts.flatMap((text) => this.describe(parseType(text), alias.unit, depth + 1));
    const found = this.resolve(name, unit).flatMap((object): HeapObject[] => {
      if (object.kind === "class" && object.definition) return [this.instanceOf(object)];
      if (object.kind !== "class" && object.kind !== "outside") return [];
      const abstract = /^(typing|collections\.abc)\./.test(object.name);
      if (abstract && Object.hasOwn(ABSTRACT, last)) {
        // What is only said to be iterable may be of a class of the project too.
        return [this.container(py.types[ABSTRACT[last]], args, inner), UNKNOWN];
      }
      const isType = object.kind === "class" ? object !== py.types.object : !object.name.startsWith(".");
      if (abstract || !isType) return [UNKNOWN];
      const type = object.kind === "class" ? object : py.library.type(object.name);
      return [type.shape === "scalar" ? py.linker.heap.allocate(type) : this.container(type, args, inner)];
    });
    return found.length > 0 ? found : [UNKNOWN];
  }

  private instanceOf(type: ClassObject): HeapObject {
    // Any class may satisfy a protocol.
    return type.order[1]?.name === "typing.Protocol" && !type.order[1].definition
      ? UNKNOWN
      : this.py.linker.heap.standIn(type);
  }

  private container(
    type: ClassObject,
    args: readonly TypeTerm[],
    inner: (term?: TypeTerm) => HeapObject[],
  ): HeapObject {
    const { heap, keys, solver, lengthKey } = this.py.linker;
    const object = heap.allocate(type);
    object.erased = true;
    const fill = (key: number, term?: TypeTerm): void => {
      for (const element of inner(term)) solver.add(heap.field(object, key), element);
    };
    if (extendsNamed(type, "builtins.tuple") && args.length > 0 && args.at(-1)?.name !== "...") {
      for (const [index, term] of args.entries()) fill(keys.position(index), term);
      solver.add(heap.field(object, lengthKey), this.py.constant({ literal: Literal.integer, text: `${args.length}` }));
    } else if (type.shape === "mapping") {
      fill(keys.mappingKey, args[0]);
      fill(keys.anyElement, args[1]);
    } else if (type.shape !== "object") {
      fill(keys.anyElement, args[0]);
      solver.add(heap.field(object, lengthKey), WIDENED);
    } else fill(keys.internal("result"), args.at(-1));
    return object;
  }

  /** What a dotted name is bound to at the top of a file. */
  private resolve(dotted: string, unit: Unit): readonly HeapObject[] {
    const { py } = this;
    const [first, ...rest] = dotted.split(".");
    let objects = this.member(py.moduleOf(unit), first);
    if (objects.length === 0 && !py.binds(unit, first)) {
      const builtin = py.library.lookup(`builtins.${first}`);
      objects = builtin.kind === "class" ? [builtin] : [];
    }
    for (const name of rest) objects = objects.flatMap((object) => this.member(object, name));
    return objects;
  }

  private member(object: HeapObject, name: string): HeapObject[] {
    const { py } = this;
    const { heap, keys, solver } = py.linker;
    if (object.kind === "outside") return [py.library.lookup(`${object.name}.${name}`)];
    const owners = object.kind === "module" ? providersOf(py, object, name) : object.kind === "class" ? [object] : [];
    const found = owners.flatMap((owner) => solver.objects(heap.field(owner, keys.member(name))));
    const child = object.kind === "module" && found.length === 0 ? py.submodule(object, name) : undefined;
    return child ? [child] : found;
  }

  /** Finds a type alias in the file, or in the module that the file imports it from. */
  private aliasOf(dotted: string, unit: Unit, hops = 0): { texts: string[]; unit: Unit } | undefined {
    const name = shortName(dotted);
    let sources: (ModuleObject | HeapObject | undefined)[];
    if (name === dotted) {
      let own = this.aliases.get(unit);
      if (!own) {
        own = new Map();
        for (const [alias, text] of unit.typeAliases) addTo(own, alias, text);
        this.aliases.set(unit, own);
      }
      const texts = own.get(name);
      if (texts) return { texts, unit };
      sources = unit.imports.filter(({ member }) => member === name).map((info) => resolveImport(this.py, unit, info));
    } else sources = [...this.resolve(dotted.slice(0, -name.length - 1), unit)];
    const source = sources.find((module) => module?.kind === "module");
    return source?.unit && hops < DEEPEST ? this.aliasOf(name, source.unit, hops + 1) : undefined;
  }
}

function parseType(text: string): TypeTerm {
  // Quotes only mark forward references.
  const tokens = text.match(/[\p{L}\p{N}_.]+|[[\]|,]/gu) ?? [];
  let at = 0;
  const union = (depth: number): TypeTerm => {
    const options = [single(depth)];
    while (tokens[at] === "|") {
      at++;
      options.push(single(depth));
    }
    return options.length === 1 ? options[0] : { name: "|", args: options };
  };
  const single = (depth: number): TypeTerm => {
    const name = /^[[\]|,]$/.test(tokens[at] ?? ",") ? "" : tokens[at++];
    const args: TypeTerm[] = [];
    if (tokens[at] === "[" && depth < 100) {
      do {
        at++;
        args.push(union(depth + 1));
      } while (tokens[at] === ",");
      at++;
    }
    return { name, args };
  };
  return union(0);
}
