/** What kind of code a function is, and how an answer names it. */
import { addTo, type GraphTables, lastSegment, listAt, memo } from "@dtg/core";
import { placeOf } from "./places.ts";
import type { Program } from "./program.ts";

type Binding = GraphTables["bindings"][number];

const TEST_FILE = /(?:^|\/)(?:tests?\/|(?:test_[^/]*|[^/]*_tests?|tests?|conftest)\.\w+$)/i;

export const isTestFile = (path: string): boolean => TEST_FILE.test(path);

export const isTopLevel = (program: Program, row: number): boolean =>
  program.snapshot.ids.ofFunction(row).endsWith("::<module>");

/** A lambda, a generator expression or the like. */
export const isAnonymous = (program: Program, row: number): boolean =>
  lastSegment(program.tables.functions[row].name).startsWith("<");

/** Its qualified name, with its place if that name would fit another too. Any capability takes it as an argument. */
export function functionLabel(program: Program, row: number): string {
  const name = program.functionName(row);
  const rivals = program.snapshot.lookup.functions(name).filter((other) => other !== row);
  return rivals.length === 0 ? name : `${name}@${placeOf(program.functionLocation(row))}`;
}

export function functionParameters({ tables: { functions, lists, strings } }: Program, row: number): string[] {
  return listAt(lists, functions[row].parameters).map((parameter) => strings[parameter]);
}

/** `name(first, second)` */
export function functionHeading(program: Program, row: number): string {
  const rest = isTopLevel(program, row) ? " (top-level code)" : `(${functionParameters(program, row).join(", ")})`;
  return program.functionName(row) + rest;
}

/** The qualified names by which Python knows a C function. */
export const boundNames = (program: Program, row: number): readonly string[] =>
  program.index(boundNamesOf).get(row) ?? [];

const bindingName = ({ module, owner, name }: Binding): string => [module, owner, name].filter(Boolean).join(".");

function boundNamesOf(program: Program): Map<number, string[]> {
  const names = new Map<number, string[]>();
  for (const binding of program.tables.bindings) {
    const row = program.snapshot.lookup
      .functions(binding.symbol)
      .find((candidate) => placeOf(program.functionLocation(candidate)) === placeOf(binding.location));
    if (row !== undefined && !names.get(row)?.includes(bindingName(binding))) addTo(names, row, bindingName(binding));
  }
  return names;
}

const rowsByFile = ({ tables }: Program): Map<string, number[]> => {
  const rows = new Map<string, number[]>();
  for (const [row, { file }] of tables.functions.entries()) addTo(rows, tables.files[file].path, row);
  return rows;
};
const ownersByFile = (): Map<string, (number | undefined)[]> => new Map();

/** Item n is the innermost named function that holds line n of a file, which may be its top-level code. */
export function lineOwners(program: Program, file: string): readonly (number | undefined)[] {
  return memo(program.index(ownersByFile), file, () => {
    const { functions } = program.tables;
    const rows = (program.index(rowsByFile).get(file) ?? []).filter((row) => !isAnonymous(program, row));
    const height = (row: number): number => functions[row].span.endLine - functions[row].span.line;
    const topLevel = rows.find((row) => isTopLevel(program, row));
    const owners = new Array<number | undefined>(program.lines(file).length + 1).fill(topLevel);
    for (const row of rows.filter((other) => other !== topLevel).sort((a, b) => height(b) - height(a)))
      for (let line = functions[row].span.line; line <= functions[row].span.endLine; line++) owners[line] = row;
    return owners;
  });
}
