/** Which of the project's C files a library is made of, as far as its name tells. */
import { posix } from "node:path";
import { type Linker, shortName, type Unit } from "@dtg/core/kit";
import { targetsOf } from "../builds/survey.ts";
import { ANY, isBuiltFrom, type Target } from "../builds/target.ts";

/** The C runtime and what comes with an operating system, by `stemOf`. */
const SYSTEM =
  /^(?:c|m|dl|rt|pthread|util|system|objc|python.*|msvcr.*|ucrtbase|ntdll|psapi|(?:kernel|user|advapi|shell|gdi|ole|ws2_|crypt)32)$/;
const SUFFIX = /\.(?:so|dll|dylib|pyd)\b.*$/;

export interface Origin {
  /** As it is shown. */
  readonly name: string;
  /** Its files, if the tree tells. */
  readonly units: readonly Unit[];
  /** `unsure` may be built from any of the project's files, or from none. */
  readonly owner: "project" | "system" | "unsure";
}

export const UNNAMED: Origin = { name: "<library>", units: [], owner: "unsure" };
export const PROCESS: Origin = { name: "<process>", units: [], owner: "system" };

/** `libfoo` for `build/libfoo.so.1`, or nothing if that part is computed. */
export function libraryName(path: string): string | undefined {
  const file = path.replace(/^.*[/\\]/, "").replace(SUFFIX, "");
  return file
    .split(ANY)
    .find((part) => /^(?!lib$)[\w]/.test(part))
    ?.split(".")[0];
}

function stemOf(name: string): string {
  return name.toLowerCase().replace(/^_?lib(?=.)/, "");
}

function stemOfTarget({ kind, name }: Target): string {
  return stemOf(kind === "library" ? (libraryName(name) ?? name) : shortName(name));
}

/** `isBeside` says that its path starts in the project, as one made from `__file__` does. */
export function originOf({ program }: Linker, name: string, isBeside: boolean): Origin {
  const stem = stemOf(name);
  const sources = program.files.map(({ unit }) => unit).filter(({ language }) => language === "c");
  const targets = targetsOf(program).filter((target) => stemOfTarget(target) === stem);
  const listed = sources.filter(({ file }) => targets.some((target) => isBuiltFrom(target, file)));
  const isBuilt = program.binaries?.some(({ path }) => stemOf(libraryName(path) ?? "") === stem);
  const isOwn = isBeside || isBuilt || targets.length > 0;
  if (!isOwn && SYSTEM.test(stem)) return { name, units: [], owner: "system" };
  const isNamesake = ({ file }: Unit): boolean =>
    [...posix.dirname(file).split("/"), posix.parse(file).name].some((part) => stemOf(part) === stem);
  const units = listed.length > 0 ? listed : sources.filter(isNamesake);
  return { name, units, owner: isOwn || units.length > 0 ? "project" : "unsure" };
}
