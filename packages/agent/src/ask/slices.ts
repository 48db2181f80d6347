/** A slice lacks the calls, uses and objects that lie outside it, so what it does not show may still be in the program. */
import type { Gap } from "@dtg/core";
import type { Program } from "../program/program.ts";
import type { Finding } from "./capability.ts";

function boundaryOf({ snapshot }: Program): Gap[] {
  const boundary = snapshot.diagnostics.find(({ reason }) => reason === "slice-boundary");
  if (!boundary) return [];
  const message = "this graph is a slice; ask the whole graph for the rest";
  return [{ reason: boundary.reason, location: boundary.location, message }];
}

export function admittingSlice(program: Program, finding: Finding): Finding {
  const boundary = program.index(boundaryOf);
  if (boundary.length === 0) return finding;
  return {
    ...finding,
    ...(finding.verdict === "none" && { verdict: "unknown" }),
    scope: `within a slice only: ${finding.scope}`,
    gaps: [...boundary, ...(finding.gaps ?? [])],
  };
}
