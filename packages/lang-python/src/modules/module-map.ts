import type { Program } from "@dtg/core/kit";
import { type Folder, INIT, type Place } from "./folders.ts";
import { Layout } from "./layout.ts";
import { SearchPath } from "./search-path.ts";

export interface PythonModule {
  readonly name: string;
  /** Absent for a namespace package. */
  readonly file?: string;
  readonly isPackage: boolean;
  /** It is, or lies in, a package. Namespace packages count if they are under `src/` or an import reaches them. */
  readonly inPackage: boolean;
}

/** Gives files their import names, and finds the module that an import means. Each module is one object. */
export class ModuleMap {
  private readonly layout: Layout;
  private readonly searchPath: SearchPath;
  private readonly byFile = new Map<string, PythonModule>();
  /** Each namespace package, under every one of its folders. */
  private readonly namespaces = new Map<Folder, PythonModule[]>();
  /** The folders that hold a package's submodules. Only a namespace package has several. */
  private readonly portions = new Map<PythonModule, readonly Folder[]>();
  private readonly topLevel = new Map<Place, Map<string, PythonModule | undefined>>();

  constructor(program: Program) {
    this.layout = new Layout(program);
    this.searchPath = new SearchPath(this.layout);
    for (const [file, { folder, stem }] of this.layout.places) {
      if (folder.files.get(stem) !== file) continue;
      const isPackage = stem === INIT;
      const names = [...this.layout.qualifier(folder), ...(isPackage ? [] : [stem.replaceAll(".", "_")])];
      const inPackage = this.layout.isPackage(folder);
      const module = { name: names.join(".") || INIT, file, isPackage, inPackage };
      this.byFile.set(file, module);
      if (isPackage) this.portions.set(module, [folder]);
    }
  }

  /** The module of one of the program's Python files. That of a stub is its code's, if the code is there. */
  of(file: string): PythonModule {
    const { folder, stem } = this.placeOf(file);
    return this.byFile.get(folder.files.get(stem) ?? file) as PythonModule;
  }

  /** The module `dotted`, imported with `level` leading dots. Nothing if it is outside the program. */
  resolve(importer: string, dotted: string, level: number): PythonModule | undefined {
    const place = this.placeOf(importer);
    const names = dotted === "" ? [] : dotted.split(".");
    if (level === 0) return this.absolute(place, names);
    const folder = [...place.folder.ancestry()][level - 1];
    return folder && this.descend(this.packageAt(folder, place), names);
  }

  /** The submodule or subpackage of that name. */
  child(parent: PythonModule, name: string): PythonModule | undefined {
    return this.find(this.portions.get(parent) ?? [], name);
  }

  isLibrary(file: string): boolean {
    return !this.layout.top.contains(this.placeOf(file).folder);
  }

  private placeOf(file: string): Place {
    const place = this.layout.places.get(file);
    if (!place) throw new Error(`${file} is not a Python file of this program`);
    return place;
  }

  private absolute(importer: Place, [first, ...rest]: readonly string[]): PythonModule | undefined {
    if (first === undefined) return undefined;
    const known = this.topLevel.get(importer) ?? new Map<string, PythonModule | undefined>();
    this.topLevel.set(importer, known);
    if (!known.has(first)) known.set(first, this.find(this.searchPath.rootsFor(importer, first), first));
    return this.descend(known.get(first), rest);
  }

  private descend(start: PythonModule | undefined, names: readonly string[]): PythonModule | undefined {
    return names.reduce((module, name) => module && this.child(module, name), start);
  }

  /** As in PEP 420: the first regular package or module wins; failing that, all folders of the name make one package. */
  private find(roots: readonly Folder[], name: string): PythonModule | undefined {
    const portions: Folder[] = [];
    for (const root of roots) {
      const folder = root.folders.get(name);
      const file = folder?.init ?? root.files.get(name);
      // The project's own namespace package is not hidden by a namesake further off.
      if (file !== undefined && !portions.some((portion) => this.layout.isImported(portion))) return this.of(file);
      if (folder && file === undefined) portions.push(folder);
    }
    return portions.length > 0 ? this.namespace(portions) : undefined;
  }

  private packageAt(folder: Folder, importer: Place): PythonModule {
    if (folder.init !== undefined) return this.of(folder.init);
    // Going by name finds the package's other portions too.
    const named = this.absolute(importer, this.layout.qualifier(folder));
    return named && this.portions.get(named)?.includes(folder) ? named : this.namespace([folder]);
  }

  private namespace(candidates: readonly Folder[]): PythonModule {
    const portions = withoutRivals(candidates);
    const [first] = portions;
    const existing = this.namespaces.get(first)?.find((module) => {
      const known = this.portions.get(module) ?? [];
      return known.length === portions.length && known.every((folder) => portions.includes(folder));
    });
    if (existing) return existing;

    const module = { name: this.layout.qualifier(first).join(".") || first.name, isPackage: true, inPackage: true };
    this.portions.set(module, portions);
    for (const folder of portions) this.namespaces.set(folder, [...(this.namespaces.get(folder) ?? []), module]);
    return module;
  }
}

/** A folder that repeats a module of a nearer one is another project's package, and no portion of the same. */
function withoutRivals(candidates: readonly Folder[]): Folder[] {
  const kept: Folder[] = [];
  for (const folder of candidates) {
    const names = [...folder.files.keys(), ...folder.folders.keys()].filter((name) => folder.defines(name));
    if (!kept.some((nearer) => names.some((name) => nearer.defines(name)))) kept.push(folder);
  }
  return kept;
}
