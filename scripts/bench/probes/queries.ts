/** `queries ROOT`: times queries on seeded random states, with the default limits and no warm-up. */
import { buildDTG, type Gap } from "@dtg/sdk";
import { median, percentile } from "../statistics.ts";

/** With fewer, two or three answers would decide whether a share of 2% is met. */
const STATES = 1000;
const SEED = 1;

export interface QueryTimes {
  readonly count: number;
  readonly medianMs: number;
  readonly p95Ms: number;
  readonly slowestMs: number;
  /** Of the answers, those with a gap from a limit or a budget. A full page of a lineage is not cut. */
  readonly cutShare: number;
  /** How many answers each limit cut. */
  readonly cutBy: Readonly<Record<string, number>>;
}

export interface QueriesOutput {
  /** From each state to another random one. */
  readonly flow: QueryTimes;
  /** The first page, upstream and downstream of each state. */
  readonly lineage: QueryTimes;
  /** Random pairs are seldom connected. This is from each state to the last on its first downstream page. */
  readonly connectedFlow: QueryTimes;
}

const graph = await buildDTG({ root: process.argv[2], cache: false });

/** Drawn evenly from all nodes, with Park and Miller's generator. */
function randomStates(count: number): string[] {
  const { nodes } = graph.stats();
  let state = SEED;
  const rows = Array.from({ length: count }, () => {
    state = (state * 48271) % 0x7fffffff;
    return state % nodes;
  });
  const ids = new Map(rows.map((row) => [row, ""]));
  let row = 0;
  for (const { id } of graph.nodes()) {
    if (ids.has(row)) ids.set(row, id);
    row++;
  }
  return rows.map((drawn) => ids.get(drawn) as string);
}

function time<Query>(queries: readonly Query[], ask: (query: Query) => { gaps: readonly Gap[] }): QueryTimes {
  let cut = 0;
  const cutBy: Record<string, number> = {};
  const times = queries.map((query) => {
    const start = performance.now();
    const { gaps } = ask(query);
    const elapsed = performance.now() - start;
    const limits = new Set(gaps.map(({ reason }) => reason).filter((reason) => /-(limit|budget)$/.test(reason)));
    for (const limit of limits) cutBy[limit] = (cutBy[limit] ?? 0) + 1;
    if (limits.size > 0) cut++;
    return elapsed;
  });
  return {
    count: times.length,
    medianMs: median(times),
    p95Ms: percentile(times, 0.95),
    slowestMs: Math.max(...times),
    cutShare: cut / times.length,
    cutBy,
  };
}

const drawn = randomStates(2 * STATES);
const states = drawn.slice(0, STATES);
const pairs = states.map((from, index) => ({ from, to: drawn[STATES + index] }));
const slices = states.flatMap((of) => (["upstream", "downstream"] as const).map((direction) => ({ of, direction })));

const flow = time(pairs, (query) => graph.flow(query));
const connected: typeof pairs = [];
const lineage = time(slices, (query) => {
  const page = graph.lineage(query);
  const to = page.edges.at(-1)?.to;
  if (to && query.direction === "downstream") connected.push({ from: query.of, to });
  return page;
});
const connectedFlow = time(connected, (query) => graph.flow(query));
console.log(JSON.stringify({ flow, lineage, connectedFlow } satisfies QueriesOutput));
