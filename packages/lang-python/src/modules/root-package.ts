import type { ImportInfo, Unit } from "@dtg/core/kit";
import { Folder, place } from "./folders.ts";
import { isStandard } from "./standard-library.ts";

/** The names that an import passes through, with the imported member last, since that may be a submodule. */
export function namesOf({ module, member }: ImportInfo): string[] {
  const names = module === "" ? [] : module.split(".");
  return member === undefined || member === "*" ? names : [...names, member];
}

function mostCommon(votes: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const vote of votes) counts.set(vote, (counts.get(vote) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/**
 * The import name of the root folder, as a list of names; empty if it is no package.
 *
 * An `__init__.py` does not settle it: folders of scripts often have a stray one, and a namespace package has none. So
 * the way in which the files import each other counts first. It also tells `django.db` from `db`.
 */
export function rootPackageName(rootName: string, units: readonly Unit[]): string[] {
  const root = new Folder(rootName);
  const places = units.map((unit) => place(root, unit.file, unit));
  const has = (name: string) => root.files.has(name) || root.folders.has(name);
  // The root is then a checkout named after its package.
  const holdsNamesake = [root, ...root.sourceFolders()].some((folder) => folder.folders.has(rootName));
  if (holdsNamesake && !importsFromInit(root, units)) return [];

  const spellings: string[] = [];
  let importsByBareName = false;
  let importsRelatively = false;
  for (const { folder, stem, unit } of places) {
    for (const info of unit.imports) {
      const names = namesOf(info);
      if (info.level > 0) {
        importsRelatively ||= info.level === folder.depth + 1;
      } else if (!isStandard(names[0])) {
        const at = names.indexOf(rootName);
        if (has(names[0]) && names[0] !== rootName) importsByBareName ||= folder === root && stem !== names[0];
        else if (at >= 0 && has(names[at + 1])) spellings.push(names.slice(0, at + 1).join("."));
      }
    }
  }

  const spelling = mostCommon(spellings);
  if (spelling !== undefined) return spelling.split(".");
  const looksLikePackage = root.init !== undefined || importsRelatively;
  const isPackage = (looksLikePackage && !importsByBareName) || importsFromInit(root, units);
  return isPackage ? [rootName.replaceAll(".", "_")] : [];
}

/** An `__init__.py` that imports its submodules is no stray. */
function importsFromInit(root: Folder, units: readonly Unit[]): boolean {
  return units.some((unit) => unit.file === root.init && unit.imports.some((info) => info.level === 1));
}
