/** What tells one graph from another, in any process. It reads most of the graph, so it is kept, and stored with it. */
import { createHash } from "node:crypto";
import { memo } from "../support/groups.ts";
import type { GraphTables } from "./tables.ts";

const digests = new WeakMap<GraphTables, string>();

export function shortDigest(...pieces: readonly (string | Int32Array | Uint8Array)[]): string {
  const hash = createHash("sha1");
  for (const piece of pieces) hash.update(piece);
  return hash.digest("hex").slice(0, 8);
}

export function digestOf(tables: GraphTables): string {
  return memo(digests, tables, () => {
    const { nodes, edges, spans, strings } = tables;
    const wiring = [edges.from, edges.to, edges.op, edges.confidence, edges.transfer, edges.link, edges.when];
    return shortDigest(...wiring, nodes.name, spans.positions, strings.join("\0"));
  });
}

export function rememberDigest(tables: GraphTables, digest: string): void {
  digests.set(tables, digest);
}
