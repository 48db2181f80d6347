/** The operations that lowering uses for Python's statements. */
import {
  type HeapObject,
  Literal,
  ownerOf,
  type Ref,
  type Site,
  Step,
  setLength,
  typeOf,
  UNKNOWN,
} from "@dtg/core/kit";
import { Allocation, FORMAT_SPEC, InternalSlot, Operation } from "../vocabulary.ts";
import { awaitValue, each, reorder, storeKey, writeStoredElement } from "./elements.ts";
import { caught, caughtGroup, uncaught } from "./exceptions.ts";
import { parameterOrder } from "./fields.ts";
import { findKey, testTruth } from "./implicit.ts";
import { starName } from "./imports.ts";
import { callSpecial, mayDefine, readMember } from "./members.ts";
import { applyOperator } from "./operators.ts";
import { isNone, type Python, stringOf } from "./python.ts";
import { recordOf } from "./records.ts";
import { slice, unpackPosition, unpackRest } from "./sequences.ts";
import { joinStrings } from "./strings.ts";
import { asText, stylesNamed } from "./text.ts";

type Handler = (py: Python, site: Site, operands: Ref[]) => void;

export function interpretOperation(py: Python, site: Site): void {
  const labelled = site.as(site.text);
  const handler = HANDLERS.get(site.text);
  if (handler) handler(py, labelled, site.operands());
  else applyOperator(py, labelled);
}

/** What is sent into a generator arrives after the call that made it has returned, so it is a shared field. */
export const SENT = "sent";
export const THROWN_IN = "thrown";

const format: Handler = (py, site, parts) => {
  parts.forEach((part, index) => {
    const label = site.label(index);
    const styles = stylesNamed(label === "" || label === FORMAT_SPEC ? "format" : label);
    if (!site.isLiteral(part)) asText(py, site.sub(`${index}`), part, site.result, styles);
  });
  if (parts.some((_, index) => site.label(index) === FORMAT_SPEC)) site.add(site.result, py.scalar("str"));
  else joinStrings(py, site, parts, site.result);
};

const storeSlice: Handler = (py, site, [base, value]) => {
  site.watch(base, (object) => {
    const key = site.unknown;
    const special = value ? "__setitem__" : "__delitem__";
    if (callSpecial(py, site, base, object, special, { positional: value ? [key, value] : [key] }) || !site.first(0))
      return;
    reorder(site, base);
    if (value) each(py, site, value, site.temporary("element"));
  });
};

export function enter(py: Python, site: Site, manager: Ref, result: Ref, isAsync = false): void {
  site.watch(manager, (object) => {
    const type = typeOf(object);
    const name = isAsync ? "__aenter__" : "__enter__";
    if (isNone(object)) return false;
    if (!type || !mayDefine(py, object, type, name))
      site.copy(site.narrow(manager, object.kind === "nothing" ? UNKNOWN : object), result);
    else if (!isAsync) callSpecial(py, site, manager, object, name, { positional: [] }, result);
    else {
      const pending = site.temporary("awaitable");
      callSpecial(py, site, manager, object, name, { positional: [] }, pending);
      if (site.first(0)) awaitValue(py, site.sub("await"), pending, result);
    }
    return true;
  });
}

const exit =
  (name: string): Handler =>
  (py, site, [manager, exception]) => {
    const unknown = site.unknown;
    const args = { positional: [unknown, exception ?? unknown, unknown] };
    site.watch(manager, (object) => void callSpecial(py, site, manager, object, name, args));
  };

const yieldValue: Handler = (_py, site, [generator, value]) => {
  const { keys } = site.linker;
  if (value) site.store(generator, keys.anyElement, value);
  site.watch(generator, (object) => site.readShared(object, keys.internal(SENT), site.result));
};

const thrownIn: Handler = (_py, site, [generator, exception]) => {
  site.copy(exception, site.result);
  site.watch(generator, (object) => site.readShared(object, site.linker.keys.internal(THROWN_IN), site.result, false));
};

const yieldFrom: Handler = (py, site, [generator, inner]) => {
  const { keys } = site.linker;
  const element = site.temporary("element");
  each(py, site, inner, element);
  site.store(generator, keys.anyElement, element);
  site.load(inner, keys.internal(InternalSlot.result), site.result);
  site.watch(inner, (delegate) => {
    if (typeOf(delegate) !== py.types.generator) return;
    const sent = site.temporary(SENT);
    site.watch(generator, (object) => site.readShared(object, keys.internal(SENT), sent));
    site.writeShared(delegate, keys.internal(SENT), sent);
  });
};

