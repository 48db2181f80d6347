/** A loaded library is a module that gains each function as the program names it. */
import {
  type Arguments,
  addTo,
  argumentValues,
  callOutside,
  type HeapObject,
  type Linker,
  type ModuleObject,
  makeClass,
  memo,
  Outcome,
  Phase,
  type Ref,
  type Routine,
  type Site,
  UNKNOWN,
  type Unit,
} from "@dtg/core/kit";
import { cOf } from "@dtg/lang-c";
import { type Python, pythonOf } from "@dtg/lang-python";
import { textsIn } from "../builds/known.ts";
import { targetsOf } from "../builds/survey.ts";
import { ANY, isBuiltFrom } from "../builds/target.ts";
import { Values } from "../builds/values.ts";
import { COMPUTED, hostOf } from "../host/host.ts";
import { callSymbol } from "./calls.ts";
import { libraryName, type Origin, originOf, PROCESS, UNNAMED } from "./origin.ts";

/** A computed name that may be more symbols than this is a gap. */
const MOST_MATCHES = 16;

export class Libraries {
  readonly py: Python;
  /** The names that cffi's `def_extern` gives to Python functions. Every library has them. */
  readonly externs = new Map<string, HeapObject>();
  private readonly modules = new Map<string, ModuleObject>();
  /** The libraries in which some symbol has turned out to be the project's. */
  private readonly bound = new Set<Origin>();
  private readonly exporters = new Map<string, Unit[]>();

  constructor(readonly linker: Linker) {
    this.py = pythonOf(linker);
    for (const { unit } of linker.program.files) {
      if (unit.language !== "c" || cOf(linker).symbols.isPart(unit)) continue;
      for (const name of unit.exports ?? []) if (name !== "main") addTo(this.exporters, name, unit);
    }
  }

  /** Gives the libraries that a call may load. Their names are read off the call as it is written. */
  load(site: Site, result: Ref): void {
    const { body, instance, instruction } = site;
    const values = new Values(site.unit, (place) =>
      place.body.index === body.index ? instance.liveness?.constants[place.value] : undefined,
    );
    const isWritten = body.unit.language === "python" && body.operandCount(instruction) > 1;
    const paths = isWritten ? textsIn(values.of(body, body.operand(instruction, 1))) : [ANY];
    if (paths.length === 0) site.add(result, this.of(PROCESS));
    const isBeside = isWritten && site.unit.strings.includes("__file__");
    const named = paths.flatMap((path) => {
      const name = libraryName(path);
      return name ? this.named(name, path.startsWith(".") || (isBeside && path.startsWith(`${ANY}/`))) : [];
    });
    for (const library of named) site.add(result, library);
    if (paths.length > 0 && named.length === 0) site.add(result, this.of(UNNAMED));
  }

  named(name: string, isBeside = false): ModuleObject {
    return this.of(originOf(this.linker, name, isBeside));
  }

  of(origin: Origin): ModuleObject {
    const { heap, keys, solver } = this.linker;
    // No import can have this name.
    const name = `<${origin.name} ${origin.owner}>`;
    return memo(this.modules, name, () => {
      const module: ModuleObject = { kind: "module", id: heap.newId(), name };
      this.py.foreign.set(name, module);
      this.py.openModules.set(module, {
        subscripted: true,
        supply: (symbol) => {
          const cell = heap.field(module, keys.member(symbol));
          if (solver.objects(cell).length === 0)
            solver.add(cell, this.externs.get(symbol) ?? this.symbol(origin, symbol));
        },
        matching: (prefix, suffix) => {
          const all = [...this.exporters.keys()].filter(
            (symbol) =>
              symbol.startsWith(prefix) && symbol.endsWith(suffix) && this.functions(origin, symbol).length > 0,
          );
          return all.length > 0 && all.length <= MOST_MATCHES ? all : [`${prefix}${COMPUTED}${suffix}`];
        },
      });
      return module;
    });
  }

  /** A file that a build puts only in other libraries does not count. */
  private functions(origin: Origin, name: string): Routine[] {
    if (origin.owner === "system") return [];
    const { symbols } = cOf(this.linker);
    const exporters = this.exporters.get(name) ?? [];
    // cffi compiles its wrappers along with the source that it is given, so they reach static functions too.
    const own = origin.units.filter((unit) => exporters.includes(unit) || isInline(unit));
    const found = own.flatMap((unit) => symbols.functionsNamed(unit, name));
    if (found.length > 0) return [...new Set(found)];
    const targets = targetsOf(this.linker.program);
    const isListed = ({ file }: Unit): boolean => targets.some((target) => isBuiltFrom(target, file));
    const others = origin.units.some(isListed) ? exporters.filter((unit) => !isListed(unit)) : exporters;
    return [...new Set(others.flatMap((unit) => symbols.functionsNamed(unit, name)))];
  }

  /** An object, and no mere function, since a program sets `errcheck` and the like on it. */
  private symbol(origin: Origin, name: string): HeapObject {
    const { heap, keys, solver } = this.linker;
    const routines = this.functions(origin, name);
    if (routines.length > 0) this.bound.add(origin);
    hostOf(this.linker).bind(origin.name, name, routines);
    const type = makeClass({ id: heap.newId(), name: "ctypes._FuncPtr", bases: [], members: new Set(["__call__"]) });
    const symbol = heap.allocate(type);
    const call = this.py.library.native(`${origin.name}.${name}`, (site, given, result) => {
      const args = { ...given, receiver: undefined };
      if (routines.length > 0) callSymbol(site, symbol, routines, args, result);
      else this.callMissing(site, origin, name, args, result);
    });
    solver.add(heap.field(type, keys.member("__call__")), call);
    return symbol;
  }

  private callMissing(site: Site, origin: Origin, name: string, args: Arguments, result: Ref | undefined): void {
    const isComputed = name.includes(COMPUTED);
    const opaque = () => hostOf(this.linker).missingSymbol(origin.name, name, name, site.location);
    if (origin.owner === "project" && !isComputed) {
      opaque().enter(site, args, result);
      return;
    }
    site.resolved(Outcome.outside);
    callOutside(site, name, args, result);
    if (result) site.add(result, UNKNOWN);
    if (origin.owner === "system") return;
    // Whose library it is shows only once all its other symbols have been looked up.
    this.linker.later(Phase.final, () => {
      if (isComputed && this.exporters.size > 0)
        site.gap("too-many-targets", `any function of ${origin.name} may be called here`, argumentValues(args));
      else if (!isComputed && this.bound.has(origin)) opaque().enter(site, args, undefined);
    });
  }
}

/** What stands between the path of a Python file and the name of the C source that it holds. */
export const INLINE = ".py#";

function isInline({ file }: Unit): boolean {
  return file.includes(INLINE);
}
