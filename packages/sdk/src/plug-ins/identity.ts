/** Tells one state of a plug-in from another, whether or not its author has raised its version. */
import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Frontend, type LinkBridge, memo } from "@dtg/core";

/** Any relative path in quotes, which covers `import`, `require` and `new URL` at the price of a few files too many. */
const RELATIVE_PATH = /["'`](\.\.?\/[^"'`\n]*)["'`]/g;
const CODE_FILE = /\.[cm]?[jt]s$/;
const IMPLIED_ENDINGS = ["", ".js", ".json", ".ts", "/index.js", "/index.ts"];

export interface Code {
  /** Absolute, the module first. */
  readonly files: readonly string[];
  readonly digest: string;
}

/** A process runs a module as it first imported it, whatever becomes of the files. */
const codeByModule = new Map<string, Code>();

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function fileMeant(path: string): string | undefined {
  return [...IMPLIED_ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")].find(isFile);
}

export function codeOf(module: string): Code {
  return memo(codeByModule, module, () => {
    const hash = createHash("sha256");
    const files = new Set([realpathSync(fileURLToPath(module))]);
    for (const file of files) {
      const bytes = readFileSync(file);
      hash.update(`${bytes.length} `).update(bytes);
      if (!CODE_FILE.test(file)) continue;
      for (const [, path] of bytes.toString().matchAll(RELATIVE_PATH)) {
        const found = fileMeant(join(dirname(file), path));
        if (found) files.add(realpathSync(found));
      }
    }
    return { files: [...files], digest: hash.digest("hex") };
  });
}

/** Its data and the text of its functions, by which an altered copy of a module's frontend differs from it. */
export function outlineOf(frontend: Frontend, bridges: readonly LinkBridge[]): string {
  const { name, version, suffixes, fileNames, models, decode, lower, libraryImports, rules } = frontend;
  const ofBridges = bridges.map((bridge) => {
    const { name, languages, headers, models, wants, read, generatorOf, embedded, connect } = bridge;
    return [name, languages, headers, models, wants, read, generatorOf, embedded, connect];
  });
  return JSON.stringify(
    [name, version, suffixes, fileNames, models, decode, lower, libraryImports, rules, ofBridges],
    (_, value: unknown) => (typeof value === "function" ? String(value) : value),
  );
}
