/** Copies the user's tree, such that nothing in the copy leads back into it or out of it. */
import { chmodSync, mkdirSync, readFileSync, readlinkSync, type Stats, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { pathWithin, realPathOf, stampOf, statsOf } from "../paths.ts";
import { standInFor } from "./environments.ts";
import { copyFile, copyTime, entriesOf, namesIn, pacer } from "./files.ts";
import type { Relocation } from "./relocation.ts";

/** Never copied: bytecode names the user's files, and a runner's cache changes which tests it picks. */
const CACHES = new Set(["__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".testmondata"]);
/** Copied only if a command names them. */
const BULKY = new Set([".hg", ".svn", ".bzr", ".jj", ".tox", ".nox", ".cache", "node_modules"]);
/** A link may lead to a disk of data. What is larger than this is left out. */
const MAX_LINKED_BYTES = 256 * 2 ** 20;
const MAX_LINKED_FILES = 20_000;

/** What a build system writes names the sources by their full paths, and so would build the user's tree. */
const BUILD_MARKS = ["CMakeCache.txt", "build.ninja", "config.status"];
const BUILD_FILE = /^(?:(?:GNU)?makefile.*|libtool|config\.status|CMakeCache\.txt)$|\.(?:mk|make|cmake|ninja|d|sh)$/i;
const BUILD_OUTPUT = /\.(?:txt|ts|la|Po|Plo|rsp|internal)$/;
const RUNNER_FILE = /^(?:conftest\.py|\.?pytest\.(?:ini|toml)|tox\.ini)$/;
const MAX_RELOCATED_BYTES = 16 * 2 ** 20;

export interface Copied {
  /** The stamp that each of the user's files had. */
  readonly stamps: Map<string, string>;
  /** What the user has in the files whose copies name another root. */
  readonly relocated: Map<string, Buffer>;
  readonly notes: string[];
}

function isTooLarge(folder: string): boolean {
  let [bytes, files] = [0, 0];
  for (const [, { size }] of entriesOf(folder)) {
    bytes += size;
    if (bytes > MAX_LINKED_BYTES || ++files > MAX_LINKED_FILES) return true;
  }
  return false;
}

class Copier implements Copied {
  readonly stamps = new Map<string, string>();
  readonly relocated = new Map<string, Buffer>();
  readonly notes: string[] = [];
  /** The folders that are copied, each with its copy: the root, and those that links lead to. */
  readonly #places: (readonly [from: string, to: string])[];

  constructor(
    private readonly relocation: Relocation,
    private readonly named: ReadonlySet<string>,
    private readonly pace: () => Promise<void>,
  ) {
    this.#places = [[relocation.root, relocation.copy]];
  }

  async folder(from: string, path: string, isBuilt: boolean): Promise<void> {
    const to = join(this.relocation.copy, path);
    const names = namesIn(from);
    if (path && names.includes("pyvenv.cfg")) return standInFor(from, to, (text) => this.relocation.toCopy(text));
    const isBulky = BULKY.has(basename(path)) || names.includes("conda-meta");
    if (path && isBulky && ![...this.named].some((name) => `${name}/`.startsWith(`${path}/`))) return;
    mkdirSync(to, { recursive: true });
    const isGit = path.split("/").includes(".git") && names.includes("HEAD") && names.includes("objects");
    if (isGit) {
      // Git reads the history where it is, and writes new objects here.
      mkdirSync(join(to, "objects/info"), { recursive: true });
      writeFileSync(join(to, "objects/info/alternates"), `${join(from, "objects")}\n`);
    }
    const holdsBuild = isBuilt || BUILD_MARKS.some((mark) => names.includes(mark));
    for (const name of names) {
      if (CACHES.has(name) || (isGit && ["objects", "worktrees", "lfs"].includes(name))) continue;
      await this.pace();
      await this.#entry(join(from, name), path ? `${path}/${name}` : name, holdsBuild);
    }
  }

  async #entry(from: string, path: string, isBuilt: boolean): Promise<void> {
    const stats = statsOf(from);
    try {
      if (stats?.isDirectory()) await this.folder(from, path, isBuilt);
      else if (stats?.isSymbolicLink()) await this.#link(from, path);
      else if (stats?.isFile()) this.#file(from, path, stats, isBuilt);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EACCES") this.notes.push(`${path} cannot be read, and is left out of the copy.`);
      else if (code !== "ENOENT") throw error;
    }
  }

  async #link(from: string, path: string): Promise<void> {
    const to = join(this.relocation.copy, path);
    const direct = realPathOf(from);
    const target = statsOf(direct)?.isSymbolicLink() ? realPathOf(resolve(dirname(from), readlinkSync(from))) : direct;
    for (const [original, copy] of this.#places) {
      const inner = pathWithin(original, target);
      if (inner !== undefined) return symlinkSync(relative(dirname(to), join(copy, inner)) || ".", to);
    }
    const stats = statsOf(target);
    if (!stats || stats.isSymbolicLink()) return;
    const isEnvironment = statsOf(join(target, "pyvenv.cfg")) !== undefined;
    const holdsRoot = pathWithin(target, this.relocation.root) !== undefined;
    if (holdsRoot || stats.size > MAX_LINKED_BYTES || (!isEnvironment && isTooLarge(target))) {
      this.notes.push(`${path} links to more than can be copied from outside the project, and is left out.`);
      return;
    }
    this.#places.push([target, to]);
    await this.#entry(target, path, false);
  }

  #file(from: string, path: string, stats: Stats, isBuilt: boolean): void {
    const [to, name] = [join(this.relocation.copy, path), basename(path)];
    if (name === ".git" && !this.#staysInside(from)) return;
    copyFile(from, to, stats);
    this.stamps.set(path, stampOf(stats));
    const mayNameRoot = BUILD_FILE.test(name) || RUNNER_FILE.test(name) || (isBuilt && BUILD_OUTPUT.test(name));
    if (!(mayNameRoot || this.named.has(path) || path === ".git/config") || stats.size > MAX_RELOCATED_BYTES) return;
    const bytes = readFileSync(to);
    const text = bytes.toString();
    const moved = this.relocation.toCopy(text);
    if (moved === text || bytes.includes(0) || !bytes.equals(Buffer.from(text))) return;
    this.relocated.set(path, bytes);
    chmodSync(to, 0o600);
    writeFileSync(to, moved);
    chmodSync(to, stats.mode);
    copyTime(to, stats);
  }

  /** A worktree's `.git` is a file that names the repository, to which git would write. */
  #staysInside(gitFile: string): boolean {
    const [, folder] = /^gitdir: (\..*)/.exec(readFileSync(gitFile, "utf8")) ?? [];
    return folder !== undefined && pathWithin(this.relocation.root, resolve(dirname(gitFile), folder)) !== undefined;
  }
}

/** `named` are the paths that the commands name. */
export async function copyTree(
  relocation: Relocation,
  named: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<Copied> {
  const copier = new Copier(relocation, named, pacer(signal));
  await copier.folder(relocation.root, "", false);
  return copier;
}
