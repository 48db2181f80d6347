import { checkUnit, type Unit } from "@dtg/core";
import { lowerC } from "../../src/lower/index.ts";
import { environmentOf, parser } from "../syntax/support.ts";

/** Lowers `source` as `main.c`. */
export function lower(source: string, files: Readonly<Record<string, string>> = {}): Unit {
  return lowerC({ path: "main.c", bytes: Buffer.from(source) }, parser, environmentOf(files));
}

/** What no input may cause. */
export function faultsOf(unit: Unit): string[] {
  const failures = unit.diagnostics.filter(({ reason }) => reason === "lowering-failed");
  return [...checkUnit(unit), ...failures.map(({ message }) => message)];
}
