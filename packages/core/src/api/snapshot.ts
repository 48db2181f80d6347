import { diagnosticAt } from "../graph/diagnostics.ts";
import { CONFIDENCES, type GraphTables } from "../graph/tables.ts";
import type { Diagnostic } from "../ir/unit.ts";
import type { Exercised } from "../overlay/exercised.ts";
import type { TestRow } from "../overlay/tables.ts";
import { Engine } from "../query/engine.ts";
import { DIRECTIONS, type Direction, type SearchOptions, type Selection } from "../query/results.ts";
import { Cursors } from "./cursor.ts";
import { DtgError } from "./errors.ts";
import { frozenCopy } from "./frozen.ts";
import { looksLikeNodeId, NodeIds } from "./ids.ts";
import { Lookup } from "./lookup.ts";
import { explainMiss } from "./near-matches.ts";
import { oneOf, positiveCount, selectorList } from "./options.ts";
import { nodeLocation } from "./places.ts";
import { RecordMaker } from "./record-maker.ts";
import type { FileRecord, Gap, SearchLimits } from "./records.ts";
import { resolveSelector } from "./select.ts";
import { parseSelector, type Selector } from "./selector-syntax.ts";
import { Structure } from "./structure.ts";
import { TestChoice } from "./test-limits.ts";

/** One set of tables with all that is derived from it, so that an update replaces everything at once. */
export class Snapshot {
  readonly records: RecordMaker;
  readonly structure: Structure;
  readonly cursors: Cursors;
  readonly files: readonly FileRecord[];
  readonly ids: NodeIds;
  readonly lookup: Lookup;
  readonly tests: TestChoice;
  private madeDiagnostics?: readonly Diagnostic[];
  private madeEngine?: Engine;

  constructor(readonly tables: GraphTables) {
    this.ids = new NodeIds(tables);
    this.lookup = new Lookup(tables);
    this.records = new RecordMaker(tables, this.ids, () => this.engine.adjacency);
    this.structure = new Structure(tables, this.ids, this.records);
    this.cursors = new Cursors(tables);
    this.tests = new TestChoice(tables);
    const files = tables.files.map(({ path, language, module, lineCount, library }) => {
      return { path, language, module, lines: lineCount, library };
    });
    this.files = frozenCopy(files);
  }

  get diagnostics(): readonly Diagnostic[] {
    const { tables } = this;
    this.madeDiagnostics ??= Object.freeze(
      Array.from(tables.diagnostics.severity, (_, row) => diagnosticAt(tables, row)),
    );
    return this.madeDiagnostics;
  }

  get engine(): Engine {
    this.madeEngine ??= new Engine(this.tables);
    return this.madeEngine;
  }

  /** What the selectors name, possibly nothing. `option` is how errors refer to them. */
  select(option: string, selectors: unknown): Selection[] {
    return selectorList(option, selectors).flatMap((text) => this.resolve(text));
  }

  /** As `select`, but each selector must name something. */
  require(option: string, selectors: unknown): Selection[] {
    return selectorList(option, selectors).flatMap((text) => {
      const selections = this.resolve(text);
      if (selections.length > 0) return selections;
      const selector = this.parse(text);
      const advice = selector
        ? explainMiss(this.lookup, selector)
        : ": no node has that id; an edit may have changed it";
      throw new DtgError("no-match", `'${text}' matches nothing${advice}`);
    });
  }

  searchOptions({ avoid, minConfidence, budget }: SearchLimits): SearchOptions {
    const avoidsNothing = avoid === undefined || (Array.isArray(avoid) && avoid.length === 0);
    return {
      avoid: avoidsNothing ? undefined : this.avoidedNodes(avoid),
      minConfidence: minConfidence === undefined ? undefined : oneOf("minConfidence", minConfidence, CONFIDENCES),
      budget: budget === undefined ? undefined : positiveCount("budget", budget),
    };
  }

  /** What the records of some tests lack, for a query that goes from `start` in that direction, or in any. */
  testGaps(tests: readonly TestRow[], start: readonly Selection[], direction?: Direction): Gap[] {
    let isReached: ((row: number) => boolean) | undefined;
    return this.tests.gapsOf(tests, nodeLocation(this.tables, start[0].node), (row) => {
      isReached ??= this.functionsReached(start, direction ? [direction] : DIRECTIONS, this.tests.exercisedBy(tests));
      return isReached(row);
    });
  }

  /** A search that is cut short may reach any. */
  private functionsReached(start: readonly Selection[], directions: readonly Direction[], exercised: Exercised) {
    const { nodes, edges } = this.tables;
    const slices = directions.map((direction) => this.engine.slice(start, direction, edges.count, { exercised }));
    const ends = slices.flatMap((slice) => slice.edges).flatMap((edge) => [edges.from[edge], edges.to[edge]]);
    const reached = new Set([...start.map(({ node }) => node), ...ends].map((node) => nodes.function[node]));
    const isCut = slices.some(({ cutAt }) => cutAt !== undefined);
    return (row: number): boolean => isCut || reached.has(row);
  }

  /** Avoiding a whole state for the sake of one part would hide real flows through its other parts. */
  private avoidedNodes(selectors: unknown): Set<number> {
    const nodes = selectorList("avoid", selectors).flatMap((text) => {
      const whole = this.require("avoid", text).filter(({ path }) => path.length === 0);
      if (whole.length === 0) throw new DtgError("usage", `avoid takes whole states, but '${text}' names a part`);
      return whole.map(({ node }) => node);
    });
    return new Set(nodes);
  }

  private resolve(text: string): Selection[] {
    const selector = this.parse(text);
    if (selector) return resolveSelector(this.lookup, selector);
    const node = this.ids.find(text);
    return node === undefined ? [] : [{ node, path: [] }];
  }

  /** Gives nothing for a node id. */
  private parse(text: string): Selector | undefined {
    return looksLikeNodeId(text) ? undefined : parseSelector(text.trim(), (name) => this.lookup.files(name).length > 0);
  }
}
