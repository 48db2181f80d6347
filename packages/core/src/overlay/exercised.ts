/** Which states and edges some tests exercised, worked out from their lines and calls when it is asked. */
import { blockOfNode } from "../api/structure.ts";
import { EDGE_OP_NAMES, type GraphTables, LINK_KINDS, NODE_ROLES } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { addTo, Groups, memo } from "../support/groups.ts";
import { FunctionRun } from "./function-run.ts";
import type { ActivityRow, PartRow, VisitRow } from "./tables.ts";

const MERGE = EDGE_OP_NAMES.indexOf("merge");
const [EXIT, MERGED] = [NODE_ROLES.indexOf("exit"), NODE_ROLES.indexOf("merged")];

/** By row: 1 if it was exercised. */
export interface Exercised {
  readonly nodes: Uint8Array;
  readonly edges: Uint8Array;
}

/** Of a function that was entered but not traced, so that any of it may have run. */
const UNTRACED = "untraced";
type Runs = Map<number, FunctionRun | typeof UNTRACED>;

export class Exercise {
  private readonly visits: readonly VisitRow[];
  /** By function: whether a tracer sees its language. */
  private readonly isTraced: readonly boolean[];
  /** By language. */
  private readonly topLevels = new Map<string, number[]>();
  /** By function and lines, since an export asks about each of thousands of tests. */
  private readonly knownRuns = new Map<string, FunctionRun>();
  private readonly statements: Groups;
  private readonly linksByCaller: Groups;
  private readonly linksByCallee: Groups;
  /** An edge belongs to its link's callee, or else to the function at its ends. The last group is of those with none. */
  private readonly edgesByOwner: Groups;

  constructor(private readonly tables: GraphTables) {
    const { files, functions, statements, links, edges } = tables;
    this.visits = tables.overlay?.visits ?? [];
    const traced = this.visits.filter(({ lines }) => lines.length > 0);
    const tracedLanguages = new Set(traced.map((visit) => this.languageOf(visit.function)));
    this.isTraced = functions.map((_, row) => tracedLanguages.has(this.languageOf(row)));
    for (const [row, { name, file }] of functions.entries())
      if (name === files[file].module) addTo(this.topLevels, files[file].language, row);
    this.statements = Groups.by(statements.function, functions.length);
    this.linksByCaller = Groups.by(links.caller, functions.length);
    this.linksByCallee = Groups.by(links.callee, functions.length);
    this.edgesByOwner = Groups.from(edges.count, functions.length + 1, (edge) => this.ownerOf(edge));
  }

  /** What the activities exercised between them. With `within`, from `deciding`, only the rows asked about are right. */
  of(activities: readonly ActivityRow[], within?: ReadonlySet<number>): Exercised {
    if (this.tables.overlay?.parts) return this.listed(activities, this.tables.overlay.parts);
    const visitsOf = (some: readonly ActivityRow[]): VisitRow[] =>
      Array.from(new Set(some.flatMap(({ visits }) => visits)), (row) => this.visits[row]);
    const visits = visitsOf(activities);
    const partial = visitsOf(
      activities.filter(({ limits, unwatched }) => limits.length > 0 && unwatched?.length !== 0),
    );
    const runs = this.runsOf(visits);
    const links = this.linksOf(visits, runs, new Set(partial.map((visit) => visit.function)));
    if (within) for (const row of runs.keys()) if (!within.has(row)) runs.delete(row);
    const exercised = { nodes: this.nodesOf(runs), edges: new Uint8Array(this.tables.edges.count) };
    this.markEdges(exercised, runs, links);
    return exercised;
  }

  /** The functions whose runs decide whether those states, and the edges among them, were exercised. */
  deciding(states: readonly number[]): Set<number> {
    const { nodes, edges } = this.tables;
    const [into, outOf] = [Groups.by(edges.to, nodes.count), Groups.by(edges.from, nodes.count)];
    const functions = new Set<number>();
    const asked = new Set(states);
    const needed = new Set(states);
    for (const node of needed) {
      functions.add(nodes.function[node]);
      for (const edge of into.of(node)) {
        if (!this.isOpen(node) && !(asked.has(node) && asked.has(edges.from[edge]))) continue;
        functions.add(this.ownerOf(edge));
        needed.add(edges.from[edge]);
      }
      if (!this.isShared(node)) continue;
      for (const edge of outOf.of(node)) functions.add(this.ownerOf(edge)).add(nodes.function[edges.to[edge]]);
    }
    return functions;
  }

  private ownerOf(edge: number): number {
    const { edges, links, nodes, functions } = this.tables;
    if (edges.link[edge] !== NONE) return links.callee[edges.link[edge]];
    const owner = Math.max(nodes.function[edges.from[edge]], nodes.function[edges.to[edge]]);
    return owner === NONE ? functions.length : owner;
  }

  private isShared(node: number): boolean {
    return this.tables.nodes.function[node] === NONE;
  }

  /** It lies in no block, and counts once an edge leads to it. */
  private isOpen(node: number): boolean {
    return this.isShared(node) || this.tables.nodes.role[node] === EXIT;
  }

