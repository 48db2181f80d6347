/** What `overrides` and `dispatch-candidates` share: naming a member, and finding what may stand in for it. */
import { DtgError, lastSegment, NONE, nearest } from "@dtg/core";
import type { Item } from "../../ask/capability.ts";
import { type CallSite, callSitesOf } from "../../program/call-sites.ts";
import { classesOf, type Definition } from "../../program/classes.ts";
import { functionLabel } from "../../program/functions.ts";
import { placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionsNamed, resolveClass, resolveFunction } from "../../program/resolve.ts";

export interface Member {
  readonly owner: number;
  readonly name: string;
}

/** `CLASS.member`, or any name of a method, that of its C function too. */
export function resolveMember(program: Program, written: string): Member {
  const text = written.trim().replace(/\(\)$/, "");
  const [, type, name] = /^([^@:]+)(?:\.|->)([^.@:>]+)$/.exec(text) ?? [];
  const isMethod = functionsNamed(program, text).length === 1;
  if (!type || isMethod) {
    const row = resolveFunction(program, text);
    const member = memberOf(program, row);
    if (member) return member;
    throw new DtgError("usage", `${program.functionName(row)} is no method; name one as CLASS.method or STRUCT.member`);
  }
  const classes = program.index(classesOf);
  const owner = resolveClass(program, type);
  const all = program.tables.classes;
  const names = all[owner].order.flatMap((row) =>
    classes.kindOf(row) === "struct"
      ? classes.fieldsOf(row).map((field) => field.name)
      : all[row].members.map((member) => classes.spelled(row, member)),
  );
  if (names.includes(name)) return { owner, name };
  const near = nearest(name, [...new Set(names)]).slice(0, 6);
  const advice = near.length > 0 ? `near matches: ${near.join(", ")}` : "fields-of lists its fields";
  throw new DtgError("no-match", `${all[owner].name} has no member '${name}' in the project; ${advice}`);
}

/** The member that a function is, in a class's body or in an extension type's tables. */
export function memberOf(program: Program, row: number): Member | undefined {
  const classes = program.index(classesOf);
  const { owner, name } = program.tables.functions[row];
  if (owner !== NONE) return { owner, name: classes.spelled(owner, lastSegment(name)) };
  if (program.languageOf(row) !== "c") return undefined;
  return [...program.tables.classes.keys()]
    .filter((type) => classes.kindOf(type) === "extension type")
    .flatMap((type) => classes.definitionsOf(type))
    .find(({ functions }) => functions.includes(row));
}

/** What the subclasses get in place of a class's own view of a member, be it from their bodies or from a mixin. */
export function overridersOf(program: Program, { owner, name }: Member): Definition[] {
  // Each class has its own private names.
  if (/^__.*(?<!__)$/.test(name)) return [];
  const classes = program.index(classesOf);
  const all = program.tables.classes;
  const found = classes.subclassesOf(owner).flatMap((row) => classes.lookUp(all[row].order, name) ?? []);
  const others = found.filter((definition) => !all[owner].order.includes(definition.owner));
  return [...new Map(others.map((definition) => [definition.owner, definition])).values()];
}

/** The calls through a struct's member, which may be that of the struct that it extends. */
export function callsThrough(program: Program, { owner, name }: Member): CallSite[] {
  const classes = program.index(classesOf);
  const sites = program.index(callSitesOf);
  return program.tables.classes[owner].order
    .flatMap((row) => classes.usesOf(row))
    .filter((use) => use.use === "call" && use.name === name)
    .flatMap(({ location, span }) => sites.at(location).filter(({ row }) => program.tables.calls.span[row] === span));
}

export function definitionItem(program: Program, { owner, name, functions, location }: Definition): Item {
  const isC = functions.length > 0 && program.languageOf(functions[0]) === "c";
  return {
    at: placeOf(location),
    text: `${program.tables.classes[owner].name}.${name}`,
    ...(isC && { c: functions.map((row) => program.functionName(row)) }),
  };
}

export const functionItem = (program: Program, row: number): Item => ({
  at: placeOf(program.functionLocation(row)),
  text: functionLabel(program, row),
});
