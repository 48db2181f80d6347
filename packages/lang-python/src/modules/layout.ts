/**
 * Which folders are packages, and so what each file is called.
 *
 * Python decides that at run time from `sys.path`. Here it is read off `__init__.py` files, the `src/` convention and
 * the imports that the project's files make.
 */
import type { Program } from "@dtg/core/kit";
import { Folder, isIdentifier, type Place, place, SOURCE_FOLDER_NAMES } from "./folders.ts";
import { namesOf, rootPackageName } from "./root-package.ts";
import { isStandard } from "./standard-library.ts";

/** What lies in such a folder is not offered to importers outside it, unless they name the folder. */
const PRIVATE_FOLDER = /^_?(tests?|testing|test_?data|fixtures?|examples?|samples?|docs?|benchmarks?|templates?)$/;

export class Layout {
  /** The project's outermost source root: the root folder, or what holds it if that is a package. */
  readonly top = new Folder("");
  /** In the order of their paths, which is that in which they were given. */
  readonly libraries: readonly Folder[];
  readonly places = new Map<string, Place>();
  /** Folders that some import treats as a package. */
  private readonly imported = new Set<Folder>();
  private readonly projectFolders = new Map<string, Folder[]>();

  constructor(program: Program) {
    const files = program.files.filter(({ unit }) => unit.language === "python");
    const units = files.filter(({ library }) => library === undefined).map(({ unit }) => unit);
    const root = this.top.descend(rootPackageName(program.rootName, units));
    for (const folder of root.ancestry()) if (folder !== this.top) this.imported.add(folder);
    for (const unit of units) this.places.set(unit.file, place(root, unit.file, unit));
    for (const folder of this.top.descendants()) {
      const namesakes = this.projectFolders.get(folder.name);
      if (namesakes) namesakes.push(folder);
      else this.projectFolders.set(folder.name, [folder]);
    }
    for (const importer of this.places.values()) this.noteImports(importer);

    const libraries = new Map<string, Folder>();
    for (const { unit, library } of files) {
      if (library === undefined) continue;
      const top = libraries.get(library) ?? new Folder("");
      libraries.set(library, top);
      const placed = place(top, unit.file.slice(library.length), unit);
      this.places.set(unit.file, placed);
      // A library's file is only read because an import reached it.
      for (const folder of placed.folder.ancestry()) {
        if (folder !== top && !top.sourceFolders().includes(folder)) this.imported.add(folder);
      }
    }
    this.libraries = [...libraries.values()];
  }

  isImported(folder: Folder): boolean {
    return this.imported.has(folder);
  }

  isPackage(folder: Folder): boolean {
    const { parent, name } = folder;
    if (!parent) return false;
    if (folder.init !== undefined || this.imported.has(folder)) return true;
    if (!isIdentifier(name) || name === "src" || folder.files.has("setup")) return false;
    return this.isPackage(parent) || this.isSourceFolder(parent);
  }

  /** A `src` or `lib` that only holds a project's modules. */
  isSourceFolder(folder: Folder): boolean {
    return SOURCE_FOLDER_NAMES.includes(folder.name) && !this.isPackage(folder);
  }

  /** The folder that must be on `sys.path` for the modules of `folder` to be imported. */
  sourceRootOf(folder: Folder): Folder {
    return folder.parent && this.isPackage(folder) ? this.sourceRootOf(folder.parent) : folder;
  }

  /** The names that come before those of the folder's modules. A plain folder's path keeps its scripts apart. */
  qualifier(folder: Folder): string[] {
    const { parent, name } = folder;
    if (!parent) return [];
    if (this.isPackage(folder)) {
      const own = name.replaceAll(".", "_");
      return this.isPackage(parent) ? [...this.qualifier(parent), own] : [own];
    }
    return this.isSourceFolder(folder) || !isIdentifier(name) ? [] : [...this.qualifier(parent), name];
  }

  /** Whether code in `importer` may find modules in `root`, a folder that does not hold it. */
  isOffered(root: Folder, importer: Folder): boolean {
    return [...root.ancestry()].every((folder) => !PRIVATE_FOLDER.test(folder.name) || folder.contains(importer));
  }

  private noteImports({ folder, unit }: Place): void {
    for (const info of unit.imports) {
      const names = namesOf(info);
      if (info.level > 0) {
        const climbed = [...folder.ancestry()].slice(0, info.level);
        const leadsToModule = climbed.length === info.level && this.notePath(climbed[info.level - 1], names);
        if (leadsToModule) for (const above of climbed) this.imported.add(above);
      } else if (!isStandard(names[0])) {
        this.noteAbsoluteImport(folder, names);
      }
    }
  }

  private noteAbsoluteImport(importer: Folder, names: readonly string[]): void {
    for (const above of importer.ancestry()) {
      if (above.init !== undefined && above !== this.top) continue;
      for (const root of [above, ...above.sourceFolders()]) {
        if (this.notePath(root, names) || root.defines(names[0])) return;
      }
    }
    for (const { parent } of this.projectFolders.get(names[0]) ?? []) {
      if (!parent || !this.isOffered(parent, importer)) continue;
      const insidePackage = [...parent.ancestry()].some((above) => above.init !== undefined && above !== this.top);
      if (!insidePackage) this.notePath(parent, names);
    }
  }

  /** Notes the folders along `names` as imported, if the path leads to a module rather than to mere folders. */
  private notePath(folder: Folder, [name, ...rest]: readonly string[]): boolean {
    if (name === undefined) return false;
    const next = folder.folders.get(name);
    if (next?.init === undefined && folder.files.has(name)) return true;
    if (!next) return false;
    const leadsToModule = this.notePath(next, rest) || next.init !== undefined;
    if (leadsToModule) this.imported.add(next);
    return leadsToModule;
  }
}
