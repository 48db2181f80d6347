/** Counts the failing and the passing tests that ran each function, line and call. */
import { CONFIDENCES, type GraphTables } from "../graph/tables.ts";
import type { TestRow, VisitRow } from "../overlay/tables.ts";
import { memo } from "../support/groups.ts";
import type { NodeIds } from "./ids.ts";
import { functionLocation, runtimeMark, spanLocation } from "./places.ts";
import type { Coverage, TestCounts } from "./records.ts";
import { type Chosen, isFailing, isPassing } from "./test-limits.ts";

class Tally<Key> {
  private readonly counts = new Map<Key, { failing: number; passing: number; last?: TestRow }>();

  /** A test counts once, if all that it adds is added together. */
  add(key: Key, test: TestRow): void {
    const count = memo(this.counts, key, () => ({ failing: 0, passing: 0, last: undefined }));
    if (count.last === test) return;
    count.last = test;
    if (isFailing(test)) count.failing++;
    if (isPassing(test)) count.passing++;
  }

  entries(): [Key, TestCounts][] {
    return Array.from(this.counts, ([key, { failing, passing }]) => [key, { failing, passing }]);
  }
}

/** With `passing`, it lists only what none of those ran, and the functions that hold such lines. */
export function coverageOf(
  tables: GraphTables,
  ids: NodeIds,
  visits: readonly VisitRow[],
  { tests, passing }: Chosen,
): Coverage {
  const { links, functions } = tables;
  const weighed = [...tests, ...(passing ?? [])];
  const [entered, called] = [new Tally<number>(), new Tally<number>()];
  const lines = new Map<number, Tally<number>>();
  const sameCall = new Map<string, number>();
  const firstTwins = new Map<number, number>();
  /** A call has a link for each way in which it binds, and for each copy of a `finally`. */
  const firstTwin = (link: number): number =>
    memo(firstTwins, link, () => {
      const key = JSON.stringify([spanLocation(tables, links.span[link]), links.caller[link], links.callee[link]]);
      return memo(sameCall, key, () => link);
    });
  for (const test of weighed) {
    for (const row of test.visits) {
      const visit = visits[row];
      entered.add(visit.function, test);
      const own = memo(lines, visit.function, () => new Tally());
      for (const line of visit.lines) own.add(line, test);
      for (const link of visit.links) {
        called.add(firstTwin(link), test);
        entered.add(links.callee[link], test);
      }
    }
  }
  const isListed = (counts: TestCounts): boolean => !passing || counts.passing === 0;
  const inOrder = (tally?: Tally<number>) => (tally?.entries() ?? []).sort(([a], [b]) => a - b);
  return {
    failing: weighed.filter(isFailing).length,
    passing: weighed.filter(isPassing).length,
    functions: inOrder(entered).flatMap(([row, counts]) => {
      const own = inOrder(lines.get(row)).flatMap(([line, of]) => (isListed(of) ? [{ line, ...of }] : []));
      if (!isListed(counts) && own.length === 0) return [];
      const location = functionLocation(tables, row);
      return [{ id: ids.ofFunction(row), name: functions[row].name, location, ...counts, lines: own }];
    }),
    calls: inOrder(called)
      .filter(([, counts]) => isListed(counts))
      .map(([link, counts]) => ({
        caller: functions[links.caller[link]].name,
        callee: functions[links.callee[link]].name,
        site: spanLocation(tables, links.span[link]),
        confidence: CONFIDENCES[links.confidence[link]],
        ...runtimeMark(tables, link),
        ...counts,
      })),
  };
}
