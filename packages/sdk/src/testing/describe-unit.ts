import { checkUnit, type Diagnostic, printFunctionAt, type Unit } from "@dtg/core";
import { firstLine } from "../diagnostics.ts";

export interface FunctionListing {
  /** Dotted; `<top>` for the file's top-level code. */
  readonly name: string;
  /** As `printUnit` gives it, with each instruction's source line. */
  readonly lines: string[];
}

export interface UnitListing {
  readonly file: string;
  readonly language: string;
  readonly functions: FunctionListing[];
  readonly diagnostics: readonly Diagnostic[];
  readonly violations: string[];
}

function violationsOf(unit: Unit): string[] {
  try {
    return checkUnit(unit);
  } catch (error) {
    return [`${unit.file}: it is too malformed to check: ${firstLine(error)}`];
  }
}

/** All that `dtg ir` shows of a unit, valid or not. */
export function describeUnit(unit: Unit): UnitListing {
  const functions = Array.from(unit.functions, (info, index) => ({
    name: info ? info.name || "<top>" : `<function ${index}>`,
    lines: printFunctionAt(unit, index, { withLines: true }).split("\n"),
  }));
  const { file, language, diagnostics = [] } = unit;
  return { file, language, functions, diagnostics, violations: violationsOf(unit) };
}
