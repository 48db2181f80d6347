/** The invariants of a graph's tables. A build that breaks one has a fault, whatever its input. */

import { EDGE_OP_NAMES, type GraphTables, LINK_KINDS, NODE_KINDS, NODE_ROLES } from "../graph/tables.ts";
import { NONE, type Span } from "../ir/unit.ts";
import { listAt } from "../support/lists.ts";
import { checkRanges } from "./check-ranges.ts";
import { Graph } from "./graph.ts";
import { NodeIds } from "./ids.ts";
import { spanAt } from "./places.ts";

/** One fault usually breaks an invariant many times over; a few examples of each serve better than all. */
const EXAMPLES = 5;

export type Report = (invariant: string, example: string) => void;

type Check = (tables: GraphTables, report: Report, ids: NodeIds) => void;

const REFERENCE_CHECKS: readonly Check[] = [checkOwnership, checkEdges, checkLinks, checkCalls, checkBlocks];

/** Gives a line for each breach, or nothing if the graph is sound. */
export function checkGraph(graph: Graph): string[] {
  return breachesOf(Graph.tablesOf(graph), [checkFiles, checkIds, ...REFERENCE_CHECKS]);
}

/** As `checkGraph`, but only for what queries rely on: that every row that they are led to is there, and of its kind. */
export function checkReferences(tables: GraphTables): string[] {
  return breachesOf(tables, REFERENCE_CHECKS);
}

function breachesOf(tables: GraphTables, checks: readonly Check[]): string[] {
  const breaches = new Map<string, { count: number; lines: string[] }>();
  const report: Report = (invariant, example) => {
    const breach = breaches.get(invariant) ?? { count: 0, lines: [] };
    breaches.set(invariant, breach);
    if (breach.count++ < EXAMPLES) breach.lines.push(`${invariant}: ${example}`);
  };
  checkRanges(tables, report);
  // The other checks follow indexes, which is safe only when all are in range.
  if (breaches.size === 0) {
    const ids = new NodeIds(tables);
    for (const check of checks) check(tables, report, ids);
  }
  return [...breaches].flatMap(([invariant, { count, lines }]) =>
    count > EXAMPLES ? [...lines, `${invariant}: and ${count - EXAMPLES} more`] : lines,
  );
}

function checkFiles(tables: GraphTables, report: Report): void {
  const { files, spans, functions } = tables;
  const paths = new Set<string>();
  for (const { path } of files) {
    if (paths.has(path)) report("two files have one path", path);
    if (path === "" || path.startsWith("/")) report("a file's path is not relative", path);
    paths.add(path);
  }
  const checkSpan = (file: number, { line, column, endLine, endColumn }: Span) => {
    const { path, lineCount } = files[file];
    const isOrdered = line < endLine || (line === endLine && column <= endColumn);
    // A span that takes in the file's last line break ends on the line after it.
    if (line >= 1 && column >= 0 && endColumn >= 0 && isOrdered && endLine <= lineCount + 1) return;
    report("a span is reversed or outside its file", `${path}:${line}:${column}-${endLine}:${endColumn}`);
  };
  for (let span = 0; span < spans.file.length; span++) checkSpan(spans.file[span], spanAt(tables, span));
  for (const { file, span } of functions) checkSpan(file, span);
}

function checkOwnership({ nodes, functions }: GraphTables, report: Report, ids: NodeIds): void {
  const shared = NODE_ROLES.indexOf("shared");
  for (const [index, { firstNode, nodeCount }] of functions.entries()) {
    for (let node = firstNode; node < firstNode + nodeCount; node++) {
      if (nodes.function[node] !== index) report("a function's nodes are not consecutive", ids.of(node));
    }
  }
  for (let node = 0; node < nodes.count; node++) {
    const owner = nodes.function[node];
    if ((owner === NONE) !== (nodes.role[node] === shared)) {
      report("a node must be either shared or in a function", ids.of(node));
    }
    if (owner === NONE) continue;
    const { firstNode, nodeCount } = functions[owner];
    if (node < firstNode || node >= firstNode + nodeCount)
      report("a function's nodes are not consecutive", ids.of(node));
  }
}

/** Edge ids are numbered apart wherever their ends agree, so they are unique if node ids are. */
function checkIds({ nodes, functions }: GraphTables, report: Report, ids: NodeIds): void {
  const seen = new Set<string>();
  const expectNew = (id: string, invariant: string) => {
    if (seen.has(id)) report(invariant, id);
    seen.add(id);
  };
  const { role, anchor, part } = nodes;
  const compare = (a: number, b: number) => anchor[a] - anchor[b] || role[a] - role[b] || part[a] - part[b];
  for (const [index, { firstNode, nodeCount }] of functions.entries()) {
    expectNew(ids.ofFunction(index), "two functions have one id");
    const sorted = Array.from({ length: nodeCount }, (_, offset) => firstNode + offset).sort(compare);
    for (let at = 1; at < nodeCount; at++) {
      if (compare(sorted[at - 1], sorted[at]) !== 0) continue;
      report("two nodes have one role, anchor and part", `${ids.of(sorted[at - 1])} and ${ids.of(sorted[at])}`);
    }
  }
  for (let node = 0; node < nodes.count; node++) {
    if (nodes.function[node] === NONE) expectNew(ids.of(node), "two shared nodes have one id");
  }
}

