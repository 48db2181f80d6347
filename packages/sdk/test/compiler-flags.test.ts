import { expect, test } from "vitest";
import { flagsIn, overlay, splitCommand } from "../src/surroundings/compiler-flags.ts";

test.each([
  ["cc  -c a.c", ["cc", "-c", "a.c"]],
  [String.raw`cc -DV=\"1.0\" -I'a b' -Ic\ d`, ["cc", '-DV="1.0"', "-Ia b", "-Ic d"]],
  [String.raw`cc "-DS=\"a\n\"" '-DT="\"' ""`, ["cc", String.raw`-DS="a\n"`, String.raw`-DT="\"`, ""]],
  ["cc -DA=$(date) -DB=`id`", ["cc", "-DA=$(date)", "-DB=`id`"]],
  [
    String.raw`"C:\VS 17\cl.exe" /I..\inc /I"a b\\" /DV=\"1\"`,
    [String.raw`C:\VS 17\cl.exe`, String.raw`/I..\inc`, "/Ia b\\", '/DV="1"'],
  ],
  ["cc -I'open", undefined],
])("%s is split", (command, words) => {
  expect(splitCommand(command)).toEqual(words);
});

test("folders come in the order of the search, and the last flag for a macro wins", () => {
  const words = "cc -isystem s -I a -Ib -iquoteq -D A -DB=1 -UA -U C -DC=2 -DB=3 -DF(x)=x -D1 /Data/a.c -I".split(" ");
  expect(flagsIn(words)).toEqual({
    includeFolders: ["q", "a", "b", "s"],
    defines: ["B=3", "C=2", "F(x)=x"],
    undefines: ["A"],
  });
});

test("MSVC's flags may start with a slash", () => {
  expect(flagsIn(["sccache", "CL.EXE", String.raw`/Ia\b`, "/I", "c", "/DA=1", "-DB", "/UC", "/c", "a.c"])).toEqual({
    includeFolders: ["a/b", "c"],
    defines: ["A=1", "B"],
    undefines: ["C"],
  });
});

test("an overlay is searched first, and wins", () => {
  const base = { includeFolders: ["a", "b"], defines: ["A=1", "B", "D"], undefines: ["C"] };
  expect(overlay(base, { includeFolders: ["b"], defines: ["A=2", "C"], undefines: ["B"] })).toEqual({
    includeFolders: ["b", "a"],
    defines: ["A=2", "D", "C"],
    undefines: ["B"],
  });
});
