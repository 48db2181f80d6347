/** Lowers a file with a plug-in, and takes nothing that comes of it on trust. */
import { basename } from "node:path";
import { checkUnit, type SourceFile, type Unit } from "@dtg/core";
import { fileDiagnostic } from "../diagnostics.ts";
import type { Lowered } from "../lower/lower-file.ts";
import { isRecord, isText, listOf, type Test } from "../option-tests.ts";
import type { Neighbourhood } from "../surroundings/neighbourhood.ts";
import { notAsync } from "../user-bridges.ts";
import { causeOf } from "./faults.ts";
import { expecting } from "./guard.ts";
import { isolatedParser, isTrap, recover } from "./parsers.ts";
import type { PlugIn } from "./plug-in.ts";

const COLUMNS = ["instructions", "operands", "spans", "blocks", "blockEdges", "statements"];
const LISTS = [
  "strings",
  "functions",
  "classes",
  "imports",
  "variables",
  "guards",
  "names",
  "typeAliases",
  "diagnostics",
];

const isDiagnostic: Test = (value) =>
  isRecord(value) &&
  [value.reason, value.message].every(isText) &&
  isRecord(value.location) &&
  isText(value.location.file) &&
  Number.isInteger(value.location.line);

/** Units are copied between threads and into the cache, which take only data and columns. */
function isStorable(value: unknown): boolean {
  if (value instanceof Int32Array || value instanceof Uint8Array) return true;
  if (typeof value !== "object" || value === null) return typeof value !== "function" && typeof value !== "symbol";
  return !ArrayBuffer.isView(value) && Object.values(value).every(isStorable);
}

function unitProblem(unit: Unit, path: string, language: string): string | undefined {
  if (!isRecord(unit)) return `it must give a unit, and gave ${Array.isArray(unit) ? "a list" : String(unit)}`;
  const missing =
    COLUMNS.find((field) => !(unit[field] instanceof Int32Array)) ?? LISTS.find((field) => !Array.isArray(unit[field]));
  if (missing) return `it must give a unit, and what it gave has no ${missing}`;
  if (unit.file !== path) return `it gave a unit whose file is ${unit.file}`;
  if (unit.language !== language) return `it gave a unit whose language is ${unit.language}, not ${language}`;
  if (!listOf(isDiagnostic)(unit.diagnostics)) return "each diagnostic must be { severity, reason, message, location }";
  if (!unit.strings.every((text) => typeof text === "string")) return "invalid IR: a name or a label is no string";
  if (!isStorable(unit)) return "it gave a unit that holds more than data";
  const [violation] = checkUnit(unit);
  return violation && `invalid IR: ${violation.slice(path.length + 2)}`;
}

export function whyLoweringFailed({ grammar, origin }: PlugIn, error: unknown): string {
  return (isTrap(error) ? `its grammar ${basename(grammar)} crashed: ` : "") + causeOf(error, origin.files);
}

export async function lowerWithPlugIn(file: SourceFile, plugIn: PlugIn, around: Neighbourhood): Promise<Lowered> {
  const { given, grammar } = plugIn.origin;
  const parser = await isolatedParser(grammar);
  let step = "decode";
  try {
    expecting(given.decode(new Uint8Array(file.bytes)), (text) => typeof text === "string", "text");
    step = "lower";
    const surroundings = around.of(file.path, plugIn);
    const [made, read] = around.noteReads(() => notAsync(plugIn.lower(file, parser, surroundings)));
    const problem = unitProblem(made, file.path, plugIn.name);
    if (problem) throw new Error(problem);
    // Its author need not know that the cache goes by `consulted`.
    const unit = read.length > 0 ? { ...made, consulted: [...new Set([...(made.consulted ?? []), ...read])] } : made;
    return { unit, fingerprint: around.fingerprint(surroundings, unit.consulted) };
  } catch (error) {
    recover(grammar, parser, error);
    const message = `the frontend ${plugIn.name} failed${step === "lower" ? "" : ` in ${step}`}: ${whyLoweringFailed(plugIn, error)}`;
    return { failure: fileDiagnostic("error", "frontend-failed", file.path, message) };
  }
}
