/**
 * An overlay as other tools get it. To list what each test exercised would repeat most of the graph for every test. So all
 * that the very same tests exercised is one *region*, and each state, edge, line and call is listed once.
 */
import {
  addTo,
  findParts,
  Graph,
  LINK_KINDS,
  type Location,
  memo,
  NONE,
  type ObservedValue,
  type OverlayTables,
  Partition,
  type PartRow,
  type Snapshot,
  spanLocation,
  type VisitRow,
} from "@dtg/core";

export interface RegionCall {
  /** Ids of functions. */
  readonly caller: string;
  readonly callee: string;
  readonly site: Location;
}

export interface Region {
  /** Places among the graph's tests, ascending. */
  readonly tests: readonly number[];
  /** It also ran in no test, as code does when it is imported. */
  readonly setup: boolean;
  readonly functions: readonly string[];
  readonly lines: readonly { readonly file: string; readonly lines: readonly number[] }[];
  readonly calls: readonly RegionCall[];
  readonly states: readonly string[];
  readonly edges: readonly string[];
  readonly observed: readonly (ObservedValue & { readonly state: string })[];
}

/** One thing that a test did. */
type Fact =
  | { readonly kind: "part"; readonly part: PartRow }
  | { readonly kind: "function"; readonly id: string }
  | { readonly kind: "line"; readonly file: string; readonly line: number }
  | { readonly kind: "call"; readonly call: RegionCall }
  | { readonly kind: "observation"; readonly observed: Region["observed"][number] };

const known = new WeakMap<Snapshot, readonly Region[]>();

export function regionsOf(graph: Graph): readonly Region[] {
  const snapshot = Graph.snapshotOf(graph);
  const { overlay } = snapshot.tables;
  return overlay ? memo(known, snapshot, () => new Regions(snapshot, overlay).all()) : [];
}

export const callKey = ({ caller, callee, site }: RegionCall): string =>
  JSON.stringify([caller, callee, site.file, site.line, site.column, site.endLine, site.endColumn]);

const rowsOf = ({ count }: { readonly count: number }): number[] => Array.from({ length: count }, (_, row) => row);
const ascending = (numbers: number[]): number[] => numbers.sort((a, b) => a - b);

class Regions {
  /** The items of the partition. */
  private readonly facts: Fact[] = [];
  private readonly items = new Map<string, number>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly overlay: OverlayTables,
  ) {}

  all(): Region[] {
    const { tables } = this.snapshot;
    const { tests, setup, visits } = this.overlay;
    const everything = { nodes: rowsOf(tables.nodes), edges: rowsOf(tables.edges) };
    const { parts, partsOf } = findParts(tables, this.overlay, everything);
    for (const part of parts) this.facts.push({ kind: "part", part });
    const itemsOfVisits = visits.map((visit) => this.itemsOf(visit));
    const partition = new Partition();
    for (const [set, activity] of [...tests, setup].entries()) {
      for (const part of partsOf(activity)) partition.add(set, part);
      for (const visit of activity.visits) for (const item of itemsOfVisits[visit]) partition.add(set, item);
    }
    return Array.from(partition.groups(), ({ sets, items }) => {
      const inSetup = sets.at(-1) === tests.length;
      const contents = this.contentsOf(items.map((item) => this.facts[item]));
      return { tests: inSetup ? sets.slice(0, -1) : sets, setup: inSetup, ...contents };
    });
  }

  private itemsOf(visit: VisitRow): number[] {
    const { tables, ids } = this.snapshot;
    const { links } = tables;
    const item = (key: string, fact: () => Fact) => memo(this.items, key, () => this.facts.push(fact()) - 1);
    const { file } = tables.functions[visit.function];
    const isCall = (link: number) => LINK_KINDS[links.kind[link]] === "call" && links.span[link] !== NONE;
    return [
      item(`function ${visit.function}`, () => ({ kind: "function", id: ids.ofFunction(visit.function) })),
      ...visit.lines.map((line) =>
        item(`line ${file} ${line}`, () => ({ kind: "line", file: tables.files[file].path, line })),
      ),
      // Several links may be one call.
      ...visit.links.filter(isCall).map((link) =>
        memo(this.items, `link ${link}`, () => {
          const [caller, callee] = [links.caller[link], links.callee[link]].map((row) => ids.ofFunction(row));
          const call = { caller, callee, site: spanLocation(tables, links.span[link]) };
          return item(callKey(call), () => ({ kind: "call", call }));
        }),
      ),
      ...visit.observations.map((row) =>
        item(`observation ${row}`, () => {
          const { node, ...value } = this.overlay.observations[row];
          return { kind: "observation", observed: { state: ids.of(node), ...value } };
        }),
      ),
    ];
  }

  private contentsOf(facts: readonly Fact[]): Omit<Region, "tests" | "setup"> {
    const { ids, records } = this.snapshot;
    const parts = facts.flatMap((fact) => (fact.kind === "part" ? fact.part : []));
    const lines = new Map<string, number[]>();
    for (const fact of facts) if (fact.kind === "line") addTo(lines, fact.file, fact.line);
    return {
      functions: facts.flatMap((fact) => (fact.kind === "function" ? fact.id : [])),
      lines: Array.from(lines, ([file, numbers]) => ({ file, lines: ascending(numbers) })),
      calls: facts.flatMap((fact) => (fact.kind === "call" ? fact.call : [])),
      states: ascending(parts.flatMap(({ nodes }) => nodes)).map((node) => ids.of(node)),
      edges: ascending(parts.flatMap(({ edges }) => edges)).map((edge) => records.edgeId(edge)),
      observed: facts.flatMap((fact) => (fact.kind === "observation" ? fact.observed : [])),
    };
  }
}
