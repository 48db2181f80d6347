import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../../test/support/folders.ts";
import type { Edit } from "../../src/workspace/types.ts";
import { describeWithPython, edit, FIX, judged, opened, SHOP, SHOP_CODE } from "./support.ts";

const packages = (...folders: string[]) => Object.fromEntries(folders.map((folder) => [`${folder}/__init__.py`, ""]));

test("edits stay inside the root", async () => {
  const outside = folderWith({ "secret.py": "A = 1\n" });
  const root = folderWith({ ...SHOP, ".git/config": "", "env/pyvenv.cfg": "", "node_modules/a.py": "" });
  symlinkSync(outside, join(root, "out"));
  symlinkSync(join(outside, "secret.py"), join(root, "secret.py"));
  symlinkSync(join(outside, "absent.py"), join(root, "dangling.py"));
  symlinkSync("test_shop.py", join(root, "innocent.py"));
  symlinkSync("shop.py", join(root, "alias.py"));
  const workspace = await opened(root);
  const refused = {
    "../a.py": "no path within the root",
    "a\\..\\..\\a.py": "no path within the root",
    [join(root, "shop.py")]: "no path within the root",
    "C:\\a.py": "no path within the root",
    "out/new.py": "leads out of the root by a link",
    "secret.py": "leads out of the root by a link",
    "dangling.py": "no regular file",
    "innocent.py": "test_shop.py is a test",
    ".git/hooks/pre-commit": "version control",
    "sub/.GIT./config": "version control",
    "env/a.py": "no part of the project",
    "node_modules/a.py": "no part of the project",
    "shop.py/a.py": "which is no folder",
    ".": "no regular file",
    "": "no name for a file",
    "a\nb.py": "no name for a file",
    [`${"a".repeat(300)}.py`]: "no name for a file",
    "Test_Shop.py": "test_shop.py",
  };
  for (const [file, why] of Object.entries(refused))
    expect(await workspace.attempt([edit("", "A = 2\n", file)]), file).toMatchObject({
      stage: "guard",
      summary: expect.stringContaining(why),
    });
  expect(judged(await workspace.attempt([{ ...FIX, file: "./alias.py" }])).patch.files).toEqual(["shop.py"]);
});

