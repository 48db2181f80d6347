import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { type Files, folderWith, writeFiles } from "../../../../test/support/folders.ts";
import { describeNeeding } from "../../../../test/support/requirements.ts";
import type { WorkspaceOptions } from "../../src/workspace/types.ts";
import {
  describeWithPython,
  edit,
  FIX,
  idsOf,
  opened,
  PYTHON,
  SHOP,
  SHOP_CODE,
  SHOP_TESTS,
  stampsIn,
  TOTAL,
} from "./support.ts";

const SRC_LAYOUT = { "src/shop/__init__.py": SHOP_CODE, "test_shop.py": SHOP_TESTS };
const SRC_FIX = { ...FIX, file: "src/shop/__init__.py" };

/** Gives its `site-packages`. */
function makeEnvironment(folder: string): string {
  execFileSync(PYTHON, ["-m", "venv", "--without-pip", folder]);
  return join(folder, "lib", readdirSync(join(folder, "lib"))[0], "site-packages");
}

async function expectMended(root: string, options: Partial<WorkspaceOptions>, fix = FIX): Promise<void> {
  const stamps = stampsIn(root);
  const workspace = await opened(root, options);
  expect(workspace.baseline, workspace.baseline.feedback).toMatchObject({
    targets: [{ outcome: "failed" }],
    passing: [expect.any(String)],
  });
  expect(await workspace.attempt([fix])).toMatchObject({ passed: true, feedback: "" });
  expect(stampsIn(root)).toEqual(stamps);
}

describeWithPython("the copy's code is what runs", () => {
  const finder = (root: string) => `import importlib.util, sys
class Finder:
    def find_spec(name, path=None, target=None):
        if name == "shop":
            return importlib.util.spec_from_file_location(name, "${root}/src/shop/__init__.py")
sys.meta_path.insert(0, Finder)
`;

  test.each<[string, (root: string) => Files]>([
    ["an editable install by path", (root) => ({ "shop.pth": `${root}/src\n` })],
    [
      "an editable install by finder",
      (root) => ({ "shop.pth": "import shop_finder\n", "shop_finder.py": finder(root) }),
    ],
    ["a plain install", () => ({ "shop/__init__.py": SHOP_CODE, "shop/_version.py": "" })],
  ])("despite %s", async (kind, installed) => {
    const generated = kind === "a plain install" ? "import shop._version\n" : "";
    const root = folderWith({ ...SRC_LAYOUT, "test_shop.py": generated + SHOP_TESTS });
    writeFiles(makeEnvironment(join(root, ".venv")), installed(root));
    await expectMended(root, { test: ".venv/bin/python -m unittest" }, SRC_FIX);
  });

  test("despite a PYTHONPATH, or a test, that names the user's tree", async () => {
    const root = folderWith(SRC_LAYOUT);
    await expectMended(root, { test: "pytest", env: { PYTHONPATH: join(root, "src") } }, SRC_FIX);
    await expectMended(root, { test: "PYTHONPATH=src pytest" }, SRC_FIX);
    writeFiles(root, { "test_shop.py": `import sys; sys.path.insert(0, "${root}/src")\n${SHOP_TESTS}` });
    await expectMended(root, { test: "pytest" }, SRC_FIX);
  });

  test("despite bytecode that Python never checks", async () => {
    const root = folderWith(SHOP);
    execFileSync(PYTHON, ["-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", root]);
    await expectMended(root, { test: "pytest" });
  });

  test.each<(root: string) => WorkspaceOptions["test"]>([
    (root) => `pytest "${root}/test_shop.py"`,
    (root) => `cd ${root.replace(" ", "\\ ")} && pytest -q | tail -1`,
    (root) => ["pytest", `--rootdir=${root}`, root],
    () => '["pytest", "-k", "total or double"]',
    () => "../python -m unittest",
  ])("whatever the form of the command (%#)", async (command) => {
    const root = join(folderWith({}), "my shop");
    writeFiles(root, SHOP);
    symlinkSync(PYTHON, join(root, "../python"));
    await expectMended(root, { test: command(root) });
  });
});

