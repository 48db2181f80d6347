/** Compares the calls of a run with those of a static graph. docs/accuracy.md defines each figure. */

import { type CodeIndex, type GraphTables, isNative, LINK_KINDS, NONE, spanAt } from "@dtg/core";
import { isTestFile } from "../../packages/agent/src/program/functions.ts";
import type { DistinctCall } from "./observed.ts";

type LinkKind = (typeof LINK_KINDS)[number];

export interface Ratio {
  readonly count: number;
  readonly of: number;
}

export const MEASURES = ["recall", "outsideTests", "bySite", "through", "targets", "writtenTargets"] as const;
export type Score = Readonly<Record<(typeof MEASURES)[number], Ratio>>;

/** Two functions, with each observed call from one to the other. */
export interface Pair {
  /** A row of the functions, or `NONE`. */
  readonly caller: number;
  /** Empty if the graph lacks it. A native name can be bound to several functions. */
  readonly callees: readonly number[];
  readonly inTests: boolean;
  readonly calls: DistinctCall[];
}

export function scoreCalls(index: CodeIndex, calls: readonly DistinctCall[]): { score: Score; missed: Pair[] } {
  const direct = pairsOf(
    index,
    calls.filter(({ through }) => through === undefined),
  );
  const indirect = pairsOf(
    index,
    calls.filter(({ through }) => through !== undefined),
  );
  const isFound = (pair: Pair): boolean => isLinked(index, pair, ["call"]);
  const score: Score = {
    recall: ratio(direct, isFound),
    outsideTests: ratio(
      direct.filter(({ inTests }) => !inTests),
      isFound,
    ),
    bySite: pool(direct.map((pair) => recallBySite(index, pair))),
    through: ratio(indirect, (pair) => isLinked(index, pair, ["call", "handed"])),
    ...targetsPerSite(index.tables),
  };
  return { score, missed: direct.filter((pair) => !isFound(pair)) };
}

export function poolScores(scores: readonly Score[]): Score {
  return Object.fromEntries(MEASURES.map((measure) => [measure, pool(scores.map((score) => score[measure]))])) as Score;
}

export function isLinked(index: CodeIndex, { caller, callees }: Pair, kinds: readonly LinkKind[]): boolean {
  const { links } = index.tables;
  const fits = (link: number) => callees.includes(links.callee[link]) && kinds.includes(LINK_KINDS[links.kind[link]]);
  return caller !== NONE && index.linksFrom(caller).some(fits);
}

function ratio<Item>(items: readonly Item[], holds: (item: Item) => boolean): Ratio {
  return { count: items.filter(holds).length, of: items.length };
}

function pool(ratios: readonly Ratio[]): Ratio {
  return ratios.reduce((sum, { count, of }) => ({ count: sum.count + count, of: sum.of + of }), { count: 0, of: 0 });
}

function pairsOf(index: CodeIndex, calls: readonly DistinctCall[]): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const call of calls) {
    const caller = index.functionOf(call.caller);
    const callees = index.calleesOf(call.callee);
    const key = JSON.stringify([caller === NONE ? call.caller : caller, callees.length === 0 ? call.callee : callees]);
    const inTests = isTestFile(call.caller.file) || (!isNative(call.callee) && isTestFile(call.callee.file));
    const pair = pairs.get(key) ?? { caller, callees, inTests, calls: [] };
    pair.calls.push(call);
    pairs.set(key, pair);
  }
  return [...pairs.values()];
}

function recallBySite(index: CodeIndex, { caller, callees, calls }: Pair): Ratio {
  const isCall = (link: number) => LINK_KINDS[index.tables.links.kind[link]] === "call";
  const sites = new Map(calls.map(({ site }) => [JSON.stringify(site), site]));
  return ratio(
    [...sites.values()],
    (site) => caller !== NONE && callees.some((callee) => index.linksAt(caller, site, callee).some(isCall)),
  );
}

/** `with f():` calls `f`, enters and exits, one after the other and all at one range of source. */
const STEP_OF_WITH = /\.__a?(enter|exit)__$/;

/** A site is one call at a range of source in one function, however many instances the function has. */
function targetsPerSite(tables: GraphTables): Pick<Score, "targets" | "writtenTargets"> {
  const { links, calls, spans, functions } = tables;
  const rangeOf = (span: number): string => {
    const { line, column, endLine, endColumn } = spanAt(tables, span);
    return `${spans.file[span]} ${line} ${column} ${endLine} ${endColumn}`;
  };
  const written = new Set(Array.from(calls.span, rangeOf));
  const sites = new Map<string, { callees: Set<number>; isWritten: boolean }>();
  for (let link = 0; link < links.count; link++) {
    if (LINK_KINDS[links.kind[link]] !== "call") continue;
    const range = rangeOf(links.span[link]);
    const step = STEP_OF_WITH.exec(functions[links.callee[link]].name)?.[1];
    const key = `${links.caller[link]} ${range} ${step}`;
    const site = sites.get(key) ?? { callees: new Set(), isWritten: !step && written.has(range) };
    site.callees.add(links.callee[link]);
    sites.set(key, site);
  }
  const all = [...sites.values()];
  const mean = (some: typeof all): Ratio => pool(some.map(({ callees }) => ({ count: callees.size, of: 1 })));
  return { targets: mean(all), writtenTargets: mean(all.filter(({ isWritten }) => isWritten)) };
}
