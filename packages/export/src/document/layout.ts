/**
 * The one mapping between a graph's tables, which any release may change, and the columns of an export, which are
 * fixed for each `schemaVersion`. The names below are the columns' names. If a table changes, either map it back onto
 * them, or raise `SCHEMA_VERSION` and add a migration. The fixtures in test/fixtures/exports fail until one is done.
 */
import {
  BLOCK_EXITS,
  type CallEdge,
  CONFIDENCES,
  DEAD_REASONS,
  EDGE_OP_NAMES,
  GapKind,
  type GraphTables,
  LINK_KINDS,
  type Location,
  MEMBER_USES,
  NODE_KINDS,
  NODE_ROLES,
  OBJECT_KINDS,
  RESOLUTIONS,
  Scalar,
  type Schema,
  SEVERITIES,
  type Span,
  STATEMENT_KINDS,
  type StoredKeys,
} from "@dtg/core";
import {
  booleans,
  fieldsOf,
  integers,
  listsOf,
  nullable,
  numbers,
  oneOf,
  optional,
  rowsOf,
  strings,
  symbols,
  tableOf,
} from "./codecs.ts";
import { Columns } from "./columns.ts";
import { keys, keysInUse, restoredKeys } from "./key-layout.ts";
import { OVERLAY } from "./overlay-layout.ts";

export const SCHEMA_VERSION = 2;
/** Version 2 only adds the overlay. A graph with none is written as version 1, which earlier releases read too. */
export const OVERLAY_VERSION = 2;

export const versionOf = ({ overlay }: GraphTables): number => (overlay ? OVERLAY_VERSION : 1);

/** Entry n turns the columns of version n + 1 into those of the next, if they differ. */
const MIGRATIONS: readonly ((columns: Columns) => void)[] = [];

type Row<Table extends keyof GraphTables> =
  NonNullable<GraphTables[Table]> extends readonly (infer One)[] ? One : never;

const span = { line: numbers, column: numbers, endLine: numbers, endColumn: numbers };
const location = rowsOf<Location>({ file: strings, ...span });
const lists = fieldsOf<GraphTables["lists"]>({ start: integers, items: integers });
const confidence = symbols(CONFIDENCES);
const path = listsOf(numbers);

