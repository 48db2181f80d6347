/** What makes a unit likely to be changed, whatever the report says. */

import { TOP_LEVEL } from "../naming.ts";
import { type Codebase, isTest, type Unit } from "./codebase.ts";
import type { Signal } from "./signal.ts";

const BRANCH = /^\s*(?:\}\s*)?(?:if|elif|else|for|while|except|case|switch)\b/;
const COMMENT = /^\s*(?:#|\/[/*]|\*(?:\s|\/|$))/;

/** 1 at about 150. */
const magnitude = (count: number): number => Math.log1p(count) / 5;

export function priors({ units, files }: Codebase) {
  const counts = units.map(() => ({ lines: 0, code: 0, branches: 0 }));
  for (const { owners, lines } of files) {
    let isInDocstring = false;
    owners.forEach(({ index }, at) => {
      const [line, count] = [lines[at], counts[index]];
      const quotes = line.split('"""').length - 1;
      if (line.trim() === "") return;
      count.lines++;
      if (quotes % 2 === 1) isInDocstring = !isInDocstring;
      if (quotes > 0 || isInDocstring || COMMENT.test(line)) return;
      count.code++;
      if (BRANCH.test(line)) count.branches++;
    });
  }
  const signalOf = (value: (unit: Unit, count: (typeof counts)[number]) => number | boolean): Signal => ({
    values: Float64Array.from(units, (unit) => Number(value(unit, counts[unit.index]))),
  });
  return {
    isTest: signalOf(isTest),
    isAside: signalOf(({ file }) => file.standing === "aside"),
    isVendored: signalOf(({ file }) => file.standing === "vendored"),
    isTopLevel: signalOf(({ name }) => name === TOP_LEVEL),
    isConstructor: signalOf(({ ownName }) => ownName === "__init__" || ownName === "__new__"),
    size: signalOf((_, { code }) => magnitude(code)),
    branches: signalOf((_, { branches }) => magnitude(branches)),
    // A public function's manual matches many reports, though the work is done elsewhere.
    documentation: signalOf((_, { lines, code }) => magnitude(lines) - magnitude(code)),
    fileSize: signalOf(({ file }) => magnitude(file.lines.length / 20)),
  };
}
