/** Compares spans with sites, which may lack their columns. */
import type { Span } from "../ir/unit.ts";
import type { ObservedSite } from "./run.ts";

export function holdsPoint(span: Span, line: number, column: number): boolean {
  return (span.line - line || span.column - column) <= 0 && (line - span.endLine || column - span.endColumn) < 0;
}

export function holds(outer: Span, inner: Span): boolean {
  return (
    (outer.line - inner.line || outer.column - inner.column) <= 0 &&
    (inner.endLine - outer.endLine || inner.endColumn - outer.endColumn) <= 0
  );
}

/** Whether a site is the first part of a span, or all of it. */
export function startsWith(span: Span, site: ObservedSite): boolean {
  return span.line === site.line && span.column === site.column && holds(span, extentOf(site));
}

/** Ends are surer than starts: an interpreter starts a method call that spans lines at the method's name. */
export function endsWith(span: Span, site: ObservedSite): boolean {
  return span.endLine === site.endLine && span.endColumn === site.endColumn;
}

/** A site with no columns takes in its whole line. */
export function extentOf({ line, column = 0, endLine = line, endColumn = Infinity }: ObservedSite): Span {
  return { line, column, endLine, endColumn };
}

export function overlaps(span: Span, site: ObservedSite): boolean {
  const other = extentOf(site);
  return holdsPoint(span, other.line, other.column) || holdsPoint(other, span.line, span.column);
}

/** Of items whose spans nest. */
export function innermost<T>(items: readonly T[], spanOf: (item: T) => Span): T | undefined {
  let best: T | undefined;
  for (const item of items) if (best === undefined || holds(spanOf(best), spanOf(item))) best = item;
  return best;
}