const LAYOUT = fieldsOf<Omit<GraphTables, "keys" | "callEdges" | "overlay"> & { readonly keys: StoredKeys }>({
  strings,
  texts: strings,
  lists,
  files: rowsOf<Row<"files">>({
    path: strings,
    language: strings,
    module: strings,
    lineCount: numbers,
    library: booleans,
  }),
  spans: fieldsOf<GraphTables["spans"]>({ file: integers, positions: integers, definition: integers }),
  functions: rowsOf<Row<"functions">>({
    name: strings,
    file: numbers,
    ordinal: numbers,
    span: rowsOf<Span>(span),
    summary: optional(strings),
    firstNode: numbers,
    nodeCount: numbers,
    instanceCount: numbers,
    firstBlock: numbers,
    blockCount: numbers,
    owner: numbers,
    parameters: numbers,
  }),
  blocks: tableOf<GraphTables["blocks"]>({
    function: integers,
    firstInstruction: integers,
    first: integers,
    last: integers,
    test: integers,
    guard: integers,
    successors: integers,
    handler: integers,
    exit: symbols(BLOCK_EXITS),
  }),
  statements: tableOf<GraphTables["statements"]>({
    function: integers,
    kind: symbols(STATEMENT_KINDS),
    span: integers,
    block: integers,
    reason: symbols(DEAD_REASONS),
    cause: integers,
  }),
  classes: rowsOf<Row<"classes">>({
    name: strings,
    ordinal: numbers,
    language: strings,
    location,
    summary: nullable(strings),
    bases: listsOf(numbers),
    outsideBases: listsOf(strings),
    members: listsOf(strings),
    schema: numbers,
    order: listsOf(numbers),
  }),
  members: tableOf<GraphTables["members"]>({
    function: integers,
    class: integers,
    name: integers,
    span: integers,
    use: symbols(MEMBER_USES),
  }),
  nodes: tableOf<GraphTables["nodes"]>({
    function: integers,
    name: integers,
    kind: symbols(NODE_KINDS),
    role: symbols(NODE_ROLES),
    anchor: integers,
    part: integers,
    span: integers,
    description: integers,
    constraints: integers,
  }),
  edges: tableOf<GraphTables["edges"]>({
    from: integers,
    to: integers,
    op: symbols(EDGE_OP_NAMES),
    confidence,
    label: integers,
    span: integers,
    guard: integers,
    transfer: integers,
    link: integers,
    when: integers,
  }),
  links: tableOf<GraphTables["links"]>({
    kind: symbols(LINK_KINDS),
    confidence,
    caller: integers,
    callee: integers,
    span: integers,
    result: integers,
    instances: integers,
    receiver: integers,
    owner: integers,
  }),
  calls: tableOf<GraphTables["calls"]>({
    span: integers,
    names: integers,
    resolution: symbols(RESOLUTIONS),
    result: integers,
    firstArgument: integers,
    arguments: integers,
  }),
  tests: integers,
  guards: fieldsOf<GraphTables["guards"]>({ text: integers, parent: integers }),
  descriptions: tableOf<GraphTables["descriptions"]>({
    type: integers,
    schema: integers,
    objects: integers,
    open: symbols(["false", "true"]),
    scalar: symbols(namesOf(Scalar)),
    exactClass: integers,
  }),
  objectSets: lists,
  objects: tableOf<GraphTables["objects"]>({
    id: integers,
    kind: symbols(OBJECT_KINDS),
    name: integers,
    part: integers,
    span: integers,
    function: integers,
    class: integers,
  }),
  schemas: rowsOf<Schema>({
    kind: strings,
    name: optional(strings),
    fields: listsOf(rowsOf<Schema["fields"][number]>({ name: strings, type: nullable(strings) })),
  }),
  heap: integers,
  keys,
  transfers: rowsOf<Row<"transfers">>({
    pop: optional(path),
    push: optional(path),
    derive: optional(booleans),
    window: optional(numbers),
    offset: optional(numbers),
    except: optional(listsOf(path)),
    partsOnly: optional(booleans),
    unplaced: optional(booleans),
  }),
  gaps: tableOf<GraphTables["gaps"]>({
    node: integers,
    kind: symbols(namesOf(GapKind)),
    channel: integers,
    position: integers,
    diagnostic: integers,
  }),
  bindings: rowsOf<Row<"bindings">>({
    module: strings,
    owner: nullable(strings),
    name: strings,
    kind: oneOf(["function", "method", "getter", "setter", "member", "slot"]),
    symbol: strings,
    location,
    signature: nullable(strings),
  }),
  boundaries: rowsOf<Row<"boundaries">>({
    module: strings,
    name: nullable(strings),
    reason: strings,
    message: strings,
    location,
  }),
  diagnostics: tableOf<GraphTables["diagnostics"]>({
    severity: symbols(SEVERITIES),
    reason: integers,
    message: integers,
    file: integers,
    line: integers,
    column: integers,
    endLine: integers,
    endColumn: integers,
  }),
});

/** Kept, so that a later release with a different search still gives the call plane that the file lists. */
const CALL_EDGES = rowsOf<CallEdge>({
  from: numbers,
  to: numbers,
  link: numbers,
  guard: numbers,
  confidence: oneOf(CONFIDENCES),
});

export function columnsOf(tables: GraphTables): Columns {
  const columns = new Columns();
  LAYOUT.write(columns, "", { ...tables, keys: keysInUse(tables) });
  if (tables.callEdges) CALL_EDGES.write(columns, "callEdges", tables.callEdges);
  if (tables.overlay) OVERLAY.write(columns, "overlay", tables.overlay);
  return columns;
}

/** The tables have the right shape, but their cross-references are still to be checked. */
export function tablesFrom(columns: Columns, version: number): GraphTables {
  for (const migrate of MIGRATIONS.slice(version - 1)) migrate(columns);
  const stored = LAYOUT.read(columns, "");
  const callEdges = columns.has("callEdges.from") ? CALL_EDGES.read(columns, "callEdges") : undefined;
  const overlay = version >= OVERLAY_VERSION ? OVERLAY.read(columns, "overlay") : undefined;
  columns.expectAllTaken();
  return { ...stored, keys: restoredKeys(stored.keys), callEdges, ...(overlay && { overlay }) };
}

/** The names of an enumeration, by value. */
function namesOf(values: Readonly<Record<string, number>>): string[] {
  return Object.keys(values).sort((a, b) => values[a] - values[b]);
}
