/** The abstract objects that a value may be, in words. */
import {
  descriptionsOf,
  type Gap,
  type Location,
  NONE,
  OBJECT_KINDS,
  type ObjectKind,
  objectsOf,
  Scalar,
  type Selection,
  spanLocation,
} from "@dtg/core";
import type { Item } from "../../ask/capability.ts";
import { byPlace, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";

export interface PointsTo {
  /** Rows of `objects`. */
  readonly objects: readonly number[];
  /** The selections that may also be something else. */
  readonly open: readonly Selection[];
  /** It is surely a number or text, whose instances are not told apart. */
  readonly isScalar: boolean;
}

const WORDS: Record<ObjectKind, (name: string) => string> = {
  allocated: (name) => `new ${name}`,
  "stand-in": (name) => `any ${name} or subclass, from outside callers or merged from many`,
  unplaced: (name) => `a ${name} that the project does not make`,
  constant: (name) => `constant ${name}`,
  function: (name) => `function ${name}`,
  method: (name) => `bound method ${name}`,
  class: (name) => `class ${name}`,
  "some-class": (name) => `class ${name} or a subclass`,
  module: (name) => `module ${name}`,
  outside: (name) => `outside ${name}`,
};

const rowsById = ({ tables }: Program): Map<number, number> =>
  new Map(Array.from(tables.objects.id, (id, row) => [id, row]));

export const objectKind = ({ tables }: Program, row: number): ObjectKind => OBJECT_KINDS[tables.objects.kind[row]];

export function pointsToOf(program: Program, selections: readonly Selection[]): PointsTo {
  const { tables } = program;
  const { open, scalar } = tables.descriptions;
  const described = selections.map((selection) => descriptionsOf(tables, selection));
  const rows = program.index(rowsById);
  return {
    objects: [...objectsOf(tables, described.flat())].flatMap((id) => rows.get(id) ?? []),
    open: selections.filter((_, at) => described[at].some((row) => open[row] === 1)),
    isScalar: described.flat().every((row) => scalar[row] !== Scalar.no),
  };
}

/** Objects that one place makes, for different callers, are one item. Those with no place go at `otherwise`. */
export function objectItems(program: Program, rows: readonly number[], otherwise: Location): Item[] {
  const { objects, texts } = program.tables;
  const placed = rows.map((row) => ({ row, location: locationOf(program, row) ?? otherwise }));
  placed.sort((a, b) => objects.kind[a.row] - objects.kind[b.row] || byPlace(a.location, b.location));
  const items = placed.map(({ row, location }): Item => {
    const name = WORDS[objectKind(program, row)](texts[objects.name[row]].replace(/^builtins\./, ""));
    const part = texts[objects.part[row]];
    const code = objects.span[row] === NONE ? "" : program.text(location);
    return { at: placeOf(location), text: part ? `${part} of ${name}` : name, ...(code && { by: code }) };
  });
  return [...new Map(items.map((item) => [`${item.at} ${item.text} ${item.by}`, item])).values()];
}

export function openGaps(program: Program, open: readonly Selection[]): Gap[] {
  return open.map(({ node, path }) => ({
    reason: "open-value",
    location: program.stateLocation(node),
    message: `${path.length > 0 ? "that part of " : ""}${program.stateName(node)} may be an object that is not tracked: from outside, a number or text, or one of too many`,
  }));
}

function locationOf(program: Program, row: number): Location | undefined {
  const { tables } = program;
  const { objects } = tables;
  if (objects.span[row] !== NONE) return spanLocation(tables, objects.span[row]);
  if (objects.function[row] !== NONE) return program.functionLocation(objects.function[row]);
  return tables.classes[objects.class[row]]?.location;
}
