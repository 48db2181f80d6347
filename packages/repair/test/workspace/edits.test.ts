import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type Files, folderWith, writeFiles } from "../../../../test/support/folders.ts";
import { describeNeeding } from "../../../../test/support/requirements.ts";
import { applyChanges } from "../../src/workspace/patch/apply.ts";
import { changesOf } from "../../src/workspace/patch/changes.ts";
import { patchOf } from "../../src/workspace/patch/diff.ts";
import type { Edit } from "../../src/workspace/types.ts";
import { edit, opened, read, SHOP_CODE } from "./support.ts";

const bytes = (text: string) => Buffer.from(text, "latin1");
const changes = (files: Files, edits: readonly Edit[]) =>
  changesOf(edits, { admit: (file) => file, read: (file) => (file in files ? Buffer.from(files[file]) : undefined) });
const after = (text: string, ...edits: Edit[]) =>
  changes({ "shop.py": bytes(text) }, edits)[0].after.toString("latin1");

/** The file before, the search, the replacement and the file after. Each character of a file is a byte. */
const FORMS: Record<string, readonly [string, string, string, string]> = {
  CRLF: ["a\r\nb\r\nc\r\n", "a\nb", "a\nx\ny", "a\r\nx\r\ny\r\nc\r\n"],
  "a search that starts at the end of a line": ["a\r\nb\r\n", "\nb", "\nx", "a\r\nx\r\n"],
  "mixed endings": ["a\r\nb\nc\r\n", "a\nb\nc\n", "a\nb\nx\n", "a\r\nb\nx\r\n"],
  "CRLF in the edit alone": ["a\nb\n", "a\r\nb", "a\r\nx", "a\nx\n"],
  "trailing space": ["a  \nb\t\nc\n", "a\nb\nc", "a\nb\nx", "a  \nb\t\nx\n"],
  "no final newline": ["a\nb", "b\n", "b\nc\n", "a\nb\nc"],
  "a byte order mark": ["\xef\xbb\xbfa\nb\n", "a", "é", "\xef\xbb\xbf\xc3\xa9\nb\n"],
  "Latin-1": ["# coding: latin-1\na = '\xe9'\n", "'é'", "'ü'", "# coding: latin-1\na = '\xfc'\n"],
  "Latin-1 that is all ASCII so far": ["# coding: latin-1\na = 1\n", "= 1", "= 'ü'", "# coding: latin-1\na = '\xfc'\n"],
  "undeclared Latin-1": ["/* \xe9 */\na\n", "a", "b", "/* \xe9 */\nb\n"],
  "KOI8-R": ["# coding: koi8_r\na = '\xc4'\n", "д", "да", "# coding: koi8_r\na = '\xc4\xc1'\n"],
  "Shift JIS": ["# coding: shift_jis\na = '\x82\xa0'\n", "あ", "い", "# coding: shift_jis\na = '\x82\xa2'\n"],
  "an encoding that Node lacks": ["# coding: cp437\na = '\x82'\n", "a =", "b =", "# coding: cp437\nb = '\x82'\n"],
  "signs of regular expressions": ["f(.*)\n", "(.*)", "($&$1)", "f($&$1)\n"],
  "lines that look like a diff's": ["-- a\n++ b\n", "-- a\n", "@@ c\n", "@@ c\n++ b\n"],
};

describe("an edit", () => {
  test.each(Object.entries(FORMS))("keeps to a file with %s", (_, [before, search, replace, expected]) => {
    expect(after(before, edit(search, replace))).toBe(expected);
  });

  test("is placed by its line in the file as it was", () => {
    expect(after("x\ny\nx\n", edit("y", "y\ny\ny"), { ...edit("x", "z"), line: 3 })).toBe("x\ny\ny\ny\nz\n");
  });

  test.each<[Edit[], string]>([
    [
      [edit("def total(a, b):\n    return a-c", "")],
      "Line 2 is the first that differs.\n1| def total(a, b):\n2|     return a - b",
    ],
    [[edit("def double(a):\n\treturn a * 2", "")], "They differ only in their indentation.\n5| def double(a):"],
    [[edit("return a", "")], "Edit 1: the search text is in shop.py 2 times, at lines 2, 6."],
    [[{ ...edit("return a", ""), line: 4 }], "2 times"],
    [[edit("a - b", "x"), edit("return a -", "y")], "Edits 2 and 1 overlap at line 2 of shop.py."],
    [[edit("a - b", "a - b")], "The edits change nothing."],
    [[], "The edits change nothing."],
    [[edit(" \n", "x")], "only white space"],
    [[edit("", "x")], "shop.py exists already."],
    [[edit("a", "b", "shops.py")], "shops.py does not exist."],
    [[edit("", "a", "new.py"), edit("a", "b", "new.py")], "takes one edit"],
    [[edit("", "a", "new"), edit("", "b", "new/a.py")], "both a file and a folder"],
    [[edit("a", "€", "old.py")], 'is text in Latin-1, which cannot hold "€"'],
    [[edit("a", "b", "blob")], "is not a text file"],
  ])("%j is refused with its cause", (edits, message) => {
    expect(() => changes({ "shop.py": SHOP_CODE, "old.py": "# coding: l1\na\n", blob: "a\0" }, edits)).toThrow(message);
  });
});

