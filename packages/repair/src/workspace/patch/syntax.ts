/** Parses a candidate with dtg's own frontends. Only errors that the file did not have count against it. */
import { join } from "node:path";
import type { Diagnostic } from "@dtg/sdk";
import { lowerFile, lowerText, type Unit } from "@dtg/sdk/testing";
import type { WorkingCopy } from "../copy/working-copy.ts";
import { isC, isPython } from "../paths.ts";
import { Rejection } from "../rejection.ts";
import type { Change } from "./changes.ts";
import { textOf } from "./encoding.ts";
import { numbered } from "./nearest.ts";

/** Later errors mostly follow from the first. */
const MAX_SHOWN_ERRORS = 3;
const LINES_AROUND = 3;
const PLAIN = { config: false, cache: false } as const;

const errorsIn = ({ diagnostics }: Unit, file: string): Diagnostic[] =>
  diagnostics.filter(({ reason, location }) => reason === "syntax-error" && location.file === file);

async function newErrors({ file, before, after }: Change, copy: WorkingCopy): Promise<Diagnostic[]> {
  const alone = isC(file) ? "file.c" : "file.py";
  const parse = async (text: string) => errorsIn(await lowerText(alone, text, { ...PLAIN, root: copy.folder }), alone);
  const [old, now] = [before ? textOf(before) : "", textOf(after)];
  const errors = await parse(now);
  if (errors.length === 0) return [];
  const known = await parse(old);
  if (errors.length <= known.length) return [];
  // A macro from a header can make sense of what the file alone cannot.
  if (
    isC(file) &&
    errorsIn(await lowerFile(join(copy.folder, file), { ...PLAIN, root: copy.folder }), file).length === 0
  )
    return [];
  const [oldLines, lines] = [old.split("\n"), now.split("\n")];
  const knownLines = new Set(known.map(({ location }) => oldLines[location.line - 1]));
  const fresh = errors.filter(({ location }) => !knownLines.has(lines[location.line - 1]));
  return fresh.length > 0 ? fresh : errors;
}

/** The changes must be in the copy. */
export async function checkSyntax(changes: readonly Change[], copy: WorkingCopy): Promise<void> {
  for (const change of changes.filter(({ file }) => isPython(file) || isC(file))) {
    const errors = (await newErrors(change, copy)).slice(0, MAX_SHOWN_ERRORS);
    if (errors.length === 0) continue;
    const lines = textOf(change.after).split(/\r?\n/);
    const reports = errors.map(({ message, location: { line } }) => {
      const around = numbered(lines, Math.max(0, line - 1 - LINES_AROUND), 2 * LINES_AROUND + 1);
      return `${change.file}:${line} does not parse after the edits: ${message}\n${around}`;
    });
    throw new Rejection("syntax", reports.join("\n"));
  }
}