describeWithPython("a run", () => {
  test("writes through no link, and into no virtual environment", async () => {
    const outside = folderWith({ "data.txt": "data" });
    const writer = `import sysconfig
for path in ["absolute/a.txt", "relative/a.txt", "out/data.txt", "file.txt", sysconfig.get_path("purelib") + "/new.py"]:
    with open(path, "r+" if path.endswith(".txt") else "w") as file:
        file.write("written")
`;
    const root = folderWith({ ...SHOP, "test_shop.py": writer + SHOP_TESTS, "data/a.txt": "a" });
    makeEnvironment(join(root, ".venv"));
    const links = {
      absolute: join(root, "data"),
      relative: `../${basename(root)}/data`,
      out: outside,
      "file.txt": join(outside, "data.txt"),
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    const stamps = stampsIn(outside);
    await expectMended(root, { test: ". .venv/bin/activate && python -m unittest" });
    expect(stampsIn(outside)).toEqual(stamps);
  });

  test("finds nothing that an earlier one left, and loses nothing that it removed", async () => {
    const outside = folderWith({ "a.txt": "mine" });
    const untidy = `import os, shutil, tempfile
assert open("data/a.txt").read() == "a"
shutil.rmtree("data")
os.symlink("${outside}", "data")
os.makedirs("left/locked")
os.chmod("left", 0o500)
os.mkdir(tempfile.gettempdir() + "/left")
`;
    const root = folderWith({ ...SHOP, "test_shop.py": untidy + SHOP_TESTS, "data/a.txt": "a" });
    const workspace = await opened(root, { test: "pytest test_shop.py" });
    await workspace.attempt([edit("", "", "shop/__init__.py")]);
    expect((await workspace.attempt([FIX])).passed).toBe(true);
    expect(readdirSync(outside)).toEqual(["a.txt"]);
  });

  test("lacks the variables that are taken away", async () => {
    vi.stubEnv("SHOP_KEY", "secret");
    onTestFinished(() => void vi.unstubAllEnvs());
    const root = folderWith({ "test_key.py": "import os\ndef test_key():\n    assert 'SHOP_KEY' not in os.environ\n" });
    expect((await opened(root, { test: "pytest" })).baseline.failing).toHaveLength(1);
    expect((await opened(root, { test: "pytest", env: { SHOP_KEY: undefined } })).baseline.failing).toEqual([]);
  });

  test("goes by the tree as it was copied, and apply then refuses", async () => {
    const root = folderWith(SHOP);
    const workspace = await opened(root, { test: "pytest" });
    writeFiles(root, { "shop.py": "# mine\n" });
    const trial = await workspace.attempt([FIX]);
    expect([idsOf(workspace.baseline.targets), trial.passed]).toEqual([[TOTAL], true]);
    await expect(workspace.apply(trial)).rejects.toThrow("shop.py has changed since it was copied");
  });

  test.each<[Partial<WorkspaceOptions>, string]>([
    [{ test: "pytset -q" }, "cannot run 'pytset': it is not on the PATH"],
    [{ test: "true && pytset" }, "pytset: command not found"],
    [{ test: "pytest -k nothing" }, "the test command ran no test"],
    [{ test: "pytest test_shoq.py" }, "test_shoq.py"],
    [
      { test: "echo import absent > setup.py; python setup.py build && pytest" },
      "fails before any test: ModuleNotFoundError",
    ],
    [{ test: "python absent.py" }, "absent.py"],
    [{ test: "['pytest']" }, "must be a line for the shell, or a JSON list"],
    [{ test: " " }, "must be a line for the shell"],
    [{ test: "pytest", build: "echo no compiler; false" }, "the build fails with no patch: no compiler"],
    [{ test: "pytest", timeout: -1 }, "timeout must be a number of seconds above 0"],
  ])("that cannot work, as %j, is an error", async (options, message) => {
    await expect(opened(folderWith(SHOP), options)).rejects.toMatchObject({
      name: "DtgError",
      message: expect.stringContaining(message),
    });
  });
});

describeNeeding(["git"], "the copy of a repository", () => {
  test("has its history, and takes what git writes", async () => {
    const root = folderWith(SHOP);
    const commit = "git -c user.name=a -c user.email=a@example.org commit -qm first";
    execFileSync("sh", ["-c", `git init -q && git add . && ${commit}`], { cwd: root });
    const stamps = stampsIn(root);
    const { baseline } = await opened(root, {
      test: "git show HEAD:shop.py | grep total && git tag new && git status",
    });
    expect([baseline.failing, stampsIn(root)]).toEqual([[], stamps]);
  });
});

function ownTemporaryFolder(): string {
  const folder = folderWith({});
  vi.stubEnv("TMPDIR", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

test("the copy is removed on close, after an error and on a signal", async () => {
  const [root, started] = [folderWith(SHOP), join(folderWith({}), "started")];
  const temporary = ownTemporaryFolder();
  const workspace = await opened(root);
  expect(readdirSync(temporary)).toHaveLength(1);
  await workspace.close();
  await expect(workspace.attempt([FIX])).rejects.toThrow("the workspace is closed");
  await expect(opened(root, { build: "false" })).rejects.toThrow("the build fails");

  const controller = new AbortController();
  const opening = opened(root, { test: `touch ${started}; sleep 600`, signal: controller.signal });
  await expect.poll(() => existsSync(started), { timeout: 30_000 }).toBe(true);
  controller.abort(new Error("enough"));
  await expect(opening).rejects.toThrow("enough");
  expect(readdirSync(temporary)).toEqual([]);
});

test("the copy is removed if dtg is killed", async () => {
  const scratch = new URL("../../src/workspace/copy/scratch.ts", import.meta.url).href;
  const code = `const { makeScratch } = await import("${scratch}"); console.log(makeScratch("${folderWith({})}").folder); process.stdin.resume();`;
  const child = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", code]);
  const folder = String((await once(child.stdout, "data"))[0]).trim();
  expect(readdirSync(dirname(folder))).toContain(basename(folder));
  child.kill("SIGKILL");
  await expect.poll(() => existsSync(folder), { timeout: 30_000 }).toBe(false);
});
