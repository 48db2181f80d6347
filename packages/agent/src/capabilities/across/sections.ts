/** Parts that an answer about several things at once is made of. */
import type { Location } from "@dtg/core";
import type { Item } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { functionLabel, isTestFile } from "../../program/functions.ts";
import { placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";

/** So that the first page has some of every section, however long one is. */
const LEADING = 3;
/** A test that is more calls away says little about the function. */
const FARTHEST_TEST = 4;

export function interleaved(sections: readonly (readonly Item[])[]): Item[] {
  return [
    ...sections.flatMap((items) => items.slice(0, LEADING)),
    ...sections.flatMap((items) => items.slice(LEADING)),
  ];
}

export function lineItem(program: Program, location: Pick<Location, "file" | "line">, is: string): Item {
  return { at: placeOf(location), text: program.code(location), is };
}

export function onePerLine(items: readonly Item[]): Item[] {
  const seen = new Set<string>();
  return items.filter(({ at }) => !seen.has(at) && seen.add(at));
}

/** Those outside tests, the surest first. */
export function callerItems(program: Program, callee: number): Item[] {
  const calls = program.index(callGraphOf).to(callee);
  const items = calls
    .filter(({ site }) => !isTestFile(site.file))
    .sort((a, b) => Number(a.confidence === "guessed") - Number(b.confidence === "guessed"))
    .map(({ caller, site, confidence }) => ({
      ...lineItem(program, site, "caller"),
      in: functionLabel(program, caller),
      ...(program.languageOf(caller) !== program.languageOf(callee) && {
        crossing: `${program.languageOf(caller)}→${program.languageOf(callee)}`,
      }),
      ...(confidence === "guessed" && { guessed: true }),
    }));
  return onePerLine(items);
}

/** The functions of test files that call it, nearest first. */
export function testItems(program: Program, callee: number): Item[] {
  const graph = program.index(callGraphOf);
  const distances = new Map([[callee, 0]]);
  const items: Item[] = [];
  for (const [row, distance] of distances) {
    for (const { caller, site, confidence } of distance < FARTHEST_TEST ? graph.to(row) : []) {
      if (distances.has(caller) || confidence === "guessed") continue;
      distances.set(caller, distance + 1);
      if (isTestFile(site.file)) items.push({ at: placeOf(site), text: functionLabel(program, caller), is: "test" });
    }
  }
  return items;
}
