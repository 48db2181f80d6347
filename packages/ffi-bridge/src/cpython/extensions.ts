/** Finds the extension modules of a program, and what Python calls them. */
import { addTo, Body, type ModuleObject, memo, Op, type Routine, shortName, type Unit } from "@dtg/core";
import type { C } from "@dtg/lang-c";
import { type Python, unsatisfiedImports } from "@dtg/lang-python";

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
      ({ name, body }) => body.unit.language === "c" && name.startsWith(INIT),
    );
    if (initialisers.length === 0) return;
    const names = new Map<string, { name: string; file: string }[]>();
    for (const named of [...namedInBuildScripts(py), ...unsatisfiedImports(py)])
      addTo(names, shortName(named.name), named);
    const byName = new Map<string, Extension>();
    for (const routine of initialisers.filter((one) => !c.symbols.isRedundant(one))) {
      const own = routine.name.slice(INIT.length);
      const candidates = names.get(own) ?? [];
      const name = nearest(candidates, routine.body.file) ?? own;
      const extension = memo(byName, name, () => {
        const module: ModuleObject = { kind: "module", id: linker.heap.newId(), name };
        return this.all[this.all.push({ name, module, initialisers: [] }) - 1];
      });
      extension.initialisers.push(routine);
      py.foreign.set(name, extension.module);
    }
    // A module may also be imported by another name, as from a script that stands beside it.
    for (const { name, module } of this.all) {
      for (const other of names.get(shortName(name)) ?? [])
        if (!py.foreign.has(other.name) && name.endsWith(`.${other.name}`)) py.foreign.set(other.name, module);
    }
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

/** The first arguments of calls like `Extension("package._speedups", …)`. */
function namedInBuildScripts({ linker }: Python): { name: string; file: string }[] {
  return linker.routines.flatMap(({ body }) => {
    const found: { name: string; file: string }[] = [];
    if (body.unit.language !== "python" || !body.unit.strings.some((text) => text.endsWith("Extension"))) return found;
    for (let value = 0; value < body.size; value++) {
      if (body.op(value) !== Op.call || !body.text(value).endsWith("Extension")) continue;
      for (let position = 1; position < body.operandCount(value); position++) {
        const label = body.label(value, position);
        const name =
          label === "name" || (label === "" && position === 1)
            ? body.constant(body.operand(value, position))
            : undefined;
        if (name) found.push({ name: name.text.replaceAll("/", "."), file: body.unit.file });
      }
    }
    return found;
  });
}

/** Of several names, that whose packages lie on the file's path, or else that which is used nearest to it. */
function nearest(candidates: readonly { name: string; file: string }[], path: string): string | undefined {
  const folders = path.split("/").slice(0, -1);
  const score = ({ name, file }: (typeof candidates)[number]): number => {
    const onPath = name
      .split(".")
      .slice(0, -1)
      .filter((part) => folders.includes(part)).length;
    const shared = file.split("/").findIndex((part, at) => part !== folders[at]);
    return onPath * 1000 + (name.includes(".") ? 100 : 0) + shared;
  };
  return candidates.toSorted((a, b) => score(b) - score(a))[0]?.name;
}
