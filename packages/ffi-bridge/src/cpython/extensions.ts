/** Finds the extension modules of a program, and what Python calls them. */
import { Body, type ModuleObject, memo, Op, type Routine, type Unit } from "@dtg/core/kit";
import type { C } from "@dtg/lang-c";
import type { Python } from "@dtg/lang-python";
import { importNamesOf } from "../builds/import-names.ts";
import { hostOf } from "../host/host.ts";

const INIT = "PyInit_";

export interface Extension {
  /** Its import name. */
  readonly name: string;
  readonly module: ModuleObject;
  /** There may be one for each platform. */
  readonly initialisers: Routine[];
}

export class Extensions {
  readonly all: Extension[] = [];
  private readonly reach = new Map<Extension, Map<Unit, number>>();
  private readonly references = new Map<Unit, ReadonlySet<Unit>>();

  constructor(
    private readonly c: C,
    py: Python,
  ) {
    const { linker } = c;
    const initialisers = linker.routines.filter(
      (routine) =>
        routine.body.unit.language === "c" && routine.name.startsWith(INIT) && !c.symbols.isRedundant(routine),
    );
    if (initialisers.length === 0) return;
    const importNames = importNamesOf(linker);
    const names = importNames.resolve(
      initialisers.map(({ name, body }) => ({ name: name.slice(INIT.length), file: body.unit.file })),
    );
    for (const name of new Set(names)) {
      const module = hostOf(py.linker).module(name);
      this.all.push({ name, module, initialisers: initialisers.filter((_, at) => names[at] === name) });
    }
    for (const { module } of this.all) importNames.addAliases(module);
  }

  /** The extensions that a file is part of: those whose initialiser it is the fewest references away from. */
  containing(unit: Unit): Extension[] {
    const distanceOf = (extension: Extension): number => this.distances(extension).get(unit) ?? Infinity;
    const least = Math.min(...this.all.map(distanceOf));
    return least === Infinity ? [] : this.all.filter((extension) => distanceOf(extension) === least);
  }

  private distances(extension: Extension): Map<Unit, number> {
    return memo(this.reach, extension, () => {
      const distances = new Map(extension.initialisers.map(({ body }) => [body.unit, 0]));
      for (const [unit, distance] of distances)
        for (const other of this.referencedBy(unit)) if (!distances.has(other)) distances.set(other, distance + 1);
      return distances;
    });
  }

  private referencedBy(unit: Unit): ReadonlySet<Unit> {
    return memo(this.references, unit, () => {
      const found = new Set<Unit>();
      for (let index = 0; index < unit.functions.length; index++) {
        const body = new Body(unit, index);
        for (let value = 0; value < body.size; value++) {
          if (body.op(value) === Op.readName)
            for (const other of this.c.symbols.definers(unit, body.text(value))) found.add(other);
        }
      }
      return found;
    });
  }
}
