/** A program that the test command runs may be both a test and the code under test. This tells its parts apart. */
import { isCompiled } from "../paths.ts";

export const C_MAIN = /\bmain\s*\(/;
const JUDGES = /assert|ASSERT|\b(?:CHECK|EXPECT|FAIL)|\b(?:exit|abort)\s*\(|\b(?:test|check)_\w*\s*\(/;
const PYTHON_DEFINITION = /^(?:(?:async\s+)?def (?!main\()|class |import |from )/;
const NO_CODE = /\/\*.*?\*\/|\/\/[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/gs;

/** Each function, declaration and directive of the top level. */
function partsOfC(text: string): string[] {
  const code = text.replace(NO_CODE, (found) => found.replace(/[^\n]/g, " ")).split("\n");
  const parts = [""];
  let depth = 0;
  for (const [at, line] of text.split("\n").entries()) {
    parts[parts.length - 1] += `${line}\n`;
    depth += code[at].split("{").length - code[at].split("}").length;
    if (depth <= 0 && /^\s*(?:#.*)?$|[;}]\s*$/.test(code[at]) && !line.endsWith("\\")) parts.push("");
  }
  return parts;
}

/** Those that decide how the program ends. If the command compares its output, `main` is code like any other. */
export function judgingParts(file: string, text: string, isOutputRead: boolean): string[] {
  const judging = isCompiled(file)
    ? partsOfC(text).filter((part) => JUDGES.test(part) || (!isOutputRead && C_MAIN.test(part)))
    : text.split(/^(?=[^\s)\]}])/m).filter((part) => !PYTHON_DEFINITION.test(part) || JUDGES.test(part));
  return judging.map((part) => part.trim()).filter(Boolean);
}
