/** The terrain of a graph. With a traced failing test, it keeps to what such tests ran. */
import type { Direction, FunctionRecord, NodeKind, NodeRecord, ProjectGraph } from "@dtg/sdk";
import { Navigator } from "@dtg/sdk/agent";
import { Atlas, localName, placeOf } from "./atlas.ts";
import { Baseline, type FailingTest } from "./baseline.ts";
import type { Outcome } from "./handover.ts";
import { calleesOf, linksOf } from "./links.ts";
import { type Inspection, type Link, MOST_DOWNSTREAM, type Sight, type Terrain } from "./terrain.ts";

const LINEAGE_BUDGET = 10 * MOST_DOWNSTREAM;
/** Top-level code with a large table has tens of thousands. */
const MOST_STATES = 1000;
const COMPUTED: readonly NodeKind[] = ["constant", "intermediate"];
const OUTPUTS: readonly NodeKind[] = ["return", "effect", "exception", "global"];

function remembered<T>(known: Map<string, T>, key: string, make: () => T): T {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

export class GraphTerrain implements Terrain {
  readonly atlas: Atlas;
  readonly baseline: Baseline;
  readonly failingTests: readonly FailingTest[];
  readonly tests: readonly string[];
  readonly #navigator: Navigator;
  readonly #states = new Map<string, readonly NodeRecord[]>();
  readonly #links = new Map<string, Promise<readonly Link[]>>();

  constructor(
    readonly graph: ProjectGraph,
    report: string,
  ) {
    this.atlas = new Atlas(graph);
    this.baseline = new Baseline(graph, this.atlas);
    this.failingTests = this.baseline.failingTests(report);
    this.tests = this.failingTests.map(({ record }) => record.id);
    this.#navigator = new Navigator(graph);
  }

  sight(id: string): Sight {
    const record = this.atlas.get(id);
    return {
      id: record.id,
      name: localName(record),
      at: placeOf(record.location),
      isEditable: this.atlas.isEditable(record),
      spectrum: this.baseline.spectrum(record),
    };
  }

  inspect(id: string): Inspection {
    const record = this.atlas.get(id);
    const suspicions = [...this.baseline.failingLines(id).values()];
    const lineSuspicion = Math.max(0, ...suspicions);
    const states = this.statesOf(record);
    const { line, endLine } = record.location;
    return {
      lineSuspicion,
      suspiciousLines: suspicions.filter((one) => one === lineSuspicion).length,
      lines: this.baseline.spectrum(record) ? suspicions.length : endLine - line + 1,
      computed: states.filter(({ kind }) => COMPUTED.includes(kind)).length,
      statesDownstream: this.#countDownstream(states.filter(({ kind }) => OUTPUTS.includes(kind))),
      callsOtherLanguage: calleesOf(this.atlas, record).some(({ language }) => language !== record.language),
    };
  }

  links(id: string, direction: Direction): Promise<readonly Link[]> {
    return remembered(this.#links, `${direction} ${id}`, async () => {
      if (this.baseline.isTraced && !this.#navigator.toJSON().onlyFailing)
        await this.#navigator.navigate({ onlyFailing: true });
      const record = this.atlas.get(id);
      const mayCall = (...ends: FunctionRecord[]) => ends.every((end) => this.baseline.spectrum(end)?.failing !== 0);
      return linksOf(this.#navigator, this.atlas, { record, states: this.statesOf(record), mayCall }, direction);
    });
  }

  reach(edited: Outcome["edited"]): ReturnType<Terrain["reach"]> {
    const places = new Set<string>();
    const states: NodeRecord[] = [];
    for (const { file, line: first, endLine } of edited) {
      if (this.graph.sourceText(file) === undefined) continue;
      for (let line = first; line <= Math.max(first, endLine); line++) {
        const owner = this.atlas.at({ file, line });
        if (owner) places.add(owner.id);
        if (states.length < MOST_DOWNSTREAM) states.push(...this.graph.select(placeOf({ file, line })));
      }
    }
    return { places: [...places], statesDownstream: this.#countDownstream(states) };
  }

  /** Without those on lines that the failing tests are known not to have run. */
  statesOf({ id }: FunctionRecord): readonly NodeRecord[] {
    return remembered(this.#states, id, () => {
      const ids = this.atlas.parts(id).flatMap(({ states }) => states);
      const states = ids.length === 0 ? [] : this.graph.select(ids.slice(0, MOST_STATES));
      const ran = this.baseline.failingLines(id);
      return states.filter(
        ({ kind, metadata: { span } }) =>
          ran.size === 0 || kind === "parameter" || OUTPUTS.includes(kind) || ran.has(span.line),
      );
    });
  }

  #countDownstream(states: readonly NodeRecord[]): number {
    if (states.length === 0) return 0;
    const of = [...new Set(states.map(({ id }) => id))];
    const { edges } = this.graph.lineage({
      of,
      direction: "downstream",
      limit: MOST_DOWNSTREAM,
      budget: LINEAGE_BUDGET,
    });
    return new Set(edges.map(({ to }) => to)).size;
  }
}
