/** Reports with known fixes, and the graphs of the code that they were filed against. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildDTG, type ProjectGraph } from "@dtg/sdk";

const FOLDER = fileURLToPath(new URL("../../.bench/locate", import.meta.url));

export interface KnownFix {
  readonly id: string;
  /** `owner/name`. */
  readonly repo: string;
  readonly commit: string;
  readonly issue: string;
  readonly files: readonly string[];
  /** Each `path:Class.method`. */
  readonly functions: readonly string[];
}

export function readArguments(args: string[]): { repos: string; words: string[] } {
  const { values, positionals } = parseArgs({ args, options: { repos: { type: "string" } }, allowPositionals: true });
  if (values.repos === undefined) throw new Error("--repos must name the folder that holds the clones, as OWNER/NAME");
  if (positionals.length === 0) throw new Error("name a file of reports with known fixes");
  return { repos: values.repos, words: positionals };
}

export function readFixes(file: string): KnownFix[] {
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.filter((line) => line.trim() !== "").map((line) => JSON.parse(line));
}

/** Runs git in the clone `REPOS/owner/name`. */
export function git(repos: string, repo: string, ...args: string[]): Buffer {
  const clone = join(repos, repo);
  if (!existsSync(clone)) throw new Error(`there is no clone of ${repo} at ${clone}`);
  return execFileSync("git", ["-C", clone, ...args], { maxBuffer: 2 ** 30, stdio: "pipe" });
}

function checkOut(repos: string, { repo, commit }: KnownFix): string {
  if (!/^[\da-f]{40}$/.test(commit)) throw new Error(`${commit} is no commit's hash`);
  const root = join(FOLDER, commit);
  if (existsSync(root)) return root;
  const draft = `${root}.draft`;
  rmSync(draft, { recursive: true, force: true });
  // Without a repository of its own, the copy would be hidden by this project's .gitignore.
  mkdirSync(join(draft, ".git"), { recursive: true });
  execFileSync("tar", ["-x", "-C", draft], { input: git(repos, repo, "archive", commit) });
  renameSync(draft, root);
  return root;
}

/** Each commit's graph with its reports, one at a time. */
export async function* graphsOf(repos: string, fixes: readonly KnownFix[]): AsyncGenerator<[ProjectGraph, KnownFix[]]> {
  for (const commit of new Set(fixes.map((fix) => fix.commit))) {
    const own = fixes.filter((fix) => fix.commit === commit);
    const graph = await buildDTG({ root: checkOut(repos, own[0]) });
    try {
      yield [graph, own];
    } finally {
      await graph.close();
    }
  }
}
