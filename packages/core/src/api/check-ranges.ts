/** Checks that every column has its table's length, and that every index in it names a row. */

import {
  BLOCK_EXITS,
  CONFIDENCES,
  EDGE_OP_NAMES,
  FIRST_PARAMETER,
  GapKind,
  type GraphTables,
  LINK_KINDS,
  MEMBER_USES,
  NODE_KINDS,
  NODE_ROLES,
  OBJECT_KINDS,
  RESOLUTIONS,
  Scalar,
  SEVERITIES,
} from "../graph/tables.ts";
import { DEAD_REASONS, STATEMENT_KINDS } from "../ir/statements.ts";
import { NONE, SPAN_WIDTH } from "../ir/unit.ts";
import { listAt, listCount } from "../support/lists.ts";
import type { Report } from "./check.ts";
import { checkOverlayRanges } from "./check-overlay.ts";

/** From `first` up to but not including `end`. */
type Range = readonly [first: number, end: number];

const required = (end: number): Range => [0, end];
const optional = (end: number): Range => [NONE, end];
const ANY: Range = [-Infinity, Infinity];

export function checkRanges(tables: GraphTables, report: Report): void {
  const { nodes, edges, links, calls, spans, guards, lists, functions, descriptions, gaps, diagnostics } = tables;
  const check = (name: string, values: ArrayLike<number>, [first, end]: Range) => {
    for (let row = 0; row < values.length; row++) {
      if (!(values[row] >= first && values[row] < end))
        report(`${name} is out of range`, `${values[row]} in row ${row}`);
    }
  };
  const checkTable = <Name extends string>(
    table: string,
    count: number,
    columns: Record<NoInfer<Name>, ArrayLike<number>>,
    ranges: Record<Name, Range>,
  ) => {
    for (const name of Object.keys(ranges) as Name[]) {
      const { length } = columns[name];
      if (length !== count) report(`${table}.${name} has the wrong length`, `${length} for ${count} rows`);
      else check(`${table}.${name}`, columns[name], ranges[name]);
    }
  };
  const checkTuples = (name: string, values: Int32Array, ranges: readonly Range[]) => {
    if (values.length % ranges.length !== 0) report(`${name} has the wrong length`, String(values.length));
    for (const [column, range] of ranges.entries()) {
      check(
        name,
        values.filter((_, at) => at % ranges.length === column),
        range,
      );
    }
  };
  /** The members of the lists that a column names. */
  const members = (column: Iterable<number>) => [...new Set(column)].flatMap((list) => listAt(lists, list));

  const string = required(tables.strings.length);
  const text = required(tables.texts.length);
  const list = required(listCount(lists));
  const node = required(nodes.count);
  const span = spans.file.length;
  const confidence = required(CONFIDENCES.length);
  const description = required(descriptions.count);

  if (tables.strings[0] !== "") report("string 0 is not empty", String(tables.strings[0]));
  for (const name of ["lists", "objectSets"] as const) {
    const { start, items } = tables[name];
    if (start[0] !== 0 || start[1] !== 0) report("list 0 is not empty", name);
    const isOrdered = start.every((first, at) => first <= (start[at + 1] ?? items.length));
    // Such lists cannot be read for the checks below.
    if (!isOrdered) return void report("lists overlap or run past their items", name);
  }
  if (spans.positions.length !== span * SPAN_WIDTH) {
    report("spans.positions has the wrong length", `${spans.positions.length} for ${span} rows`);
  }
  checkTable("spans", span, spans, { file: required(tables.files.length), definition: optional(span) });
  checkTable("nodes", nodes.count, nodes, {
    function: optional(functions.length),
    name: string,
    kind: required(NODE_KINDS.length),
    role: required(NODE_ROLES.length),
    anchor: ANY,
    part: ANY,
    span: optional(span),
    description,
    constraints: list,
  });
  checkTable("edges", edges.count, edges, {
    from: node,
    to: node,
    op: required(EDGE_OP_NAMES.length),
    confidence,
    label: string,
    span: optional(span),
    guard: optional(guards.text.length),
    transfer: required(tables.transfers.length),
    link: optional(links.count),
    when: list,
  });
  checkTable("links", links.count, links, {
    kind: required(LINK_KINDS.length),
    confidence,
    caller: optional(functions.length),
    callee: required(functions.length),
    span: optional(span),
    result: optional(nodes.count),
    instances: list,
    receiver: [FIRST_PARAMETER, tables.classes.length],
    owner: optional(tables.classes.length),
  });
  checkTable("calls", calls.count, calls, {
    span: required(span),
    names: list,
    resolution: required(RESOLUTIONS.length),
    result: optional(nodes.count),
    firstArgument: optional(nodes.count + 1),
    arguments: list,
  });
  checkTable("blocks", tables.blocks.count, tables.blocks, {
    function: required(functions.length),
    firstInstruction: required(Infinity),
    first: optional(span),
    last: optional(span),
    test: optional(span),
    guard: optional(guards.text.length),
    successors: list,
    handler: optional(Infinity),
    exit: required(BLOCK_EXITS.length),
  });
  checkTable("statements", tables.statements.count, tables.statements, {
    function: required(functions.length),
    kind: required(STATEMENT_KINDS.length),
    span: required(span),
    block: optional(Infinity),
    reason: required(DEAD_REASONS.length),
    cause: optional(span),
  });
  for (const [row, block] of tables.statements.block.entries()) {
    if (block >= functions[tables.statements.function[row]]?.blockCount)
      report("a statement lies in no block of its function", `statement ${row}`);
  }
  checkTable("members", tables.members.count, tables.members, {
    function: required(functions.length),
    class: required(tables.classes.length),
    name: string,
    span: required(span),
    use: required(MEMBER_USES.length),
  });
  checkTable("descriptions", descriptions.count, descriptions, {
    type: optional(tables.texts.length),
    schema: optional(tables.schemas.length),
    objects: required(listCount(tables.objectSets)),
    open: required(2),
    scalar: required(Object.keys(Scalar).length),
    exactClass: optional(tables.classes.length),
  });
  checkTable("objects", tables.objects.count, tables.objects, {
    id: required(Infinity),
    kind: required(OBJECT_KINDS.length),
    name: text,
    part: text,
    span: optional(span),
    function: optional(tables.functions.length),
    class: optional(tables.classes.length),
  });
  const objectIds = new Set(tables.objects.id);
  for (const object of new Set(tables.objectSets.items))
    if (!objectIds.has(object)) report("an object has no row", `object ${object}`);
  checkTable("gaps", gaps.count, gaps, {
    node,
    kind: required(Object.keys(GapKind).length),
    // Channels are numbered as gaps first use them, after `NEARBY_CHANNEL`.
    channel: optional(gaps.count + 1),
    position: optional(Infinity),
    diagnostic: required(diagnostics.count),
  });
  checkTable("diagnostics", diagnostics.count, diagnostics, {
    severity: required(SEVERITIES.length),
    reason: text,
    message: text,
    file: text,
    line: ANY,
    column: ANY,
    endLine: ANY,
    endColumn: ANY,
  });
  checkTable("guards", guards.text.length, guards, { text: string, parent: optional(guards.text.length) });
  // With parents first, no chain of guards can loop.
  for (const [guard, parent] of guards.parent.entries()) {
    if (parent >= guard) report("a guard comes before its parent", `guard ${guard}`);
  }
  check("a constraint", members(nodes.constraints), string);
  check("a call's name", members(calls.names), string);
  check("a call's argument", members(calls.arguments), list);
  check("an argument's name", members(members(calls.arguments)), string);
  checkTuples("tests", tables.tests, [node, required(span)]);
  checkTuples("heap", tables.heap, [ANY, required(tables.keys.all.length), description]);

  checkOverlayRanges(tables, check);

  const { keys, transfers, callEdges = [] } = tables;
  const key = required(keys.all.length);
  const inTransfers = transfers.flatMap(({ pop = [], push = [], window = 0, except = [] }) =>
    [pop, push, window, ...except].flat(),
  );
  check("a transfer's key", inTransfers, key);
  check("a key's strict form", [...keys.stored().strict.values()], key);
  for (const [made, original] of keys.stored().strict) {
    // A key may be both loose and punned, and so two steps from the plain one.
    const plain = keys.strict(original);
    if (keys.strict(plain) !== plain) report("a key has no plain form", `key ${made}`);
  }
  for (const [name, range] of [
    ["from", node],
    ["to", node],
    ["link", required(links.count)],
    ["guard", optional(guards.text.length)],
  ] as const) {
    check(
      `callEdges.${name}`,
      callEdges.map((edge) => edge[name]),
      range,
    );
  }

  const files = functions.map(({ file }) => file);
  const starts = functions.map(({ firstNode }) => firstNode);
  const ends = functions.map(({ firstNode, nodeCount }) => firstNode + nodeCount);
  check("functions.file", files, required(tables.files.length));
  check("functions.firstNode", starts, required(nodes.count + 1));
  check("functions.nodeCount", ends, required(nodes.count + 1));
  check(
    "functions.nodeCount",
    functions.map(({ nodeCount }) => nodeCount),
    required(Infinity),
  );
  const blockBounds = functions.flatMap(({ firstBlock, blockCount }) => [
    firstBlock,
    blockCount,
    firstBlock + blockCount,
  ]);
  check("a function's blocks", blockBounds, required(tables.blocks.count + 1));
  const { classes } = tables;
  check(
    "functions.owner",
    functions.map(({ owner }) => owner),
    optional(classes.length),
  );
  const parameters = functions.map((row) => row.parameters);
  check("functions.parameters", parameters, list);
  check("a parameter's name", members(parameters), string);
  check(
    "a class's base",
    classes.flatMap(({ order, bases }) => [...order, ...bases]),
    required(classes.length),
  );
  check(
    "classes.schema",
    classes.map(({ schema }) => schema),
    optional(tables.schemas.length),
  );
}
