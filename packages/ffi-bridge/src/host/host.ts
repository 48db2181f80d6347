/** The calls by which every bridge, built in or not, offers C functions and declares boundaries. */
import {
  type Arguments,
  type BoundaryRow,
  type BridgeBoundary,
  type BridgeOffer,
  type HeapObject,
  type Linker,
  type Location,
  type ModuleObject,
  memo,
  type Ref,
  type Routine,
  type Site,
} from "@dtg/core/kit";
import { cOf } from "@dtg/lang-c";
import { type Python, pythonOf } from "@dtg/lang-python";
import { callInOrder, signatureOf } from "./in-order.ts";
import { Opaque } from "./opaque.ts";

/** Stands in a member's name for the part that is computed. */
export const COMPUTED = "…";

const hosts = new WeakMap<Linker, Host>();

export function hostOf(linker: Linker): Host {
  return memo(hosts, linker, () => new Host(linker));
}

export function lineIn(file: string, line = 1): Location {
  return { file, line, column: 0, endLine: line, endColumn: 0 };
}

export class Host {
  private readonly py: Python;
  private readonly listed = new Map<string, Opaque>();
  /** The modules that are boundaries, and those within them. */
  private readonly opaque = new Map<ModuleObject, Opaque>();
  /** Every Python module and package of the program, and whether it has code of its own. */
  private readonly written = new Map<string, boolean>();

  constructor(private readonly linker: Linker) {
    this.py = pythonOf(linker);
    for (const { unit } of linker.program.files.filter((file) => file.unit.language === "python")) {
      const { name, file } = this.py.modules.of(unit.file);
      for (const outer of packagesOf(name)) memo(this.written, outer, () => false);
      this.written.set(name, file?.endsWith(".py") ?? false);
    }
  }

  /** Whether a `.py` file answers to an import name, which it does before any foreign module. */
  isPython(name: string): boolean {
    return this.written.get(name) ?? false;
  }

  /** The foreign module of an import name, made if need be, along with the packages that the program lacks. */
  module(name: string): ModuleObject {
    for (const outer of packagesOf(name))
      if (!this.written.has(outer) && !this.py.foreign.has(outer)) this.open(this.foreignModule(outer));
    return this.foreignModule(name);
  }

  offer({ module, name, symbol, file, line }: BridgeOffer): void {
    const { heap, keys, solver } = this.linker;
    const location = lineIn(file, line);
    if (this.isShadowed(module, location)) return;
    const routines = this.functionsNamed(symbol, file);
    this.bind(module, name, routines);
    const call = (site: Site, args: Arguments, result: Ref | undefined): void =>
      callInOrder(site, routines, args, result);
    const offered =
      routines.length > 0
        ? this.py.library.native(`${module}.${name}`, call, true)
        : this.missingSymbol(module, name, symbol, location).member(name);
    const owner = this.module(module);
    solver.add(heap.field(owner, keys.member(name)), offered);
    this.open(owner);
  }

  boundary({ module, reason, message, file, line }: BridgeBoundary): void {
    const location = lineIn(file, line);
    if (this.isShadowed(module, location)) return;
    const opaque = this.list({ module, name: null, reason, message, location });
    // A binary may make submodules, which are imported by their dotted names.
    const inner = this.linker.program.files
      .flatMap(({ unit }) =>
        unit.imports.map((info) =>
          unit.language === "python" ? this.py.absoluteName(unit, info.module, info.level) : "",
        ),
      )
      .filter((name) => name.startsWith(`${module}.`));
    for (const name of new Set([module, ...inner])) {
      const own = this.module(name);
      this.opaque.set(own, opaque);
      this.open(own);
    }
  }

  /** Lists functions in `bindings()`. */
  bind(module: string, name: string, routines: readonly Routine[]): void {
    for (const routine of routines)
      this.linker.bindings.push({
        module,
        owner: null,
        name,
        kind: "function",
        routine,
        signature: signatureOf(routine),
      });
  }

  missingSymbol(module: string, name: string, symbol: string, location: Location): Opaque {
    const message = `no C file of the project defines ${symbol}`;
    return this.list({ module, name, reason: "missing-symbol", message, location });
  }

  report(reason: string, message: string, location: Location): void {
    this.linker.diagnostics.push({ severity: "warning", reason, message, location });
  }

  private list(row: BoundaryRow): Opaque {
    const name = row.name === null ? row.module : `${row.module}.${row.name}`;
    return memo(this.listed, name, () => {
      const message = `${name} cannot be followed: ${row.message}`;
      this.linker.boundaries.push(row);
      this.report(row.reason, message, row.location);
      return new Opaque(this.py, row.module, row.reason, message);
    });
  }

  private isShadowed(module: string, location: Location): boolean {
    if (this.isPython(module))
      this.report("shadowed-module", `a bridge names ${module}, but imports find a .py file of that name`, location);
    return this.isPython(module);
  }

  private foreignModule(name: string): ModuleObject {
    return memo(this.py.foreign, name, () => ({ kind: "module", id: this.linker.heap.newId(), name }));
  }

  /** Gives a module whatever the program looks for in it and no bridge has put there. */
  private open(module: ModuleObject): void {
    const { heap, keys, solver } = this.linker;
    const offered = (): string[] =>
      [...(heap.writtenFields(module)?.keys() ?? [])].map((key) => keys.text(key).slice(1));
    this.py.openModules.set(module, {
      supply: (name) => {
        const cell = heap.field(module, keys.member(name));
        if (solver.objects(cell).length === 0) solver.add(cell, this.stranger(module, name));
      },
      matching: (prefix, suffix) =>
        this.opaque.has(module)
          ? [`${prefix}${COMPUTED}${suffix}`]
          : offered().filter((name) => name.startsWith(prefix) && name.endsWith(suffix)),
    });
  }

  /** A model of the user's goes before a boundary, since it says what the code does. */
  private stranger(module: ModuleObject, name: string): HeapObject {
    const { py } = this;
    const found = py.foreign.get(`${module.name}.${name}`) ?? py.library.lookup(`${module.name}.${name}`);
    const isFact = /^__(?:name|file|doc|version)__$/.test(name);
    return (found.kind === "outside" && !isFact && this.opaque.get(module)?.member(name)) || found;
  }

  /** Static functions count too: the code that registers one is often in the same file. */
  private functionsNamed(symbol: string, near: string): Routine[] {
    const { symbols } = cOf(this.linker);
    const all = [...new Set(symbols.units.flatMap((unit) => symbols.functionsNamed(unit, symbol)))];
    const closeness = ({ body }: Routine): number => sharedSteps(body.file, near);
    const best = Math.max(...all.map(closeness));
    return all.filter((routine) => closeness(routine) === best);
  }
}

/** `a` and `a.b` for `a.b.c`. */
function packagesOf(name: string): string[] {
  return [...name.matchAll(/\./g)].map(({ index }) => name.slice(0, index));
}

/** How many names two paths start with in common. */
export function sharedSteps(a: string, b: string): number {
  const [first, second] = [a.split("/"), b.split("/")];
  const differs = first.findIndex((name, at) => name !== second[at]);
  return differs < 0 ? first.length : differs;
}
