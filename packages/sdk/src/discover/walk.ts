import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "@dtg/core";
import { compareText, errorCode, fileDiagnostic, unreadable } from "../diagnostics.ts";
import { frontendFor } from "../frontends.ts";
import type { Settings } from "../options.ts";
import { holds, leadsOutOf } from "../surroundings/folders.ts";
import { isBuildOutput, isEnvironmentOrCache, isPackage, isToolFolder } from "./folder-kinds.ts";
import { type IgnoreRules, matcherOf } from "./ignore-rules.ts";
import { isBinary } from "./notes.ts";

export interface Listing {
  /** From the root, with forward slashes. */
  readonly paths: readonly string[];
  /** The files that are no sources, but that a bridge wants. */
  readonly wanted: readonly string[];
  readonly binaries: readonly string[];
  /** Absolute: those that were searched. */
  readonly folders: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Visit {
  readonly name: string;
  /** From the root: empty, or ending in a slash. */
  readonly path: string;
  /** Absolute, with links resolved. */
  readonly location: string;
  readonly rules: IgnoreRules;
  readonly amongSources: boolean;
}

function destinationOf(link: string): "folder" | "loop" | "other" {
  try {
    return statSync(link).isDirectory() ? "folder" : "other";
  } catch (error) {
    // Reading reports a broken link, if it is named like a source.
    return errorCode(error) === "ELOOP" ? "loop" : "other";
  }
}

/** The source files below the root. Ignored folders are never entered, and no folder is entered twice. */
export function walk(settings: Settings, enclosingRules: IgnoreRules): Listing {
  const paths: string[] = [];
  const wanted: string[] = [];
  const binaries: string[] = [];
  const diagnostics: Diagnostic[] = [];
  const isExcluded = matcherOf(settings.exclude);
  const isIncluded = settings.include.length > 0 ? matcherOf(settings.include) : () => true;
  const isChosen = (path: string) => !isExcluded(path) && isIncluded(path);
  const entered = new Set<string>();

  function entriesOf({ path, location }: Visit): Dirent[] {
    try {
      return readdirSync(location, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
    } catch (error) {
      diagnostics.push(unreadable(path.slice(0, -1) || ".", error));
      return [];
    }
  }

  function holdsNoSources({ name, path, location, amongSources }: Visit, names: readonly string[]): boolean {
    if (entered.has(location) || isEnvironmentOrCache(names) || settings.libraries.includes(location)) return true;
    if (!isBuildOutput(name, names, amongSources)) return false;
    diagnostics.push(fileDiagnostic("info", "build-output", path.slice(0, -1), "skipped as build output"));
    return true;
  }

  /** Where a link to a folder leads, unless following it would repeat files. */
  function follow(path: string, link: string, from: string): string | undefined {
    const target = realpathSync(link);
    if (holds(target, from) || holds(target, settings.root)) {
      diagnostics.push(
        fileDiagnostic("warning", "symlink-loop", path, "links to a folder that holds it; not followed"),
      );
    } else if (holds(settings.root, target) || entered.has(target)) {
      diagnostics.push(
        fileDiagnostic("info", "symlink-duplicate", path, "links to a folder that has another path here"),
      );
    } else {
      return target;
    }
    return undefined;
  }

  function visit(folder: Visit): void {
    const entries = entriesOf(folder);
    const names = entries.map(({ name }) => name);
    if (folder.path !== "" && holdsNoSources(folder, names)) return;
    entered.add(folder.location);
    const isForeign =
      settings.confine &&
      names.includes(".gitignore") &&
      leadsOutOf(settings.root, join(folder.location, ".gitignore"));
    const rules = isForeign ? folder.rules : folder.rules.withFileOf(folder.location);
    const amongSources = folder.amongSources || folder.name === "src" || isPackage(names);

    for (const entry of entries) {
      const { name } = entry;
      const path = folder.path + name;
      const location = join(folder.location, name);
      const destination = entry.isSymbolicLink() ? destinationOf(location) : undefined;
      if (destination && settings.confine && leadsOutOf(settings.root, location)) {
        const isWanted = destination === "folder" ? !isToolFolder(name) : frontendFor(name, settings.frontends);
        if (isWanted && !rules.ignores(name) && !isExcluded(path))
          diagnostics.push(fileDiagnostic("warning", "symlink-outside", path, "links out of the root; not followed"));
      } else if (destination === "loop") {
        if (!rules.ignores(name) && !isExcluded(path))
          diagnostics.push(fileDiagnostic("warning", "symlink-loop", path, "leads into a loop of links; not followed"));
      } else if (entry.isDirectory() || destination === "folder") {
        if (isToolFolder(name) || rules.ignores(`${name}/`) || isExcluded(`${path}/`)) continue;
        const target = entry.isDirectory() ? location : follow(path, location, folder.location);
        if (target) visit({ name, path: `${path}/`, location: target, rules: rules.within(name), amongSources });
      } else if (isBinary(name)) {
        // What is built in place is ignored by git, and imported all the same.
        if (isChosen(path)) binaries.push(path);
      } else if (frontendFor(name, settings.frontends)) {
        if (!rules.ignores(name) && isChosen(path)) paths.push(path);
      } else if (settings.bridges.some((bridge) => bridge.wants?.(path))) {
        if (!rules.ignores(name) && isChosen(path)) wanted.push(path);
      }
    }
  }

  visit({ name: "", path: "", location: settings.root, rules: enclosingRules, amongSources: false });
  return { paths, wanted, binaries, folders: [...entered], diagnostics };
}
