import { describe, expect, test } from "vitest";
import { parseSelector } from "../../src/api/selector-syntax.ts";

const FILES = ["src/a.py", "v@2/my file.py"];
const parse = (text: string) => parseSelector(text, (name) => FILES.includes(name));

describe("well-formed selectors", () => {
  test.each([
    ["resize.size", { form: "variable", name: "resize.size" }],
    ["größe.<lambda2>.名前", { form: "variable", name: "größe.<lambda2>.名前" }],
    ["my-script.x->y", { form: "variable", name: "my-script.x", parts: [{ kind: "field", name: "y" }] }],
    ["arg:f#url", { form: "arg", name: "f", argument: "url" }],
    ["arg:f#0@a.py:3", { form: "arg", name: "f", argument: 0, place: { file: "a.py", line: 3 } }],
    ["ret:f@v@2/my file.py", { form: "ret", name: "f", place: { file: "v@2/my file.py" } }],
    ["x@src/a.py:12", { form: "variable", name: "x", place: { file: "src/a.py", line: 12 } }],
    ["src/a.py:12", { form: "line", place: { file: "src/a.py", line: 12 } }],
    ["v@2/my file.py:7:x", { form: "line", name: "x", place: { file: "v@2/my file.py", line: 7 } }],
  ])("%s", (text, expected) => {
    expect(parse(text)).toEqual({ parts: [], ...expected });
  });

  test("parts chain, and a key may hold the grammar's own marks", () => {
    expect(parse(String.raw`param:f.x["a@b:1]\""]['it\'s'][0][*]->y`).parts).toEqual([
      { kind: "key", name: 'a@b:1]"' },
      { kind: "key", name: "it's" },
      { kind: "index", index: 0 },
      { kind: "any" },
      { kind: "field", name: "y" },
    ]);
  });

  test("a key that looks like a line number is a key", () => {
    expect(parse('urls["host:80:x"]')).toEqual({
      form: "variable",
      name: "urls",
      parts: [{ kind: "key", name: "host:80:x" }],
    });
  });
});

test.each([
  ["", "expected a name at the end"],
  ["param:", "expected a name at the end"],
  ["parm:f.x", '"parm:" is none of param:, arg: and ret:, and no line number follows it'],
  ["ret:f#0", "only arg: takes a #position or #name"],
  ["arg:f#-1", "expected a position from 0 or a name after #"],
  ["f.x[k]", `expected ["key"], [0], [*] or ->field at '[k]'`],
  ["f.x@", "expected a file after @"],
  ["f x", "unexpected text at ' x'"],
  ["src/a.py", "a file needs a line, as in src/a.py:12"],
  ["src/a.py:0", "lines count from 1"],
  ["src/a.py:3:14", "a line is followed by a variable, not a column, as in src/a.py:3:x"],
])("'%s' is malformed", (text, problem) => {
  expect(() => parse(text)).toThrow(
    expect.objectContaining({ code: "bad-selector", message: `bad selector '${text}': ${problem}` }),
  );
});
