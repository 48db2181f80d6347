/** Turns the rows of an overlay into public records. */
import type { GraphTables } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import type { TestRow } from "../overlay/tables.ts";
import { frozenCopy } from "./frozen.ts";
import type { NodeIds } from "./ids.ts";
import type { TestRecord } from "./records.ts";

export function testRecord({ files, functions }: GraphTables, ids: NodeIds, test: TestRow): TestRecord {
  const { id, outcome, failure = null, stale, limits } = test;
  const sightings = test.sightings.map(({ function: owner, node, ...sighting }) => ({
    function: ids.ofFunction(owner),
    file: files[functions[owner].file].path,
    ...sighting,
    state: node === NONE ? null : ids.of(node),
  }));
  return frozenCopy({ id, outcome, failure, stale, limits, sightings });
}
