import { existsSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { DtgError } from "@dtg/sdk";
import type { FunctionListing, UnitListing } from "@dtg/sdk/testing";
import type { Command } from "commander";
import { addBuildFlags, type BuildFlags } from "../flags.ts";
import { buildOptionsFrom } from "../project.ts";
import { counted, placeOf, printJson, printLines, shortened } from "../terminal.ts";

const NAMES_LENGTH = 300;

interface IrFlags extends BuildFlags {
  readonly directory?: string;
  readonly function?: string;
  readonly json?: boolean;
}

export function addIrCommand(program: Command): void {
  const command = program
    .command("ir")
    .description("print the unit IR that a frontend makes of one file, with its diagnostics and violations")
    .argument("<file>", "the file, from the project's folder or the current one")
    .option("-C, --directory <dir>", "the project in which it lies (default: the current folder, if it lies there)")
    .option("--function <name>", "only the functions of this name; <top> is the top-level code")
    .option("--json", "print { file, language, functions, diagnostics, violations } as JSON");
  addBuildFlags(command).action(printIr);
  command.options.find(({ long }) => long === "--watch")?.hideHelp();
}

async function printIr(given: string, flags: IrFlags): Promise<void> {
  if (flags.watch) throw new DtgError("usage", "ir does not take --watch");
  const { describeUnit, lowerFile } = await import("@dtg/sdk/testing");
  const { file, root } = locate(given, flags.directory);
  const whole = describeUnit(await lowerFile(file, { ...(await buildOptionsFrom(root ?? file, flags)), root }));
  const listing = flags.function === undefined ? whole : { ...whole, functions: named(flags.function, whole) };
  if (flags.json) printJson(listing);
  else printLines(process.stdout, linesOf(listing));
  const { length } = listing.violations;
  if (length > 0) throw new DtgError("input", `the unit of ${listing.file} has ${counted(length, "violation")}`);
}

function locate(file: string, directory: string | undefined): { file: string; root?: string } {
  if (directory !== undefined) {
    const within = join(directory, file);
    return { file: !isAbsolute(file) && existsSync(within) ? within : file, root: directory };
  }
  const path = relative(".", file);
  return isAbsolute(path) || path.startsWith(`..${sep}`) ? { file } : { file, root: "." };
}

function named(wanted: string, { file, functions }: UnitListing): FunctionListing[] {
  const found = functions.filter(({ name }) => name === wanted || name.endsWith(`.${wanted}`));
  if (found.length > 0) return found;
  const names = shortened(functions.map(({ name }) => name).join(", "), NAMES_LENGTH);
  throw new DtgError("no-match", `${file} has no function ${wanted}; it has ${names}`);
}

function linesOf({ functions, diagnostics, violations }: UnitListing): string[] {
  const paragraphs = [
    ...functions.map(({ lines }) => lines),
    diagnostics.map(
      ({ severity, location, message, reason }) => `${severity}: ${placeOf(location)}: ${message} [${reason}]`,
    ),
    violations.map((violation) => `violation: ${violation}`),
  ];
  return paragraphs.filter(({ length }) => length > 0).flatMap((lines, at) => (at > 0 ? ["", ...lines] : lines));
}
