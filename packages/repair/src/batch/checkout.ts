/** An instance's files. Only its one commit is fetched: a clone's later history holds the solution. */
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { join, resolve } from "node:path";
import { DtgError, runCommand } from "@dtg/sdk";
import type { Instance } from "./instances.ts";

export interface CheckoutOptions {
  /** A folder of clones or bare mirrors, which are only read. With it, nothing is fetched from GitHub. */
  readonly repos?: string;
  /** A folder in which to keep what is fetched from GitHub. By default nothing is kept. */
  readonly downloads?: string;
  readonly signal?: AbortSignal;
}

/** The user's hooks and line endings would make other files than those that the harness patches. */
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "core.autocrlf=false",
  "core.eol=lf",
  "gc.auto=0",
  "maintenance.auto=false",
];

/** A hook or an alias that starts dtg has these set, and they would lead git to the user's own repository. */
export const NO_OUTER_REPOSITORY = {
  GIT_DIR: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
};
const ENVIRONMENT = {
  ...NO_OUTER_REPOSITORY,
  GIT_TERMINAL_PROMPT: "0",
  GIT_NO_LAZY_FETCH: "1",
  GIT_LFS_SKIP_SMUDGE: "1",
};

class Git {
  constructor(
    private readonly folder: string,
    private readonly signal?: AbortSignal,
  ) {}

  async #run(args: readonly string[]) {
    const command = ["git", ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
    const run = await runCommand({ root: this.folder, command, env: ENVIRONMENT, signal: this.signal });
    this.signal?.throwIfAborted();
    return run;
  }

  async must(purpose: string, ...args: string[]): Promise<void> {
    const { status, output, stopped } = await this.#run(args);
    if (status !== 0) throw new DtgError("input", `cannot ${purpose}: ${stopped ?? output.trim()}`);
  }

  /** The commit's whole hash, if the repository has it. */
  async find(repository: string, commit: string): Promise<string | undefined> {
    const { output } = await this.#run([
      `--git-dir=${repository}`,
      "rev-parse",
      "-q",
      "--verify",
      `${commit}^{commit}`,
    ]);
    return /^[\da-f]{40,64}$/m.exec(output)?.[0];
  }

  fetch(source: string, refspec: string, into = ".git"): Promise<void> {
    // Earlier protocols give out only the tips of branches.
    const fetch = ["-c", "protocol.version=2", `--git-dir=${into}`, "fetch", "-q", "--depth=1", "--no-tags"];
    return this.must(`fetch from ${source}`, ...fetch, "--no-recurse-submodules", "--", source, refspec);
  }
}

async function fromClone(git: Git, repos: string, { repo, commit }: Instance): Promise<[string, string]> {
  const names = [repo.replace("/", "__"), repo, repo.split("/")[1]];
  const clones = names
    .flatMap((name) => [join(name, ".git"), `${name}.git`, name])
    .map((name) => resolve(repos, name))
    .filter((path) => existsSync(path.endsWith(".git") ? path : join(path, "HEAD")));
  if (clones.length === 0) throw new DtgError("input", `${repos} has no clone named ${names.join(" or ")}`);
  for (const clone of clones) {
    const hash = await git.find(clone, commit);
    if (hash) return [clone, hash];
  }
  throw new DtgError("input", `${clones[0]} has no commit ${commit}`);
}

async function fromGitHub(
  git: Git,
  downloads: string | undefined,
  { repo, commit }: Instance,
): Promise<[string, string]> {
  const url = `https://github.com/${repo}.git`;
  if (downloads === undefined) return [url, commit];
  const mirror = resolve(downloads, `${repo}.git`);
  if (!(await git.find(mirror, commit))) {
    await git.must(`make ${mirror}`, "init", "-q", "--bare", "--template=", mirror);
    // The next fetch then brings only what differs from the commits that have a name here.
    await git.fetch(url, `${commit}:refs/commits/${commit}`, mirror);
  }
  return [mirror, commit];
}

/** Makes the folder `root`. */
export async function checkOut(instance: Instance, root: string, options: CheckoutOptions): Promise<void> {
  const { repos, downloads, signal } = options;
  await mkdir(root);
  const git = new Git(root, signal);
  await git.must("start a repository", "init", "-q", "--template=");
  const [source, hash] = await (repos === undefined
    ? fromGitHub(git, downloads, instance)
    : fromClone(git, repos, instance));
  await git.fetch(source, hash);
  await git.must(`check out ${hash}`, "checkout", "-q", "--detach", hash);
  if (!instance.revealed?.patch.trim()) return;
  const patch = join(root, ".git", "tests.diff");
  await writeFile(patch, instance.revealed.patch);
  await git.must("apply test_patch", "apply", "--whitespace=nowarn", patch);
  await rm(patch);
}
