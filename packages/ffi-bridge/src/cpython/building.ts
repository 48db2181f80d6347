/** `Py_BuildValue`, and the calls back into Python that take its formats or a list of objects. */
import { type Arguments, Literal, type Ref, type Site, Sureness, setLength, UNKNOWN } from "@dtg/core";
import { callC } from "@dtg/lang-c";
import { callMethod, callValue, readNamedMember, writeElement } from "@dtg/lang-python";
import { KEYWORDS } from "./callables.ts";
import { type CPython, textOf } from "./context.ts";
import { agrees, typeOf, type Unit, unitsOf, watchFormat } from "./formats.ts";
import { withClasses } from "./types.ts";

const isNull = ({ constant }: Ref): boolean => constant !== undefined && constant.literal !== Literal.string;

export function defineBuilders(api: CPython): void {
  const { py } = api;
  const call = (site: Site, callee: Ref, args: Arguments, result: Ref): void =>
    callValue(py, site.sub("call"), withClasses(api, site, callee), args, result);
  const method = (site: Site, object: Ref, name: Ref, args: Arguments, result: Ref): void => {
    const text = textOf(name.constant);
    if (text !== undefined) callMethod(py, site.sub("call"), object, text, args, result);
    else {
      const member = site.temporary("method");
      readNamedMember(py, site.sub("method"), object, name, member);
      call(site, member, args, result);
    }
  };
  const listed = (values: readonly Ref[]): Arguments => ({ positional: values.filter((value) => !isNull(value)) });

  api.define("Py_BuildValue", (site, [format, ...inputs], result) => {
    if (!format) return;
    watchFormat(api, site, format, (own, text) => {
      const units = unitsOf(text ?? "", false);
      if (text === undefined || !agrees(api, own, text, units, inputs.length)) guessed(own, inputs, result);
      else if (units.length === 0) own.add(result, py.constant({ literal: Literal.null, text: "" }));
      else
        own.copy(
          build(api, own, units.length === 1 ? units[0] : { ...units[0], code: "(", units }, [...inputs]),
          result,
        );
    });
  });
  api.define("PyTuple_Pack", (site, [, ...items], result) => fill(site, site.make(result, py.types.tuple), items));
  api.define("PyObject_CallFunction", (site, [callee, format, ...inputs], result) =>
    byFormat(api, site, format, inputs, (own, args) => call(own, callee, args, result)),
  );
  api.define("PyObject_CallMethod", (site, [object, name, format, ...inputs], result) =>
    byFormat(api, site, format, inputs, (own, args) => method(own, object, name, args, result)),
  );
  api.define(
    "PyObject_CallFunctionObjArgs PyObject_CallNoArgs PyObject_CallOneArg",
    (site, [callee, ...values], result) => call(site, callee, listed(values), result),
  );
  api.define(
    "PyObject_CallMethodObjArgs PyObject_CallMethodNoArgs PyObject_CallMethodOneArg",
    (site, [object, name, ...values], result) => name && method(site, object, name, listed(values), result),
  );
  api.define(
    "PyObject_Call PyObject_CallObject PyEval_CallObject PyEval_CallObjectWithKeywords",
    (site, [callee, rest, keywords], result) => {
      const keywordRests = keywords && !isNull(keywords) ? [keywords] : [];
      call(site, callee, { positional: [], rest: rest && !isNull(rest) ? rest : undefined, keywordRests }, result);
    },
  );
  api.define("PyObject_Vectorcall PyObject_VectorcallDict", (site, [callee, rest, , names], result) => {
    const keywordRests = names && !isNull(names) ? [names, site.temporary("kwargs")] : [];
    if (keywordRests.length > 0) site.load(names, site.linker.keys.internal(KEYWORDS), keywordRests[1]);
    call(site, callee, { positional: [], rest, keywordRests }, result);
  });
  api.define("PyObject_VectorcallMethod", (site, [name, array], result) => {
    if (!array) return;
    const { keys } = site.linker;
    const [self, rest] = [site.temporary("self"), site.temporary("args")];
    site.load(array, keys.position(0), self);
    site.move(array, site.make(rest, py.types.tuple), { window: keys.range(1), offset: -1 });
    method(site, self, name, { positional: [], rest }, result);
  });
}

function guessed(site: Site, inputs: readonly Ref[], result: Ref): void {
  for (const input of inputs) site.as("build", Sureness.guessed).derive(input, result);
  site.add(result, UNKNOWN);
}

/** A format that makes one tuple gives all the arguments of a call. */
function byFormat(
  api: CPython,
  site: Site,
  format: Ref | undefined,
  inputs: readonly Ref[],
  use: (site: Site, args: Arguments) => void,
): void {
  if (!format || isNull(format)) {
    use(site, { positional: [] });
    return;
  }
  watchFormat(api, site, format, (own, text) => {
    const written = unitsOf(text ?? "", false);
    if (text === undefined || !agrees(api, own, text, written, inputs.length)) {
      const rest = own.temporary("args");
      guessed(own, inputs, rest);
      use(own, { positional: [], rest });
      return;
    }
    const units = written.length === 1 && written[0].code === "(" ? written[0].units : written;
    const pending = [...inputs];
    use(own, { positional: units.map((unit, index) => build(api, own.sub(`${index}`), unit, pending)) });
  });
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
  if ("OSN".includes(code)) return withClasses(api, site, next());
  const own = site.as(code);
  const value = own.temporary(
    code === "(" ? "tuple" : code === "[" ? "list" : code === "{" ? "dict" : (typeOf(code) ?? "object"),
  );
  const parts = units.map((unit, index) => build(api, site.sub(`${index}`), unit, inputs));
  if (code === "(" || code === "[") fill(own, own.make(value, code === "(" ? py.types.tuple : py.types.list), parts);
  else if (code === "{") {
    const dictionary = own.make(value, py.types.dict);
    for (let at = 0; at + 1 < parts.length; at += 2) {
      const name = textOf(parts[at].constant);
      if (name === undefined) writeElement(py, own.sub(`${at}`), dictionary, parts[at], parts[at + 1]);
      else own.store(dictionary, site.linker.keys.element(name), parts[at + 1]);
    }
  } else if (code.endsWith("&")) callC(api.c, api.inC(own), next(), { positional: [next()] }, value);
  else {
    const input = next();
    const text = textOf(input.constant);
    if (code.endsWith("#")) next();
    if (text !== undefined && typeOf(code) === "str")
      return { slot: input.slot, cell: site.string(text).cell, constant: input.constant };
    own.derive(input, value);
    own.add(value, py.scalar(typeOf(code) ?? "str"));
  }
  return value;
}
