/** What tests did, in a graph that has an overlay. */
import { isFailing, observedText, type TestRow } from "@dtg/core";
import type { Detail } from "../ask/capability.ts";
import { clipped } from "../ask/tokens.ts";
import type { Program } from "./program.ts";

const TESTS_NAMED = 3;
/** Each test that entered a function costs a pass over the graph, to learn whether it came to one state. */
const MOST_TESTS_WEIGHED = 30;
const OBSERVED_LENGTH = 100;

export const TEST = { type: "text", about: "a recorded test's id, or its file or class" } as const;

export const failingFirst = (tests: readonly TestRow[]): TestRow[] => [
  ...tests.filter(isFailing),
  ...tests.filter((test) => !isFailing(test)),
];

/** The test with that id, or all those within what it names. If there are none, it throws with near matches. */
export function testsNamed({ snapshot }: Program, given: string): readonly TestRow[] {
  const start = given.replace(/^\.\/|\/$/g, "");
  const isNamed = ({ id }: TestRow) => id.startsWith(start) && /^(?:$|::|[./[])/.test(id.slice(start.length));
  const tests = snapshot.tests.overlay().tests.filter(isNamed);
  return tests.length > 0 ? tests : (snapshot.tests.choose({ test: given })?.tests ?? []);
}

/** The mark of a step that only a test run showed. */
export function runtimeSteps({ tables: { overlay } }: Program, edges: readonly number[]): { runtime?: true } {
  return overlay && edges.some((edge) => edge >= overlay.firstEdge) ? { runtime: true } : {};
}

/** The values that tests saw in a state, and the tests that exercised it. */
export function seenAt({ tables, snapshot }: Program, node: number): Record<string, Detail> {
  const { overlay } = tables;
  if (!overlay) return {};
  const { observed } = snapshot.records.node(node);
  const owner = tables.nodes.function[node];
  const entering = overlay.tests.filter(({ visits }) => visits.some((row) => overlay.visits[row].function === owner));
  const weighed = failingFirst(entering).slice(0, MOST_TESTS_WEIGHED);
  const tests = weighed.filter((test) => snapshot.tests.exercisedBy([test]).nodes[node]);
  const names = tests.slice(0, TESTS_NAMED).map((test) => (isFailing(test) ? `${test.id} (${test.outcome})` : test.id));
  const rest = [
    ...(tests.length > names.length ? [`${tests.length - names.length} more`] : []),
    ...(entering.length > weighed.length ? [`perhaps ${entering.length - weighed.length} others`] : []),
  ];
  const isExercised = () => snapshot.tests.exercisedBy(overlay.tests).nodes[node] === 1;
  return {
    ...(observed && { observed: observed.map((value) => clipped(observedText(value), OBSERVED_LENGTH)) }),
    ...(names.length + rest.length > 0 ? { tests: [...names, ...rest] } : { exercised: isExercised() || "no" }),
  };
}
