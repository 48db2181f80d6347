/** Classes, extension types and structs: their relatives, methods and uses. Get them with `program.index(classesOf)`. */
import {
  addTo,
  type Gap,
  type Location,
  lastSegment,
  MEMBER_USES,
  type MemberUse,
  NONE,
  type Schema,
  spanLocation,
} from "@dtg/core";
import { placeOf } from "./places.ts";
import type { Program } from "./program.ts";

export interface Use {
  readonly name: string;
  readonly use: MemberUse;
  readonly function: number;
  readonly location: Location;
  /** Its row of `spans`. */
  readonly span: number;
}

/** A member as one class defines it. */
export interface Definition {
  readonly owner: number;
  readonly name: string;
  /** A property may have several, and a plain value has none. */
  readonly functions: readonly number[];
  readonly location: Location;
}

export const classesOf = (program: Program): Classes => new Classes(program);

export class Classes {
  private readonly descendants = new Map<number, number[]>();
  private readonly ownFunctions = new Map<number, number[]>();
  private readonly useRows = new Map<number, number[]>();

  constructor(private readonly program: Program) {
    const { classes, functions, members } = program.tables;
    for (const [row, { order }] of classes.entries())
      for (const base of order.slice(1)) addTo(this.descendants, base, row);
    for (const [row, { owner }] of functions.entries()) if (owner !== NONE) addTo(this.ownFunctions, owner, row);
    for (let row = 0; row < members.count; row++) addTo(this.useRows, members.class[row], row);
  }

  kindOf(row: number): "class" | "extension type" | "struct" {
    if (this.program.tables.classes[row].language !== "c") return "class";
    return this.program.tables.classes[row].members.length === 0 && this.fieldsOf(row).length > 0
      ? "struct"
      : "extension type";
  }

  /** At any depth. */
  subclassesOf(row: number): readonly number[] {
    return this.descendants.get(row) ?? [];
  }

  /** For a class, those that it inherits too. */
  fieldsOf(row: number): Schema["fields"] {
    const { classes, schemas } = this.program.tables;
    return schemas[classes[row].schema]?.fields ?? [];
  }

  /** In a class, those of its methods' receivers; of a struct, all that go by its type. */
  usesOf(row: number): Use[] {
    const { tables } = this.program;
    const { members, strings } = tables;
    return (this.useRows.get(row) ?? []).map((own) => ({
      name: this.spelled(row, strings[members.name[own]]),
      use: MEMBER_USES[members.use[own]],
      function: members.function[own],
      location: spanLocation(tables, members.span[own]),
      span: members.span[own],
    }));
  }

  /** A private name as its class writes it, not as Python stores it. */
  spelled(row: number, name: string): string {
    const prefix = `_${lastSegment(this.program.tables.classes[row].name).replace(/^_+/, "")}`;
    return name.startsWith(`${prefix}__`) ? name.slice(prefix.length) : name;
  }

  /** What its own body, or its tables of methods and slots, define. */
  definitionsOf(row: number): Definition[] {
    const { program } = this;
    const { members } = program.tables.classes[row];
    const [functions, bound] = [new Map<string, number[]>(), new Map<string, Location>()];
    for (const own of this.ownFunctions.get(row) ?? [])
      addTo(functions, this.spelled(row, lastSegment(program.functionName(own))), own);
    for (const { name, symbol, location } of this.bindingsOf(row)) {
      bound.set(name, location);
      for (const own of program.snapshot.lookup.functions(symbol))
        if (placeOf(program.functionLocation(own)) === placeOf(location) && !functions.get(name)?.includes(own))
          addTo(functions, name, own);
    }
    return members.map((member) => {
      const name = this.spelled(row, member);
      const own = functions.get(name) ?? [];
      const location =
        own.length > 0 ? program.functionLocation(own[0]) : (bound.get(name) ?? this.declarationOf(row, name));
      return { owner: row, name, functions: own, location };
    });
  }

  /** The first definition of a name along some classes, such as a class's `order`. */
  lookUp(order: readonly number[], name: string): Definition | undefined {
    const { classes } = this.program.tables;
    const owner = order.find((row) => classes[row].members.some((member) => this.spelled(row, member) === name));
    return owner === undefined ? undefined : this.definitionsOf(owner).find((one) => one.name === name);
  }

  bindingsOf(row: number): Program["tables"]["bindings"] {
    if (this.kindOf(row) !== "extension type") return [];
    const { name, location, members } = this.program.tables.classes[row];
    const named = this.program.tables.bindings.filter(
      (binding) => binding.owner && lastSegment(binding.owner) === lastSegment(name) && members.includes(binding.name),
    );
    // Two extensions may each have a type of one name.
    const module = (
      named.find((one) => `${one.module}.${one.owner}` === name) ??
      named.find((one) => one.location.file === location.file)
    )?.module;
    return module === undefined ? named : named.filter((one) => one.module === module);
  }

  /** The line of a class's text that declares a member, or else its first. The graph keeps no place for a declaration. */
  declarationOf(row: number, name: string): Location {
    const { location, language } = this.program.tables.classes[row];
    const word = name.replace(/[^\p{ID_Continue}]/gu, "\\$&");
    const pattern = new RegExp(language === "c" ? `(?<![\\w$])${word}\\s*[;,:[)]` : `^\\s*${word}\\s*[:=]`);
    const lines = this.program.lines(location.file).slice(location.line - 1, location.endLine);
    const inMethod = (line: number): boolean =>
      (this.ownFunctions.get(row) ?? []).some((own) => {
        const { span } = this.program.tables.functions[own];
        return span.line <= line && line <= span.endLine;
      });
    const at = lines.findIndex(
      (text, offset) => pattern.test(text.replace(/\/[*/].*/, "")) && !inMethod(location.line + offset),
    );
    return at < 0 ? location : { ...location, line: location.line + at, endLine: location.line + at };
  }

  /** The bases whose source the graph lacks, and which may define anything. */
  outsideGaps(row: number): Gap[] {
    const { classes } = this.program.tables;
    return classes[row].order.flatMap((own) =>
      classes[own].outsideBases
        .filter((base) => !/^(?:builtins\.object|object|abc\.ABC|typing\.(?:Generic|Protocol))$/.test(base))
        .map((base) => ({
          reason: "outside-base",
          location: classes[own].location,
          message: `the members of the base ${base} are not in the graph`,
        })),
    );
  }
}
