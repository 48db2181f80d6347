import { checkUnit, type Diagnostic, DtgError, type Frontend, type SourceFile, type Unit } from "@dtg/core";
import { Language, Parser } from "web-tree-sitter";
import { fileDiagnostic, firstLine } from "../diagnostics.ts";
import { BUILT_IN_FRONTENDS } from "../frontends.ts";
import { locateGrammar } from "../plug-ins/grammar.ts";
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

async function loadParser({ name, grammar, module }: Frontend): Promise<Parser> {
  runtime ??= Parser.init();
  await runtime;
  try {
    const language = await Language.load(locateGrammar(grammar, module));
    return new Parser().setLanguage(language);
  } catch (error) {
    parsers.delete(grammar);
    throw new DtgError("input", `the frontend ${name} cannot load its grammar ${grammar}: ${firstLine(error)}`);
  }
}

export function parserFor(frontend: Frontend): Promise<Parser> {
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
  const parser = await parserFor(frontend);
  try {
    const surroundings = around.of(path, frontend);
    const unit = frontend.lower({ path, bytes }, parser, surroundings);
    const [violation] = BUILT_IN_FRONTENDS.includes(frontend) ? [] : checkUnit(unit);
    if (violation !== undefined) throw new Error(violation);
    return { unit, fingerprint: around.fingerprint(surroundings, unit.consulted) };
  } catch (error) {
    parser.reset();
    const message = `the frontend ${frontend.name} failed: ${firstLine(error)}`;
    return { failure: fileDiagnostic("error", "frontend-failed", path, message) };
  }
}
