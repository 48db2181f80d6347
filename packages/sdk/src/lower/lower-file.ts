import { type Diagnostic, DtgError, type Frontend, type SourceFile, type Unit } from "@dtg/core";
import { Language, Parser } from "web-tree-sitter";
import { fileDiagnostic, firstLine } from "../diagnostics.ts";
import { isolatedParser } from "../plug-ins/parsers.ts";
import { isPlugIn } from "../plug-ins/plug-in.ts";
import { lowerWithPlugIn } from "../plug-ins/units.ts";
import type { Neighbourhood } from "../surroundings/neighbourhood.ts";

export interface LoweredUnit {
  readonly unit: Unit;
  /** That of its surroundings, as lowering saw them. */
  readonly fingerprint: string;
}

/** A unit, or why the frontend gave none. */
export type Lowered = LoweredUnit | { readonly failure: Diagnostic };

// Loaded grammars cannot be freed, so each thread loads each one once.
let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function loadParser({ name, grammar }: Frontend): Promise<Parser> {
  runtime ??= Parser.init();
  await runtime;
  try {
    const language = await Language.load(grammar);
    return new Parser().setLanguage(language);
  } catch (error) {
    parsers.delete(grammar);
    throw new DtgError("input", `the frontend ${name} cannot load its grammar ${grammar}: ${firstLine(error)}`);
  }
}

export function parserFor(frontend: Frontend): Promise<Parser> {
  if (isPlugIn(frontend)) return isolatedParser(frontend.origin.grammar);
  const parser = parsers.get(frontend.grammar) ?? loadParser(frontend);
  parsers.set(frontend.grammar, parser);
  return parser;
}

/** Frontends promise not to fail. One that does costs only that file. */
export async function lowerFile(
  { path, bytes }: SourceFile,
  frontend: Frontend,
  around: Neighbourhood,
): Promise<Lowered> {
  if (isPlugIn(frontend)) return lowerWithPlugIn({ path, bytes }, frontend, around);
  const parser = await parserFor(frontend);
  try {
    const surroundings = around.of(path, frontend);
    const unit = frontend.lower({ path, bytes }, parser, surroundings);
    return { unit, fingerprint: around.fingerprint(surroundings, unit.consulted) };
  } catch (error) {
    parser.reset();
    const message = `the frontend ${frontend.name} failed: ${firstLine(error)}`;
    return { failure: fileDiagnostic("error", "frontend-failed", path, message) };
  }
}