describe("parsing", () => {
  const FILES = {
    "shop.py": SHOP_CODE,
    "old.py": "def f(:\n    pass\nA = 1\n",
    "lib.c": '#include "each.h"\nint f(int n) {\n  return n;\n}\n',
    "each.h": "#define OPEN {\n#define CLOSE }\n",
  };

  test.each<[Edit, string]>([
    [edit("a - b", "(a - b"), "shop.py:2 does not parse after the edits"],
    [
      edit("    return a - b", "    c = a\n      return c"),
      "shop.py:3 does not parse after the edits: Unexpected indentation.",
    ],
    [edit("    return a - b", "return a"), "Expected an indented block."],
    [edit("A = 1", "A = = 1", "old.py"), "old.py:3 does not parse"],
    [edit("", "def (", "new.py"), "new.py:1 does not parse"],
    [edit("return n;", "return n +;", "lib.c"), "lib.c:3 does not parse"],
  ])("refuses %j", async (broken, message) => {
    const trial = await (await opened(folderWith(FILES))).attempt([broken]);
    expect(trial).toMatchObject({ stage: "syntax", summary: expect.stringContaining(message) });
  });

  test("overlooks an error that was there, and knows the project's macros", async () => {
    const edits = [edit("A = 1", "A = 2", "old.py"), edit("return n;", "if (n) { n++; CLOSE\n  return n;", "lib.c")];
    expect(await (await opened(folderWith(FILES))).attempt(edits)).toMatchObject({ kind: "parsed", passed: true });
  });
});

describeNeeding(["git", "patch"], "the diff", () => {
  const NAMES = ["with space.py", "é/日本.py", 'quo"te.py', "-dash.py"];
  const files = {
    ...Object.fromEntries(Object.values(FORMS).map(([before], index) => [`${index}.py`, bytes(before)])),
    ...Object.fromEntries(NAMES.map((name) => [name, "a\n"])),
    "emptied.py": "a\n",
    "empty.py": "",
  };
  const edits = [
    ...Object.values(FORMS).map(([, search, replace], index) => edit(search, replace, `${index}.py`)),
    ...NAMES.flatMap((name) => [edit("a", "b", name), edit("", "new", `new folder/${name}`)]),
    edit("a\n", "", "emptied.py"),
    edit("", "a\n", "empty.py"),
    edit("", "", "pkg/__init__.py"),
  ];

  test.each([
    ["git", "apply"],
    ["patch", "-p1"],
  ])("gives the same bytes through %s %s, in a folder of a repository", (program, flag) => {
    const repository = folderWith({});
    const cwd = join(repository, "part");
    spawnSync("git", ["init", "-q"], { cwd: repository });
    writeFiles(cwd, files);
    const expected = changes(files, edits);
    const { status, stderr, stdout } = spawnSync(program, [flag], {
      cwd,
      input: patchOf(expected).bytes,
      encoding: "utf8",
    });
    expect(status, stdout + stderr).toBe(0);
    for (const { file, after } of expected) expect(readFileSync(join(cwd, file)), file).toEqual(after);
  });

  test("is shown as text, and says which lines it replaces", () => {
    const file = bytes("# coding: latin-1\na = '\xe9'\nb\nc\nd\n");
    const patch = patchOf(changes({ "shop.py": file }, [edit("é", "ü"), edit("c\nd", "c\nnew\nd")]));
    expect(patch.diff).toContain("-a = 'é'\n+a = 'ü'\n");
    expect(patch).toMatchObject({
      added: 2,
      removed: 1,
      edited: [
        { line: 2, endLine: 2 },
        { line: 4, endLine: 4 },
      ],
    });
  });
});

describe("applying", () => {
  const FILES = { "a.py": "a\n", "z.py": "z\n" };
  const patch = changes(FILES, [edit("a", "b", "a.py"), edit("", "new\n", "new/n.py"), edit("z", "y", "z.py")]);

  test("writes every file, and keeps its mode", () => {
    const root = folderWith(FILES);
    chmodSync(join(root, "a.py"), 0o751);
    applyChanges(root, patch);
    expect(["a.py", "new/n.py", "z.py"].map((file) => read(root, file))).toEqual(["b\n", "new\n", "y\n"]);
    expect(statSync(join(root, "a.py")).mode & 0o777).toBe(0o751);
    expect(readdirSync(root)).toEqual(["a.py", "new", "z.py"]);
  });

  test.each<[string, (root: string) => void, string]>([
    [
      "a file has changed",
      (root) => writeFileSync(join(root, "z.py"), "mine\n"),
      "z.py has changed since it was copied",
    ],
    [
      "a new file's name is taken",
      (root) => mkdirSync(join(root, "new/n.py"), { recursive: true }),
      "new/n.py has changed",
    ],
    ["a folder has become a link", (root) => symlinkSync(folderWith({}), join(root, "new")), "new/n.py has changed"],
    ["a file cannot be written", (root) => writeFileSync(join(root, "new"), ""), "the patch is not applied"],
  ])("writes nothing if %s", (_, meddle, message) => {
    const root = folderWith(FILES);
    meddle(root);
    const names = readdirSync(root);
    expect(() => applyChanges(root, patch)).toThrow(message);
    expect([read(root, "a.py"), readdirSync(root)]).toEqual(["a\n", names]);
  });
});
