/** What makes a unit likely to be changed, whatever the report says. */
import { type Codebase, TOP_LEVEL, type Unit } from "./codebase.ts";
import type { Links } from "./links.ts";
import type { Signal } from "./signal.ts";

const BRANCH = /^\s*(?:\}\s*)?(?:if|elif|else|for|while|except|case|switch)\b/;

const signalOf = (units: readonly Unit[], value: (unit: Unit) => number | boolean): Signal => ({
  values: Float64Array.from(units, (unit) => Number(value(unit))),
});
/** 1 at about 150. */
const magnitude = (count: number): number => Math.log1p(count) / 5;

export function priors({ units, files }: Codebase) {
  const branches = units.map(() => 0);
  for (const { owners, lines } of files)
    owners.forEach(({ index }, at) => {
      if (BRANCH.test(lines[at] ?? "")) branches[index]++;
    });
  return {
    isTest: signalOf(units, ({ file }) => file.standing === "test"),
    isAside: signalOf(units, ({ file }) => file.standing === "aside"),
    isVendored: signalOf(units, ({ file }) => file.standing === "vendored"),
    isTopLevel: signalOf(units, ({ name }) => name === TOP_LEVEL),
    size: signalOf(units, ({ size }) => magnitude(size)),
    branches: signalOf(units, ({ index }) => magnitude(branches[index])),
    fileSize: signalOf(units, ({ file }) => magnitude(file.lines.length / 20)),
  };
}

export function linkPriors({ units }: Codebase, callees: Links, callers: Links) {
  return {
    calleeCount: signalOf(units, ({ index }) => magnitude(callees[index].length)),
    callerCount: signalOf(units, ({ index }) => magnitude(callers[index].length)),
  };
}
