/** The special methods that comparisons and tests of membership run. */
import { type HeapObject, ownerOf, type Ref, type Site, typeOf } from "@dtg/core/kit";
import { eachOf } from "./elements.ts";
import { callFirst, findKey, hasSpecial, type Part, watchParts, whole } from "./implicit.ts";
import { callSpecial } from "./members.ts";
import type { Python } from "./python.ts";

interface Comparison {
  /** The left operand's method, and what stands in for it. */
  readonly own: readonly string[];
  /** The same for the right operand. */
  readonly reflected: readonly string[];
}

const EQUALITY = ["__eq__"];
const INEQUALITY = ["__ne__", "__eq__"];
const ORDERINGS = ["__lt__", "__le__", "__gt__", "__ge__"];

export const COMPARISONS = new Map<string, Comparison>([
  ["==", { own: EQUALITY, reflected: EQUALITY }],
  ["!=", { own: INEQUALITY, reflected: INEQUALITY }],
  ["<", { own: ["__lt__"], reflected: ["__gt__"] }],
  ["<=", { own: ["__le__"], reflected: ["__ge__"] }],
  [">", { own: ["__gt__"], reflected: ["__lt__"] }],
  [">=", { own: ["__ge__"], reflected: ["__le__"] }],
]);

/** `left == right` and the like. Without a `result`, it is a comparison that only steers a search or a sort. */
export function compare(py: Python, site: Site, operator: string, left: Ref, right: Ref, result?: Ref): void {
  const comparison = COMPARISONS.get(operator);
  if (!comparison) return;
  const { own, reflected } = comparison;
  const isOrdering = ORDERINGS.includes(own[0]);
  const isDefined = py.definesAny(isOrdering ? ORDERINGS : own);
  if (!isDefined && !result) return;
  const args = () => ({ positional: [right] });
  const looksInside = isDefined && !left.constant && !right.constant;

  const askRight = (): void => {
    const other = site.sub("reflected");
    other.watch(right, (object) => {
      if (hasSpecial(py, object, reflected))
        callFirst(py, other, right, object, reflected, () => ({ positional: [left] }), result);
      if (looksInside && left.slot !== right.slot) compareParts(py, whole(other, right, object), reflected, own, left);
    });
  };

  site.watch(left, (object) => {
    const owner = callFirst(py, site, left, object, own, args, result);
    if (isDefined && !right.constant && (!owner || py.mayDecline(owner, own)) && site.first(0)) askRight();
    if (owner) return;
    // With neither method it is an error, unless `total_ordering` has made them from another.
    if (isOrdering && hasSpecial(py, object, ORDERINGS) && !hasSpecial(py, object, reflected))
      callFirst(py, site.sub("ordering"), left, object, ORDERINGS, args);
    if (looksInside) compareParts(py, whole(site, left, object), own, reflected, right);
    if (!result) return;
    site.derive(left, result);
    site.derive(right, result);
    site.add(result, py.scalar("bool"));
  });
}

/** Containers look for their first unequal parts, and only then ask for an order. */
function compareParts(
  py: Python,
  holder: Part,
  own: readonly string[],
  reflected: readonly string[],
  other: Ref,
): void {
  const questions = ORDERINGS.includes(own[0]) ? [EQUALITY, [...own, ...reflected]] : [EQUALITY];
  watchParts(holder, own[0], ({ site, object, value, matching }) => {
    for (const names of questions) {
      if (hasSpecial(py, object, names))
        callFirst(py, site, value(), object, names, () => ({ positional: [matching(other)] }));
    }
  });
}

/** `item in container` */
export function testMembership(py: Python, site: Site, item: Ref, container: Ref, result: Ref): void {
  site.derive(item, result);
  site.add(result, py.scalar("bool"));
  site.watch(container, (object) => {
    const type = typeOf(object);
    const special = callSpecial(py, site, container, object, "__contains__", { positional: [item] }, result);
    if (special && (!type || ownerOf(type, "__contains__"))) return;
    site.derive(container, result);
    if (type?.shape === "mapping" || type?.shape === "collection") findKey(py, site, item);
    else if (isSearched(py, object, item)) {
      const own = site.sub("search");
      const element = own.temporary("element");
      eachOf(py, own, container, object, element);
      if (hasSpecial(py, object, ITERATION)) own.derive(element, result);
      if (own.first(0)) compare(py, own.sub("=="), "==", element, item);
    }
  });
}

const ITERATION = ["__iter__", "__getitem__"];

/** Whether going through its elements may run any of the project's code. */
function isSearched(py: Python, object: HeapObject, item: Ref): boolean {
  if (hasSpecial(py, object, ITERATION)) return true;
  return typeOf(object)?.shape === "sequence" && !item.constant && py.definesAny(EQUALITY);
}
