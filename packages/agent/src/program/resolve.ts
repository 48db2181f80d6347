/** Finds the one function, class or line that an argument names, or says how to name it. */
import { addTo, DtgError, endsAtDot, type Location, nearest } from "@dtg/core";
import { boundNames } from "./functions.ts";
import { holdsLine, placeOf } from "./places.ts";
import type { Program } from "./program.ts";

/** Enough to hold the intended one, and few enough for one line. */
const OFFERED = 6;

export interface Line {
  readonly file: string;
  readonly line: number;
}

interface Definition {
  readonly row: number;
  readonly id: string;
  readonly name: string;
  /** The names by which another language knows it. */
  readonly aliases?: readonly string[];
  readonly location: Location;
}

const functionsIn = (program: Program): Definition[] =>
  program.tables.functions.map((_, row) => ({
    row,
    id: program.snapshot.ids.ofFunction(row),
    name: program.functionName(row),
    aliases: boundNames(program, row),
    location: program.functionLocation(row),
  }));

function functionsByFile(program: Program): Map<string, Definition[]> {
  const byFile = new Map<string, Definition[]>();
  for (const one of program.index(functionsIn)) addTo(byFile, one.location.file, one);
  return byFile;
}

const classesIn = ({ tables, snapshot }: Program): Definition[] =>
  tables.classes.map(({ name, location }, row) => ({ row, id: snapshot.structure.classId(row), name, location }));

/** A path, or the end of one that no other file has. */
export function resolveFile(program: Program, text: string): string {
  const paths = program.snapshot.lookup.files(text).map((file) => program.tables.files[file].path);
  if (paths.length === 1) return paths[0];
  if (paths.length > 1) throw ambiguous(text, "files", paths);
  throw missing(
    `the graph has no file '${text}'`,
    nearest(
      text,
      program.tables.files.map(({ path }) => path),
      "/",
    ),
  );
}

/** The files in a folder, or else the one file of that name. */
export function resolveFiles(program: Program, text: string): string[] {
  const folder = `/${text.replace(/^\.(?:\/|$)|\/$/g, "")}/`.replace("//", "/");
  const inside = program.tables.files.map(({ path }) => path).filter((path) => `/${path}`.includes(folder));
  return inside.length > 0 ? inside : [resolveFile(program, text)];
}

export function resolveLine(program: Program, text: string): Line {
  const [, name, number] = /^(.+?):(\d+)(?::\d+)?$/s.exec(text.trim()) ?? [];
  if (!name) throw new DtgError("usage", `'${text}' is not a line; write it as FILE:LINE, such as src/app.py:12`);
  const file = resolveFile(program, name);
  const last = Math.max(program.lines(file).length, program.graph.files.find(({ path }) => path === file)?.lines ?? 0);
  const line = Number(number);
  if (line < 1 || line > last)
    throw new DtgError("no-match", `${file} has no line ${line}; give one from 1 to ${last}`);
  return { file, line };
}

/** The innermost function that holds a line, which may be the top-level code of its file. */
export function functionAt(program: Program, place: Line): number | undefined {
  return innermost(program.index(functionsByFile).get(place.file) ?? [], place)?.row;
}

/** Every function that a text may name. */
export function functionsNamed(program: Program, text: string): number[] {
  return matching(program, program.index(functionsIn), text).map(({ row }) => row);
}

export function resolveFunction(program: Program, text: string): number {
  return only(program, program.index(functionsIn), text, "function", "functions");
}

export function resolveClass(program: Program, text: string): number {
  const all = program.index(classesIn);
  // A stub only describes the class of its name, which is then the one meant.
  const defined = matching(program, all, text).filter(({ location }) => !location.file.endsWith(".pyi"));
  return defined.length === 1 ? defined[0].row : only(program, all, text, "class or struct", "classes");
}

function innermost(all: readonly Definition[], { file, line }: Line): Definition | undefined {
  const height = ({ location }: Definition): number => location.endLine - location.line;
  const holders = all.filter(({ location }) => location.file === file && holdsLine(location, line));
  // A lambda shares its line with the code around it, which is what the line more likely means.
  const named = holders.filter(({ name, location }) => !/\.<[^.]*$/.test(name) || location.line < line);
  return named.reduce<Definition | undefined>(
    (best, next) => (best && height(best) < height(next) ? best : next),
    undefined,
  );
}

function matching(program: Program, all: readonly Definition[], written: string): Definition[] {
  const text = written.trim().replace(/\(\)$/, "");
  const exact = all.filter(({ id }) => id === text);
  if (exact.length > 0) return exact;
  const [, name, place] = /^([^@/]+)@(.+)$/s.exec(text) ?? [undefined, text, undefined];
  if (!place && /:\d+$/.test(text)) return [innermost(all, resolveLine(program, text)) ?? []].flat();
  const named = all.filter(
    (one) => endsAtDot(one.name, name) || one.name === `struct ${name}` || one.name === `union ${name}`,
  );
  if (!place)
    return named.length > 0 ? named : all.filter(({ aliases }) => aliases?.some((alias) => endsAtDot(alias, name)));
  const line = /:\d+$/.test(place) ? resolveLine(program, place) : undefined;
  if (line)
    return [innermost(named, line) ?? named.filter(({ location }) => placeOf(location) === placeOf(line))].flat();
  const file = resolveFile(program, place);
  return named.filter(({ location }) => location.file === file);
}

function only(program: Program, all: readonly Definition[], text: string, noun: string, plural: string): number {
  const found = matching(program, all, text);
  if (found.length === 1) return found[0].row;
  if (found.length === 0) {
    const near = nearest(text.replace(/@.*/s, ""), [...new Set(all.map(({ name }) => name))], ".");
    throw missing(`no ${noun} matches '${text}'`, near);
  }
  // A bare name that is also the end of others, as a C function's often is, cannot be said more fully by name.
  const spell = (one: Definition): string => {
    const spellings = [one.name, `${one.name}@${one.location.file}`, `${one.name}@${placeOf(one.location)}`];
    return spellings.find((spelling) => matching(program, found, spelling).length === 1) ?? one.id;
  };
  throw ambiguous(text, plural, found.slice(0, OFFERED).map(spell), found.length);
}

function ambiguous(text: string, plural: string, choices: readonly string[], count = choices.length): DtgError {
  const more = count > OFFERED ? `, and ${count - OFFERED} more` : "";
  return new DtgError(
    "ambiguous",
    `'${text}' names ${count} ${plural}; pass one of: ${choices.slice(0, OFFERED).join(", ")}${more}`,
  );
}

function missing(problem: string, near: readonly string[]): DtgError {
  return new DtgError(
    "no-match",
    near.length > 0 ? `${problem}; near matches: ${near.slice(0, OFFERED).join(", ")}` : problem,
  );
}
