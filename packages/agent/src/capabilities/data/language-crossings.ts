import { type Direction, memo, SCOPES, type Spread } from "@dtg/core";
import { capability, type Finding, type Item, VALUE } from "../../ask/capability.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { crossingOf, edgeLocation } from "../../program/steps.ts";
import { TEST_LIMITS, TestView } from "../../program/test-view.ts";
import { atLeast, BUDGET, firstArrivals, isGuessed } from "./reach.ts";
import { few } from "./words.ts";

export const languageCrossings = capability({
  name: "language-crossings",
  group: "data",
  means: "The calls at which a value's lineage passes between Python and C, nearest first.",
  useWhen: "You want to know whether and where a value enters native code, or comes out of it.",
  proves: "found: data of that lineage crosses at each call. none: within the scope it stays in one language.",
  doesNotProve: "That any run crosses there. What an extension with no source does is a gap.",
  parameters: {
    value: VALUE,
    direction: {
      type: "choice",
      choices: ["both", "downstream", "upstream"],
      default: "both",
      about: "where it goes, or where it comes from",
    },
    scope: {
      type: "choice",
      choices: SCOPES,
      default: "program",
      about: "one call of the value's function, or the whole program",
    },
    budget: BUDGET,
    ...TEST_LIMITS,
  },
  run(program, { value, direction, scope, budget, ...limits }) {
    const view = new TestView(program, limits);
    const { engine, records } = program.snapshot;
    const starts = program.select(value, "value");
    const directions: Direction[] = direction === "both" ? ["downstream", "upstream"] : [direction];
    const sides = directions.map((side) => {
      const spread = engine.spread(starts, side, { budget, staysInCall: scope === "call", admits: view.admits });
      return { side, spread, items: crossingItems(program, spread, side, view) };
    });
    // The sides take turns, so that the nearest of each is on the first page.
    const items = sides
      .flatMap((one) => one.items.map((item, rank) => ({ item, rank })))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
    const gaps = sides.flatMap(({ spread }) => records.gaps(spread));
    const counts = sides.map(({ side, spread, items: own }) => {
      const count = `${atLeast(spread)}${counted(own.length, "crossing")}`;
      return `${own.length > 0 ? count : "no known crossing"} ${side}`;
    });
    const finding: Finding = {
      verdict: items.length > 0 ? "found" : gaps.length > 0 ? "unknown" : "none",
      summary: `${value} has ${counts.join(" and ")}`,
      scope: `${scope === "call" ? "one call of its function" : "the whole program"}, calls matched to returns`,
      items,
      gaps,
    };
    return view.qualify(finding, starts);
  },
});

function crossingItems(program: Program, spread: Spread, side: Direction, view: TestView): Item[] {
  const { edges, links } = program.tables;
  const arrivals = new Map(firstArrivals(spread).map((arrival) => [arrival.node, arrival]));
  const near = side === "downstream" ? edges.from : edges.to;
  const sites = new Map<string, { item: Item; callees: string[]; isSure: boolean }>();
  for (const edge of spread.edges) {
    const crossing = crossingOf(program, edge);
    if (!crossing) continue;
    const location = edgeLocation(program, edge);
    const item = { at: placeOf(location), text: program.code(location), crossing, ...view.mark([edge]) };
    const site = memo(sites, `${item.at} ${crossing}`, () => ({ item, callees: [], isSure: false }));
    site.callees.push(program.functionName(links.callee[edges.link[edge]]));
    site.isSure ||= !isGuessed(program, [edge, ...(arrivals.get(near[edge])?.witness() ?? [])]);
  }
  return [...sites.values()].map(({ item, callees, isSure }) => ({
    ...item,
    callee: few(callees),
    [side]: true,
    ...(!isSure && { guessed: true }),
  }));
}
