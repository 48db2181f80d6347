/** `PyArg_ParseTuple` and its kin: each Python argument lands on its own C variable. */
import { type HeapObject, isVague, NONE, Phase, type Ref, type Site, Sureness } from "@dtg/core";
import { callC } from "@dtg/lang-c";
import { KEYWORDS } from "./callables.ts";
import { type CPython, textOf } from "./context.ts";
import { agrees, typeOf, type Unit, unitsOf, watchFormat } from "./formats.ts";
import { withClasses } from "./types.ts";

interface Given {
  /** A tuple, or the array of a fast call. */
  readonly positional: Ref;
  readonly keywords?: Ref;
  readonly names?: readonly (string | undefined)[];
}

export function defineParsers(api: CPython): void {
  const { keys, solver } = api.linker;
  const namesIn = (lists: readonly HeapObject[]): (string | undefined)[] =>
    lists
      .map((list) =>
        api.c.initialisers
          .get(list)
          ?.operands()
          .map(({ constant }) => textOf(constant)),
      )
      .find(Boolean) ?? [];
  /** Lists of keywords are static, and have arrived by then. */
  const settled = (run: () => void): void => api.linker.later(Phase.settled, run);
  const valuesOf = (site: Site, names: Ref): Ref => {
    const keywords = site.temporary("kwargs");
    site.load(names, keys.internal(KEYWORDS), keywords);
    return keywords;
  };

  api.define(
    "PyArg_ParseTuple",
    (site, [positional, format, ...outputs]) => format && parse(api, site, { positional }, format, outputs),
  );
  api.define(
    "_PyArg_ParseStack",
    (site, [positional, , format, ...outputs]) => format && parse(api, site, { positional }, format, outputs),
  );
  api.define("PyArg_Parse", (site, [object, format, ...outputs]) => {
    if (!format) return;
    const positional = site.make(site.temporary("args"), api.py.types.tuple);
    site.store(positional, keys.position(0), object);
    parse(api, site, { positional }, format, outputs);
  });
  api.define("PyArg_ParseTupleAndKeywords", (site, [positional, keywords, format, list, ...outputs]) => {
    if (list)
      settled(() =>
        parse(api, site, { positional, keywords, names: namesIn(solver.objects(list.cell)) }, format, outputs),
      );
  });
  const byParser = (
    positional: Ref,
    keywords: Ref,
    parser: Ref,
    use: (given: Given, format: string | undefined) => void,
  ): void =>
    settled(() => {
      for (const object of solver.objects(parser.cell))
        use({ positional, keywords, names: namesIn(api.member(object, "keywords")) }, api.text(object, "format"));
    });
  api.define("_PyArg_ParseStackAndKeywords", (site, [positional, , names, parser, ...outputs]) => {
    if (parser)
      byParser(positional, valuesOf(site, names), parser, (given, format) =>
        parseBy(api, site, given, format, outputs),
      );
  });
  api.define("_PyArg_ParseTupleAndKeywordsFast", (site, [positional, keywords, parser, ...outputs]) => {
    if (parser) byParser(positional, keywords, parser, (given, format) => parseBy(api, site, given, format, outputs));
  });
  api.define("_PyArg_UnpackKeywords", (site, [positional, , dictionary, names, parser], result) => {
    if (!parser) return;
    const keywords = valuesOf(site, names);
    site.copy(dictionary, keywords);
    const array = site.make(result, api.py.types.tuple);
    byParser(positional, keywords, parser, (given) => {
      given.names?.forEach((name, index) => {
        if (name !== undefined) site.store(array, keys.position(index), argumentAt(site, given, index, false));
      });
    });
  });
  const unpack = (site: Site, positional: Ref, outputs: readonly Ref[]): void =>
    outputs.forEach((output, index) => {
      site.store(output, keys.position(0), argumentAt(site, { positional }, index, false));
    });
  api.define("PyArg_UnpackTuple", (site, args) => unpack(site, args[0], args.slice(4)));
  api.define("_PyArg_UnpackStack", (site, args) => unpack(site, args[0], args.slice(5)));
}

