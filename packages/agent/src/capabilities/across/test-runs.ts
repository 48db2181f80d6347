/** Tells what tests did, from the overlay. It runs nothing. */
import {
  addTo,
  CONFIDENCES,
  isFailing,
  lackedCalls,
  lineRanges,
  spanLocation,
  TEST_OUTCOMES,
  type TestRow,
} from "@dtg/core";
import { capability, type Finding, type Item } from "../../ask/capability.ts";
import { clipped } from "../../ask/tokens.ts";
import { functionLabel } from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { failingFirst, TEST, testsNamed } from "../../program/runs.ts";
import { callItem } from "../calls/walk.ts";

const MESSAGE_LENGTH = 300;
const MOST_FRAMES = 6;
const MOST_RANGES = 12;

export const testRuns = capability({
  name: "test-runs",
  group: "across",
  means: "What recorded tests did: failures, calls that the static graph lacks, and the functions and lines that ran.",
  useWhen: "Tests were run by dtg observe or run-test, and you want to start from what happened.",
  proves: "All that is listed happened in the latest run of those tests.",
  doesNotProve:
    "That code which did not run cannot, or that a stale test still ends as it did. Lines of C are not seen.",
  parameters: { test: { ...TEST, about: `${TEST.about}; by default all` } },
  run(program, { test }) {
    const tests = test ? testsNamed(program, test) : (program.tables.overlay?.tests ?? []);
    if (tests.length > 0) return testFinding(program, tests);
    return { summary: "no test has been recorded; dtg observe records them", scope: "no search", items: [] };
  },
});

export function testFinding(program: Program, tests: readonly TestRow[]): Finding {
  const outcomes = TEST_OUTCOMES.flatMap((wanted) => {
    const count = tests.filter(({ outcome }) => outcome === wanted).length;
    return count > 0 ? `${count} ${wanted}` : [];
  });
  const missed = missedItems(program, tests);
  const ran = functionItems(program, tests);
  const stale = tests.filter((test) => test.stale).length;
  const summary = [
    tests.length === 1
      ? `${tests[0].id}: ${tests[0].outcome}`
      : [counted(tests.length, "test"), ...outcomes].join(", "),
    `${counted(ran.length, "function")} ran`,
    `the static graph lacked ${counted(missed.length, "call")}`,
    ...(stale > 0 ? [`${stale} stale, as code has changed since`] : []),
  ];
  const followed = failingFirst(tests).find(({ sightings }) => sightings.length > 0);
  return {
    summary: summary.join("; "),
    scope: ["the project's Python, without imports.", ...new Set(tests.flatMap(({ limits }) => limits))].join(" "),
    items: [
      ...tests.filter(isFailing).map((test) => failureItem(program, test)),
      ...missed,
      ...(followed ? sightingItems(program, followed) : []),
      ...ran,
    ],
  };
}

function failureItem(program: Program, { id, outcome, failure, stale }: TestRow): Item {
  const frames = failure?.frames ?? [];
  const last = frames.at(-1);
  return {
    at: last ? placeOf(last) : id.split("::")[0],
    text: last ? program.code(last) : "",
    test: id,
    [outcome]: clipped(failure?.message ?? "", MESSAGE_LENGTH) || true,
    ...(frames.length > 1 && { calledFrom: frames.slice(-MOST_FRAMES, -1).reverse().map(placeOf) }),
    ...(stale && { stale }),
  };
}

function missedItems(program: Program, tests: readonly TestRow[]): Item[] {
  const { tables } = program;
  const { caller, callee, span, confidence } = tables.links;
  return lackedCalls(tables, tests).map((link) =>
    callItem(program, {
      link,
      caller: caller[link],
      callee: callee[link],
      site: spanLocation(tables, span[link]),
      confidence: CONFIDENCES[confidence[link]],
    }),
  );
}

function sightingItems(program: Program, { sightings }: TestRow): Item[] {
  return sightings.map(({ function: owner, line, role, name, path }) => {
    const place = { file: program.functionLocation(owner).file, line };
    return { at: placeOf(place), text: program.code(place), followed: `${role} ${name}${path}` };
  });
}

/** Those that failing tests ran come first, and of them those that the fewest passing tests did. */
function functionItems(program: Program, tests: readonly TestRow[]): Item[] {
  const visits = program.tables.overlay?.visits ?? [];
  const byFunction = new Map<number, { readonly test: TestRow; readonly lines: readonly number[] }[]>();
  for (const test of tests)
    for (const row of test.visits) addTo(byFunction, visits[row].function, { test, lines: visits[row].lines });
  const counts = [...byFunction].map(([row, own]) => {
    const visitors = [...new Set(own.map(({ test }) => test))];
    const passing = visitors.filter(({ outcome }) => outcome === "passed").length;
    return { row, own, failing: visitors.filter(isFailing).length, passing };
  });
  return counts
    .sort((a, b) => b.failing - a.failing || a.passing - b.passing || a.row - b.row)
    .map(({ row, own, failing, passing }) => {
      const lines = firstRanges(own.flatMap(({ lines }) => lines));
      return {
        at: placeOf(program.functionLocation(row)),
        text: `ran ${functionLabel(program, row)}`,
        ...(lines.length > 0 && { lines }),
        ...(tests.length > 1 && { failing, passing }),
      };
    });
}

function firstRanges(lines: readonly number[]): string[] {
  const texts = lineRanges(lines);
  return texts.length > MOST_RANGES ? [...texts.slice(0, MOST_RANGES), "…"] : texts;
}
