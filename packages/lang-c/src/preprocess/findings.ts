import type { Diagnostic } from "@dtg/core/kit";
import type { Source } from "./source.ts";

/** For each reason. A binary file would otherwise have one on every line. */
const MAX_DIAGNOSTICS = 1000;

/** What reading one file with its headers has to tell, besides tokens and macros. */
export class Findings {
  readonly diagnostics = new Map<string, Diagnostic>();
  /** Every path asked for, with what was there. */
  readonly consulted = new Map<string, Source | undefined>();
  readonly included = new Set<string>();
  readonly missing = new Set<string>();
  private readonly counts = new Map<string, number>();

  report(diagnostic: Diagnostic): void {
    const { reason, location, message } = diagnostic;
    const key = `${location.file}:${location.line}:${location.column}:${message}`;
    const count = this.counts.get(reason) ?? 0;
    if (count >= MAX_DIAGNOSTICS || this.diagnostics.has(key)) return;
    this.counts.set(reason, count + 1);
    this.diagnostics.set(key, diagnostic);
  }

  absorb(other: Findings): void {
    for (const diagnostic of other.diagnostics.values()) this.report(diagnostic);
    for (const [path, source] of other.consulted) this.consulted.set(path, source);
    for (const path of other.included) this.included.add(path);
    for (const name of other.missing) this.missing.add(name);
  }
}
