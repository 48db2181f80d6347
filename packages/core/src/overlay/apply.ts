/** Lays a recording over finished tables, leaving out what concerns code that has changed. */
import { functionLocation, lastSegment } from "../api/places.ts";
import type { GraphTables } from "../graph/tables.ts";
import { type Diagnostic, type Location, NONE } from "../ir/unit.ts";
import { memo } from "../support/groups.ts";
import { Interner } from "../support/interner.ts";
import { Extension } from "./extension.ts";
import { ObservedStates } from "./observed-states.ts";
import { movedSite, type OwnTexts } from "./own-text.ts";
import type { Code, RecordedActivity, RecordedCall, RecordedFrame, Recording, Visit } from "./recording.ts";
import type { ObservedValue } from "./run.ts";
import type { TracedCode } from "./runtime/language.ts";
import { MissedCalls } from "./runtime/missed-calls.ts";
import type { ActivityRow, ObservationRow, SightingRow, TestRow, VisitRow } from "./tables.ts";

export const STALE_OVERLAY = "stale-overlay";

export function applyRecording(recording: Recording, texts: OwnTexts, code: TracedCode): GraphTables {
  return new Application(texts, code).of(recording);
}

const startOf = (file: string): Location => ({ file, line: 1, column: 0, endLine: 1, endColumn: 0 });
const ascending = (rows: Iterable<number>): number[] => [...new Set(rows)].sort((a, b) => a - b);

class Application {
  private readonly tables: GraphTables;
  private readonly extension: Extension;
  private readonly missed: MissedCalls;
  private readonly states: ObservedStates;
  private readonly visits = new Interner<VisitRow>(JSON.stringify);
  private readonly observations = new Interner<ObservationRow>(JSON.stringify);
  private readonly visitRows = new Map<Visit, number>();
  private readonly changedNatives = new Map<Visit, boolean>();
  private readonly linksByCall = new Map<string, readonly number[]>();
  /** By the id of a function or the path of a file. */
  private readonly dropped = new Map<string, Diagnostic>();

  constructor(
    private readonly texts: OwnTexts,
    code: TracedCode,
  ) {
    this.tables = texts.index.tables;
    this.extension = new Extension(this.tables);
    this.missed = new MissedCalls(this.extension, texts.index, code);
    this.states = new ObservedStates(texts.index);
  }

  of(recording: Recording): GraphTables {
    const tests = recording.tests.map((test): TestRow => {
      const { id, outcome, failure, visits, lostFiles } = test;
      const changed = visits.filter((visit) => this.visit(visit) === NONE);
      for (const visit of changed) this.reportChange(visit.function);
      for (const file of lostFiles)
        this.report(file, startOf(file), `${file} changed after the tests ran, so what they did in it is left out`);
      const frames = failure?.frames.map((frame) => this.frame(frame)) ?? [];
      const callers = visits.filter((visit) => this.callsChangedNative(visit));
      const stale = changed.length > 0 || callers.length > 0 || lostFiles.length > 0;
      return { id, outcome, ...(failure && { failure: { ...failure, frames } }), stale, ...this.activity(test) };
    });
    const setup = this.setup(recording.setup);
    this.missed.finish(ascending([...this.linksByCall.values()].flat()));
    const { tables, rowOf } = this.extension.finish([...this.dropped.values()]);
    const moved = <T extends { readonly node: number }>(rows: readonly T[]): T[] =>
      rows.map((row) => ({ ...row, node: rowOf(row.node) }));
    const overlay = {
      firstLink: this.tables.links.count,
      firstEdge: this.tables.edges.count,
      tests: tests.map((test) => ({ ...test, sightings: moved(test.sightings) })),
      setup: { ...setup, sightings: moved(setup.sightings) },
      visits: this.visits.items,
      observations: moved(this.observations.items),
    };
    return { ...tables, overlay };
  }

  /** Every test needs the state that top-level code makes, so where its record is lost, all of it counts as possible. */
  private setup(setup: RecordedActivity): ActivityRow {
    const { texts } = this;
    const { index } = texts;
    const recorded = setup.visits.map((visit) => ({ visit, row: texts.named(visit.function.id) }));
    const changed = recorded.filter(({ visit, row }) => row !== NONE && this.visit(visit) === NONE);
    for (const { visit } of changed) this.reportChange(visit.function);
    const lost = setup.lostFiles.flatMap((file) => index.functionsIn(index.fileOf(file)));
    const untraced = [...changed.map(({ row }) => row), ...lost]
      .filter((row) => index.isTopLevel(row))
      .map((row) => this.visits.id({ function: row, lines: [], links: [], observations: [] }));
    const activity = this.activity(setup);
    return { ...activity, visits: ascending([...activity.visits, ...untraced]) };
  }

