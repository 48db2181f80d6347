/**
 * Reads committed files. The repository is not trusted: its configuration can name programs for git to run whenever it
 * looks at the working tree or the index, shows a diff or fetches. So git is only asked for objects that it has.
 */
import { execFile } from "node:child_process";
import { DtgError } from "@dtg/core";

const MOST_BYTES = 1 << 30;
const TIMEOUT_MS = 60_000;
/** Inside a hook these name another repository than the root's. */
const LOCATORS = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"];

export interface TreeEntry {
  readonly mode: string;
  readonly id: string;
}

function git(root: string, args: readonly string[], input = ""): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATORS.includes(name));
  // A partial clone would fetch what it lacks, through a command of the repository's choice.
  const env = { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "", LC_ALL: "C" };
  const options = { env, encoding: "buffer", maxBuffer: MOST_BYTES, timeout: TIMEOUT_MS } as const;
  const all = ["--no-pager", "-c", "core.fsmonitor=false", "-C", root, ...args];
  return new Promise((resolve, reject) => {
    const child = execFile("git", all, options, (error, output, complaint) => {
      if (!error) return resolve(output);
      const cause =
        String(complaint)
          .trim()
          .replace(/^fatal: /, "") || error.message;
      const problem =
        error.code === "ENOENT"
          ? "git is not installed, or not on the PATH"
          : cause.startsWith("not a git repository")
            ? `${root} is not in a git repository`
            : `git failed: ${cause}`;
      reject(new DtgError("input", `${problem}; pass the change as text in 'diff'`, { cause: error }));
    });
    // If git has gone before it reads, its exit tells why.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** The way from the repository's top to the root, which is empty or ends with a slash. */
export async function prefixOf(root: string): Promise<string> {
  return String(await git(root, ["rev-parse", "--show-prefix"])).replace(/\n$/, "");
}

/** The files that a revision has under the root, by their paths from it. */
export async function treeAt(root: string, revision: string): Promise<Map<string, TreeEntry>> {
  if (/^-|\.\.|[\0\r\n:]/.test(revision)) {
    const advice = "name one commit, such as HEAD~1 or main, or pass the text of a diff in 'diff'";
    throw new DtgError("usage", `'${revision}' is not a revision; ${advice}`);
  }
  // As input, the revision is never among git's arguments.
  const answer = String(await git(root, ["cat-file", "--batch-check"], `${revision}^{tree}\n`));
  const [, tree] = /^([0-9a-f]+) tree \d+\n$/.exec(answer) ?? [];
  if (!tree) throw new DtgError("no-match", `the repository has no revision '${revision}'; git log lists its commits`);
  const listing = String(await git(root, ["ls-tree", "-r", "-z", tree]));
  const entries = listing.matchAll(/(\d+) \w+ ([0-9a-f]+)\t([^\0]*)\0/g);
  return new Map(Array.from(entries, ([, mode, id, path]) => [path, { mode, id }]));
}

/** Their contents as they are stored, through no filter. */
export async function blobsOf(root: string, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (ids.length === 0) return blobs;
  const output = await git(root, ["cat-file", "--batch"], ids.map((id) => `${id}\n`).join(""));
  let at = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", at) + 1;
    const [, type, size] = output.toString("utf8", at, start - 1).split(" ");
    if (type !== "blob")
      throw new DtgError("input", `the repository lacks the object ${id}; fetch it, or pass the change in 'diff'`);
    blobs.set(id, output.subarray(start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return blobs;
}
