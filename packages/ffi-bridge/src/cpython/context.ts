import {
  type BindingRow,
  type ClassObject,
  type Constant,
  type DataObject,
  type HeapObject,
  type Linker,
  type LinkRules,
  Literal,
  type Location,
  Phase,
  type Ref,
  type Site,
} from "@dtg/core";
import { type C, cOf } from "@dtg/lang-c";
import { type Python, pythonOf } from "@dtg/lang-python";
import type { Crossing } from "./callables.ts";
import { Extensions } from "./extensions.ts";
import { Signatures } from "./signatures.ts";

/** A function of the C API. `site` speaks Python, since the values that it handles are Python's. */
export type Native = (site: Site, args: readonly Ref[], result: Ref) => void;

export interface Bound extends BindingRow {
  /** How it is called, if Python calls it with arguments. */
  readonly crossing?: Crossing;
  readonly docstring?: string;
}

/** What the parts of the bridge share while one program is linked. */
export class CPython {
  readonly c: C;
  readonly py: Python;
  readonly extensions: Extensions;
  /** The class that a `PyTypeObject` or a `PyType_Spec` describes, unless it is broken. */
  readonly classes = new Map<HeapObject, ClassObject | undefined>();
  /** Plain memory that `PyObject_Init` has made an object of. An instance of its class stands beside it. */
  /** By module, the rows of method tables that it has been given. */
  readonly rowsAdded = new Map<HeapObject, Set<HeapObject>>();
  readonly initialised = new Set<HeapObject>();
  readonly signatures: Signatures;
  private readonly cRules: LinkRules;
  private readonly pythonRules: LinkRules;

  constructor(readonly linker: Linker) {
    this.c = cOf(linker);
    this.py = pythonOf(linker);
    this.signatures = new Signatures(linker);
    this.cRules = linker.rulesOf("c");
    this.pythonRules = linker.rulesOf("python");
    this.extensions = new Extensions(this.c, this.py);
  }

  inC(site: Site): Site {
    return site.speaking(this.cRules);
  }

  inPython(site: Site): Site {
    return site.speaking(this.pythonRules);
  }

  /** Gives some of the C API's names a behaviour, even where the project has a fallback of its own for them. */
  define(names: string, native: Native): void {
    for (const name of names.trim().split(/\s+/)) {
      const model = this.c.library.native(name, (site, { positional }, result) =>
        native(this.inPython(site), positional, result ?? site.temporary("result")),
      );
      this.c.provided.set(name, model);
    }
  }

  /** What a member of a struct may hold so far. */
  member(object: HeapObject, name: string): readonly HeapObject[] {
    const { heap, keys, solver } = this.linker;
    const cell = heap.writtenFields(object)?.get(keys.member(name));
    return cell === undefined ? [] : solver.objects(cell);
  }

  /** What the initialiser of a struct gives a member. */
  given(object: HeapObject, name: string): Ref | undefined {
    const site = this.c.initialisers.get(object);
    return site?.operands().find((_, position) => site.label(position) === `.${name}`);
  }

  text(object: HeapObject, name: string): string | undefined {
    return (
      textOf(this.given(object, name)?.constant) ??
      this.member(object, name)
        .map((one) => this.textIn(one))
        .find(Boolean)
    );
  }

  /** The text of a string literal, or of an array that one initialises. */
  textIn(object: HeapObject): string | undefined {
    if (object.kind === "constant") return textOf(object.constant);
    return textOf(this.c.initialisers.get(object)?.operands()[0]?.constant);
  }

  /** The rows of the tables that some pointers point to, in order. */
  rows(pointers: readonly HeapObject[]): DataObject[] {
    const { initialisers, tables } = this.c;
    const { solver } = this.linker;
    return [...new Set(pointers.map((pointer) => tables.get(pointer) ?? pointer))].flatMap((table) => {
      const site = initialisers.get(table);
      const isArray = site?.body.staticType(site.instruction)?.kind === "array";
      const rows = site && isArray ? site.operands().flatMap(({ cell }) => solver.objects(cell)) : [table];
      return rows.filter((row) => row.kind === "data");
    });
  }

  locationOf(object: HeapObject): Location | undefined {
    return this.c.initialisers.get(object)?.location;
  }

  /** Tells of each object of a value once what is in flight has arrived, so that its fields can be read. */
  watchSettled(site: Site, value: Ref | undefined, use: (object: HeapObject) => void): void {
    if (value) site.watch(value, (object) => this.linker.later(Phase.settled, () => use(object)));
  }

  /** Its signature is known only when its function has been linked. */
  bind({ crossing, docstring, ...row }: Bound): void {
    const { linker, signatures } = this;
    linker.later(Phase.final, () =>
      linker.bindings.push(
        crossing ? { ...row, routine: crossing.routine, signature: signatures.of(crossing, docstring) } : row,
      ),
    );
  }

  report(reason: string, message: string, location: Location | undefined): void {
    const { diagnostics } = this.linker;
    const isKnown = diagnostics.some(
      (other) =>
        other.message === message &&
        other.location.line === location?.line &&
        other.location.column === location.column &&
        other.location.file === location.file,
    );
    if (location && !isKnown) diagnostics.push({ severity: "warning", reason, message, location });
  }
}

export function textOf(constant: Constant | undefined): string | undefined {
  return constant?.literal === Literal.string ? constant.text : undefined;
}