const add: Handler = (py, site, [collection, first, second]) => {
  if (second) {
    storeKey(site, collection, first);
    writeStoredElement(site, collection, { slot: first.slot, cell: first.cell }, second);
  } else {
    site.store(collection, site.linker.keys.anyElement, first);
    setLength(site, collection, "unknown");
    if (site.body.text(site.body.origin(site.body.operand(site.instruction, 0))) === Allocation.set)
      findKey(py, site, first);
  }
};

const zeroArgumentSuper: Handler = (_py, site, [receiver]) => {
  const { heap } = site.linker;
  const info = site.unit.classes[site.detail];
  site.step(Step.copy, receiver.slot, site.result.slot);
  site.watch(receiver, (object) => {
    const own = object.kind === "class" ? object : object.kind === "someClass" ? object.base : typeOf(object);
    const candidates = [...(own?.order ?? []), ...(own?.metaclass?.order ?? []), ...site.instance.routine.owners];
    const after = candidates.find(({ definition }) => definition?.info === info);
    site.add(site.result, own && after ? heap.superOf(object, after) : UNKNOWN);
  });
};

const matchPosition: Handler = (py, site, [subject, classes]) => {
  const { heap, keys, solver } = site.linker;
  const read = (name: string): void => readMember(py, site.sub(name), subject, name, site.result);
  site.watch(classes, (type) => {
    const owner = type.kind === "class" ? ownerOf(type, "__match_args__") : undefined;
    const field = type.kind === "class" ? parameterOrder(recordOf(py, type)?.fields ?? []).at(site.detail) : undefined;
    if (owner) {
      solver.watch(heap.field(owner, keys.member("__match_args__")), (names) =>
        solver.watch(heap.view(names, keys.position(site.detail)), (name: HeapObject) => {
          const text = stringOf(name);
          if (text !== undefined) read(text);
        }),
      );
    } else if (field) read(field.name);
    else if (type.kind === "class" && !type.definition) site.copy(subject, site.result);
    else site.derive(subject, site.result);
  });
};

const withoutKeys: Handler = (py, site, [mapping, ...taken]) => {
  const { keys } = site.linker;
  const except = taken.flatMap(({ constant }) =>
    constant?.literal === Literal.string ? [[keys.element(constant.text)]] : [],
  );
  site.allocate(site.result, py.types.dict);
  site.move(mapping, site.result, { except });
};

const opaque: Handler = (_py, site, operands) => {
  for (const operand of operands) site.derive(operand, site.result);
  site.add(site.result, UNKNOWN);
};

const integerIn = ({ constant }: Ref): number => Number(constant?.text);

const HANDLERS = new Map<string, Handler>([
  [Operation.format, format],
  [Operation.truth, (py, site, [value]) => testTruth(py, site, value)],
  [Operation.each, (py, site, [iterable]) => each(py, site, iterable, site.result)],
  [Operation.asyncEach, (py, site, [iterable]) => each(py, site, iterable, site.result, true)],
  [Operation.position, (py, site, [iterable]) => unpackPosition(py, site, iterable, site.detail, site.result)],
  [
    Operation.rest,
    (py, site, [iterable, start, after]) =>
      unpackRest(py, site, iterable, integerIn(start), integerIn(after), site.result),
  ],
  [Operation.slice, (py, site, operands) => slice(py, site, operands, site.result)],
  [Operation.storeSlice, storeSlice],
  [Operation.await, (py, site, [awaitable]) => awaitValue(py, site, awaitable, site.result)],
  [Operation.enter, (py, site, [manager]) => enter(py, site, manager, site.result)],
  [Operation.asyncEnter, (py, site, [manager]) => enter(py, site, manager, site.result, true)],
  [Operation.exit, exit("__exit__")],
  [Operation.asyncExit, exit("__aexit__")],
  [Operation.yield, yieldValue],
  [Operation.yieldFrom, yieldFrom],
  [Operation.thrownIn, thrownIn],
  [Operation.add, add],
  [Operation.super, zeroArgumentSuper],
  [Operation.caught, (py, site, operands) => caught(py, site, operands, site.result)],
  [Operation.caughtGroup, caughtGroup],
  [Operation.uncaught, (_py, site, operands) => uncaught(site, operands)],
  [Operation.matchPosition, matchPosition],
  [Operation.withoutKeys, withoutKeys],
  [Operation.starName, starName],
  [Operation.opaque, opaque],
  [
    Operation.unreadable,
    (py, site, operands) => {
      site.gap("unreadable-code", "values enter code that could not be read", operands);
      opaque(py, site, operands);
    },
  ],
]);
