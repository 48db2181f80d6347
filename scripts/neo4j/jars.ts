/** Neo4j's jars, which Maven resolves into `.neo4j/` the first time that they are wanted. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { problemWith } from "../programs.ts";

const POM = fileURLToPath(new URL("pom.xml", import.meta.url));
const STORE = fileURLToPath(new URL("../../.neo4j", import.meta.url));
const COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies";

/** Runs a program to its end. A failure carries the last that it printed. */
export function runToEnd(program: string, args: readonly string[], options: { cwd?: string; env?: NodeJS.ProcessEnv }) {
  return new Promise<string>((resolve, reject) => {
    execFile(program, args, { ...options, maxBuffer: 1 << 26 }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else reject(new Error(`${program} failed (${error.code}):\n${stdout.slice(-2000)}\n${stderr.slice(0, 2000)}`));
    });
  });
}

/** The class path of the server and of `neo4j-admin`. */
export async function neo4jClassPath(): Promise<string> {
  // Named for the pom, so that a new version is resolved afresh.
  const folder = join(STORE, `jars-${createHash("sha256").update(readFileSync(POM)).digest("hex").slice(0, 12)}`);
  if (!existsSync(folder)) await resolveInto(folder);
  return join(folder, "*");
}

async function resolveInto(folder: string): Promise<void> {
  const problem = problemWith("mvn");
  if (problem) throw new Error(`cannot resolve Neo4j: ${problem}`);
  mkdirSync(STORE, { recursive: true });
  const draft = mkdtempSync(join(STORE, "draft-"));
  try {
    const options = ["-DincludeScope=runtime", `-DoutputDirectory=${draft}`];
    await runToEnd("mvn", ["--batch-mode", "--quiet", "--file", POM, COPY_GOAL, ...options], {});
    renameSync(draft, folder);
  } catch (error) {
    // Another process may have finished first.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
