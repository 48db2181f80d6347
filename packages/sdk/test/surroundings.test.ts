import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { c as frontend } from "@dtg/lang-c";
import { describe, expect, test } from "vitest";
import { folderWith, writeFiles } from "../../../test/support/folders.ts";
import { discover } from "../src/discover/discover.ts";
import type { COptions } from "../src/index.ts";
import { settingsWith } from "../src/options.ts";
import { Neighbourhood } from "../src/surroundings/neighbourhood.ts";
import { planSurroundings } from "../src/surroundings/plan.ts";

function survey(root: string, c?: COptions) {
  const settings = settingsWith({ root, c });
  const { sources } = discover(settings);
  const { plan, diagnostics } = planSurroundings(settings, sources);
  // As a worker gets it.
  const around = new Neighbourhood(structuredClone(plan), sources);
  const of = (path: string) => around.of(path, frontend);
  const readable = (...paths: string[]) => paths.filter((path) => of("a.c").read(path));
  return { of, readable, diagnostics };
}

/** A project in `app`, with two folders beside it. */
function tree() {
  const top = folderWith({
    "app/a.c": "",
    "app/b.c": "",
    "app/c.c": "",
    "app/inc/a.h": "",
    "app/m.py": "",
    "app/.gitignore": "config.h",
    "app/config.h": "",
    "app/table.inc": "1, 2",
    "app/blob.inc": "\0",
    "app-sdk/api.h": "",
    "other/other.h": "",
  });
  return { top, root: join(top, "app"), sdk: join(top, "app-sdk") };
}

describe("reading", () => {
  test("any text file in the root is read, once", () => {
    const { of, readable } = survey(tree().root);
    expect(of("a.c").paths).toEqual(["a.c", "b.c", "c.c", "inc/a.h"]);
    const paths = ["table.inc", "config.h", "blob.inc", "inc", "none.h", "", "a\0.h", "inc/../a.c"];
    expect(readable(...paths)).toEqual(["table.inc", "config.h"]);
    expect(of("a.c").read("table.inc")).toBe(of("b.c").read("table.inc"));
    expect(of("a.c")).toBe(of("inc/a.h"));
  });

  test("only the folders that were named are read outside it", () => {
    const { top, root, sdk } = tree();
    const other = join(top, "other/other.h");
    symlinkSync(other, join(root, "link.h"));
    symlinkSync(join(top, "other"), join(root, "linked"));
    symlinkSync(other, join(sdk, "link.h"));
    symlinkSync("table.inc", join(root, "inner.inc"));
    const outside = ["../other/other.h", other, join(sdk, "api.h"), "link.h", "linked/other.h", "../app-sdk/link.h"];
    const paths = [...outside, "inner.inc", "../app-sdk/api.h"];
    expect(survey(root).readable(...paths)).toEqual(["inner.inc"]);
    const named = survey(root, { includeFolders: [sdk, "inc", root] });
    expect(named.readable(...paths)).toEqual(["inner.inc", "../app-sdk/api.h"]);
    expect(named.of("a.c").includeFolders).toEqual(["../app-sdk", "inc", "."]);
  });

  test("the folder of a single file is its root", () => {
    const { of, readable } = survey(join(tree().root, "a.c"));
    expect(of("a.c").paths).toEqual(["a.c"]);
    expect(readable("inc/a.h", "../other/other.h")).toEqual(["inc/a.h"]);
  });
});

test("defines may be a record", () => {
  const { of } = survey(tree().root, { defines: { A: "x", B: 2, C: true, D: false, E: "", F: 1 }, undefines: ["F"] });
  expect(of("a.c")).toMatchObject({ defines: ["A=x", "B=2", "C=1", "D=0", "E="], undefines: ["F"] });
});

describe("compile_commands.json", () => {
  function withDatabase() {
    const { root, sdk } = tree();
    const directory = join(root, "build");
    const commands = [
      { directory, file: "../a.c", command: `cc -I../inc -isystem '${sdk}' -Igone -DA="x y" -UB -c ../a.c` },
      { directory, file: join(root, "b.c"), arguments: ["cc", "-I", ".", "-DB"] },
      { directory: "..", file: "c.c", arguments: ["cc", "-Ibuild", "-DB"] },
      { directory, file: "../c.c", arguments: ["cc", "-DLATER"] },
    ];
    writeFiles(directory, { "compile_commands.json": JSON.stringify(commands) });
    return { root, sdk, directory };
  }

  test("one that is found gives each file its flags, and opens no folder", () => {
    const { of, readable, diagnostics } = survey(withDatabase().root);
    expect(of("a.c")).toMatchObject({ includeFolders: ["inc"], defines: ["A=x y"], undefines: ["B"] });
    expect(of("b.c")).toMatchObject({ includeFolders: ["build"], defines: ["B"] });
    expect(of("c.c")).toBe(of("b.c"));
    expect(of("inc/a.h")).toMatchObject({ includeFolders: ["inc", "build"], defines: [] });
    expect([readable("../app-sdk/api.h"), diagnostics]).toEqual([[], []]);
  });

  test("naming it, or the folder, opens a folder outside the root", () => {
    const { root, sdk, directory } = withDatabase();
    for (const options of [{ compileCommands: directory }, { includeFolders: [sdk] }]) {
      const { of, readable } = survey(root, options);
      expect(of("a.c").includeFolders.toSorted()).toEqual(["../app-sdk", "inc"]);
      expect(readable("../app-sdk/api.h", "../other/other.h")).toEqual(["../app-sdk/api.h"]);
    }
  });

  test("options win over it, and can turn it off", () => {
    const { root } = withDatabase();
    expect(survey(root, { defines: ["B=2"] }).of("a.c")).toMatchObject({ defines: ["A=x y", "B=2"], undefines: [] });
    expect(survey(root, { compileCommands: false }).of("a.c").defines).toEqual([]);
  });

  test.each([
    ["[{", "is not valid JSON"],
    ["{}", "is not a list of commands"],
    ["[null]", "entry 1 is not an object"],
    ['[{"command": "cc"}]', 'entry 1 has no "file"'],
    ['[{"file": "a.c"}]', 'neither "arguments" nor "command"'],
    ['[{"file": "a.c", "arguments": [1]}]', "not a list of strings"],
    [`[{"file": "a.c", "command": "cc '"}]`, "unclosed quote"],
  ])("%s is a warning if found, and an error if named", (text, problem) => {
    const root = folderWith({ "a.c": "", "compile_commands.json": text });
    expect(survey(root).diagnostics).toMatchObject([
      { severity: "warning", reason: "bad-compile-commands", message: expect.stringContaining(problem) },
    ]);
    expect(() => survey(root, { compileCommands: join(root, "compile_commands.json") })).toThrow(problem);
  });

  test("one made in another folder is pointed out", () => {
    const text = JSON.stringify([{ directory: folderWith({}), file: "a.c", command: "cc a.c" }]);
    const { diagnostics } = survey(folderWith({ "a.c": "", "compile_commands.json": text }));
    expect(diagnostics).toMatchObject([{ reason: "unused-compile-commands" }]);
  });
});