  private activity({ visits, sightings, limits, unwatched }: RecordedActivity): ActivityRow {
    return {
      visits: ascending(visits.map((visit) => this.visit(visit)).filter((row) => row !== NONE)),
      sightings: sightings.flatMap(({ function: code, line: index, role, name, path }): SightingRow[] => {
        const owner = this.texts.find(code);
        if (owner === NONE) return [];
        const sighting = { line: this.texts.of(owner).lineAt(index), role, name, path };
        return [{ function: owner, ...sighting, node: this.states.sighted(owner, sighting) }];
      }),
      limits,
      ...(unwatched && {
        unwatched: ascending(unwatched.map((code) => this.texts.find(code))).filter((row) => row !== NONE),
      }),
    };
  }

  /** `NONE` if its function has changed. */
  private visit(visit: Visit): number {
    return memo(this.visitRows, visit, () => {
      const { states } = this;
      const owner = this.texts.find(visit.function);
      if (owner === NONE) return NONE;
      const text = this.texts.of(owner);
      const observations: number[] = [];
      const observe = (node: number, values: readonly ObservedValue[]): void => {
        if (node !== NONE) for (const value of values) observations.push(this.observations.id({ node, ...value }));
      };
      for (const { name, values } of visit.parameters) observe(states.parameter(owner, name), values);
      observe(states.result(owner), visit.results);
      const links = visit.calls.flatMap((call) => {
        const site = call.site && movedSite(call.site, (index) => text.lineAt(index));
        return this.call(owner, { ...call, site }, observe);
      });
      const lines = ascending(visit.lines.map((index) => text.lineAt(index)));
      return this.visits.id({ function: owner, lines, links: ascending(links), observations: ascending(observations) });
    });
  }

  /** The call still counts, as all that it can lead to does, but the test's outcome may no longer hold. */
  private callsChangedNative(visit: Visit): boolean {
    return memo(this.changedNatives, visit, () => {
      const { texts } = this;
      const owner = texts.find(visit.function);
      if (owner === NONE) return false;
      const changed = visit.calls.flatMap(({ callee }) =>
        "native" in callee && callee.digest && callee.digest !== texts.digestOfNative(callee.native)
          ? callee.native
          : [],
      );
      for (const native of changed) {
        const name = [native.module, native.owner, native.name].filter(Boolean).join(".");
        const [row = owner] = texts.index.nativesOf(native);
        this.report(
          name,
          functionLocation(this.tables, row),
          `the code behind ${name} has changed since the tests ran`,
        );
      }
      return changed.length > 0;
    });
  }

  /** Gives its links. */
  private call(
    caller: number,
    call: RecordedCall,
    observe: (node: number, values: readonly ObservedValue[]) => void,
  ): number[] {
    const { texts, tables, states } = this;
    const { site, callee, through } = call;
    const callees = "native" in callee ? texts.index.nativesOf(callee.native) : [texts.find(callee.function)];
    if (callees.includes(NONE)) return [];
    const links = callees.flatMap((row) =>
      memo(this.linksByCall, JSON.stringify([caller, site, row, through]), () =>
        this.missed.linksOf(caller, site, row, through !== undefined),
      ),
    );
    if (!site || through !== undefined) return links;
    // A link has no result where the caller gets something else, as from a constructor.
    const results = links.map((link) => this.extension.links.at(link).result);
    if (!("native" in callee)) for (const node of results) observe(node, call.results);
    else {
      for (const row of states.callsOf(caller, site, lastSegment(callee.native.name))) {
        observe(tables.calls.result[row], call.results);
        for (const [position, values] of call.arguments?.entries() ?? [])
          observe(states.argument(row, position), values);
      }
    }
    return links;
  }

  private frame({ file, line, within }: RecordedFrame): { file: string; line: number } {
    const owner = within ? this.texts.find(within.function) : NONE;
    return { file, line: within && owner !== NONE ? this.texts.of(owner).lineAt(within.line) : line };
  }

  private reportChange({ id }: Code): void {
    const row = this.texts.named(id);
    const location = row === NONE ? startOf(id.split("::")[0]) : functionLocation(this.tables, row);
    const change = row === NONE ? "is gone" : "has changed";
    this.report(id, location, `${id} ${change} since the tests ran, so what they did in it is left out`);
  }

  private report(subject: string, location: Location, message: string): void {
    this.dropped.set(subject, { severity: "warning", reason: STALE_OVERLAY, message, location });
  }
}
