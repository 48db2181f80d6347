import type { Entry } from "@dtg/sdk/agent";
import { expect, test } from "vitest";
import { argumentsFrom } from "../src/agent/words.ts";

const about = "";
const parameters: Entry["parameters"] = {
  text: { type: "text", about },
  wholeWord: { type: "boolean", about },
  files: { type: "texts", about },
};
const read = (...words: string[]) => argumentsFrom({ name: "find", parameters } as Entry, words);

test.each([
  [["a", "true", "x.py", "y.py"], { text: "a", wholeWord: "true", files: ["x.py", "y.py"] }],
  [["--whole-word", "a"], { text: "a", wholeWord: "true" }],
  [["--no-whole-word", "--text=b=c"], { text: "b=c", wholeWord: "false" }],
  [["files=x.py", "--files", "y.py", "a == b"], { text: "a == b", files: ["x.py", "y.py"] }],
  [["--", "--text"], { text: "--text" }],
  [['{"files": ["x.py"]}'], { files: ["x.py"] }],
])("reads %j", (words, expected) => {
  expect(read(...words)).toEqual(expected);
});

test.each([
  [["text=a", "--text", "b"], "'text' is given twice"],
  [["files=x", "a", "true", "b"], "'b' is one value too many: find takes text, wholeWord, files"],
  [["{text: 1}"], "not valid JSON"],
])("refuses %j", (words, message) => {
  expect(() => read(...words)).toThrow(message);
});
