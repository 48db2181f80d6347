/**
 * The tables of a part of a graph: some states, every edge between two of them, and the functions, classes and files that
 * they lie in. Ids are those of the whole. Where an edge was cut there is a gap, so that no answer is wrongly `none`.
 */
import { columns, finished } from "../graph/columns.ts";
import { diagnosticAt, diagnosticColumns } from "../graph/diagnostics.ts";
import { SLICE_BOUNDARY } from "../graph/rim.ts";
import { GapKind, type GraphTables, NEARBY_CHANNEL } from "../graph/tables.ts";
import { type Diagnostic, type Location, NONE } from "../ir/unit.ts";
import { listAt } from "../support/lists.ts";
import { ascending, Kept, rowsWhere, someRows } from "./kept.ts";
import { sliceOverlay } from "./overlay.ts";
import { Pools } from "./pools.ts";

/** `origin` is where the slice was taken, for the diagnostic of its gaps. An edge that `keeps` refuses counts as cut. */
export function sliceTables(
  whole: GraphTables,
  states: Iterable<number>,
  origin: Location,
  keeps: (edge: number) => boolean = () => true,
): GraphTables {
  return new Slicer(whole, states, keeps).tables(origin);
}

class Slicer {
  private readonly nodes: Kept;
  private readonly functions: Kept;
  private readonly links: Kept;
  private readonly edges: readonly number[];
  private readonly files = new Kept();
  private readonly classes = new Kept();
  private readonly pools: Pools;

  constructor(
    private readonly whole: GraphTables,
    states: Iterable<number>,
    private readonly keeps: (edge: number) => boolean,
  ) {
    const { edges, links } = whole;
    const nodes = new Kept(ascending(states));
    this.nodes = nodes;
    this.edges = rowsWhere(
      edges.count,
      (edge) => nodes.has(edges.from[edge]) && nodes.has(edges.to[edge]) && keeps(edge),
    );
    const owners = new Set(nodes.rows.map((node) => whole.nodes.function[node]));
    const used = new Set(this.edges.map((edge) => edges.link[edge]));
    const isWithin = (link: number): boolean =>
      links.caller[link] !== NONE && owners.has(links.caller[link]) && owners.has(links.callee[link]);
    this.links = new Kept(rowsWhere(links.count, (link) => used.has(link) || isWithin(link)));
    this.functions = new Kept(ascending([...owners, ...this.links.rows.map((link) => links.caller[link])]));
    this.pools = new Pools(whole, this.files, this.classes);
  }

  tables(origin: Location): GraphTables {
    const { whole, pools } = this;
    const graph = { ...this.wiring(), ...this.frame(), calls: this.calls(), tests: this.tests(), ...this.gaps(origin) };
    const values = pools.values(this.functions);
    const classes = this.classRows();
    const members = this.members();
    const rest = pools.rest();
    const files = this.files.rows.map((file) => whole.files[file]);
    const paths = new Set(files.map(({ path }) => path));
    const names = new Set(graph.functions.map(({ name }) => name));
    const bindings = whole.bindings.filter(({ symbol, location }) => names.has(symbol) && paths.has(location.file));
    const boundaries = whole.boundaries.filter(({ location }) => paths.has(location.file));
    const { nodes, functions, links, edges } = this;
    const overlay = whole.overlay && {
      overlay: sliceOverlay(whole, whole.overlay, { nodes, functions, links, edges }),
    };
    return { ...graph, ...values, ...rest, classes, members, files, bindings, boundaries, ...overlay };
  }

  private wiring(): Pick<GraphTables, "nodes" | "edges" | "links"> {
    const { whole, pools, nodes, functions, classes } = this;
    const span = pools.spans.keep;
    return {
      nodes: someRows(whole.nodes, nodes.rows, {
        function: functions.find,
        name: pools.string,
        kind: "same",
        role: "same",
        anchor: "same",
        part: "same",
        span,
        description: pools.descriptions.keep,
        constraints: pools.stringList,
      }),
      edges: someRows(whole.edges, this.edges, {
        from: nodes.find,
        to: nodes.find,
        op: "same",
        confidence: "same",
        label: pools.string,
        span,
        guard: pools.guard,
        transfer: pools.transfer,
        link: this.links.find,
        when: pools.list,
      }),
      links: someRows(whole.links, this.links.rows, {
        kind: "same",
        confidence: "same",
        caller: functions.find,
        callee: functions.find,
        span,
        result: nodes.find,
        instances: pools.list,
        receiver: classes.keep,
        owner: classes.keep,
      }),
    };
  }

