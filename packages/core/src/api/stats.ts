import { type GraphTables, RESOLUTIONS, type Resolution } from "../graph/tables.ts";
import type { Diagnostic } from "../ir/unit.ts";
import { memo } from "../support/groups.ts";
import type { DiagnosticGroup, GraphStats } from "./records.ts";
import type { Snapshot } from "./snapshot.ts";

const SEVERITIES: readonly Diagnostic["severity"][] = ["error", "warning", "info"];

export function statsOf({ tables, diagnostics }: Snapshot): GraphStats {
  const { files, functions, nodes, edges, calls } = tables;
  const callsByResolution = Object.fromEntries(RESOLUTIONS.map((name) => [name, 0])) as Record<Resolution, number>;
  for (let call = 0; call < calls.count; call++) callsByResolution[RESOLUTIONS[calls.resolution[call]]]++;
  return {
    files: files.length,
    libraryFiles: files.filter(({ library }) => library).length,
    lines: files.reduce((sum, { lineCount }) => sum + lineCount, 0),
    functions: functions.length,
    nodes: nodes.count,
    edges: edges.count,
    calls: calls.count,
    callsByResolution,
    languages: countByLanguage(tables),
    diagnostics: groupByReason(diagnostics),
  };
}

function countByLanguage({ files, functions, calls, spans }: GraphTables): GraphStats["languages"] {
  const counts = new Map<string, { files: number; lines: number; functions: number; calls: number }>();
  const ofFile = files.map(({ language, lineCount }) => {
    const count = memo(counts, language, () => ({ files: 0, lines: 0, functions: 0, calls: 0 }));
    count.files++;
    count.lines += lineCount;
    return count;
  });
  for (const { file } of functions) ofFile[file].functions++;
  for (const span of calls.span) ofFile[spans.file[span]].calls++;
  return Object.fromEntries([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function groupByReason(diagnostics: readonly Diagnostic[]): DiagnosticGroup[] {
  const groups = new Map<string, DiagnosticGroup>();
  for (const diagnostic of diagnostics) {
    const { reason, severity } = diagnostic;
    const key = `${severity} ${reason}`;
    const known = groups.get(key);
    groups.set(key, { reason, severity, count: (known?.count ?? 0) + 1, first: known?.first ?? diagnostic });
  }
  return [...groups.values()].sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.count - a.count,
  );
}
