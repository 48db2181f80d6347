/** Signals from the failing tests of a graph's overlay: what they ran, where they failed, and what fed the failure. */
import type { TestCounts, TestRecord } from "@dtg/sdk";
import { failingTestsOf, ochiai } from "../spectrum.ts";
import type { Codebase, Unit } from "./codebase.ts";
import { lineageSignal, statesOf, type Value } from "./lineage.ts";
import type { Links } from "./links.ts";
import { bestOutsideTests, placeOf, type Signal, Strongest } from "./signal.ts";
import { type Seeds, spread } from "./spread.ts";
import type { Evidence } from "./suspect.ts";

/** Each takes a search, and many failures of one fault look alike. */
const MOST_FAILURES = 5;
/** From a test through a wrapper or two and a binding, and on into C. */
const STEPS = 6;
/** Most faults are run by every test that fails, so a unit that some of them miss loses much. */
const ALL_FAILING_POWER = 3;

export function testSignals(codebase: Codebase, callees: Links) {
  const failing = failingTestsOf(codebase.graph);
  const { units } = codebase;
  const { ranByFailing, spectrum } = coverageSignals(codebase, callees, failing);
  const failureFrame = new Strongest(units);
  const failures: Value[] = [];
  const starts = new Strongest(units);
  for (const { id, failure } of failing.slice(0, MOST_FAILURES)) {
    const frames = (failure?.frames ?? []).toReversed().flatMap((frame) => {
      const unit = codebase.unitAt(frame);
      return unit ? [{ unit, at: placeOf(unit, frame.line) }] : [];
    });
    frames.forEach(({ unit, at }, depth) => {
      const role = depth === 0 ? `fails here: ${failure?.message.split("\n", 1)[0]}` : `fails beneath ${unit.name}`;
      const path = (): Evidence[] => [{ kind: "test", at, text: `${id} ${role}` }];
      failureFrame.offer(unit, 1 / (1 + depth / 2), path);
      if (depth > 0) return;
      starts.offer(unit, 1 / Math.min(failing.length, MOST_FAILURES), path);
      const states = statesOf(codebase, at);
      if (states.length > 0) failures.push({ states, worth: 1, start: path });
    });
  }
  const seeds: Seeds = { shares: starts.values, explain: (unit) => starts.explain(unit) };
  const ids = failing.map(({ id }) => id);
  const calledByFailing = spread(seeds, callees, STEPS, ranByFailing.values.map(Math.sign));
  // Counts alone do not show how a test came to the unit.
  const withWay = (counts: Strongest): Signal => ({
    values: counts.values,
    isVague: true,
    explain: (unit) => {
      const way = calledByFailing.explain?.(unit) ?? [];
      return [...(way.length > 0 ? way : failureFrame.explain(unit)), ...counts.explain(unit)];
    },
  });
  return {
    ranByFailing: withWay(ranByFailing),
    spectrum: withWay(spectrum),
    failureFrame,
    calledByFailing,
    feedsAssertion: lineageSignal(codebase, failures, "upstream", ids),
  };
}

function coverageSignals(codebase: Codebase, callees: Links, failing: readonly TestRecord[]) {
  const [ranByFailing, spectrum] = [0, 1].map(() => new Strongest(codebase.units));
  if (failing.length === 0) return { ranByFailing, spectrum };
  const coverage = codebase.graph.coverage();
  const record = (unit: Unit, line: number, counts: TestCounts, verb: string): void => {
    const text = `${counts.failing} of ${coverage.failing} failing and ${counts.passing} of ${coverage.passing} passing tests ${verb} ${unit.name}`;
    const path = (): Evidence[] => [{ kind: "test", at: placeOf(unit, line), text }];
    ranByFailing.offer(unit, counts.failing / coverage.failing, path);
    spectrum.offer(unit, ochiai(counts, coverage), path);
  };
  for (const { location, lines } of coverage.functions)
    for (const counts of lines) {
      const unit = codebase.unitAt({ file: location.file, line: counts.line });
      if (unit) record(unit, counts.line, counts, "ran");
    }
  // Compiled code is not traced, so all that a call into it can reach takes that call's counts.
  for (const call of coverage.calls) {
    const caller = call.failing > 0 ? codebase.unitAt(call.site) : undefined;
    // Static functions of several files may share the name.
    const entry = caller && callees[caller.index].find(({ to }) => to.record.name === call.callee)?.to;
    if (!entry || entry.record.language === caller.record.language) continue;
    const reached = new Set([entry]);
    for (const unit of reached) {
      record(unit, unit.record.location.line, call, unit === entry ? "called" : `called ${entry.name}, which leads to`);
      for (const { to } of callees[unit.index]) if (to.record.language === entry.record.language) reached.add(to);
    }
  }
  relateToBest(codebase, ranByFailing, ALL_FAILING_POWER);
  relateToBest(codebase, spectrum, 1);
  return { ranByFailing, spectrum };
}

/** In a suite where many tests pass through everything, even the faulty line has a small coefficient. */
function relateToBest({ units }: Codebase, { values }: Strongest, power: number): void {
  const best = bestOutsideTests(units, values) || 1;
  values.set(values.map((value) => Math.min(1, value / best) ** power));
}
