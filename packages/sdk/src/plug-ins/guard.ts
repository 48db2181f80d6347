/** Stands between a plug-in and the build, so that what it throws or gives back wrongly is a fault that names it. */
import { isAbsolute } from "node:path";
import { types } from "node:util";
import type { GraphTables, LinkBridge, SourceFile } from "@dtg/core";
import { isRecord, isText, listOf, type Test } from "../option-tests.ts";
import { asJsonData, notAsync } from "../user-bridges.ts";
import { type Part, PlugInFault } from "./faults.ts";
import type { Origin, PlugIn } from "./plug-in.ts";

const staysBelow: Test = (path) =>
  isText(path) && !isAbsolute(String(path)) && !String(path).split(/[\\/]/).includes("..");
const isSourceFile: Test = (file) => isRecord(file) && isText(file.path) && file.bytes instanceof Uint8Array;

function attempt<T>(part: Part, step: string, file: string | undefined, run: () => T): T {
  try {
    return notAsync(run());
  } catch (error) {
    throw new PlugInFault(part, step, error, file);
  }
}

export function expecting<T>(value: T, test: Test, description: string): T {
  if (!test(notAsync(value))) throw new Error(`it must give ${description}`);
  return value;
}

/** Nothing would wait for an async rule, or catch what it throws. */
function synchronous<Rules extends object>(rules: Rules): Rules {
  for (let holder: object | null = rules; holder; holder = Object.getPrototypeOf(holder)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder)))
      if (types.isAsyncFunction(value)) throw new Error(`its rule ${name} must not be async`);
  }
  return rules;
}

/** What rules give as text goes into the graph unread, and would fail only in the cache or an export. */
export function checkTexts({ files, strings, texts, schemas }: GraphTables): void {
  const isString = (value: unknown) => typeof value === "string";
  if (!files.every(({ module }) => isString(module))) throw new Error("moduleName gave something other than text");
  if (![strings, texts, schemas.map(({ kind }) => kind)].every((list) => list.every(isString)))
    throw new Error("a rule gave something other than text as a label, a message, or a name of a type or a kind");
}

/** The bytes may be those of a source that is still to be lowered. */
const copyOf = ({ path, bytes }: SourceFile): SourceFile => ({ path, bytes: new Uint8Array(bytes) });

function guardedBridge(given: LinkBridge, plugIn: PlugIn): LinkBridge {
  const { name, languages, headers, models } = given;
  const run = <T>(step: string, file: string, action: () => T): T => attempt({ plugIn, bridge }, step, file, action);
  const bridge: LinkBridge = {
    name,
    languages,
    headers,
    models,
    wants: (path) => Boolean(run("wants", path, () => given.wants?.(path))),
    read: (file) => run("read", file.path, () => asJsonData(notAsync(given.read?.(copyOf(file))))),
    generatorOf: (file) => run("generatorOf", file.path, () => given.generatorOf?.(copyOf(file))),
    embedded: (unit) =>
      run("embedded", unit.file, () =>
        expecting(given.embedded?.(unit) ?? [], listOf(isSourceFile), "a list of { path, bytes }"),
      ),
    connect: (linker) => notAsync(given.connect(linker)),
  };
  return bridge;
}

export function guardedFrontend(origin: Origin, givenBridges: readonly LinkBridge[]): PlugIn {
  const { given } = origin;
  const { name, version, suffixes, fileNames, grammar, models } = given;
  const bridges: LinkBridge[] = [];
  const plugIn: PlugIn = {
    name,
    version,
    suffixes,
    fileNames,
    grammar,
    models,
    bridges,
    origin,
    decode(bytes) {
      try {
        return given.decode(bytes);
      } catch {
        // Lowering has reported it, and the file can still be shown.
        return new TextDecoder().decode(bytes);
      }
    },
    lower: (source, parser, surroundings) => given.lower(copyOf(source), parser, surroundings),
    libraryImports: (file, program, exists) =>
      attempt({ plugIn }, "libraryImports", file.unit.file, () =>
        expecting(given.libraryImports?.(file, program, exists) ?? [], listOf(staysBelow), "paths within the library"),
      ),
    rules: (linker) =>
      attempt({ plugIn }, "rules", undefined, () =>
        synchronous(expecting(given.rules(linker), isRecord, "link rules")),
      ),
  };
  bridges.push(...givenBridges.map((bridge) => guardedBridge(bridge, plugIn)));
  return plugIn;
}