function parse(api: CPython, site: Site, given: Given, format: Ref, outputs: readonly Ref[]): void {
  watchFormat(api, site, format, (own, text) => parseBy(api, own, given, text, outputs));
}

function parseBy(api: CPython, site: Site, given: Given, format: string | undefined, outputs: readonly Ref[]): void {
  const units = unitsOf(format ?? "", true);
  if (format === undefined || !agrees(api, site, format, units, outputs.length)) {
    const guess = site.as("parse", Sureness.guessed);
    for (const output of outputs.filter(({ constant }) => !constant))
      for (const pack of [given.positional, given.keywords])
        if (pack) guess.absorb(pack, output, site.linker.keys.position(0));
    return;
  }
  api.linker.signatures.set(site.instance.routine, signatureOf(units, given.names));
  const pending = [...outputs];
  units.forEach((unit, index) => {
    take(api, site.sub(`${index}`), unit, argumentAt(site, given, index, unit.isKeywordOnly), pending);
  });
}

function argumentAt(site: Site, { positional, keywords, names }: Given, index: number, isKeywordOnly: boolean): Ref {
  const { keys } = site.linker;
  const name = names?.[index];
  const value = site.sub(`${index}`).temporary(name || `argument ${index}`);
  if (!isKeywordOnly) site.load(positional, keys.position(index), value);
  if (keywords && !keywords.constant && (name || names?.length === 0))
    site.load(keywords, name ? keys.element(name) : keys.anyElement, value);
  return value;
}

/** Converts one value, and takes from `outputs` the C arguments that its unit uses. */
function take(api: CPython, site: Site, unit: Unit, value: Ref, outputs: Ref[]): void {
  const { keys, heap } = site.linker;
  const { code } = unit;
  const own = site.as(code);
  const next = (): Ref => outputs.shift() as Ref;
  const put = (output: Ref, converted: Ref, key = keys.position(0)): void => {
    own.constrain(output, `format unit ${code}`);
    if (unit.isOptional) own.store(output, key, converted);
    else own.replace(output, key, converted);
  };
  const derived = (tag: string, part = NONE): Ref => {
    const converted = own.temporary(tag);
    own.derive(value, converted, part);
    if (tag !== "data") own.add(converted, api.c.number);
    else own.allocate(converted, api.c.memory);
    return converted;
  };
  if (code === "(") {
    unit.units.forEach((inner, index) => {
      const element = site.sub(`${index}`).temporary("element");
      site.load(value, keys.position(index), element);
      take(api, site.sub(`${index}`), inner, element, outputs);
    });
  } else if (code === "O&") callC(api.c, api.inC(own), next(), { positional: [value, next()] }, undefined);
  else if (code === "O!") {
    const type = withClasses(api, own, next());
    own.watch(value, (object) => {
      // What has been lost on the way is still of the type that is asked for.
      if (!isVague(object) || !own.first(1)) return;
      own.watch(type, (one) => one.kind === "class" && one.definition && own.add(value, heap.standIn(one)));
    });
    put(next(), value);
  } else if ("OSYU".includes(code)) put(next(), value);
  else if (code.endsWith("*")) {
    const buffer = next();
    own.constrain(buffer, `format unit ${code}`);
    own.store(buffer, keys.member("buf"), value);
    own.store(buffer, keys.member("obj"), value);
    own.store(buffer, keys.member("len"), derived("length", keys.itself));
  } else {
    if (code.startsWith("e")) next();
    put(next(), derived(/^[szyuZe]/.test(code) ? "data" : (typeOf(code) ?? "value")));
    if (code.endsWith("#")) put(next(), derived("length", keys.itself));
  }
}

function signatureOf(units: readonly Unit[], names: Given["names"] = []): string {
  const shown = ({ code, units: inner }: Unit): string =>
    code === "(" ? `(${inner.map(shown).join(", ")})` : (typeOf(code) ?? "object");
  const parts = units.map((unit, index) => {
    const star = unit.isKeywordOnly && !units[index - 1]?.isKeywordOnly ? "*, " : "";
    return `${star}${names[index] ? `${names[index]}: ` : ""}${shown(unit)}${unit.isOptional ? " = …" : ""}`;
  });
  return `(${parts.join(", ")})`;
}
