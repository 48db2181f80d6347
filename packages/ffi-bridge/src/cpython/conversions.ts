/** What each unit of a format for parsing makes of its argument, and where it puts that. */
import { isNull, isVague, type Key, Literal, NONE, Op, type Ref, type Site } from "@dtg/core/kit";
import { callC } from "@dtg/lang-c";
import { acquireBuffer } from "./buffers.ts";
import type { CPython } from "./context.ts";
import { typeOf, type Unit } from "./formats.ts";
import { readUnpacked } from "./items.ts";
import { withClasses } from "./types.ts";

/** The special methods that may give the value of a unit, by its type. */
const SPECIALS = new Map([
  ["int", ["__index__"]],
  ["float", ["__float__", "__index__"]],
  ["complex", ["__complex__", "__float__"]],
  ["bool", ["__bool__", "__len__"]],
]);

/** Converts one value, and takes from `outputs` the C arguments that its unit uses. */
export function convertArgument(api: CPython, site: Site, unit: Unit, value: Ref, outputs: Ref[]): void {
  const { keys } = site.linker;
  const { code } = unit;
  const own = site.as(code);
  const next = (): Ref => outputs.shift() as Ref;
  const filled = (): Ref => constrained(own, next(), `format unit ${code}`);
  const put = (converted: Ref, mayStay = unit.isOptional): void => {
    if (mayStay) own.store(filled(), keys.position(0), converted);
    else own.replace(filled(), keys.position(0), converted);
  };
  if (code === "(") {
    unit.units.forEach((inner, index) => {
      const part = site.sub(`${index}`);
      const element = part.temporary("element");
      readUnpacked(api, part.sub("item"), value, index, element);
      convertArgument(api, part, inner, element, outputs);
    });
  } else if (code === "O&") callC(api.c, api.inC(own), next(), { positional: [value, filled()] }, undefined);
  else if (/^(?:O!?|[SYU])$/.test(code)) {
    if (code === "O!") assumeType(api, own, value, next());
    put(value);
  } else if (code.endsWith("*")) acquireBuffer(api, own, value, filled());
  else if (code === "D") {
    const [output, number] = [filled(), numberOf(api, own, value, "complex")];
    for (const part of ["real", "imag"]) own.store(output, keys.member(part), number);
  } else if (/^[szyuZe]/.test(code)) {
    if (code.startsWith("e")) next();
    const text = dataOf(api, own, value, /^[sz]$/.test(code));
    // These encode into the buffer that the variable points to, if there is one.
    const mayReuse = /^e.#$/.test(code);
    if (mayReuse) copyInto(own, text, outputs[0]);
    put(text, unit.isOptional || mayReuse);
    if (code.endsWith("#")) put(derived(api, own, value, "length", keys.itself));
  } else if (code === "c" || code === "C") put(derived(api, own, value, "character", NONE));
  else put(numberOf(api, own, value, typeOf(code) ?? "int"));
}

function derived(api: CPython, site: Site, value: Ref, tag: string, part: Key): Ref {
  const number = site.temporary(tag);
  site.derive(value, number, part);
  site.add(number, api.c.number);
  return number;
}

/** A number has no parts, so an argument that another format takes as a tuple brings none of its elements here. */
function numberOf(api: CPython, site: Site, value: Ref, type: string): Ref {
  const { keys } = site.linker;
  const number = derived(api, site, value, type, type === "bool" ? keys.itself : keys.loose(keys.itself));
  for (const special of SPECIALS.get(type) ?? [])
    site.rules.intrinsics.convert(site, [value, site.string(special), number], () => number);
  return number;
}

/** Constants stay constants if `isName`, since C may use them as keys or as the names of attributes. */
function dataOf(api: CPython, site: Site, value: Ref, isName: boolean): Ref {
  const text = site.temporary("data");
  site.derive(value, text);
  if (!isName) site.allocate(text, api.c.memory);
  else
    site.watch(value, (object) => {
      if (isNull(object)) return false;
      if (object.kind === "constant" && object.constant.literal === Literal.string)
        site.add(text, api.c.constant(object.constant));
      else site.allocate(text, api.c.memory);
      return true;
    });
  return text;
}

function copyInto(site: Site, text: Ref, variable: Ref): void {
  const { keys } = site.linker;
  const buffer = site.temporary("buffer");
  site.load(variable, keys.position(0), buffer);
  site.absorb(text, buffer, keys.anyElement);
}

/** What has been lost on the way is still of the type that is asked for. */
function assumeType(api: CPython, site: Site, value: Ref, written: Ref): void {
  const type = withClasses(api, site, written);
  site.watch(value, (object) => {
    if (!isVague(object) || !site.first(1)) return;
    site.watch(type, (one) => one.kind === "class" && one.definition && site.add(value, site.linker.heap.standIn(one)));
  });
}

/** Says something of the variable that a pointer leads to; for `&self->size`, of `self`. */
function constrained(site: Site, pointer: Ref, text: string): Ref {
  const { body, instance } = site;
  site.constrain(pointer, text);
  const holder = pointer.slot === NONE ? NONE : instance.routine.holder(pointer.slot);
  const address = holder === NONE || holder >= body.size ? NONE : body.origin(holder);
  if (address === NONE || body.op(address) !== Op.operation || body.operandCount(address) !== 2) return pointer;
  const member = body.constant(body.operand(address, 1));
  if (member?.literal === Literal.string)
    site.constrain({ slot: body.operand(address, 0), cell: NONE }, `${member.text}: ${text}`);
  return pointer;
}
