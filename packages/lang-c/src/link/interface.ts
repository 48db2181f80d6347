import {
  type Arguments,
  type Constant,
  type DataObject,
  type HeapObject,
  invoke,
  type Linker,
  Literal,
  type Location,
  Phase,
  type Ref,
  type Routine,
  type Site,
} from "@dtg/core/kit";
import { type C, cOf } from "./program.ts";

/** A function of another language's C API. `site` speaks that language, since the values that it handles are of it. */
export type Native = (site: Site, args: readonly Ref[], result: Ref) => void;

/** What a bridge between C and another language needs of C: to define that language's API, read tables, and call. */
export class CInterface {
  /** @internal */
  readonly c: C;

  constructor(
    readonly linker: Linker,
    private readonly language: string,
  ) {
    this.c = cOf(linker);
  }

  /** Every C function of the program. */
  get functions(): Routine[] {
    return this.c.symbols.units.flatMap((unit) => this.c.symbols.routinesOf(unit)).filter(({ body }) => body.index > 0);
  }

  /** Gives names, separated by spaces, a behaviour, even where the project has a fallback of its own for them. */
  define(names: string, native: Native): void {
    const rules = this.linker.rulesOf(this.language);
    for (const name of names.trim().split(/\s+/)) {
      const model = this.c.library.native(name, (site, { positional }, result) =>
        native(site.speaking(rules), positional, result ?? site.temporary("result")),
      );
      this.c.provided.set(name, model);
    }
  }

  call(site: Site, routine: Routine, args: Arguments, result?: Ref): void {
    invoke(site, { callee: this.c.functionOf(routine), args, result });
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
}

export function textOf(constant: Constant | undefined): string | undefined {
  return constant?.literal === Literal.string ? constant.text : undefined;
}
