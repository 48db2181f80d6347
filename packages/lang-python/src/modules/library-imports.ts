import type { Program, ProgramFile } from "@dtg/core/kit";
import { INIT, SOURCE_FOLDER_NAMES, STUBS_SUFFIX } from "./folders.ts";
import { ModuleMap } from "./module-map.ts";
import { namesOf } from "./root-package.ts";
import { isStandard } from "./standard-library.ts";

type Exists = (path: string) => boolean;

const moduleMaps = new WeakMap<Program, ModuleMap>();

function modulesOf(program: Program): ModuleMap {
  const modules = moduleMaps.get(program) ?? new ModuleMap(program);
  moduleMaps.set(program, modules);
  return modules;
}

/** The file of the module at `names` below `root`: code before a stub, and a package before a plain module. */
function moduleFile(root: string, names: readonly string[], exists: Exists): string | undefined {
  const path = root + names.join("/");
  const stubs = root + [names[0] + STUBS_SUFFIX, ...names.slice(1)].join("/");
  const forms = (base: string, suffix: string) => [`${base}/${INIT}${suffix}`, base + suffix];
  return [...forms(path, ".py"), ...forms(path, ".pyi"), ...forms(stubs, ".pyi")].find(exists);
}

/** The files that run when `names` is imported: each package on the way, then the module. */
function filesAlong(root: string, names: readonly string[], exists: Exists): string[] {
  return names.flatMap((_, index) => moduleFile(root, names.slice(0, index + 1), exists) ?? []);
}

/** Whether the project itself has the top-level module, or the whole path through a namespace package. */
function projectProvides(program: Program, importer: string, [first, ...rest]: readonly string[]): boolean {
  const modules = modulesOf(program);
  let module = modules.resolve(importer, first, 0);
  for (const name of rest) {
    if (module && module.file === undefined) module = modules.child(module, name);
  }
  return module?.file !== undefined && !modules.isLibrary(module.file);
}

/** The files of a library folder that `file` imports. The folder may also be a checkout with a `src/` layout. */
export function libraryImports({ unit, library }: ProgramFile, program: Program, exists: Exists): string[] {
  const roots = ["", ...SOURCE_FOLDER_NAMES.map((name) => `${name}/`)];
  const ownPackage = library === undefined ? undefined : unit.file.slice(library.length).split("/").slice(0, -1);
  const relative = (level: number, names: readonly string[]) =>
    ownPackage && level <= ownPackage.length
      ? filesAlong("", [...ownPackage.slice(0, ownPackage.length - level + 1), ...names], exists)
      : [];

  const files = unit.imports.flatMap((info) => {
    const names = namesOf(info);
    if (info.level > 0) return relative(info.level, names);
    if (names.length === 0 || isStandard(names[0]) || projectProvides(program, unit.file, names)) return [];
    return roots.map((root) => filesAlong(root, names, exists)).find((found) => found.length > 0) ?? [];
  });
  // `from package import *` also imports the submodules that `__all__` lists.
  const isPackage = /(^|\/)__init__\.pyi?$/.test(unit.file);
  const listed = isPackage ? (unit.exports ?? []).filter((name) => !unit.names.includes(name)) : [];
  return [...new Set([...files, ...listed.flatMap((name) => relative(1, [name]))])];
}