function checkEdges(tables: GraphTables, report: Report, ids: NodeIds): void {
  const { nodes, edges, links, lists, functions } = tables;
  const fail = (invariant: string, edge: number) =>
    report(invariant, `${ids.of(edges.from[edge])} -${EDGE_OP_NAMES[edges.op[edge]]}-> ${ids.of(edges.to[edge])}`);
  for (let edge = 0; edge < edges.count; edge++) {
    const op = EDGE_OP_NAMES[edges.op[edge]];
    const [from, to] = [nodes.function[edges.from[edge]], nodes.function[edges.to[edge]]];
    const link = edges.link[edge];
    if (op === "call") fail("an edge of the call plane is stored", edge);
    if (link === NONE) {
      if (from !== to && from !== NONE && to !== NONE) fail("an edge without a link leaves its function", edge);
      const owner = from === NONE ? to : from;
      const instances = listAt(lists, edges.when[edge]);
      if (owner !== NONE && instances.some((instance) => instance < 0 || instance >= functions[owner].instanceCount)) {
        fail("an edge exists in an instance that its function lacks", edge);
      }
    } else {
      const [outer, inner] = op === "pass" ? [from, to] : [to, from];
      if (inner !== links.callee[link] || (outer !== links.caller[link] && outer !== NONE)) {
        fail("an edge does not join its link's caller and callee", edge);
      }
    }
    // A default is a constant of the function itself, or comes from where the function was defined.
    const isDefault = from === NONE || NODE_KINDS[nodes.kind[edges.from[edge]]] === "constant";
    // What a framework supplies is worked out in the signature.
    const isSupplied =
      edges.span[edge] === nodes.span[edges.to[edge]] ||
      (from !== NONE && from === to && isOfSignature(tables, edges.from[edge]));
    if (NODE_KINDS[nodes.kind[edges.to[edge]]] === "parameter" && op !== "pass" && !isDefault && !isSupplied) {
      fail("a parameter is written by other than a pass or a default", edge);
    }
  }
}

function isOfSignature({ nodes, functions, lists }: GraphTables, node: number): boolean {
  const parameterCount = listAt(lists, functions[nodes.function[node]].parameters).length;
  return ["step", "written"].includes(NODE_ROLES[nodes.role[node]]) && nodes.anchor[node] < parameterCount;
}

function checkLinks({ links, lists, functions, nodes }: GraphTables, report: Report): void {
  for (let link = 0; link < links.count; link++) {
    const [caller, callee] = [functions[links.caller[link]], functions[links.callee[link]]];
    const fail = (invariant: string) => report(invariant, `${caller?.name ?? "a client"} calls ${callee.name}`);
    const kind = LINK_KINDS[links.kind[link]];
    if ((kind === "client") !== (caller === undefined)) fail("a link must have a caller unless it is a client's");
    if (kind === "call" && links.span[link] === NONE) fail("a call has no site");
    const result = links.result[link];
    if (result !== NONE && nodes.function[result] !== links.caller[link]) fail("a link's result is not in its caller");
    const pairs = listAt(lists, links.instances[link]);
    const exists = (instance: number, at: number) => {
      const owner = at % 2 === 0 ? caller : callee;
      return owner === undefined || (instance >= 0 && instance < owner.instanceCount);
    };
    if (pairs.length % 2 !== 0 || !pairs.every(exists)) fail("a link names an instance that its function lacks");
  }
}

function checkCalls({ calls, lists, nodes }: GraphTables, report: Report): void {
  for (let call = 0; call < calls.count; call++) {
    const first = calls.firstArgument[call];
    const isArgument = (_: number, offset: number) => NODE_ROLES[nodes.role[first + offset]] === "argument";
    if (
      !listAt(lists, calls.arguments[call])
        .filter((labels) => labels !== 0)
        .every(isArgument)
    )
      report("a call's arguments are not consecutive", `call ${call}`);
  }
}

function checkBlocks({ blocks, lists, functions }: GraphTables, report: Report): void {
  for (let block = 0; block < blocks.count; block++) {
    const { name, firstBlock, blockCount } = functions[blocks.function[block]];
    if (block < firstBlock || block >= firstBlock + blockCount) report("a function's blocks are not consecutive", name);
    const leadsOut = listAt(lists, blocks.successors[block]).some((next) => next < 0 || next >= blockCount);
    if (leadsOut || blocks.handler[block] >= blockCount) report("a block leads out of its function", name);
    if ((blocks.first[block] === NONE) !== (blocks.last[block] === NONE)) report("a block has only one end", name);
  }
}
