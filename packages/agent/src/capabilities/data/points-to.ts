import { capability, type Item, VALUE } from "../../ask/capability.ts";
import { counted, placeOf } from "../../program/places.ts";
import { objectItems, objectKind, openGaps, pointsToOf } from "./objects.ts";
import { distinct } from "./words.ts";

const SCOPE = "all that may reach it in the whole project, over all callers; None and NULL are left out";

export const pointsTo = capability({
  name: "points-to",
  group: "data",
  means: "The objects that a value may be or point at, each with what it is and where it is made.",
  useWhen: "You want to know which allocation, function or class is behind a name or a pointer.",
  proves: "If the set is closed, the project's code makes it none but these, or null.",
  doesNotProve: "That it is each of them in some run. One allocation stands for all that its line makes.",
  parameters: { value: VALUE },
  run(program, { value }) {
    const selections = program.select(value, "value");
    const { objects, open, isScalar } = pointsToOf(program, selections);
    const items = objectItems(program, objects, program.stateLocation(selections[0].node));
    const isOpen = open.length > 0 || objects.some((row) => objectKind(program, row) === "stand-in");
    const known = items.length > 0 ? `may be ${counted(items.length, "object")}` : "is no known object";
    const others = isScalar ? "open: numbers and text are not told apart" : "open: it may also be others";
    return {
      verdict: items.length > 0 ? "found" : isOpen ? "unknown" : "none",
      summary: `${value} ${known}; the set is ${isOpen ? others : "closed within the project"}`,
      scope: SCOPE,
      items,
      gaps: openGaps(program, open),
    };
  },
});

export const mayAlias = capability({
  name: "may-alias",
  group: "data",
  means: "Whether two values may be the same object or point at the same place, and which.",
  useWhen: "You want to know if a write through one name can show under another.",
  proves: "none: the objects known for the two have nothing in common, and both sets are complete.",
  doesNotProve: "found: that they are one object at the same time, since an allocation stands for all that it makes.",
  parameters: { first: VALUE, second: VALUE },
  run(program, { first, second }) {
    const [a, b] = [program.select(first, "first"), program.select(second, "second")];
    const [ofA, ofB] = [pointsToOf(program, a), pointsToOf(program, b)];
    const shared = ofA.objects.filter((row) => ofB.objects.includes(row));
    const verdict = program.snapshot.engine.alias(a, b);
    const sides = [
      { name: first, objects: ofA.objects, location: program.stateLocation(a[0].node) },
      { name: second, objects: ofB.objects, location: program.stateLocation(b[0].node) },
    ];
    const evidence = (): Item[] => {
      if (shared.length > 0) return objectItems(program, shared, sides[0].location);
      if (verdict === "found")
        return distinct(sides.map(({ location }) => ({ at: placeOf(location), text: program.code(location) })));
      return sides.flatMap(({ name, objects, location }) =>
        objectItems(program, objects, location).map((item) => ({ ...item, only: name })),
      );
    };
    const finding = {
      found: shared.length > 0 ? "may be the same object" : "are names for one value",
      none: "have no object in common",
      unknown: "share no known object, but not all are known",
    }[verdict];
    return {
      verdict,
      summary: `${first} and ${second} ${finding}`,
      scope: SCOPE,
      items: evidence(),
      gaps: verdict === "unknown" ? openGaps(program, [...ofA.open, ...ofB.open]) : [],
    };
  },
});
