/** Calls from C back into Python, in each of the ways that arguments can be laid out. */
import { type Arguments, type HeapObject, type Ref, type Site, typeOf } from "@dtg/core/kit";
import { callMethod, callValue, readNamedMember } from "@dtg/lang-python";
import { buildAll, guessed } from "./building.ts";
import { KEYWORDS } from "./callables.ts";
import { type CPython, textOf } from "./context.ts";
import { agrees, unitsOf, watchFormat } from "./formats.ts";
import { withClasses } from "./types.ts";
import { asName, byKind, define, integerIn, isAbsent, listedIn } from "./values.ts";

type Call = (site: Site, args: Arguments) => void;

/** Reads the arguments that follow the callee, and makes the call once for each way that they may be. */
type Layout = (api: CPython, site: Site, given: readonly Ref[], call: Call) => void;

/** The keywords of a vector call are looked for at this many positions of its tuple of names. */
const MOST_KEYWORDS = 16;

export function defineCalls(api: CPython): void {
  const functions = (names: string, layout: Layout): void =>
    define(api, names, 1, (site, [callee, ...given], result) =>
      layout(api, site, given, (own, args) =>
        callValue(api.py, own.sub("call"), withClasses(api, own, callee), args, result),
      ),
    );
  const methods = (names: string, layout: Layout): void =>
    define(api, names, 2, (site, [object, name, ...given], result) =>
      layout(api, site, given, (own, args) => callNamed(api, own, object, name, args, result)),
    );
  functions("PyObject_CallFunction PyEval_CallFunction _PyObject_CallFunction_SizeT", formatted);
  methods("{,_}PyObject_CallMethod PyEval_CallMethod _PyObject_CallMethod{Id,_SizeT}", formatted);
  functions("PyObject_CallFunctionObjArgs {,_}PyObject_Call{NoArgs,OneArg} _PyObject_CallNoArg", listed);
  methods(
    "PyObject_CallMethod{ObjArgs,NoArgs,OneArg} _PyObject_CallMethod{NoArgs,OneArg,IdObjArgs,IdNoArgs,IdOneArg}",
    listed,
  );
  functions("PyObject_Call{,Object} PyEval_CallObject{,WithKeywords} Py{Vectorcall,CFunction}_Call", packed);
  functions("{,_}PyObject_Vectorcall _PyObject_FastCall", (_, site, [array, count, names], call) => {
    if (count) call(site, vector(api, site, array, count, names, 0));
  });
  functions("PyObject_VectorcallDict _PyObject_FastCallDict", (_, site, [array, count, keywords], call) => {
    if (count)
      call(site, {
        ...vector(api, site, array, count, undefined, 0),
        keywordRests: isAbsent(keywords) ? [] : [keywords],
      });
  });
  define(api, "{,_}PyObject_VectorcallMethod", 3, (site, [name, array, count, names], result) => {
    const self = site.temporary("self");
    site.load(array, site.linker.keys.position(0), self);
    callNamed(api, site, self, name, vector(api, site, array, count, names, 1), result);
  });
}

function callNamed(api: CPython, site: Site, object: Ref, name: Ref, args: Arguments, result: Ref): void {
  const receiver = withClasses(api, site, object);
  const call = (text: string): void => callMethod(api.py, site.sub(`call ${text}`), receiver, text, args, result);
  const written = textOf(name.constant);
  if (written !== undefined) call(written);
  else
    site.watch(asName(api, site, name), (found) => {
      const text = api.textIn(found);
      if (text !== undefined) call(text);
      else {
        const member = site.temporary("method");
        readNamedMember(
          api.py,
          site.sub(`method ${found.kind}`),
          receiver,
          found.kind === "nothing" ? site.unknown : site.narrow(name, found),
          member,
        );
        if (site.first(member.slot)) callValue(api.py, site.sub("call"), member, args, result);
      }
    });
}

const listed: Layout = (api, site, given, call) => {
  const end = given.findIndex(isAbsent);
  call(site, { positional: given.slice(0, end < 0 ? undefined : end).map((value) => withClasses(api, site, value)) });
};

const packed: Layout = (_, site, [rest, keywords], call) =>
  call(site, {
    positional: [],
    rest: isAbsent(rest) ? undefined : rest,
    keywordRests: isAbsent(keywords) ? [] : [keywords],
  });

/** A format that makes one tuple gives all the arguments, and so does a lone object that turns out to be a tuple. */
const formatted: Layout = (api, site, [format, ...inputs], call) => {
  if (isAbsent(format)) {
    call(site, { positional: [] });
    return;
  }
  watchFormat(api, site, format, (own, text) => {
    const units = unitsOf(text ?? "", false);
    if (text === undefined || !agrees(api, own, format, text, units, inputs.length)) {
      const rest = own.temporary("args");
      guessed(own, inputs, rest);
      call(own, { positional: [], rest });
      return;
    }
    const lone = units.length === 1 ? units[0] : undefined;
    const positional = buildAll(api, own, lone?.code === "(" ? lone.units : units, inputs);
    if (lone?.code !== "O" && lone?.code !== "N") call(own, { positional });
    else {
      const kindOf = (object: HeapObject) => (typeOf(object)?.order.includes(api.py.types.tuple) ? "spread" : "whole");
      byKind(own, positional[0], kindOf, (inner, kind, value) =>
        call(inner, kind === "spread" ? { positional: [], rest: value } : { positional: [value] }),
      );
    }
  });
};

/** The first `count` of an array are positional, less those `skipped`. The values of the keywords in `names` follow. */
function vector(api: CPython, site: Site, array: Ref, count: Ref, names: Ref | undefined, skipped: number): Arguments {
  const { keys } = site.linker;
  const known = isAbsent(array) ? 0 : integerIn(count);
  const keywordRests = names && !isAbsent(names) ? keywordsOf(api, site, array, known, names) : [];
  if (known !== undefined && known <= MOST_KEYWORDS)
    return { positional: listedIn(site, array, known).slice(skipped), keywordRests };
  const rest = site.make(site.temporary("args"), api.py.types.tuple);
  site.move(array, rest, { window: keys.range(skipped), offset: -skipped });
  return { positional: [], rest, keywordRests };
}

function keywordsOf(api: CPython, site: Site, array: Ref, count: number | undefined, names: Ref): Ref[] {
  const { heap, keys, solver } = site.linker;
  const forwarded = site.temporary("kwargs");
  site.load(names, keys.internal(KEYWORDS), forwarded);
  if (count === undefined) return [forwarded];
  const spelled = site.make(site.temporary("keywords"), api.py.types.dict);
  site.watch(names, (tuple) => {
    for (let index = 0; tuple.kind === "data" && index < MOST_KEYWORDS; index++) {
      solver.watch(heap.view(tuple, keys.position(index)), (name) => {
        const text = api.textIn(name);
        if (text === undefined) return;
        const value = site.sub(`${index}`).temporary(text);
        site.load(array, keys.position(count + index), value);
        site.store(spelled, keys.element(text), value);
        site.store(spelled, keys.mappingKey, site.string(text));
      });
    }
  });
  return [forwarded, spelled];
}
