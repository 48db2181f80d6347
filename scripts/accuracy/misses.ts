/** Describes each missed pair by what the source and the graph say at its first site. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type CodeIndex,
  type Diagnostic,
  diagnosticAt,
  isNative,
  listAt,
  NONE,
  type ObservedSite,
  RESOLUTIONS,
  type Resolution,
  type Span,
  spanAt,
} from "@dtg/core";
import { causeOf, type Evidence } from "./causes.ts";
import { isLinked, type Pair } from "./score.ts";

export interface Miss {
  readonly cause: string;
  readonly caller: string;
  readonly callee: string;
  readonly inTests: boolean;
  /** `file:line`. */
  readonly site: string;
  readonly source: string;
  /** Null where the source spells out no call. */
  readonly resolution: Resolution | null;
  /** What the graph has the call resolve to. */
  readonly targets: readonly string[];
  readonly gaps: readonly string[];
}

/** It is listed once for each function and method, and so not always at the site. */
const GAP_OF_FUNCTION = "unresolved-operator";

export function describeMisses(index: CodeIndex, root: string, missed: readonly Pair[]): Miss[] {
  const { tables } = index;
  const sources = new Map<string, string[]>();
  const linesOf = (file: string): string[] => {
    const lines = sources.get(file) ?? readFileSync(join(root, file), "utf8").split(/\r?\n/);
    sources.set(file, lines);
    return lines;
  };
  const diagnostics = Array.from({ length: tables.diagnostics.count }, (_, row) => diagnosticAt(tables, row));

  return missed.map((pair) => {
    const [{ caller, callee, site }] = pair.calls;
    const line = site?.line ?? caller.line;
    const lines = index.fileOf(caller.file) === NONE ? [] : linesOf(caller.file);
    const owner = tables.functions[pair.caller];
    const target = tables.functions[pair.callees[0]];
    const [call] = owner && site ? index.callsAt(pair.caller, site) : [];
    const [written, ...targets] =
      call === undefined ? [] : listAt(tables.lists, tables.calls.names[call]).map((name) => tables.strings[name]);
    const resolution = call === undefined ? null : RESOLUTIONS[tables.calls.resolution[call]];
    const gaps = diagnostics.filter((gap) => {
      if (!owner || gap.location.file !== caller.file || gap.reason === "alias-limit") return false;
      if (gap.reason !== GAP_OF_FUNCTION) return site !== null && isAt(gap, site);
      return (
        gap.message.includes(callee.name) &&
        owner.span.line <= gap.location.line &&
        gap.location.line <= owner.span.endLine
      );
    });
    const evidence: Evidence = {
      isMapped: owner !== undefined && target !== undefined,
      isHanded: isLinked(index, pair, ["handed"]),
      isDead: owner !== undefined && isDead(index, pair.caller, line),
      callerFile: caller.file,
      callerSource: owner ? lines.slice(owner.span.line - 1, owner.span.endLine).join("\n") : "",
      parameters: owner ? listAt(tables.lists, owner.parameters).map((name) => tables.strings[name]) : [],
      calleeFile: isNative(callee) ? null : callee.file,
      calleeName: callee.name,
      calleeSource:
        isNative(callee) || !target
          ? null
          : linesOf(callee.file)
              .slice(callee.line - 1, target.span.endLine)
              .join("\n"),
      line: lines[line - 1]?.trim() ?? "",
      expression:
        call === undefined
          ? (lines[line - 1]?.slice(site?.column ?? 0).trim() ?? "")
          : withReceiver(written, spanAt(tables, tables.calls.span[call]), lines),
      resolution,
      gaps: gaps.map(({ reason }) => reason),
    };
    return {
      cause: causeOf(evidence),
      caller: owner?.name ?? `${caller.file}:${caller.line} ${caller.name}`,
      callee:
        target?.name ??
        (isNative(callee)
          ? [callee.module, callee.owner, callee.name].filter(Boolean).join(".")
          : `${callee.file}:${callee.line} ${callee.name}`),
      inTests: pair.inTests,
      site: `${caller.file}:${line}`,
      source: evidence.line,
      resolution,
      targets,
      gaps: gaps.map(({ reason, message }) => `${reason}: ${message}`),
    };
  });
}

/** The graph keeps only the last names of a callee such as `rows[0].update`. */
function withReceiver(written: string, { line, column }: Span, lines: readonly string[]): string {
  const text = lines[line - 1].slice(column);
  return text.startsWith(`${written}(`) ? written : `${text}.${written}`;
}

function isAt({ location }: Diagnostic, site: ObservedSite): boolean {
  if (site.endColumn === undefined) return location.line <= site.line && site.line <= location.endLine;
  return location.endLine === site.endLine && location.endColumn === site.endColumn;
}

function isDead(index: CodeIndex, owner: number, line: number): boolean {
  const { statements } = index.tables;
  return index.statementsOf(owner).some((statement) => {
    const span = spanAt(index.tables, statements.span[statement]);
    return statements.block[statement] === NONE && span.line <= line && line <= span.endLine;
  });
}

/** The largest first. */
export function byCause(misses: readonly Miss[]): [cause: string, misses: Miss[]][] {
  const groups = new Map<string, Miss[]>();
  for (const miss of misses) groups.set(miss.cause, [...(groups.get(miss.cause) ?? []), miss]);
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}
