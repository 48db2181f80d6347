/**
 * What tests did, tied to functions and not to a graph or to places in files, so that it outlives edits.
 *
 * A function is named by its id and a digest of its own text. Every line here is an index into its own lines (`OwnText`).
 */
import type { ObservedNative, ObservedSite, ObservedValue, Sighting, TestOutcome } from "./run.ts";

export interface Code {
  readonly id: string;
  readonly digest: string;
}

/** `C` stands for a function and `V` for a value: in a file, both are indexes. */
export interface RecordedCall<C = Code, V = ObservedValue> {
  readonly site: ObservedSite | null;
  readonly callee: { readonly function: C } | { readonly native: ObservedNative; readonly digest?: string };
  readonly through?: string;
  /** Only for a native callee, by position. The parameters of any other are in its own visit. */
  readonly arguments?: readonly (readonly V[])[];
  readonly results: readonly V[];
}

/** What one test did in one function. */
export interface Visit<C = Code, V = ObservedValue> {
  readonly function: C;
  readonly lines: readonly number[];
  readonly parameters: readonly { readonly name: string; readonly values: readonly V[] }[];
  readonly results: readonly V[];
  readonly calls: readonly RecordedCall<C, V>[];
}

export interface RecordedActivity<C = Code, W = Visit> {
  readonly visits: readonly W[];
  readonly sightings: readonly (Omit<Sighting, "code"> & { readonly function: C })[];
  readonly limits: readonly string[];
  /** As in `Activity`. */
  readonly unwatched?: readonly C[];
  /** The files that changed between the run and its being recorded, of which nothing was kept. */
  readonly lostFiles: readonly string[];
}

/** `file` and `line` are as they were in the run. */
export interface RecordedFrame<C = Code> {
  readonly file: string;
  readonly line: number;
  readonly within?: { readonly function: C; readonly line: number };
}

export interface RecordedTest<C = Code, W = Visit> extends RecordedActivity<C, W> {
  readonly id: string;
  readonly outcome: TestOutcome;
  readonly failure?: { readonly message: string; readonly frames: readonly RecordedFrame<C>[] };
}

export interface Recording<C = Code, W = Visit> {
  readonly tests: readonly RecordedTest<C, W>[];
  readonly setup: RecordedActivity<C, W>;
}

/** A test of `newer` replaces the one with its id. Each run may import other modules, so their setups add up. */
export function mergeRecordings(older: Recording, newer: Recording): Recording {
  const tests = new Map([...older.tests, ...newer.tests].map((test) => [test.id, test]));
  const digests = new Map(newer.setup.visits.map(({ function: { id, digest } }) => [id, digest]));
  const kept = older.setup.visits.filter(({ function: { id, digest } }) => (digests.get(id) ?? digest) === digest);
  const visits = new Map([...kept, ...newer.setup.visits].map((visit) => [JSON.stringify(visit), visit]));
  const limits = [...new Set([...older.setup.limits, ...newer.setup.limits])];
  return {
    tests: [...tests.values()],
    setup: { ...newer.setup, visits: [...visits.values()], limits, unwatched: undefined },
  };
}
