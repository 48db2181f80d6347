/** Lists the compiled modules that no other bridge has crossed. */
import { posix } from "node:path";
import type { Binary, BridgeBoundary, LinkBridge, Linker } from "@dtg/core/kit";
import { pythonOf } from "@dtg/lang-python";
import { type ImportNames, importNamesOf } from "../builds/import-names.ts";
import { generatorOf, type Marker } from "../builds/markers.ts";
import { isSurveyed, SURVEYOR, survey, surveysOf } from "../builds/survey.ts";
import { ANY, fitsPattern, type Target } from "../builds/target.ts";
import { hostOf, lineIn } from "../host/host.ts";

const LANGUAGES: Record<Marker["language"], Pick<BridgeBoundary, "reason" | "message">> = {
  cython: { reason: "cython-module", message: "it is written in Cython" },
  cpp: { reason: "cpp-module", message: "it is written in C++" },
  rust: { reason: "rust-module", message: "it is written in Rust" },
};

/** Only Python loads a file that is named so. Any other may be a plain library. */
const EXTENSION_FILE = /\.pyd$|\.(?:cpython-|pypy|graalpy|abi3)[^.]*\.so$/;

export const boundaries: LinkBridge = {
  name: SURVEYOR,
  languages: ["python"],
  wants: isSurveyed,
  read: survey,
  generatorOf: ({ path, bytes }) => generatorOf(path, bytes),
  connect(linker) {
    const { program } = linker;
    const host = hostOf(linker);
    const names = importNamesOf(linker);
    for (const { path, data } of surveysOf(program)) {
      if (data.problem)
        host.report(
          "bad-build-file",
          `${data.problem.message}; its modules may be missed`,
          lineIn(path, data.problem.line),
        );
    }
    // The first to name a module says the most about it.
    const found = [
      ...inOtherLanguages(linker, names),
      ...names.declared.flatMap((target) => withoutCode(linker, names, target) ?? []),
      ...(program.binaries ?? []).flatMap((binary) => compiled(names, binary) ?? []),
    ];
    const { foreign } = pythonOf(linker);
    const uncrossed = found.filter(({ module }) => foreign.get(module)?.name !== module && !host.isPython(module));
    for (const boundary of uncrossed) host.boundary(boundary);
    for (const { module } of uncrossed) names.addAliases(host.module(module));
  },
};

function inOtherLanguages({ program }: Linker, names: ImportNames): BridgeBoundary[] {
  const markers = surveysOf(program)
    .flatMap(({ path, data }) => (data.markers ?? []).map((marker) => ({ ...marker, file: path })))
    .sort((a, b) => Number(b.file.endsWith(".pyx")) - Number(a.file.endsWith(".pyx")));
  const modules = names.resolve(markers);
  return markers.flatMap(({ language, file, line }, at) => {
    // Rust marks the modules within a module in the same way.
    const isInner = language === "rust" && posix.basename(file) !== "lib.rs" && !names.isUsed(modules[at]);
    return isInner ? [] : [{ module: modules[at], ...LANGUAGES[language], file, line }];
  });
}

function withoutCode({ program }: Linker, names: ImportNames, target: Target): BridgeBoundary | undefined {
  const { kind, name: module, sources, file, line } = target;
  const place = { module, file, line };
  const has = (suffix: RegExp): boolean => sources.some((source) => suffix.test(source));
  if (kind === "rust") return { ...place, ...LANGUAGES.rust };
  if (has(/\.pyx$/)) return { ...place, ...LANGUAGES.cython };
  if (has(/\.(?:cpp|cc|cxx)$/)) return { ...place, ...LANGUAGES.cpp };
  const missing = sources.filter(
    (source) => !source.endsWith(ANY) && !program.files.some(({ unit }) => fitsPattern(source, unit.file)),
  );
  const reason = "missing-sources";
  if (missing.length > 0) return { ...place, reason, message: `its source ${missing[0]} is not among the files read` };
  // One that nothing imports is a plain library, built for ctypes to load.
  const message = "none of the files read has its PyInit_ function";
  return names.isImported(module) ? { ...place, reason, message } : undefined;
}

function compiled(names: ImportNames, { path, library }: Binary): BridgeBoundary | undefined {
  if (!/\.(?:so|pyd)$/.test(path)) return undefined;
  const own = { name: posix.basename(path).split(".")[0], file: path };
  const inLibrary = path
    .slice(library?.length)
    .replace(/\.[^/]*$/, "")
    .replaceAll("/", ".");
  const module = library ? inLibrary : (names.inPlace(own) ?? names.resolve([own])[0]);
  // What a build file declares has been judged by its sources.
  const isJudged = names.declared.some(({ name }) => name === module);
  if (!library && (isJudged || !(EXTENSION_FILE.test(path) || names.isImported(module)))) return undefined;
  return { module, reason: "binary-module", message: "there is only a binary of it, and no source", file: path };
}
