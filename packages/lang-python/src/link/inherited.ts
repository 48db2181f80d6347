/** The special methods that a class inherits from built-in types, reached through `super()` or by naming the base. */
import {
  type Arguments,
  type ClassObject,
  type HeapObject,
  inherits,
  isVague,
  memo,
  type Ref,
  type Site,
  typeOf,
  UNKNOWN,
  WIDENED,
} from "@dtg/core/kit";
import { callObject } from "./calls.ts";
import { construct, fillBuiltIn, firstAndRest, initialiseOutside, isMadeByNew } from "./construction.ts";
import { eraseStoredElement, readStoredElement, storeKey, writeStoredElement } from "./elements.ts";
import { hasDeclaredFields } from "./fields.ts";
import { callSpecial } from "./members.ts";
import type { Python } from "./python.ts";
import { readNamedMember, writeNamedMember } from "./reflection.ts";

/** What an instance of `type` finds under a name that none of its classes defines, where that matters to data. */
export function inheritedNative(py: Python, type: ClassObject, name: string): HeapObject | undefined {
  const made = (owner: string, native: Native | undefined): HeapObject | undefined =>
    native &&
    memo(py.natives, `${owner}.${name}`, () =>
      py.library.native(`${owner}.${name}`, (site, args, result) => native(py, site, args, result), name === "__new__"),
    );
  if (name === "__call__" && !inherits(type, py.types.type) && !type.metaclass) return undefined;
  const outside = name === "__init__" && type.order.find((base) => base.outside && !base.definition);
  if (outside) return hasDeclaredFields(type) ? made(outside.name, initialiseByOutside) : undefined;
  const container =
    type.shape !== "object" && type.shape !== "scalar" && type.order.findLast(({ shape }) => shape === type.shape);
  return (
    made("builtins.object", NATIVES.get(name)) ??
    (container ? made(container.name, CONTAINER_NATIVES.get(name)) : undefined)
  );
}

type Native = (py: Python, site: Site, args: Arguments, result: Ref | undefined) => void;

const allocate: Native = (py, site, args, result) => {
  const [classes, rest] = firstAndRest(args);
  if (!classes || !result) return;
  site.watch(classes, (object) => {
    const type = object.kind === "class" ? object : object.kind === "someClass" ? object.base : undefined;
    if (!type) site.add(result, object === WIDENED ? WIDENED : UNKNOWN);
    else if (inherits(type, py.types.type)) site.linker.solver.include(py.classesMadeBy(type), result.cell);
    else {
      const made = site.make(result, type, object.kind === "someClass");
      const builtIn = type.order.find((base) => !base.definition && isMadeByNew(py, base));
      if (builtIn) fillBuiltIn(py, site, builtIn, made, rest);
    }
  });
};

const callClass: Native = (py, site, args, result) => {
  const [classes, rest] = firstAndRest(args);
  if (!classes) return;
  site.watch(classes, (object) => {
    if (object.kind === "class" || object.kind === "someClass") construct(py, site, object, rest, result, true);
    else callObject(py, site, () => classes, isVague(object) ? object : UNKNOWN, rest, result);
  });
};

const NATIVES = new Map<string, Native>([
  ["__new__", allocate],
  ["__call__", callClass],
  ["__init__", () => {}],
  ["__init_subclass__", () => {}],
  [
    "__setattr__",
    (py, site, args) => {
      const [base, { positional }] = firstAndRest(args);
      if (base && positional.length === 2) writeNamedMember(py, site, base, positional[0], positional[1], true);
    },
  ],
  [
    "__getattribute__",
    (py, site, args, result) => {
      const [base, { positional }] = firstAndRest(args);
      if (base && result && positional[0]) readNamedMember(py, site, base, positional[0], result);
    },
  ],
]);

const initialiseByOutside: Native = (_py, site, args) => {
  const [self, rest] = firstAndRest(args);
  if (!self) return;
  site.watch(self, (object) => {
    const type = typeOf(object);
    if (type) initialiseOutside(site, site.narrow(self, object), type, rest);
  });
};

/** A method whose receiver and first `count` arguments must be there. */
function method(count: number, run: (py: Python, site: Site, operands: Ref[], result: Ref) => void): Native {
  return (py, site, args, result) => {
    const [self, { positional, rest }] = firstAndRest(args);
    const spread = (index: number): Ref | undefined => {
      const value = rest && site.temporary(`argument ${index}`);
      if (rest && value) site.load(rest, site.linker.keys.position(index - positional.length), value);
      return value;
    };
    const given = Array.from({ length: count }, (_, index) => positional[index] ?? spread(index));
    const operands = [self, ...given].filter((operand) => operand !== undefined);
    if (operands.length > count) run(py, site, operands, result ?? site.temporary("result"));
  };
}

const isMapping = (object: HeapObject): boolean => typeOf(object)?.shape === "mapping";

/** What the built-in containers do by their shape, and so have no models for. */
const CONTAINER_NATIVES = new Map<string, Native>([
  [
    "__getitem__",
    method(1, (py, site, [self, key], result) => {
      readStoredElement(site, self, key, result);
      site.watch(
        self,
        (object) => void callSpecial(py, site, self, object, "__missing__", { positional: [key] }, result),
      );
    }),
  ],
  [
    "__setitem__",
    method(2, (_py, site, [self, key, value]) => {
      writeStoredElement(site, self, key, value);
      site.watch(self, (object) => void (isMapping(object) && storeKey(site, self, key, object)));
    }),
  ],
  ["__delitem__", method(1, (_py, site, [self, key]) => eraseStoredElement(site, self, key))],
  [
    "__iter__",
    method(0, (py, site, [self], result) => {
      const { anyElement, mappingKey } = site.linker.keys;
      const element = site.temporary("element");
      site.watch(self, (object) => site.load(self, isMapping(object) ? mappingKey : anyElement, element, object));
      site.store(site.make(result, py.types.generator), anyElement, element);
    }),
  ],
]);
