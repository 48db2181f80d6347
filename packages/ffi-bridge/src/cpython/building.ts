/** `Py_BuildValue`: each C argument becomes its own part of a new object. */
import { Literal, type Ref, type Site, Sureness, setLength, UNKNOWN } from "@dtg/core/kit";
import { callC } from "@dtg/lang-c";
import { storeKey, writeStoredElement } from "@dtg/lang-python";
import { type CPython, textOf } from "./context.ts";
import { agrees, typeOf, type Unit, unitsOf, watchFormat, widthOf } from "./formats.ts";
import { withClasses } from "./types.ts";
import { asName, define, integerIn, listedIn } from "./values.ts";

const NONE_CONSTANT = { literal: Literal.null, text: "" };

export function defineBuilders(api: CPython): void {
  const { py } = api;
  const buildValue = (site: Site, units: readonly Unit[], inputs: readonly Ref[], result: Ref): void => {
    if (units.length === 0) site.add(result, py.constant(NONE_CONSTANT));
    else
      site.copy(
        build(api, site, units.length === 1 ? units[0] : { ...units[0], code: "(", units }, [...inputs]),
        result,
      );
  };
  define(api, "Py_BuildValue _Py_BuildValue_SizeT", 1, (site, [format, ...inputs], result) =>
    watchFormat(api, site, format, (own, text) => {
      const units = unitsOf(text ?? "", false);
      if (text === undefined || !agrees(api, own, format, text, units, inputs.length)) guessed(own, inputs, result);
      else buildValue(own, units, inputs, result);
    }),
  );
  define(api, "Py_VaBuildValue", 2, (site, [format, list], result) =>
    watchFormat(api, site, format, (own, text) => {
      const units = unitsOf(text ?? "", false);
      if (text === undefined) guessed(own, [list], result);
      else buildValue(own, units, listedIn(own, list, widthOf(units)), result);
    }),
  );
  define(api, "PyTuple_Pack", 1, (site, [, ...items], result) =>
    fill(
      site,
      site.make(result, py.types.tuple),
      items.map((item) => withClasses(api, site, item)),
    ),
  );
}

export function guessed(site: Site, inputs: readonly Ref[], result: Ref): void {
  for (const input of inputs) site.as("build", Sureness.guessed).derive(input, result);
  site.add(result, UNKNOWN);
}

export function buildAll(api: CPython, site: Site, units: readonly Unit[], inputs: readonly Ref[]): Ref[] {
  const pending = [...inputs];
  return units.map((unit, index) => build(api, site.sub(`${index}`), unit, pending));
}

function fill(site: Site, sequence: Ref, items: readonly Ref[]): void {
  items.forEach((item, index) => {
    site.store(sequence, site.linker.keys.position(index), item);
  });
  setLength(site, sequence, items.length);
}

/** Makes one value, and takes from `inputs` the C arguments that its unit uses. */
function build(api: CPython, site: Site, { code, units }: Unit, inputs: Ref[]): Ref {
  const { py } = api;
  const next = (): Ref => inputs.shift() as Ref;
  if (/^[OSN]$/.test(code)) return withClasses(api, site, next());
  const own = site.as(code);
  if (code.endsWith("&")) {
    const converted = own.temporary("object");
    callC(api.c, api.inC(own), next(), { positional: [next()] }, converted);
    return converted;
  }
  const name = typeOf(code) ?? "object";
  const type = py.library.type(`builtins.${name}`);
  const value = own.temporary(name);
  if ("([{".includes(code)) {
    const parts = units.map((unit, index) => build(api, site.sub(`${index}`), unit, inputs));
    (code === "{" ? fillDictionary : fill)(own, own.make(value, type), parts);
    return value;
  }
  const input = next();
  // The length says how much of the text there is, and is no part of it.
  if (code.endsWith("#")) next();
  const { constant } = input;
  const isKept =
    name === "int" ? integerIn(input) !== undefined : /^[szU]$/.test(code) && textOf(constant) !== undefined;
  if (constant && isKept) return { slot: input.slot, cell: site.literal(constant).cell, constant };
  own.derive(input, value);
  if (/^[szU]$/.test(code)) site.linker.solver.include(asName(api, own, input).cell, value.cell);
  else own.add(value, site.linker.heap.allocate(type));
  return value;
}

function fillDictionary(site: Site, dictionary: Ref, parts: readonly Ref[]): void {
  for (let at = 0; at + 1 < parts.length; at += 2) {
    // A new dictionary has nothing to overwrite, which is what a constant key would ask for.
    const key = { slot: parts[at].slot, cell: parts[at].cell };
    writeStoredElement(site, dictionary, key, parts[at + 1]);
    storeKey(site, dictionary, key);
  }
}
