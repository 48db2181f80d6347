/** The columns of an overlay, which version 2 adds. */
import {
  type ActivityRow,
  type ObservationRow,
  type OverlayTables,
  type PartRow,
  type SightingRow,
  TEST_OUTCOMES,
  type TestRow,
  type VisitRow,
} from "@dtg/core";
import { booleans, fieldsOf, listsOf, numbers, oneOf, optional, rare, rowsOf, single, strings } from "./codecs.ts";

type Failure = NonNullable<TestRow["failure"]>;

const rows = listsOf(numbers);

const activity = {
  parts: optional(rows),
  visits: rows,
  sightings: listsOf(
    rowsOf<SightingRow>({
      function: numbers,
      node: numbers,
      line: numbers,
      role: oneOf(["parameter", "variable", "argument", "result"]),
      name: strings,
      path: strings,
    }),
  ),
  limits: listsOf(strings),
  unwatched: rare(rows),
};

export const OVERLAY = fieldsOf<OverlayTables>({
  firstLink: single(numbers),
  firstEdge: single(numbers),
  tests: rowsOf<TestRow>({
    id: strings,
    outcome: oneOf(TEST_OUTCOMES),
    failure: optional(
      rowsOf<Failure>({
        message: strings,
        frames: listsOf(rowsOf<Failure["frames"][number]>({ file: strings, line: numbers })),
      }),
    ),
    stale: booleans,
    ...activity,
  }),
  setup: single(rowsOf<ActivityRow>(activity)),
  parts: single(optional(listsOf(rowsOf<PartRow>({ nodes: rows, edges: rows })))),
  visits: rowsOf<VisitRow>({ function: numbers, lines: rows, links: rows, observations: rows }),
  observations: rowsOf<ObservationRow>({
    node: numbers,
    type: strings,
    shape: optional(strings),
    value: optional(strings),
  }),
});
