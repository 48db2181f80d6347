import { GapKind, type GraphTables } from "./tables.ts";

/** The reason of the gaps that stand where a slice cut an edge. */
export const SLICE_BOUNDARY = "slice-boundary";

/** The nodes of a slice that have lost an incoming edge. A whole graph has none. */
export function cutOffUpstream({ gaps, diagnostics, texts }: GraphTables): Set<number> {
  const isCut = (gap: number): boolean =>
    gaps.kind[gap] === GapKind.upstream && texts[diagnostics.reason[gaps.diagnostic[gap]]] === SLICE_BOUNDARY;
  return new Set(gaps.node.filter((_, gap) => isCut(gap)));
}
