/** `PyArg_ParseTuple` and its kin: finds the Python argument that belongs to each unit of a format. */
import { type HeapObject, Phase, type Ref, type Site, Sureness } from "@dtg/core/kit";
import { KEYWORDS, POSITIONAL } from "./callables.ts";
import { type CPython, textOf } from "./context.ts";
import { convertArgument } from "./conversions.ts";
import { agrees, isParsable, typeOf, type Unit, unitsOf, watchFormat, widthOf } from "./formats.ts";
import { define, integerIn, isAbsent, listedIn } from "./values.ts";

type Names = readonly (string | undefined)[];

interface Given {
  /** A tuple, or the array of a fast call. */
  readonly positional: Ref;
  readonly keywords?: Ref;
  readonly names?: Names;
  /** The tuple or array as the function has it, which tells whose signature the format is. */
  readonly pack?: Ref;
}

/** The C variables, or a `va_list` of them. */
type Outputs = readonly Ref[] | { readonly list: Ref };

export function defineParsers(api: CPython): void {
  const { keys, solver } = api.linker;
  const namesIn = (lists: readonly HeapObject[]): Names =>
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
  const withKeywords = (site: Site, [positional, keywords, format, list]: readonly Ref[], outputs: Outputs): void =>
    settled(() =>
      parse(
        api,
        site,
        { ...inTuple(positional, keywords), names: namesIn(solver.objects(list.cell)) },
        format,
        outputs,
      ),
    );
  const byParser = (given: Given, parser: Ref, use: (given: Given, format: string | undefined) => void): void =>
    settled(() => {
      for (const object of solver.objects(parser.cell))
        use({ ...given, names: namesIn(api.member(object, "keywords")) }, api.text(object, "format"));
    });

  define(api, "PyArg_ParseTuple _PyArg_ParseTuple_SizeT", 2, (site, [positional, format, ...outputs]) =>
    parse(api, site, inTuple(positional), format, outputs),
  );
  define(api, "PyArg_VaParse", 3, (site, [positional, format, list]) =>
    parse(api, site, inTuple(positional), format, { list }),
  );
  define(api, "_PyArg_ParseStack", 3, (site, [positional, , format, ...outputs]) =>
    parse(api, site, inTuple(positional), format, outputs),
  );
  define(api, "PyArg_Parse", 2, (site, [object, format, ...outputs]) => {
    const positional = site.make(site.temporary("args"), api.py.types.tuple);
    site.store(positional, keys.position(0), object);
    parse(api, site, { positional }, format, outputs);
  });
  define(api, "PyArg_ParseTupleAndKeywords _PyArg_ParseTupleAndKeywords_SizeT", 4, (site, args) =>
    withKeywords(site, args, args.slice(4)),
  );
  define(api, "PyArg_VaParseTupleAndKeywords", 5, (site, args) => withKeywords(site, args, { list: args[4] }));
  define(api, "_PyArg_ParseStackAndKeywords", 4, (site, [array, , names, parser, ...outputs]) =>
    byParser(inArray(site, array, names), parser, (given, text) => parseBy(api, site, given, undefined, text, outputs)),
  );
  define(api, "_PyArg_ParseTupleAndKeywordsFast", 3, (site, [positional, keywords, parser, ...outputs]) =>
    byParser(inTuple(positional, keywords), parser, (given, text) =>
      parseBy(api, site, given, undefined, text, outputs),
    ),
  );
  define(api, "_PyArg_UnpackKeywords", 7, (site, [positional, , dictionary, names, parser, , most], result) => {
    const array = site.make(result, api.py.types.tuple);
    const all = isAbsent(names) ? inTuple(positional, dictionary) : inArray(site, positional, names);
    byParser(all, parser, (given) => {
      given.names?.forEach((name, index) => {
        const isKeywordOnly = index >= (integerIn(most) ?? Infinity);
        if (name !== undefined) site.store(array, keys.position(index), argumentAt(site, given, index, isKeywordOnly));
      });
    });
  });
  const unpack = (site: Site, positional: Ref, outputs: readonly Ref[]): void =>
    outputs.forEach((output, index) => {
      site.store(output, keys.position(0), argumentAt(site, inTuple(positional), index, false));
    });
  define(api, "PyArg_UnpackTuple", 4, (site, args) => unpack(site, args[0], args.slice(4)));
  define(api, "_PyArg_UnpackStack", 5, (site, args) => unpack(site, args[0], args.slice(5)));
}

function inTuple(positional: Ref, keywords?: Ref): Given {
  return {
    positional,
    keywords: isAbsent(keywords) ? undefined : keywords,
    pack: positional,
  };
}

/** The array of a fast call also holds the values of its keywords, which its names keep apart from the rest. */
function inArray(site: Site, array: Ref, names: Ref): Given {
  if (isAbsent(names)) return inTuple(array);
  const { keys } = site.linker;
  const [positional, keywords] = [site.temporary("args"), site.temporary("kwargs")];
  site.load(names, keys.internal(POSITIONAL), positional);
  site.load(names, keys.internal(KEYWORDS), keywords);
  return { positional, keywords, pack: array };
}

function parse(api: CPython, site: Site, given: Given, format: Ref, outputs: Outputs): void {
  watchFormat(api, site, format, (own, text) => parseBy(api, own, given, format, text, outputs));
}

function parseBy(
  api: CPython,
  site: Site,
  given: Given,
  format: Ref | undefined,
  text: string | undefined,
  outputs: Outputs,
): void {
  const { keys } = site.linker;
  const units = unitsOf(text ?? "", true);
  const pending = "list" in outputs ? listedIn(site, outputs.list, widthOf(units)) : [...outputs];
  if (
    text === undefined ||
    !isParsable(api, site, text, units) ||
    !agrees(api, site, format, text, units, pending.length)
  ) {
    const guess = site.as("parse", Sureness.guessed);
    if ("list" in outputs) {
      pending.push(site.temporary("argument"));
      site.load(outputs.list, keys.anyElement, pending[0]);
    }
    for (const output of pending.filter(({ constant }) => !constant))
      for (const pack of [given.positional, given.keywords]) if (pack) guess.absorb(pack, output, keys.position(0));
    return;
  }
  if (given.pack) api.signatures.note(site, given.pack, signatureOf(units, given.names));
  units.forEach((unit, index) => {
    convertArgument(api, site.sub(`${index}`), unit, argumentAt(site, given, index, unit.isKeywordOnly), pending);
  });
}

function argumentAt(site: Site, { positional, keywords, names }: Given, index: number, isKeywordOnly: boolean): Ref {
  const { keys } = site.linker;
  const name = names?.[index];
  const value = site.sub(`${index}`).temporary(name || `argument ${index}`);
  if (!isKeywordOnly) site.load(positional, keys.position(index), value);
  if (keywords && (name || names?.length === 0))
    site.load(keywords, name ? keys.element(name) : keys.anyElement, value);
  return value;
}

function signatureOf(units: readonly Unit[], names: Names = []): string {
  const shown = ({ code, units: inner }: Unit): string => {
    if (code === "(") return `(${inner.map(shown).join(", ")})`;
    return (code.endsWith("*") ? "Buffer" : (typeOf(code) ?? "object")) + (/^[zZ]/.test(code) ? " | None" : "");
  };
  const parts = units.map((unit, index) => {
    const star = unit.isKeywordOnly && !units[index - 1]?.isKeywordOnly ? "*, " : "";
    return `${star}${names[index] ? `${names[index]}: ` : ""}${shown(unit)}${unit.isOptional ? " = …" : ""}`;
  });
  return `(${parts.join(", ")})`;
}
