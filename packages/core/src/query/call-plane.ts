/** The `call` plane: an edge from an argument to the result wherever the callee lets that argument through. */

import type { Adjacency } from "../graph/adjacency.ts";
import { cutOffUpstream } from "../graph/rim.ts";
import { type CallEdge, CONFIDENCES, EDGE_OP_NAMES, LINK_KINDS, NODE_ROLES } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { listAt } from "../support/lists.ts";
import { Paths, WHOLE } from "./paths.ts";
import { Move, type Routes } from "./routes.ts";
import { Search } from "./search.ts";

/** Every function's summary is needed at once, so paths are kept shorter than in a query. */
const SUMMARY_PATH_LENGTH = 3;

/** Once a node has been visited for this many parts, further ones count as larger parts, and then as the whole. */
const PARTS_PER_NODE = 24;

const CALL = LINK_KINDS.indexOf("call");
const RETURN = EDGE_OP_NAMES.indexOf("return");
const PASS = EDGE_OP_NAMES.indexOf("pass");
const ARGUMENT_ROLE = NODE_ROLES.indexOf("argument");
const STEP_ROLE = NODE_ROLES.indexOf("step");

interface Candidate {
  readonly from: number;
  readonly pass: number;
  readonly frames: number[];
}

export function findCallEdges(routes: Routes, adjacency: Adjacency): CallEdge[] {
  const { tables } = routes;
  const { nodes, edges, links, lists } = tables;
  const paths = new Paths(tables.keys, tables.transfers, SUMMARY_PATH_LENGTH);
  const mayLead = leadsOut(routes, adjacency);
  const visits = new Uint32Array(nodes.count);
  const search = new Search(routes, paths, {
    admits: (_, node) => mayLead[node] === 1,
    onState: (_, node, path) => {
      if (path !== WHOLE) visits[node]++;
    },
    longestAt: (node) => {
      const allowed = PARTS_PER_NODE + tables.functions[nodes.function[node]].instanceCount;
      return visits[node] < allowed ? SUMMARY_PATH_LENGTH : visits[node] < allowed * 2 ? 1 : 0;
    },
  });
  const incoming = (node: number): Int32Array =>
    adjacency.inEdges.subarray(adjacency.inStart[node], adjacency.inStart[node + 1]);

  const cutOff = cutOffUpstream(tables);

  /** The states that a call reads to fill a parameter, each with the edges that pack it on the way. */
  const sourcesOf = (node: number, packing: readonly number[]): { from: number; packing: readonly number[] }[] => {
    const feeding = [...incoming(node)].filter(
      (edge) => edges.link[edge] === NONE && nodes.function[edges.from[edge]] !== NONE,
    );
    if (nodes.role[node] === ARGUMENT_ROLE) {
      if (feeding.length > 0) return [{ from: edges.from[feeding[0]], packing }];
      // The edge of the whole graph would start at a state that the slice lacks.
      return cutOff.has(node) ? [] : [{ from: node, packing }];
    }
    if (nodes.role[node] !== STEP_ROLE) return [{ from: node, packing }];
    return packing.length > 2 ? [] : feeding.flatMap((edge) => sourcesOf(edges.from[edge], [edge, ...packing]));
  };

  const candidates: Candidate[] = [];
  for (let pass = 0; pass < edges.count; pass++) {
    const link = edges.link[pass];
    if (edges.op[pass] !== PASS || links.kind[link] !== CALL || !mayLead[edges.to[pass]]) continue;
    const callees = new Set(listAt(lists, links.instances[link]).filter((_, at) => at % 2 === 1));
    for (const { from, packing } of sourcesOf(edges.from[pass], [])) {
      const path = packing.reduce(
        (sofar, edge) => (sofar === NONE ? NONE : paths.cross(edges.transfer[edge], sofar, true)),
        WHOLE,
      );
      if (path !== NONE)
        candidates.push({
          from,
          pass,
          frames: [...callees].map((instance) => search.open(edges.to[pass], path, instance)),
        });
    }
  }
  while (!search.finished) search.advance();

  const found = new Map<string, CallEdge>();
  for (const { from, pass, frames } of candidates) {
    const link = edges.link[pass];
    for (const exit of routes.exits(link)) {
      const to = edges.to[exit];
      // A constructor gives its result by changing it.
      const isResult =
        edges.op[exit] === RETURN ||
        (links.result[link] === NONE && nodes.span[to] === links.span[link] && nodes.role[to] === 0);
      if (!isResult || !frames.some((frame) => search.leavesAt(frame, edges.from[exit]))) continue;
      found.set(`${from} ${to} ${links.callee[link]}`, {
        from,
        to,
        link,
        guard: edges.guard[pass],
        confidence: CONFIDENCES[links.confidence[link]],
      });
    }
  }
  return [...found.values()];
}

/** The nodes from which some path leads to a result or an effect of their own function. No summary needs any other. */
function leadsOut(routes: Routes, { inStart, inEdges }: Adjacency): Uint8Array {
  const { nodes, edges } = routes.tables;
  const leads = new Uint8Array(nodes.count);
  const pending: number[] = [];
  const mark = (node: number): void => {
    if (leads[node] || nodes.function[node] === NONE) return;
    leads[node] = 1;
    pending.push(node);
  };
  for (let node = 0; node < nodes.count; node++)
    if (routes.first(node, Move.leave) < routes.first(node, Move.leave + 1)) mark(node);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    for (let at = inStart[node]; at < inStart[node + 1]; at++) mark(edges.from[inEdges[at]]);
  }
  return leads;
}
