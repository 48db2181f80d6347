import { join } from "node:path";
import { python } from "@dtg/lang-python";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { type BuildOptions, buildDTG, DtgError, type Progress } from "../src/index.ts";

async function refusal(options: unknown): Promise<string> {
  const outcome = await buildDTG(options as BuildOptions).catch((error: unknown) => error);
  expect(outcome).toBeInstanceOf(DtgError);
  return (outcome as DtgError).message;
}

test.each([
  [undefined, 'buildDTG takes options, such as { root: "." }'],
  [{}, "the option root must be the path of a folder or a file"],
  [{ root: ".", jobs: 0 }, "the option jobs must be a whole number of at least 1"],
  [{ root: ".", exclude: "tests" }, "the option exclude must be a list of patterns"],
  [{ root: ".", cache: true }, "the option cache must be a folder or false"],
  [{ root: ".", library: [] }, "unknown option library; the options are root, include, exclude, libraries,"],
  [{ root: ".", frontends: [7] }, "the option frontends must be a list of frontends"],
  [{ root: ".", frontends: ["./no/such.js"] }, "cannot load the frontend ./no/such.js"],
  [{ root: ".", models: [{ language: "pyhton" }] }, "there are models for pyhton, but the languages are python"],
  [{ root: ".", c: [] }, "the option c must be an object { includeFolders?,"],
  [{ root: ".", c: { include: [] } }, "unknown option c.include; the options are c.includeFolders, c.defines,"],
  [{ root: ".", c: { includeFolders: "inc" } }, "the option c.includeFolders must be a list of folders"],
  [{ root: ".", c: { defines: { A: null } } }, "the option c.defines must be a list such as"],
  [{ root: ".", c: { defines: ["=1"] } }, "cannot define '=1': write NAME, NAME=text"],
  [{ root: ".", c: { defines: ["A=1\n#error"] } }, "on one line"],
  [{ root: ".", c: { undefines: ["A=1"] } }, "cannot undefine 'A=1'"],
  [{ root: ".", c: { includeFolders: ["no/such"] } }, "no such include folder: no/such"],
  [{ root: ".", c: { includeFolders: ["package.json"] } }, "the include folder package.json is not a folder"],
  [{ root: ".", c: { compileCommands: "no/such" } }, "no such compilation database: no/such"],
  [{ root: "no/such" }, "no such folder or file: no/such"],
  [{ root: ".", libraries: ["no/such"] }, "no such library folder: no/such"],
])("refusal %#", async (options, message) => {
  expect(await refusal(options)).toContain(message);
});

test("a root with no sources is refused in one line", async () => {
  const root = folderWith({ "notes.txt": "" });
  expect(await refusal({ root })).toBe(`no source files (.py, .pyi, .c, .h) in ${root}`);
  const file = join(root, "notes.txt");
  expect(await refusal({ root: file })).toBe(`${file} is not a source file (.py, .pyi, .c, .h)`);
});

test("progress goes through the stages in order", async () => {
  const seen: string[] = [];
  const onProgress = ({ stage, done, total }: Progress) => seen.push(`${stage} ${done}/${total}`);
  await buildDTG({ root: folderWith({ "a.py": "", "b.py": "" }), cache: false, onProgress });
  expect(seen).toEqual(["discover 2/2", "lower 1/2", "lower 2/2", "link 0/1", "link 1/1", "graph 0/1", "graph 1/1"]);
});

test.each(["discover", "lower", "link"])("a signal raised during %s stops the build", async (at) => {
  const controller = new AbortController();
  const reason = new Error("enough");
  const onProgress = ({ stage }: Progress) => stage === at && controller.abort(reason);
  const root = folderWith({ "a.py": "", "b.py": "" });
  await expect(buildDTG({ root, cache: false, onProgress, signal: controller.signal })).rejects.toBe(reason);
});

test("a user's model replaces the guess about outside code", async () => {
  const root = folderWith({ "a.py": "import vault\ndef f(secret):\n    print(vault.seal(secret))\n" });
  const query = { from: "param:f.secret", to: "arg:print" };
  const models = [{ language: "python", functions: [{ name: "vault.seal", params: "x", returns: "builtins.str" }] }];
  expect((await buildDTG({ root })).flow(query).verdict).toBe("found");
  expect((await buildDTG({ root, models })).flow(query).verdict).toBe("none");
});

test("a frontend that throws costs only its own files", async () => {
  const lower = () => {
    throw new Error("out of order");
  };
  const frontend = { ...python, name: "broken", suffixes: [".broken"], models: { language: "broken" }, lower };
  const graph = await buildDTG({ root: folderWith({ "a.py": "x = 1", "b.broken": "" }), frontends: [frontend] });
  expect(graph.select("a.x")).not.toEqual([]);
  expect(graph.diagnostics).toMatchObject([
    { reason: "frontend-failed", message: "the frontend broken failed: out of order", location: { file: "b.broken" } },
  ]);
});
