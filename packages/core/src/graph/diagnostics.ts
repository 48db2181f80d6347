/** Diagnostics as columns, and back. */
import type { Diagnostic, Location } from "../ir/unit.ts";
import type { StringTable } from "../support/interner.ts";
import { columns, finished } from "./columns.ts";
import { type DiagnosticColumns, type GraphTables, SEVERITIES } from "./tables.ts";

type Tables = Pick<GraphTables, "diagnostics" | "texts">;

export function diagnosticColumns(diagnostics: readonly Diagnostic[], texts: StringTable): DiagnosticColumns {
  const table = columns(["reason", "message", "file", "line", "column", "endLine", "endColumn"], ["severity"]);
  for (const { severity, reason, message, location } of diagnostics) {
    // A frontend in plain JavaScript may make up a severity, which then counts as the gravest.
    table.severity.push(Math.max(0, SEVERITIES.indexOf(severity)));
    table.reason.push(texts.id(reason));
    table.message.push(texts.id(message));
    table.file.push(texts.id(location.file));
    table.line.push(location.line);
    table.column.push(location.column);
    table.endLine.push(location.endLine);
    table.endColumn.push(location.endColumn);
  }
  return finished(table);
}

export function diagnosticLocation({ diagnostics, texts }: Tables, row: number): Location {
  return {
    file: texts[diagnostics.file[row]],
    line: diagnostics.line[row],
    column: diagnostics.column[row],
    endLine: diagnostics.endLine[row],
    endColumn: diagnostics.endColumn[row],
  };
}

/** It is frozen, so that it can be given to every caller. */
export function diagnosticAt(tables: Tables, row: number): Diagnostic {
  const { diagnostics, texts } = tables;
  return Object.freeze({
    severity: SEVERITIES[diagnostics.severity[row]],
    reason: texts[diagnostics.reason[row]],
    message: texts[diagnostics.message[row]],
    location: Object.freeze(diagnosticLocation(tables, row)),
  });
}
