/**
 * Fast calls whose keywords are parsed by hand:
 *
 *     name = PyUnicode_AsUTF8(PyTuple_GET_ITEM(kwnames, i));
 *     if (strcmp(name, "seed") == 0) seed = args[nargs + i];
 *
 * Read as it stands, that element may be any argument. It is the value of a keyword, and the test says of which.
 */
import { type Body, NONE, Op, type Site, type Value } from "@dtg/core/kit";
import { KEYWORDS } from "./callables.ts";
import type { CPython } from "./context.ts";

const TUPLE_ITEM = /^PyTuple_(?:GetItem|GET_ITEM)$/;
const ORDER = String.raw`(?:strcmp|PyUnicode_CompareWithASCIIString)\([^"]*"([^"\\]+)"\s*\)`;
/** The ways to say that a name is a given one. */
const NAME_TESTS = [
  String.raw`${ORDER}\s*==\s*0`,
  String.raw`!\(?${ORDER}\)?`,
  String.raw`_?PyUnicode_EqualTo(?:UTF8|ASCIIString)\([^"]*"([^"\\]+)"\s*\)`,
].map((pattern) => new RegExp(`^${pattern}$`));

export function defineKeywordLoops(api: CPython): void {
  const { keys } = api.linker;
  if (api.extensions.all.length === 0) return;
  api.c.foreignElement = (load) => {
    const { body, instance, instruction } = load;
    const item = nameRead(body, instruction);
    if (item === undefined) return false;
    const site = api.inPython(load.sub("keyword"));
    const names = { slot: instance.routine.operandSlot(item, 1), cell: instance.firstCell + body.operand(item, 1) };
    const keywords = site.temporary("kwargs");
    const name = nameTested(load, item);
    site.load(names, keys.internal(KEYWORDS), keywords);
    site.load(keywords, name === undefined ? keys.anyElement : keys.element(name), load.result);
    return true;
  };
}

/** For `args[nargs + i]`, the call that reads `kwnames[i]`, where `args` and `kwnames` are parameters. */
function nameRead(body: Body, load: Value): Value | undefined {
  const operand = (value: Value, position: number): Value => body.origin(body.operand(value, position));
  const [array, sum] = [operand(load, 0), operand(load, 1)];
  if (body.op(array) !== Op.parameter || body.op(sum) !== Op.operation || body.text(sum) !== "+") return undefined;
  const terms = body.operandCount(sum) === 2 ? [operand(sum, 0), operand(sum, 1)] : [];
  for (let call = 0; call < body.size; call++) {
    if (body.op(call) !== Op.call || body.operandCount(call) !== 3 || !TUPLE_ITEM.test(body.text(call))) continue;
    const names = operand(call, 1);
    const follows = body.op(names) === Op.parameter && (names === array + 1 || names === array + 2);
    if (follows && terms.includes(operand(call, 2))) return call;
  }
  return undefined;
}

function nameTested({ body, unit, instruction }: Site, item: Value): string | undefined {
  const isName = (written: Value): boolean => {
    const value = body.origin(written);
    return (
      value === item || (body.op(value) === Op.call && body.operandCount(value) > 1 && isName(body.operand(value, 1)))
    );
  };
  for (let at = body.guard(body.blockOf(instruction)); at !== NONE; at = unit.guards[at].parent) {
    const { text, subjects } = unit.guards[at];
    const name = NAME_TESTS.map((test) => test.exec(text)?.[1]).find(Boolean);
    if (name !== undefined && subjects.some(isName)) return name;
  }
  return undefined;
}
