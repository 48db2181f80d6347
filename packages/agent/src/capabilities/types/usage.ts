/** What each method of a type uses: its fields, and its other methods. A struct's methods are the functions that use it. */
import { addTo, type Location, lastSegment, memo } from "@dtg/core";
import { callGraphOf } from "../../program/call-graph.ts";
import { classesOf, type Use } from "../../program/classes.ts";
import { holdsLine } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";

export interface Method {
  readonly name: string;
  readonly location: Location;
  readonly fields: Set<string>;
  readonly calls: Set<string>;
  /** It makes, copies, compares or frees the whole object, so it would tie every field to every other. */
  readonly isWholesale: boolean;
}

const WHOLESALE_METHOD =
  /^__(?:init|new|post_init|del|repr|eq|hash|getstate|setstate|reduce|reduce_ex|copy|deepcopy)__$/;
const WHOLESALE_WORD =
  /(?:^|_)(?:new|init|create|alloc|free|destroy|delete|dealloc|clear|traverse|copy|reset|open|close)(?:\d|_|$)/;

export function methodsOf(program: Program, row: number): Method[] {
  const classes = program.index(classesOf);
  if (classes.kindOf(row) === "class") return classMethods(program, row);
  const struct = classes.kindOf(row) === "struct" ? row : structBehind(program, row);
  return struct === undefined ? [] : structFunctions(program, struct);
}

/** The struct that most of an extension type's functions take first or, failing that, use. */
export function structBehind(program: Program, row: number): number | undefined {
  const { functions, nodes, descriptions, members, classes: all } = program.tables;
  const classes = program.index(classesOf);
  const own = new Set(classes.definitionsOf(row).flatMap((definition) => definition.functions));
  const taken = new Set([...own].map((one) => descriptions.schema[nodes.description[functions[one].firstNode]]));
  const users = new Map<number, Set<number>>();
  members.function.forEach((user, use) => {
    if (own.has(user)) memo(users, members.class[use], () => new Set()).add(user);
  });
  const weight = ([type, { size }]: [number, Set<number>]): number =>
    size + (taken.has(all[type].schema) ? own.size : 0);
  return [...users].sort((a, b) => weight(b) - weight(a))[0]?.[0];
}

function classMethods(program: Program, row: number): Method[] {
  const classes = program.index(classesOf);
  const { order } = program.tables.classes[row];
  const definitions = classes.definitionsOf(row).filter(({ functions }) => functions.length > 0);
  const names = new Set(definitions.map(({ name }) => name));
  const fields = new Set(classes.fieldsOf(row).map(({ name }) => classes.spelled(row, name)));
  const uses = classes.usesOf(row);
  // What a base's method does with the fields is the base's affair.
  const isField = ({ name, use }: Use): boolean =>
    !/^__.*__$/.test(name) && (fields.has(name) || (use !== "call" && !classes.lookUp(order, name)?.functions.length));
  return definitions.map(({ name, location, functions }) => {
    // By place, so that the functions within a method count as part of it.
    const own = uses.filter((use) =>
      functions.some((one) => holdsLine(program.functionLocation(one), use.location.line)),
    );
    return {
      name,
      location,
      fields: new Set(own.filter((use) => !names.has(use.name) && isField(use)).map((use) => use.name)),
      calls: new Set(own.map((use) => use.name).filter((other) => names.has(other))),
      isWholesale: WHOLESALE_METHOD.test(name),
    };
  });
}

function structFunctions(program: Program, row: number): Method[] {
  const classes = program.index(classesOf);
  const byName = new Map<string, Use[]>();
  const nameOf = (user: number): string => lastSegment(program.functionName(user));
  for (const use of classes.usesOf(row))
    if (program.tables.functions[use.function].name) addTo(byName, nameOf(use.function), use);
  const used = new Set([...byName.values()].flat().map(({ name }) => name));
  return [...byName].map(([name, uses]) => {
    const fields = new Set(uses.map((use) => use.name));
    const callees = program
      .index(callGraphOf)
      .from(uses[0].function)
      .map(({ callee }) => nameOf(callee));
    const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
    const onlyFills = fields.size === used.size && uses.every(({ use }) => use === "write");
    return {
      name,
      location: program.functionLocation(uses[0].function),
      fields,
      calls: new Set(callees.filter((callee) => byName.has(callee))),
      isWholesale: fields.size > 1 && (onlyFills || WHOLESALE_WORD.test(words)),
    };
  });
}
