import { execFileSync } from "node:child_process";
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Answer, ask } from "@dtg/agent";
import { buildDTG } from "@dtg/sdk";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { extensionSource } from "../../../test/support/extensions.ts";
import { type Files, folderWith } from "../../../test/support/folders.ts";

const APP = `import fast
def scale(width):
    size = width * 2
    return fast.run(size)
def show(width):
    return str(scale(width))
def greet(name):
    name = name.strip()
    return shout(name)
def shout(text):
    return text.upper()
`;
const EDITED = APP.replace("* 2", "* 3");
const FILES = { "src/app.py": APP, "src/fast.c": extensionSource("fast"), "app.py": "top = 1\n" };
const SCALED = ["app.py:3 app.scale", "fast.c:2 run", "app.py:6 app.show"];

function repository(files: Files = FILES) {
  const top = folderWith(files);
  const git = (...args: string[]): string =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: top,
      encoding: "utf8",
    });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "First");
  return {
    top,
    root: join(top, "src"),
    git,
    write: (file: string, text: string) => writeFileSync(join(top, file), text),
  };
}

async function impact(root: string, args: object = {}): Promise<Answer> {
  const graph = await buildDTG({ root, jobs: 1 });
  onTestFinished(() => graph.close());
  return ask(graph, "diff-impact", args, { tokens: 100_000 });
}

const rows = ({ items }: Answer): string[] => items.map(({ at, text }) => `${at} ${text}`);

describe.each([
  ["a revision", () => ({})],
  ["a text", (git) => ({ diff: git("diff", "HEAD") })],
  ["a text with no context or marks", (git) => ({ diff: git("diff", "-U0", "--no-prefix", "HEAD") })],
  ["a text whose paths start at the root", (git) => ({ diff: git("diff", "--relative=src", "HEAD") })],
] satisfies [string, (git: (...args: string[]) => string) => object][])("given %s", (_, question) => {
  test("an edit is followed into C and back, and nothing above the root counts", async () => {
    const { root, git, write } = repository();
    write("src/app.py", EDITED);
    write("app.py", "top = 2\n");
    const answer = await impact(root, question(git));
    expect(rows(answer)).toEqual(SCALED);
    expect(answer.items).toMatchObject([{ changed: ["size"] }, { crossing: "python→c" }, { crossing: "c→python" }]);
  });

  test("an edit of C reaches Python", async () => {
    const { root, git, write } = repository();
    write("src/fast.c", extensionSource("fast").replace("Long(size)", "Long(size + 1)"));
    expect(rows(await impact(root, question(git)))).toEqual([
      "fast.c:4 run",
      "app.py:4 app.scale",
      "app.py:6 app.show",
    ]);
  });

  test("a removed line is followed by a guess", async () => {
    const { root, git, write } = repository();
    write("src/app.py", APP.replace("    name = name.strip()\n", ""));
    expect((await impact(root, question(git))).items).toMatchObject([
      { at: "app.py:7", text: "app.greet", removedLines: 1 },
      { text: "app.shout", guessed: true },
    ]);
  });

  test("renames, deletions and quoted paths are told apart", async () => {
    const { root, git, write } = repository({ ...FILES, "src/old.py": "gone = 1\n", "src/notes.txt": "a\n" });
    renameSync(join(root, "app.py"), join(root, "né w.py"));
    write("src/né w.py", EDITED);
    for (const file of ["old.py", "notes.txt"]) rmSync(join(root, file));
    git("add", "-A");
    const answer = await impact(root, question(git));
    expect(rows(answer)).toEqual([
      "né w.py renamed from app.py",
      "old.py deleted",
      "né w.py:3 né w.scale",
      "fast.c:2 run",
      "né w.py:6 né w.show",
    ]);
    expect(answer.gaps.map(({ reason }) => reason)).toEqual(["removed-code", "removed-code"]);
  });
});

