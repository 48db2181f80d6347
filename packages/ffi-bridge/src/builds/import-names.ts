/** Compiled code knows only the last name of its module. This finds the rest. */
import { posix } from "node:path";
import { addTo, type Linker, type ModuleObject, memo, shortName } from "@dtg/core/kit";
import { type Python, pythonOf, unsatisfiedImports } from "@dtg/lang-python";
import { sharedSteps } from "../host/host.ts";
import { targetsOf } from "./survey.ts";
import { isBuiltFrom, type Target } from "./target.ts";

/** A name, and a file that uses it. */
interface Named {
  readonly name: string;
  readonly file: string;
}

const known = new WeakMap<Linker, ImportNames>();

export function importNamesOf(linker: Linker): ImportNames {
  return memo(known, linker, () => new ImportNames(pythonOf(linker)));
}

export class ImportNames {
  /** The modules that build files declare, under their whole names. */
  readonly declared: readonly Target[];
  /** The imports that no Python code satisfies, by last name. */
  private readonly imported = new Map<string, Named[]>();
  /** The import name of each folder that is a package. */
  private readonly packages = new Map<string, string>();
  /** The names that some file is known to have. */
  private readonly claimed = new Set<string>();

  constructor(private readonly py: Python) {
    const { program } = py.linker;
    for (const named of unsatisfiedImports(py)) addTo(this.imported, shortName(named.name), named);
    for (const { unit } of program.files.filter((file) => file.unit.language === "python")) {
      const { name, isPackage, inPackage } = py.modules.of(unit.file);
      if (inPackage) this.packages.set(posix.dirname(unit.file), isPackage ? name : name.replace(/\.?[^.]*$/, ""));
    }
    const modules = targetsOf(program).filter(({ kind }) => kind !== "library");
    this.declared = modules.map((target) => ({
      ...target,
      name: this.completed({ name: target.name, file: target.sources[0] ?? target.file }, modules),
    }));
  }

  /** A build may leave the outer packages to the tool that installs it. The imports supply them. */
  completed({ name, file }: Named, taken: readonly Named[] = this.declared): string {
    const imports = this.imported.get(shortName(name)) ?? [];
    if (imports.some((one) => one.name === name)) return name;
    const longer = imports.filter(
      (one) => one.name.endsWith(`.${name}`) && !taken.some((other) => other.name === one.name),
    );
    return nearest(longer, file) ?? name;
  }

  isImported(name: string): boolean {
    return this.imported.get(shortName(name))?.some((other) => `.${name}`.endsWith(`.${other.name}`)) ?? false;
  }

  isUsed(name: string): boolean {
    return this.isImported(name) || this.declared.some((target) => target.name === name);
  }

  /** The name that a module has if it is built where this file lies, in a package. */
  inPlace({ name, file }: Named): string | undefined {
    const folder = posix.dirname(file);
    const outer = this.packages.get(folder);
    if (outer !== undefined) return outer ? `${outer}.${name}` : name;
    return folder === "." ? undefined : this.inPlace({ name: `${posix.basename(folder)}.${name}`, file: folder });
  }

  /** The whole name of each module, given its last name and its file. Sure names go first, and narrow the others. */
  resolve(modules: readonly Named[]): string[] {
    const sure = modules.map((module) => this.sureName(module));
    for (const name of sure) if (name !== undefined) this.claimed.add(name);
    return modules.map((module, at) => sure[at] ?? this.likelyName(module));
  }

  /** A module may also be imported by a shorter name, as from a script that stands beside it. */
  addAliases(module: ModuleObject): void {
    const { foreign } = this.py;
    for (const { name } of this.imported.get(shortName(module.name)) ?? [])
      if (!foreign.has(name) && !this.claimed.has(name) && module.name.endsWith(`.${name}`)) foreign.set(name, module);
  }

  private namesakes(name: string): Target[] {
    return this.declared.filter((target) => shortName(target.name) === name);
  }

  private sureName(module: Named): string | undefined {
    const listing = this.namesakes(module.name).filter((target) => isBuiltFrom(target, module.file));
    const local = this.inPlace(module);
    return nearest(listing, module.file) ?? (local !== undefined && this.isUsed(local) ? local : undefined);
  }

  private likelyName(module: Named): string {
    const { name, file } = module;
    const [declared, imported] = [this.namesakes(name), this.imported.get(name) ?? []];
    const free = (some: readonly Named[]): Named[] => some.filter((other) => !this.claimed.has(other.name));
    const local = this.inPlace(module);
    // Another platform's file for a module lies within the same package, or in none.
    const shared = [...declared, ...imported].filter(
      (other) => local?.startsWith(other.name.slice(0, -name.length)) ?? true,
    );
    const isAlias = (other: Named): boolean => [...this.claimed].some((whole) => whole.endsWith(`.${other.name}`));
    const unclaimed = free(imported).filter((other) => !isAlias(other));
    return nearest(free(declared), file) ?? nearest(unclaimed, file) ?? nearest(shared, file) ?? local ?? name;
  }
}

/** Of several names, that whose packages lie on the file's path, or else that which is used nearest to it. */
function nearest(candidates: readonly Named[], path: string): string | undefined {
  const words = path.split(/[/.]/);
  const score = ({ name, file }: Named): number => {
    const onPath = name.split(".").filter((part, at, all) => at < all.length - 1 && words.includes(part)).length;
    return onPath * 1000 + (name.includes(".") ? 100 : 0) + sharedSteps(file, path);
  };
  return candidates.toSorted((a, b) => score(b) - score(a))[0]?.name;
}
