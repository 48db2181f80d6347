/** Imports, and the names of modules. */
import { type ImportInfo, type ModuleObject, type Ref, type Site, UNKNOWN, type Unit } from "@dtg/core/kit";
import { callValue } from "./calls.ts";
import type { Python } from "./python.ts";

/** Module attributes that the interpreter sets, all of them strings. */
const IMPLICIT_STRINGS = new Set(["__name__", "__file__", "__doc__", "__package__", "__qualname__", "__module__"]);

export function resolveImport(
  py: Python,
  unit: Unit,
  { module, level, outermost }: ImportInfo,
): ModuleObject | undefined {
  const path = outermost ? module.split(".")[0] : module;
  const found = py.modules.resolve(unit.file, path, level);
  return py.imported(py.foreign.size === 0 ? "" : py.absoluteName(unit, path, level), found);
}

/** The modules that the program may be importing and has at most a stub of, each with a file that does. */
export function unsatisfiedImports(py: Python): { name: string; file: string }[] {
  return py.linker.program.files.flatMap(({ unit }) =>
    (unit.language === "python" ? unit.imports : []).flatMap(({ module, level, member }) => {
      const name = py.absoluteName(unit, module, level);
      const found = py.modules.resolve(unit.file, module, level);
      const isCode = (file: string | undefined): boolean => file?.endsWith(".py") ?? false;
      if (!found?.isPackage) return isCode(found?.file) ? [] : [{ name: found?.name ?? name, file: unit.file }];
      if (member === undefined || isCode(py.modules.child(found, member)?.file)) return [];
      return [{ name: `${found.name}.${member}`, file: unit.file }];
    }),
  );
}

export function importValue(py: Python, site: Site): void {
  const { unit } = site;
  const info = unit.imports[site.detail];
  const named = info.member !== undefined && info.member !== "*" ? info.member : undefined;
  const module = resolveImport(py, unit, info);
  // The import system first asks the module whether it is a package.
  if (module && info.member !== undefined && !module.unit?.file.endsWith("__init__.py"))
    callModuleHook(py, site.sub("package"), module, "__path__");
  if (module && !named) site.add(site.result, module);
  else if (module && named && readModuleName(py, site, module, named, site.result)) return;
  else if (info.alternatives?.some((other) => provides(py, unit, unit.imports[other]))) return;
  else if (module && named) {
    site.readShared(module, site.linker.keys.member(named), site.result);
    if (!callModuleHook(py, site, module, named, site.result))
      site.add(site.result, py.library.lookup(`${module.name}.${named}`));
  } else {
    const path = info.outermost ? info.module.split(".")[0] : info.module;
    site.add(site.result, py.library.lookup([".".repeat(info.level) + path, named].filter(Boolean).join(".")));
  }
}

/** Asks a module's `__getattr__` for a name. False if it has none. */
export function callModuleHook(py: Python, site: Site, module: ModuleObject, name: string, into?: Ref): boolean {
  if (!py.binds(module.unit, "__getattr__")) return false;
  const own = site.sub("__getattr__");
  const hook = own.temporary("__getattr__");
  own.readShared(module, site.linker.keys.member("__getattr__"), hook);
  if (own.first(0)) callValue(py, own, hook, { positional: [own.string(name)] }, into);
  return true;
}

function provides(py: Python, unit: Unit, info: ImportInfo): boolean {
  const module = resolveImport(py, unit, info);
  if (!module || info.member === undefined) return module !== undefined;
  return providersOf(py, module, info.member).length > 0 || py.submodule(module, info.member) !== undefined;
}

/** Reads `module.name`. False if nothing is known to define it. */
export function readModuleName(py: Python, site: Site, module: ModuleObject, name: string, into: Ref): boolean {
  const providers = providersOf(py, module, name);
  for (const provider of providers) site.readShared(provider, site.linker.keys.member(name), into);
  const child = py.submodule(module, name);
  // A package that imports a function from a submodule of the same name hides that submodule.
  const hidden = providers.length > 0 && !module.unit?.imports.some((info) => importsChild(py, module, info, name));
  if (child && !hidden) site.add(into, child);
  return providers.length > 0 || child !== undefined;
}

function importsChild(py: Python, module: ModuleObject, info: ImportInfo, name: string): boolean {
  return info.member === name && resolveImport(py, module.unit as Unit, info) === module;
}

/** The modules whose own binding of a name a module shows: itself, or those that it imports everything from. */
export function providersOf(py: Python, module: ModuleObject, name: string, seen?: Set<ModuleObject>): ModuleObject[] {
  const { unit } = module;
  // What such a module has is known only once its own code has been linked.
  if (py.isForeign(module)) {
    if (seen && py.library.lookup(`builtins.${name}`).kind !== "outside") return [];
    py.openModules.get(module)?.supply(name);
    return [module];
  }
  if (!unit || seen?.has(module)) return [];
  if (py.binds(unit, name)) return [module];
  const visited = seen ?? new Set();
  visited.add(module);
  return py.starImports(unit).flatMap((source) => (offers(source, name) ? providersOf(py, source, name, visited) : []));
}

function offers({ unit }: ModuleObject, name: string): boolean {
  return unit?.exports ? unit.exports.includes(name) : !name.startsWith("_");
}

export function readGlobal(py: Python, site: Site, name: string, into: Ref): void {
  const { unit } = site;
  const module = py.moduleOf(unit);
  const key = site.linker.keys.member(name);
  const providers = providersOf(py, module, name);
  for (const provider of providers) site.readShared(provider, key, into);
  // Top-level code may read a builtin before it binds the same name.
  if (providers.length > 0 && site.body.index > 0) return;
  const builtin = py.library.lookup(`builtins.${name}`);
  if (builtin.kind !== "outside") {
    site.add(into, builtin);
    if (providers.length === 0 && into.slot === site.instruction) site.seal();
  } else if (providers.length > 0) return;
  else if (IMPLICIT_STRINGS.has(name)) site.add(into, name === "__name__" ? py.string(module.name) : py.scalar("str"));
  else {
    site.readShared(module, key, into);
    const child =
      py.submodule(module, name) ??
      py
        .starImports(unit)
        .map((source) => py.submodule(source, name))
        .find(Boolean);
    site.add(into, child ?? outsideStarName(py, unit, name) ?? builtin);
  }
}

/** What a name would be if it came from outside code that the file imports everything from. */
function outsideStarName(py: Python, unit: Unit, name: string) {
  const candidates = unit.imports
    .filter((info) => info.member === "*" && !resolveImport(py, unit, info))
    .map((info) => py.library.lookup(`${info.module}.${name}`));
  return candidates.find(({ kind }) => kind !== "outside") ?? candidates.at(-1);
}

/** A name after `from module import *`: the module's, if it offers one, and else what it was. */
export function starName(py: Python, site: Site): void {
  const name = site.label(0);
  site.watch(site.operand(0), (module) => {
    const offered =
      module.kind === "module" && offers(module, name) && readModuleName(py, site, module, name, site.result);
    // Whether an extension has the name is not known yet, so what it was stays as well.
    if (offered && (site.operandCount === 1 || !py.isForeign(module))) return;
    if (site.operandCount > 1) site.copy(site.operand(1), site.result);
    else site.add(site.result, UNKNOWN);
  });
}
