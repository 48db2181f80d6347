/** Turns what the user gave as frontends into plug-ins, and says why it leaves out those that it does. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { DtgError, type Frontend, type LinkBridge } from "@dtg/core";
import { errorCode, firstLine } from "../diagnostics.ts";
import { BUILT_IN_BRIDGES, BUILT_IN_FRONTENDS } from "../frontends.ts";
import { isRecord, isText } from "../option-tests.ts";
import { causeOf, type Loss, leftOut } from "./faults.ts";
import { locateGrammar } from "./grammar.ts";
import { guardedFrontend } from "./guard.ts";
import { codeOf, outlineOf } from "./identity.ts";
import { defaultExportOf, locateModule } from "./modules.ts";
import { isolatedParser } from "./parsers.ts";
import type { Grammar, PlugIn } from "./plug-in.ts";
import { bridgeProblem, claimProblem, frontendProblem } from "./shape.ts";

/** A frontend, or the path, `file:` URL or package name of a module whose default export is one. */
export type FrontendSource = Frontend | string | URL;

export interface Loaded {
  readonly plugIns: readonly PlugIn[];
  readonly losses: readonly Loss[];
}

const digest = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");
const fromHere = (path: string): string => relative(".", path).replaceAll("\\", "/");
const nameOf = (given: unknown): string | undefined =>
  isRecord(given) && isText(given.name) ? String(given.name) : undefined;

/** Of a frontend or a bridge that may have any shape. */
function languagesJoinedBy(given: unknown): string[] {
  if (!isRecord(given)) return [];
  if (Array.isArray(given.bridges)) return given.bridges.flatMap(languagesJoinedBy);
  return Array.isArray(given.languages) ? given.languages.map(String) : [];
}

async function grammarOf({ grammar: written }: Frontend, module?: string): Promise<Grammar> {
  const path = locateGrammar(written, module);
  try {
    const bytes = readFileSync(path);
    const grammar = { bytes, digest: digest(bytes) };
    await isolatedParser(grammar);
    return grammar;
  } catch (error) {
    const isUnread = error instanceof Error && "syscall" in error;
    const problem = isUnread ? `cannot be read (${errorCode(error)})` : `cannot be used: ${firstLine(error)}`;
    throw new Error(`its grammar ${fromHere(path)} ${problem}`);
  }
}

class Loader implements Loaded {
  readonly plugIns: PlugIn[] = [];
  readonly losses: Loss[] = [];
  private readonly seen = new Set<unknown>();

  async addModule(specifier: string): Promise<void> {
    const module = locateModule(specifier);
    if (this.seen.has(module)) return;
    this.seen.add(module);
    const place = fromHere(fileURLToPath(module));
    let files: readonly string[] = [];
    let given: unknown;
    try {
      ({ files } = codeOf(module));
      given = await defaultExportOf(module);
    } catch (error) {
      const diagnostic = leftOut(specifier, undefined, place, `it failed as it was imported: ${causeOf(error, files)}`);
      this.losses.push({ diagnostic, neighbours: [] });
      return;
    }
    if (!given) throw new DtgError("input", `the frontend ${specifier} has no default export`);
    await this.add(given, module, specifier);
  }

  async add(given: unknown, loadedFrom?: string, specifier = "without a name"): Promise<void> {
    if (this.seen.has(given)) return;
    this.seen.add(given);
    const name = nameOf(given) ?? specifier;
    let place = isRecord(given) && isText(given.grammar) ? basename(String(given.grammar)) : name;
    try {
      const own = isRecord(given) && isText(given.module) ? String(given.module) : undefined;
      const module = loadedFrom ?? (own && locateModule(own));
      if (module) place = fromHere(fileURLToPath(module));
      const problem =
        frontendProblem(given) ?? claimProblem(given as Frontend, [...BUILT_IN_FRONTENDS, ...this.plugIns]);
      if (problem) throw new Error(problem);
      this.plugIns.push(await this.admit(given as Frontend, place, module));
    } catch (error) {
      const diagnostic = leftOut(name, undefined, place, firstLine(error));
      this.losses.push({ diagnostic, neighbours: languagesJoinedBy(given) });
    }
  }

  private async admit(given: Frontend, place: string, module?: string): Promise<PlugIn> {
    const grammar = await grammarOf(given, module);
    const code = module === undefined ? undefined : codeOf(module);
    const bridges = this.soundBridges(given, place);
    const outline = outlineOf(given, bridges);
    const key = code || given.version ? digest(JSON.stringify([outline, grammar.digest, code?.digest])) : undefined;
    return guardedFrontend({ given, place, module, files: code?.files ?? [], grammar, key }, bridges);
  }

  private soundBridges({ name, bridges = [] }: Frontend, place: string): LinkBridge[] {
    const taken = [...BUILT_IN_BRIDGES, ...this.plugIns.flatMap((plugIn) => plugIn.bridges)].map((other) => other.name);
    return bridges.filter((bridge, index) => {
      const problem =
        bridgeProblem(bridge) ?? (taken.includes(bridge.name) ? "another bridge has that name" : undefined);
      if (problem) {
        const diagnostic = leftOut(name, nameOf(bridge) ?? `number ${index + 1}`, place, problem);
        this.losses.push({ diagnostic, frontend: name, neighbours: languagesJoinedBy(bridge) });
      } else taken.push(bridge.name);
      return !problem;
    });
  }
}

/** Throws only for a module that is not there, or that offers nothing. */
export async function loadPlugIns(sources: readonly FrontendSource[]): Promise<Loaded> {
  const loader = new Loader();
  for (const source of sources)
    await (typeof source === "string" || source instanceof URL ? loader.addModule(String(source)) : loader.add(source));
  return loader;
}
