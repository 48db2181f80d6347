import { addTo, type Location, lastSegment } from "@dtg/core";
import { CLASS, capability, type Item } from "../../ask/capability.ts";
import { classesOf, type Use } from "../../program/classes.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveClass } from "../../program/resolve.ts";
import { structBehind } from "./usage.ts";

const MOST_WRITERS = 3;

export const fieldsOf = capability({
  name: "fields-of",
  group: "types",
  means: "The fields of a class, struct or extension type, inherited ones too, with their types and what writes them.",
  useWhen: "You want to know what data an object holds.",
  proves: "The type declares each field, or one of its methods assigns it.",
  doesNotProve: "That every instance has each set, or that other code adds and writes none.",
  parameters: { class: CLASS },
  run(program, args) {
    const classes = program.index(classesOf);
    const row = resolveClass(program, args.class);
    const { name, order } = program.tables.classes[row];
    const kind = classes.kindOf(row);
    const fields = new Map<string, Item>();
    for (const owner of order) {
      const inherited = owner === row ? {} : { from: program.tables.classes[owner].name };
      for (const [field, item] of ownFields(program, owner, row))
        if (!fields.has(field)) fields.set(field, { ...item, ...inherited });
    }
    const items = [...fields.values()];
    const inherited = items.filter(({ from }) => from).length;
    const struct = kind === "extension type" ? structBehind(program, row) : undefined;
    const behind = struct === undefined ? "" : `; its data is the struct ${program.tables.classes[struct].name}`;
    return {
      summary: `the ${kind} ${name} has ${counted(items.length, "field")}${inherited > 0 ? `, ${inherited} inherited` : ""}${behind}`,
      scope: {
        class: "class bodies, and what their methods assign on the receiver",
        struct:
          "its declaration; writers are assignments by the struct's type, not initialisers or writes through pointers",
        "extension type": "the members and getters that it offers to Python",
      }[kind],
      items,
      gaps: classes.outsideGaps(row),
    };
  },
});

/** Those that `owner` brings in, as they are in `asked`. */
function ownFields(program: Program, owner: number, asked: number): [string, Item][] {
  const classes = program.index(classesOf);
  const { order, location: whole } = program.tables.classes[owner];
  const bound = classes.bindingsOf(owner).filter(({ kind }) => kind === "getter" || kind === "member");
  const offered = bound.map(({ name, kind, symbol, location }): [string, Item] => [
    name,
    { at: placeOf(location), text: name, [kind]: symbol },
  ]);
  const inherited = new Set(
    classes.kindOf(owner) === "struct"
      ? []
      : order.slice(1).flatMap((base) => classes.fieldsOf(base).map(({ name }) => name)),
  );
  const writes = new Map<string, Use[]>();
  for (const row of new Set([owner, ...program.tables.classes[asked].order]))
    for (const use of classes.usesOf(row)) if (use.use === "write") addTo(writes, use.name, use);
  const types = new Map(classes.fieldsOf(asked).map(({ name, type }) => [name, type]));
  const own = classes.fieldsOf(owner).filter(({ name }) => !inherited.has(name));
  const declared = own.flatMap(({ name: stored, type: ownType }): [string, Item][] => {
    const name = classes.spelled(owner, stored);
    const uses = writes.get(name) ?? [];
    const declaration = classes.declarationOf(owner, name);
    const isHere = ({ file, line }: Location): boolean =>
      file === whole.file && line >= whole.line && line <= whole.endLine;
    const location =
      declaration === whole ? (uses.find((use) => isHere(use.location))?.location ?? whole) : declaration;
    const writers = [...new Set(uses.map((use) => lastSegment(program.functionName(use.function))))];
    const more = writers.length > MOST_WRITERS ? [`${writers.length - MOST_WRITERS} more`] : [];
    const type = (classes.kindOf(owner) === "struct" ? undefined : types.get(stored)) ?? ownType;
    const writtenBy = [...writers.slice(0, MOST_WRITERS), ...more];
    return [
      [
        stored,
        { at: placeOf(location), text: type ? `${name}: ${type}` : name, ...(writers.length > 0 && { writtenBy }) },
      ],
    ];
  });
  return [...offered, ...declared];
}
