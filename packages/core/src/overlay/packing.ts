/** A recording as its file holds it: each distinct function, value and visit once, and indexes in their places. */
import { memo } from "../support/groups.ts";
import { Interner } from "../support/interner.ts";
import type { Code, RecordedActivity, Recording, Visit } from "./recording.ts";
import type { ObservedValue } from "./run.ts";

export const OVERLAY_FORMAT = "dtg-overlay";
export const OVERLAY_VERSION = 1;

export interface PackedOverlay extends Recording<number, number> {
  readonly format: typeof OVERLAY_FORMAT;
  readonly version: typeof OVERLAY_VERSION;
  readonly functions: readonly Code[];
  readonly values: readonly ObservedValue[];
  readonly visits: readonly Visit<number, number>[];
}

export function packOverlay(recording: Recording): PackedOverlay {
  const functions = new Interner<Code>(JSON.stringify);
  const values = new Interner<ObservedValue>(JSON.stringify);
  const visits = new Interner<Visit<number, number>>(JSON.stringify);
  const rows = new Map<Visit, number>();
  const code = (one: Code) => functions.id(one);
  const visit = (one: Visit) => memo(rows, one, () => visits.id(convertVisit(one, code, (value) => values.id(value))));
  const packed = convert(recording, code, visit);
  const pools = { functions: functions.items, values: values.items, visits: visits.items };
  return { format: OVERLAY_FORMAT, version: OVERLAY_VERSION, ...pools, ...packed };
}

/** Throws a `RangeError` for an index that leads nowhere. */
export function unpackOverlay(packed: PackedOverlay): Recording {
  const code = itemOf("function", packed.functions);
  const visits = packed.visits.map((visit) => convertVisit(visit, code, itemOf("value", packed.values)));
  return convert(packed, code, itemOf("visit", visits));
}

function itemOf<T>(kind: string, items: readonly T[]): (index: number) => T {
  return (index) => {
    if (index >= items.length) throw new RangeError(`it names ${kind} ${index}, but has ${items.length}`);
    return items[index];
  };
}

function convertVisit<C, V, D, W>(visit: Visit<C, V>, code: (one: C) => D, value: (one: V) => W): Visit<D, W> {
  const values = (list: readonly V[]) => list.map((one) => value(one));
  return {
    function: code(visit.function),
    lines: visit.lines,
    parameters: visit.parameters.map(({ name, values: own }) => ({ name, values: values(own) })),
    results: values(visit.results),
    calls: visit.calls.map(({ site, callee, through, arguments: given, results }) => ({
      site,
      callee: "native" in callee ? callee : { function: code(callee.function) },
      through,
      arguments: given?.map(values),
      results: values(results),
    })),
  };
}

function convert<C, V, D, W>(recording: Recording<C, V>, code: (one: C) => D, visit: (one: V) => W): Recording<D, W> {
  const activity = ({
    visits,
    sightings,
    limits,
    unwatched,
    lostFiles,
  }: RecordedActivity<C, V>): RecordedActivity<D, W> => ({
    visits: visits.map((one) => visit(one)),
    sightings: sightings.map((sighting) => ({ ...sighting, function: code(sighting.function) })),
    limits,
    unwatched: unwatched?.map((one) => code(one)),
    lostFiles,
  });
  const tests = recording.tests.map((test) => ({
    id: test.id,
    outcome: test.outcome,
    failure: test.failure && {
      message: test.failure.message,
      frames: test.failure.frames.map(({ file, line, within }) => ({
        file,
        line,
        within: within && { function: code(within.function), line: within.line },
      })),
    },
    ...activity(test),
  }));
  return { tests, setup: activity(recording.setup) };
}
