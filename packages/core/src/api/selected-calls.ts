import type { Location } from "../ir/unit.ts";
import { Graph } from "./graph.ts";
import { spanLocation } from "./places.ts";
import { isAtCall } from "./select.ts";

/** Where the calls are written whose arguments or results a selector names. */
export function selectedCalls(graph: Graph, selector: string): Location[] {
  const snapshot = Graph.snapshotOf(graph);
  const spans = snapshot.select("the selector", selector).flatMap((found) => (isAtCall(found) ? [found.span] : []));
  return [...new Set(spans)].map((span) => spanLocation(snapshot.tables, span));
}