  private listed(activities: readonly ActivityRow[], parts: readonly PartRow[]): Exercised {
    const [nodes, edges] = [new Uint8Array(this.tables.nodes.count), new Uint8Array(this.tables.edges.count)];
    for (const part of new Set(activities.flatMap((activity) => activity.parts ?? []))) {
      for (const node of parts[part].nodes) nodes[node] = 1;
      for (const edge of parts[part].edges) edges[edge] = 1;
    }
    return { nodes, edges };
  }

  private languageOf(row: number): string {
    return this.tables.files[this.tables.functions[row].file].language;
  }

  private runsOf(visits: readonly VisitRow[]): Runs {
    const lines = new Map<number, Set<number>>();
    for (const visit of visits) {
      const own = memo(lines, visit.function, () => new Set());
      for (const line of visit.lines) own.add(line);
    }
    const runs: Runs = new Map();
    for (const [row, own] of lines) {
      const make = () => new FunctionRun(this.tables, row, this.statements.of(row), own);
      runs.set(row, memo(this.knownRuns, `${row} ${[...own]}`, make));
    }
    for (const visit of visits) if (visit.lines.length === 0) runs.set(visit.function, UNTRACED);
    return runs;
  }

  /**
   * The links that were seen, and those that may have gone unseen, as any may in the functions of a `partial` record. Adds
   * the untraced functions that they lead to.
   */
  private linksOf(visits: readonly VisitRow[], runs: Runs, partial: ReadonlySet<number>): Set<number> {
    const { links } = this.tables;
    const taken = new Set(visits.flatMap((visit) => visit.links));
    const seenSites = new Set(Array.from(taken, (link) => links.span[link]));
    const entered = new Set<string>();
    const enter = (row: number): void => {
      runs.set(row, UNTRACED);
      const language = this.languageOf(row);
      if (entered.has(language)) return;
      entered.add(language);
      for (const top of this.topLevels.get(language) ?? []) runs.set(top, UNTRACED);
    };
    for (const [caller, run] of runs) {
      for (const link of this.linksByCaller.of(caller)) {
        const callee = links.callee[link];
        const isTraced = this.isTraced[callee];
        const isCall = LINK_KINDS[links.kind[link]] === "call";
        const isHidden = !isCall || partial.has(caller) || (!isTraced && !seenSites.has(links.span[link]));
        const isPossible = run === UNTRACED || (isHidden && run.hasSpan(links.span[link]));
        if (isPossible && (!isTraced || runs.has(callee))) taken.add(link);
        if (!isTraced && taken.has(link)) enter(callee);
      }
    }
    const called = new Set(Array.from(taken, (link) => links.callee[link]));
    for (const callee of runs.keys()) {
      for (const link of this.linksByCallee.of(callee)) {
        const run = runs.get(links.caller[link]);
        // What ran though no call of it was seen may have come from any site that ran.
        const isUnseen = run !== undefined && run !== UNTRACED && !called.has(callee) && run.hasSpan(links.span[link]);
        // A test runner holds objects between calls as a library's user does: from a fixture to its test, say.
        if (isUnseen || links.caller[link] === NONE) taken.add(link);
      }
    }
    return taken;
  }

  /** Those that lie in blocks. The others count once an edge leads to them. */
  private nodesOf(runs: Runs): Uint8Array {
    const { tables } = this;
    const { role, span, count } = tables.nodes;
    const nodes = new Uint8Array(count);
    for (const [owner, run] of runs) {
      const { firstNode, nodeCount } = tables.functions[owner];
      for (let node = firstNode; node < firstNode + nodeCount; node++) {
        const hasRun =
          run === UNTRACED ||
          (role[node] !== EXIT &&
            run.hasBlock(blockOfNode(tables, node)) &&
            (role[node] === MERGED || run.hasSpan(span[node])));
        nodes[node] = Number(hasRun);
      }
    }
    return nodes;
  }

  private markEdges(exercised: Exercised, runs: Runs, links: ReadonlySet<number>): void {
    const { tables } = this;
    const { edges, functions } = tables;
    const mustWait = (edge: number): boolean => {
      const from = edges.from[edge];
      const to = edges.to[edge];
      if (exercised.nodes[from] === 0 && !(this.isShared(from) && !this.isShared(to))) return true;
      exercised.edges[edge] = exercised.nodes[from] = exercised.nodes[to] = 1;
      return false;
    };
    let waiting = [...this.edgesByOwner.of(functions.length)];
    for (const [owner, run] of runs) {
      for (const edge of this.edgesByOwner.of(owner)) {
        const to = edges.to[edge];
        const hasRun =
          edges.link[edge] !== NONE
            ? links.has(edges.link[edge])
            : run === UNTRACED ||
              (edges.op[edge] === MERGE
                ? run.arrives(blockOfNode(tables, to), edges.guard[edge])
                : run.hasSpan(edges.span[edge]));
        if (hasRun && (exercised.nodes[to] === 1 || this.isOpen(to)) && mustWait(edge)) waiting.push(edge);
      }
    }
    // An edge out of a function waits for one that leads to the exit, and one between shared states likewise.
    for (let before = Infinity; waiting.length < before; ) {
      before = waiting.length;
      waiting = waiting.filter(mustWait);
    }
  }
}