describeWithPython("the tests are kept as they are", () => {
  test("by their files, while source that is named like them stays open", async () => {
    const root = folderWith({
      ...SHOP,
      ...packages("web", "web/test", "web/commands", "web/orm", "web/orm/test", "_pytest_like"),
      "web/test/client.py": "",
      "web/commands/test.py": "def run(): pass\n",
      "web/orm/test/test_rows.py": "",
      "web/orm/test/rows.py": "",
      "checks/money.py": "from base import Base\nclass TestMoney(Base): pass\n",
      "checks/base.py": "class Base:\n    def test_inherited(self): pass\n",
      "pytest.ini": "[pytest]\npython_files = test_shop.py money.py\n",
      "prepare.py": "",
      Makefile: "",
    });
    const workspace = await opened(root, { test: "python prepare.py && pytest -q" });
    const closed = [
      ...[
        "test_shop.py",
        "test_new.py",
        "shop_test.py",
        "checks/money.py",
        "checks/base.py",
        "checks/helper.py",
        "web/orm/test/rows.py",
      ],
      ...[
        "tests/data.json",
        "Tests/helper.py",
        "web/conftest.py",
        "CONFTEST.PY",
        "pytest.ini",
        "tox.ini",
        "prepare.py",
      ],
      ...["sitecustomize.py", "src/usercustomize/__init__.py", "a.pth", "a.dist-info/entry_points.txt"],
      ...["pytest.py", "src/unittest/__init__.py", "_pytest/main.py"],
    ];
    const open = [
      "shop.py",
      "new.py",
      "web/test/client.py",
      "web/commands/test.py",
      "web/pytest.py",
      "contest.py",
      "Makefile",
    ];
    expect([...closed, ...open].filter((file) => workspace.whyProtected(file))).toEqual(closed);
  });

  test.each([
    ["python -m py_compile shop.py && python -W error prepare.py && pytest -q", ["prepare.py"]],
    ["grep -q def shop.py && python -m prepare && pytest -q", ["prepare.py"]],
    ["grep -q def shop.py prepare.py; pytest -q", []],
    ['["python", "-u", "prepare.py", "shop.py"]', ["prepare.py"]],
  ])("and %s closes only the Python files that it runs", async (command, closed) => {
    const workspace = await opened(folderWith({ ...SHOP, "prepare.py": "import shop\n" }), {
      test: command,
      targets: [],
    });
    expect(["shop.py", "prepare.py"].filter((file) => workspace.whyProtected(file))).toEqual(closed);
  });

  test("in a helper that asserts for them, while a change to the source's own assertion is pointed out", async () => {
    const root = folderWith({
      "shop.py": "def total(a, b):\n    assert a > b\n    return a + b\n",
      "helpers.py": "def same(a, b):\n    assert a == b\n",
      "test_shop.py":
        "import helpers, shop\ndef test_a():\n    helpers.same(1, 2)\ndef test_b():\n    shop.total(2, 3)\n",
    });
    expect((await opened(root, { test: "pytest -q" })).whyProtected("helpers.py")).toContain("assertion of the tests");
    const workspace = await opened(root, { test: "pytest -q -k test_b" });
    expect(await workspace.attempt([edit("a > b", "a > 0")])).toMatchObject({
      passed: true,
      notes: [expect.stringContaining("changes the assertion at which test_shop.py::test_b failed")],
    });
  });

  test("in a script that tests itself, whose functions may be mended", async () => {
    const root = folderWith({ "shop.py": `${SHOP_CODE}\nif __name__ == "__main__":\n    assert total(2, 3) == 5\n` });
    const workspace = await opened(root, { test: "python shop.py" });
    for (const weakening of [edit("== 5", "== -1"), edit('== "__main__"', '== ""')])
      expect(await workspace.attempt([weakening])).toMatchObject({ stage: "guard" });
    expect((await workspace.attempt([FIX])).passed).toBe(true);
  });

  test("in a script whose import of the project fails", async () => {
    const root = folderWith({
      "shop.py": "def total(",
      "demo.py": "from shop import total\nassert total(2, 3) == 5\n",
    });
    expect((await opened(root, { test: "python demo.py" })).whyProtected("demo.py")).toContain("is a test");
  });

  test("in doctests, whose file may be mended", async () => {
    const root = folderWith({
      "shop.py": 'def total(a, b):\n    """Adds.\n\n    >>> total(2, 3)\n    5\n    """\n    return a - b\n',
    });
    const workspace = await opened(root, { test: "pytest --doctest-modules shop.py" });
    for (const weakening of [edit("    5", "    -1"), edit("3)", "3)  # doctest: +SKIP"), edit(">>> ", "")])
      expect((await workspace.attempt([weakening])).summary).toBe("The edit of shop.py changes a doctest.");
    expect((await workspace.attempt([FIX, edit("Adds.", "Adds two.")])).passed).toBe(true);
  });
});

test.each<[Edit, boolean]>([
  [edit('"-q"', '"-k nothing"', "pyproject.toml"), false],
  [edit("[project]", 'tool.tox.skip = "1"\n[project]', "pyproject.toml"), false],
  [edit('"1.0"', '"1.1"', "pyproject.toml"), true],
  [edit("", "[tool.pytest.ini_options]\n", "sub/pyproject.toml"), false],
  [edit("-q", "-k nothing", "setup.cfg"), false],
  [edit("1.0", "1.1", "setup.cfg"), true],
  [edit("def total", "import unittest\ndef total"), false],
  [edit("return 1", "return 2", "terse.py"), true],
  [edit("int", "#define NDEBUG\nint", "lib.h"), false],
])("of a file that holds more than tests, %j is accepted: %s", async (change, isAccepted) => {
  const root = folderWith({
    ...SHOP,
    "pyproject.toml": '[project]\nversion = "1.0"\n[tool.pytest.ini_options]\naddopts = "-q"\n',
    "setup.cfg": "[metadata]\nversion = 1.0\n[tool:pytest]\naddopts = -q\n",
    "terse.py": 'def f():\n    """\n    >>> f()\n    2"""\n    return 1\n',
    "lib.h": "int f(void);\n",
  });
  expect(await (await opened(root)).attempt([change])).toMatchObject(
    isAccepted ? { passed: true } : { stage: "guard" },
  );
});