  private frame(): Pick<GraphTables, "functions" | "blocks" | "statements"> {
    const { whole, pools } = this;
    const blockRows: number[] = [];
    let nextNode = 0;
    const functions = this.functions.rows.map((index) => {
      const row = whole.functions[index];
      const [firstNode, firstBlock] = [nextNode, blockRows.length];
      while (whole.nodes.function[this.nodes.rows[nextNode]] === index) nextNode++;
      for (let block = 0; block < row.blockCount; block++) blockRows.push(row.firstBlock + block);
      return {
        ...row,
        file: this.files.keep(row.file),
        firstNode,
        nodeCount: nextNode - firstNode,
        firstBlock,
        owner: this.classes.keep(row.owner),
        parameters: pools.stringList(row.parameters),
      };
    });
    const blocks = someRows(whole.blocks, blockRows, {
      function: this.functions.find,
      firstInstruction: "same",
      first: pools.spans.keep,
      last: pools.spans.keep,
      test: pools.spans.keep,
      guard: pools.guard,
      successors: pools.list,
      handler: "same",
      exit: "same",
    });
    const statementRows = rowsWhere(whole.statements.count, (row) =>
      this.functions.has(whole.statements.function[row]),
    );
    const statements = someRows(whole.statements, statementRows, {
      function: this.functions.find,
      kind: "same",
      span: pools.spans.keep,
      block: "same",
      reason: "same",
      cause: pools.spans.keep,
    });
    return { functions, blocks, statements };
  }

  private members(): GraphTables["members"] {
    const { functions, classes, pools } = this;
    const { members } = this.whole;
    const rows = rowsWhere(
      members.count,
      (row) => functions.has(members.function[row]) && classes.has(members.class[row]),
    );
    return someRows(members, rows, {
      function: functions.find,
      class: classes.find,
      name: pools.string,
      span: pools.spans.keep,
      use: "same",
    });
  }

  private calls(): GraphTables["calls"] {
    const { nodes, pools } = this;
    const { calls, lists } = this.whole;
    const kept = columns(["span", "names", "result", "firstArgument", "arguments"], ["resolution"]);
    for (let call = 0; call < calls.count; call++) {
      const written = listAt(lists, calls.arguments[call]);
      let next = calls.firstArgument[call];
      const given = written.map((labels) => (labels === 0 ? NONE : nodes.find(next++)));
      const first = given.find((node) => node !== NONE) ?? NONE;
      if (first === NONE && !nodes.has(calls.result[call])) continue;
      kept.span.push(pools.spans.keep(calls.span[call]));
      kept.names.push(pools.stringList(calls.names[call]));
      kept.resolution.push(calls.resolution[call]);
      kept.result.push(nodes.find(calls.result[call]));
      kept.firstArgument.push(first);
      kept.arguments.push(
        pools.listOf(written.map((labels, at) => (given[at] === NONE ? 0 : pools.stringList(labels)))),
      );
    }
    return finished(kept);
  }

  private tests(): Int32Array {
    const { tests } = this.whole;
    const kept = rowsWhere(tests.length / 2, (row) => this.nodes.has(tests[row * 2]));
    return Int32Array.from(
      kept.flatMap((row) => [this.nodes.find(tests[row * 2]), this.pools.spans.keep(tests[row * 2 + 1])]),
    );
  }

  private gaps(origin: Location): Pick<GraphTables, "gaps" | "diagnostics"> {
    const { whole, nodes } = this;
    const { gaps, edges } = whole;
    const kept = columns(["node", "channel", "position", "diagnostic"], ["kind"]);
    const add = (node: number, kind: number, channel: number, diagnostic: number): void => {
      kept.node.push(nodes.find(node));
      kept.kind.push(kind);
      kept.channel.push(channel);
      kept.position.push(NONE);
      kept.diagnostic.push(diagnostic);
    };
    const diagnostics = new Kept();
    // The far side of a gap may lie outside the slice, so it may lead anywhere.
    for (const gap of rowsWhere(gaps.count, (row) => nodes.has(gaps.node[row]))) {
      const channel = gaps.channel[gap] === NEARBY_CHANNEL ? NEARBY_CHANNEL : NONE;
      add(gaps.node[gap], gaps.kind[gap], channel, diagnostics.keep(gaps.diagnostic[gap]));
    }
    const cut = rowsWhere(
      edges.count,
      (edge) => nodes.has(edges.from[edge]) !== nodes.has(edges.to[edge]) || !this.keeps(edge),
    );
    const records: Diagnostic[] = diagnostics.rows.map((row) => diagnosticAt(whole, row));
    for (const [ends, kind] of [
      [edges.from, GapKind.downstream],
      [edges.to, GapKind.upstream],
    ] as const) {
      for (const node of ascending(cut.map((edge) => ends[edge])))
        if (nodes.has(node)) add(node, kind, NONE, records.length);
    }
    const message = "this graph is a slice, and the value goes on outside it";
    records.push({ severity: "info", reason: SLICE_BOUNDARY, message, location: origin });
    return { gaps: finished(kept), diagnostics: diagnosticColumns(records, this.pools.texts) };
  }

  /** With their bases, which are kept as it goes. */
  private classRows(): GraphTables["classes"] {
    const { classes, pools } = this;
    const rows: GraphTables["classes"][number][] = [];
    for (const index of classes.rows) {
      const row = this.whole.classes[index];
      const [order, bases] = [row.order.map(classes.keep), row.bases.map(classes.keep)];
      rows.push({ ...row, order, bases, schema: pools.schemas.keep(row.schema) });
    }
    return rows;
  }
}
