/**
 * What Python sees of a boundary: classes and objects with every member, any use of which is a gap.
 *
 * Nothing is guessed to pass through, so a search that enters one answers `unknown`, whatever its target.
 */
import {
  type Arguments,
  argumentValues,
  type ClassObject,
  type HeapObject,
  isDecoration,
  makeClass,
  Outcome,
  type Ref,
  type Site,
  Sureness,
  UNKNOWN,
} from "@dtg/core/kit";
import { type Python, readStoredElement, writeStoredElement } from "@dtg/lang-python";

/** Operators are left out: a result is as often a number or a string, and theirs are followed. */
const SPECIAL_METHODS = [
  "__init__",
  "__call__",
  "__getattr__",
  "__getitem__",
  "__setitem__",
  "__iter__",
  "__next__",
  "__enter__",
];

export class Opaque {
  private madeType?: ClassObject;

  constructor(
    private readonly py: Python,
    private readonly module: string,
    private readonly reason: string,
    private readonly message: string,
  ) {}

  /** Whether a member is a class is not known, but one that is not named so is rarely a base or an annotation. */
  member(name: string): HeapObject {
    const { heap } = this.py.linker;
    const qualified = `${this.module}.${name}`;
    if (/^_*[A-Z]\w*[a-z]/.test(name))
      return makeClass({ id: heap.newId(), name: qualified, bases: [this.type], members: new Set() });
    const call = (site: Site, args: Arguments, result: Ref | undefined): void => this.enter(site, args, result);
    return heap.allocate(this.classWith(qualified, [this.type], ["__call__"], () => [qualified, call]));
  }

  enter(site: Site, args: Arguments, result: Ref | undefined): void {
    const receiver = args.receiver && !args.constructs ? [args.receiver] : [];
    const diagnostic = site.gap(this.reason, this.message, [...receiver, ...argumentValues(args)]);
    site.resolved(Outcome.unresolved);
    if (!result) return;
    site.comesOutOf(diagnostic, result);
    // A decorated function most often stays callable under its name.
    if (args.positional.length === 1 && isDecoration(site))
      site.as("", Sureness.guessed).copy(args.positional[0], result);
    site.allocate(result, this.type);
    site.add(result, UNKNOWN);
  }

  private get type(): ClassObject {
    if (this.madeType) return this.madeType;
    const name = `${this.module}.<object>`;
    this.madeType = this.classWith(name, [], SPECIAL_METHODS, (method) => [
      `${name}.${method}`,
      (site, args, result) => {
        const { receiver, positional } = args;
        const [key, value] = positional;
        // It may be an ordinary list or dict.
        if (receiver && key && result && method === "__getitem__") readStoredElement(site, receiver, key, result);
        if (receiver && key && value && method === "__setitem__") writeStoredElement(site, receiver, key, value);
        this.enter(site, args, result);
      },
    ]);
    this.py.hiddenMembers.set(this.madeType, (site, receiver, into) =>
      this.enter(site.sub("hidden"), { receiver, positional: [] }, into),
    );
    return this.madeType;
  }

  private classWith(
    name: string,
    bases: readonly ClassObject[],
    methods: readonly string[],
    define: (method: string) => [name: string, native: Opaque["enter"]],
  ): ClassObject {
    const { heap, keys, solver } = this.py.linker;
    const type = makeClass({ id: heap.newId(), name, bases, members: new Set(methods), outside: true });
    for (const method of methods)
      solver.add(heap.field(type, keys.member(method)), this.py.library.native(...define(method)));
    return type;
  }
}