test("an earlier revision and untracked files count, and line ends do not", async () => {
  const { root, git, write } = repository();
  write("src/app.py", EDITED);
  git("commit", "-qam", "Second");
  write("src/app.py", EDITED.replaceAll("\n", "\r\n"));
  expect((await impact(root)).summary).toBe("no source under the root has changed");
  expect(rows(await impact(root, { revision: "HEAD~1" }))).toEqual(SCALED);
  write("src/extra.py", "limit = 1\n");
  expect(rows(await impact(root))).toEqual(["extra.py added", "extra.py:1 extra"]);
});

test("a changed macro, or a literal within a long expression, is followed", async () => {
  const c = "#define STEP(v) ((v) + 1)\nint next(int v) {\n  return STEP(v);\n}\nint same(int v) { return v; }\n";
  const python = "SIZES = [\n    1,\n]\nOTHER = 2\ndef first():\n    return SIZES[0]\ndef other():\n    return OTHER\n";
  const { root, write } = repository({ "src/step.c": c, "src/sizes.py": python });
  write("src/step.c", c.replace("+ 1", "+ 2"));
  write("src/sizes.py", python.replace("1,", "4,"));
  const reached = (await impact(root)).items.filter((item) => item.reached);
  expect(reached.map(({ text }) => text).sort()).toEqual(["next", "sizes.first"]);
});

test("nothing that the repository's configuration names is run", async () => {
  const { top, root, git, write } = repository({ ...FILES, ".gitattributes": "* diff=own filter=own\n" });
  write("src/app.py", EDITED);
  const mark = join(top, "ran");
  const settings = ["diff.external", "diff.own.textconv", "diff.own.command", "core.fsmonitor", "core.pager"];
  for (const name of [...settings, "filter.own.clean", "filter.own.smudge"]) git("config", name, `touch '${mark}'; :`);
  expect(rows(await impact(root))).toEqual(SCALED);
  expect(existsSync(mark)).toBe(false);
  // Git's own comparison does run them.
  git("diff", "HEAD");
  expect(existsSync(mark)).toBe(true);
});

test("a partial clone does not fetch what it lacks", async () => {
  const { top, git, write } = repository();
  write("src/app.py", EDITED);
  git("commit", "-qam", "Second");
  git("config", "uploadpack.allowFilter", "true");
  const clone = join(folderWith({}), "clone");
  git("clone", "-q", "--filter=blob:none", pathToFileURL(top).href, clone);
  const mark = join(clone, "ran");
  git("-C", clone, "config", "remote.origin.uploadpack", `touch '${mark}'; git-upload-pack`);
  await expect(impact(join(clone, "src"), { revision: "HEAD~1" })).rejects.toThrow("pass the change");
  expect(existsSync(mark)).toBe(false);
  git("-C", clone, "show", "HEAD~1:src/app.py");
  expect(existsSync(mark)).toBe(true);
});

test("a text needs no repository", async () => {
  const diff = "--- a/src/app.py\n+++ b/src/app.py\n@@ -3 +3 @@\n-    size = width\n+    size = width * 2\n";
  const root = join(folderWith(FILES), "src");
  expect(rows(await impact(root, { diff }))).toEqual(SCALED);
  await expect(impact(root)).rejects.toThrow("is not in a git repository; pass the change as text");
});

test("no git is a clear error", async () => {
  const { root } = repository();
  vi.stubEnv("PATH", folderWith({}));
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(impact(root)).rejects.toThrow("git is not installed");
});

test.each([
  [{ revision: "--output=stolen" }, "'--output=stolen' is not a revision"],
  [{ revision: "HEAD~1..HEAD" }, "name one commit"],
  [{ revision: "nowhere" }, "the repository has no revision 'nowhere'"],
  [{ revision: "HEAD", diff: "x" }, "either 'revision' or 'diff'"],
  [{ diff: "just words" }, "'diff' names no file"],
  [{ diff: "--- a/app.py\n+++ b/app.py\n@@ -1,5 +1,5 @@\n-a\nb\n" }, "'diff' is not a unified diff"],
  [{ diff: "--- a/src/app.py\n+++ b/src/app.py\n@@ -1 +1 @@\n-import fast\n+import slow\n" }, "apply the diff first"],
])("%j says how to correct the call", async (args, message) => {
  await expect(impact(repository().root, args)).rejects.toThrow(message);
});
