import { diagnosticAt } from "../graph/diagnostics.ts";
import { type GraphTables, RESOLUTIONS, type Resolution, SEVERITIES } from "../graph/tables.ts";
import { memo } from "../support/groups.ts";
import type { DiagnosticGroup, GraphStats } from "./records.ts";

export function statsOf(tables: GraphTables): GraphStats {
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
    diagnostics: groupByReason(tables),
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
  for (let call = 0; call < calls.count; call++) ofFile[spans.file[calls.span[call]]].calls++;
  return Object.fromEntries([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function groupByReason(tables: GraphTables): DiagnosticGroup[] {
  const { diagnostics } = tables;
  const groups = new Map<number, DiagnosticGroup & { count: number }>();
  for (let row = 0; row < diagnostics.count; row++) {
    memo(groups, diagnostics.reason[row] * SEVERITIES.length + diagnostics.severity[row], () => {
      const first = diagnosticAt(tables, row);
      return { reason: first.reason, severity: first.severity, count: 0, first };
    }).count++;
  }
  return [...groups.values()].sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.count - a.count,
  );
}
