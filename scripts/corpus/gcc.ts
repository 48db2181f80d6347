/** Asks gcc which functions a project defines. It only checks syntax, so nothing of the project is built or run. */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join, normalize } from "node:path";

export interface CompiledFunction {
  readonly file: string;
  readonly line: number;
  readonly name: string;
}

export interface Compiled {
  readonly functions: readonly CompiledFunction[];
  readonly files: number;
  /** Those for another platform, or that need a library that this machine lacks. */
  readonly failedFiles: number;
}

/** A line of `-aux-info` for a definition, up to the first name that a list of parameters follows. */
const DEFINITION = /^\/\* (.+?):(\d+):[NO]F \*\/.*?(\w+) \((?!\*)/gm;
const PYTHON_HEADERS = "import sysconfig; print(sysconfig.get_path('include'))";

export function compile(root: string, flags: readonly string[]): Compiled {
  const python = execFileSync("python3", ["-I", "-c", PYTHON_HEADERS], { encoding: "utf8" }).trim();
  const sources = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".c"));
  const scratch = mkdtempSync(join(tmpdir(), "dtg-coverage-"));
  const listing = join(scratch, "functions");
  const functions = new Map<string, CompiledFunction>();
  let failedFiles = 0;
  try {
    for (const source of sources.sort()) {
      const args = ["-fsyntax-only", "-w", "-aux-info", listing, "-isystem", python, ...flags, source];
      const { status, error } = spawnSync("gcc", args, { cwd: root, stdio: "ignore" });
      if (error) throw error;
      if (status !== 0) {
        failedFiles++;
        continue;
      }
      for (const [, path, line, name] of readFileSync(listing, "utf8").matchAll(DEFINITION)) {
        const file = normalize(path);
        if (!isAbsolute(file)) functions.set(`${file} ${name}`, { file, line: Number(line), name });
      }
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return { functions: [...functions.values()], files: sources.length, failedFiles };
}
