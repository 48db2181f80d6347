/** Operators. */
import {
  type ClassObject,
  type HeapObject,
  isSequence,
  ownerOf,
  type Ref,
  type Site,
  SPREAD,
  typeOf,
  UNKNOWN,
  WIDENED,
} from "@dtg/core/kit";
import { COMPARISONS, compare, testMembership } from "./comparisons.ts";
import { isScalar } from "./elements.ts";
import { hasSpecial, testTruth } from "./implicit.ts";
import { certainKeys, mergeMapping, updateMapping } from "./mappings.ts";
import { callSpecial } from "./members.ts";
import { isNone, type Python } from "./python.ts";
import { extend, fillSequence, shuffle } from "./sequences.ts";
import { fillTemplate, joinStrings } from "./strings.ts";
import { interpolate } from "./text.ts";

export const BINARY = new Map(
  Object.entries({
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "truediv",
    "//": "floordiv",
    "%": "mod",
    "@": "matmul",
    "**": "pow",
    "<<": "lshift",
    ">>": "rshift",
    "&": "and",
    "|": "or",
    "^": "xor",
  }),
);
export const UNARY = new Map(Object.entries({ "-": "neg", "+": "pos", "~": "invert" }));

export function applyOperator(py: Python, site: Site, operator = site.text, operands = site.operands()): void {
  const { result } = site;
  const [left, right] = operands;
  const { itself } = site.linker.keys;
  if (operator === "not" || operator === "is" || operator === "is not") {
    for (const operand of operands) site.derive(operand, result, itself);
    if (operator === "not") testTruth(py, site, left, result);
    site.add(result, py.scalar("bool"));
  } else if (operator === "in" || operator === "not in") testMembership(py, site, left, right, result);
  else if (COMPARISONS.has(operator)) compare(py, site, operator, left, right, result);
  else if (!right) {
    site.watch(left, (object) => {
      if (callSpecial(py, site, left, object, `__${UNARY.get(operator)}__`, { positional: [] }, result)) return;
      site.derive(left, result);
      addComputed(py, site, object);
    });
  } else binary(py, site, operator, left, right);
}

/** Gives the result a type like that of an operand. */
function addComputed(py: Python, site: Site, operand: HeapObject): void {
  const type = typeOf(operand);
  if (type && !type.definition && (isScalar(operand) || type.outside))
    site.allocate(site.result, type === py.types.bool ? py.types.int : type);
  else site.add(site.result, operand === WIDENED ? WIDENED : UNKNOWN);
}

function binary(py: Python, site: Site, written: string, left: Ref, right: Ref): void {
  const { result } = site;
  const inPlace = written.endsWith("=");
  const operator = inPlace ? written.slice(0, -1) : written;
  const name = BINARY.get(operator);
  const args = { positional: [right] };
  site.watch(left, (object) => {
    if (isNone(object) && operator !== "|") return false;
    const type = typeOf(object);
    for (const special of inPlace ? [`__i${name}__`, `__${name}__`] : [`__${name}__`]) {
      const owner = callSpecial(py, site, left, object, special, args, result) && type && ownerOf(type, special);
      if (!owner) continue;
      if (py.mayDecline(owner, [special])) askRight(py, site, `__r${name}__`, type, left, right);
      return true;
    }
    if (type && type.shape !== "scalar" && type.shape !== "object") {
      askRight(py, site, `__r${name}__`, type, left, right);
      if (!CONTAINER_OPERATORS[type.shape].includes(operator)) return false;
      const builtIn = type.order.find(({ definition, shape }) => !definition && shape === type.shape) ?? type;
      const own = site.sub(builtIn.name);
      site.linker.solver.add(
        own.gather(0, 0, (cell) =>
          combineContainers(py, own, operator, inPlace, { slot: left.slot, cell }, builtIn, right),
        ),
        object,
      );
      return true;
    }
    if (site.first(0)) withPlainLeft(py, site, operator, inPlace, left, right);
    if (type === py.types.str && operator === "%" && site.first(2)) interpolate(py, site.sub("%"), left, right, result);
    if (type === py.types.str && operator === "+") {
      if (site.first(1)) joinStrings(py, site, [left, right], result);
    } else if (operator === "/" && (type === py.types.int || type === py.types.float))
      site.add(result, py.scalar("float"));
    else if (operator !== "%" || !fillTemplate(py, site, object, "%s", right, result)) addComputed(py, site, object);
    return true;
  });
}

/** A left operand of this type may leave the operator to a right one of another. */
function askRight(py: Python, site: Site, reflected: string, type: ClassObject, left: Ref, right: Ref): void {
  const names = [reflected];
  if (right.constant || !py.definesAny(names)) return;
  const own = site.sub("reflected");
  if (!own.first(type.id, 1)) return;
  own.watch(right, (object) => {
    if (typeOf(object) !== type && hasSpecial(py, object, names))
      callSpecial(py, own, right, object, reflected, { positional: [left] }, site.result);
  });
}

/** The left operand has no say, so the right one may. */
function withPlainLeft(py: Python, site: Site, operator: string, inPlace: boolean, left: Ref, right: Ref): void {
  const { result } = site;
  const reflected = `__r${BINARY.get(operator)}__`;
  const { anyElement } = site.linker.keys;
  site.watch(right, (object) => {
    const type = typeOf(object);
    const own = site.sub("reflected");
    if (
      callSpecial(py, own, right, object, reflected, { positional: [left] }, result) &&
      type &&
      ownerOf(type, reflected)
    )
      return;
    if (type && isSequence(object) && (operator === "+" || operator === "*")) {
      // Only another sequence can be added to one, and only a count can repeat it.
      const made = own.make(result, type.definition ? py.types.tuple : type);
      shuffle(own, own.narrow(right, object), made);
      if (operator === "+") own.move(left, made, { window: anyElement });
      else own.derive(left, result, site.linker.keys.itself);
      if (inPlace && operator === "+" && own.first(0))
        extend(py, own.sub("extend"), { ...own.unknown, slot: left.slot }, right);
      return;
    }
    site.derive(left, result);
    site.derive(right, result);
    if (type === py.types.float) site.add(result, py.scalar("float"));
    if (type === py.types.str && operator === "+" && right.constant && site.first(1))
      joinStrings(py, site, [left, right], result);
  });
}

function combineContainers(
  py: Python,
  site: Site,
  operator: string,
  inPlace: boolean,
  left: Ref,
  type: ClassObject,
  right: Ref,
): void {
  const changes = inPlace && type !== py.types.tuple && type.name !== "builtins.frozenset";
  const target = changes ? left : site.make(site.result, type);
  if (changes) site.copy(left, site.result);
  if (type.shape === "mapping") {
    if (changes) updateMapping(py, site, left, right);
    else {
      mergeMapping(py, site.sub("left"), target, left, () => certainKeys(site, right));
      mergeMapping(py, site.sub("right"), target, right);
    }
  } else if (type.shape === "sequence" && operator === "+") {
    if (changes) extend(py, site, left, right);
    else
      fillSequence(
        py,
        site,
        target,
        [left, right].map((value) => ({ label: SPREAD, value })),
      );
  } else {
    if (!changes) shuffle(site, left, target);
    // A count shapes the result, and a set that is taken away only filters it.
    if (operator !== "*" && operator !== "-") shuffle(site, right, target);
    else if (operator === "*" && !changes) site.derive(right, target, site.linker.keys.itself);
  }
}

/** The operators that each shape of container has. */
const CONTAINER_OPERATORS = { sequence: "+*", collection: "|&^-", mapping: "|+-&" };
