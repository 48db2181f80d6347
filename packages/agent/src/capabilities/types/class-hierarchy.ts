import { CLASS, capability, type Item } from "../../ask/capability.ts";
import { classesOf } from "../../program/classes.ts";
import { byPlace, counted, placeOf } from "../../program/places.ts";
import { resolveClass } from "../../program/resolve.ts";

export const classHierarchy = capability({
  name: "class-hierarchy",
  group: "types",
  means:
    "A class's bases in lookup order and all its subclasses; for a struct, those that extend it as their first member.",
  useWhen: "You want to know what a type inherits from, or what a change to it reaches.",
  proves: "The project derives these types from one another, in Python, in C or across the two.",
  doesNotProve: "That there are no more: outside code may subclass it, and type() makes classes at run time.",
  parameters: { class: CLASS },
  run(program, args) {
    const all = program.tables.classes;
    const classes = program.index(classesOf);
    const row = resolveClass(program, args.class);
    const item = (other: number, relation: string): Item => ({
      at: placeOf(all[other].location),
      text: all[other].name,
      relation,
      ...(classes.kindOf(other) !== classes.kindOf(row) && { kind: classes.kindOf(other) }),
    });
    const bases = all[row].order
      .slice(1)
      .map((base) => item(base, all[row].bases.includes(base) ? "base" : "ancestor"));
    const outside = all[row].order.flatMap((own) =>
      all[own].outsideBases
        .filter((name) => name !== "builtins.object")
        .map((name) => ({ at: placeOf(all[own].location), text: name, relation: "outside base" })),
    );
    const below = new Set(classes.subclassesOf(row));
    const subclasses = [...below]
      .sort(
        (a, b) =>
          Number(all[b].bases.includes(row)) - Number(all[a].bases.includes(row)) ||
          byPlace(all[a].location, all[b].location),
      )
      .map((other) => {
        if (all[other].bases.includes(row)) return item(other, "subclass");
        const through = all[other].bases.filter((base) => below.has(base)).map((base) => all[base].name);
        return { ...item(other, "descendant"), through };
      });
    const counts = `${counted(bases.length + outside.length, "base")} and ${counted(below.size, "subclass", "subclasses")}`;
    return {
      summary: `the ${classes.kindOf(row)} ${all[row].name} has ${counts}`,
      scope:
        classes.kindOf(row) === "struct"
          ? "the project's structs; a first member is a base only if the code converts pointers between the two"
          : "the project's classes and extension types, at any depth",
      items: [...bases, ...outside, ...subclasses],
      gaps: classes.outsideGaps(row),
    };
  },
});
