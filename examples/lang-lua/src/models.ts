/** The parts of Lua's standard library that data passes through. */
import type { FunctionModel, ModelSet } from "dtg-sdk/frontend";

function model(names: string, params: string, returns: string | undefined, ...flows: string[]): FunctionModel[] {
  return names.split(" ").map((name) => ({ name, params, returns, flows }));
}

const within = (library: string, names: string): string => names.replace(/\w+/g, `${library}.$&`);

export const models: Omit<ModelSet, "language"> = {
  types: [{ name: "table", shape: "mapping" }],
  aliases: { unpack: "table.unpack", loadstring: "load" },
  functions: [
    ...model("setmetatable", "t, meta", undefined, "meta -> t#prototype", "t -> result"),
    ...model("getmetatable", "t", undefined, "t#prototype -> result"),
    ...model("rawget", "t, key", undefined, "t[key] -> result"),
    ...model("rawset", "t, key, value", undefined, "value -> t[key]", "t -> result"),
    ...model("pairs", "t", "results", '@outside("next") -> result[0]', "t -> result[1]", '@meta(t, "__pairs", result)'),
    ...model("ipairs", "t", "results", '@outside("inext") -> result[0]', "t -> result[1]"),
    ...model("next", "t", "results", "t#key -> result[0]", "t#itself ~> result[0]", "@each(t) -> result[1]"),
    {
      name: "inext",
      params: "t",
      returns: "results",
      locals: { index: "number" },
      flows: ["index -> result[0]", "t[*] -> result[1]"],
    },
    ...model("select", "first, *values", "results", "@select(values, first, result)"),
    ...model("assert", "*values", "results", "@select(values, 1, result)", "@throw(values[1])"),
    ...model("error", "value", "null", "@throw(value)"),
    ...model("load dofile require", "code", undefined, "@evaluate(code) -> result", "code ~> result"),
    ...model("print", "*values", "null"),
    ...model("type", "value", "string", "value#itself ~> result"),
    ...model("tostring", "value", "string", "value ~> result", '@meta(value, "__tostring") ~> result'),
    ...model("tonumber", "value", "number", "value ~> result"),
    ...model(
      "table.insert",
      "t, second, third",
      "null",
      "second -> t[1+] if not third",
      "third -> t[1+]",
      "t[*] -> t[1+] if third",
    ),
    ...model("table.remove", "t", undefined, "t[*] -> result", "t[*] -> t[1+]"),
    ...model("table.sort", "t, less", "null", "less(t[*], t[*])", "t[*] -> t[1+]"),
    ...model("table.concat", "t, separator", "string", "t[*] ~> result", "separator ~> result"),
    ...model(
      "table.unpack",
      "t, first",
      "results",
      "@unpack(t, 1, result) if not first",
      "@unpack(t, first, result) if first",
    ),
    ...model(
      "table.move",
      "t, first, last, to, other",
      undefined,
      "t -> result if not other",
      "other -> result",
      "t[*] -> t[1+] if not other",
      "t[*] -> other[1+]",
    ),
    ...model("table.pack", "*values", "table", "values[*] -> result[1+]"),
    ...model(within("string", "upper lower rep reverse sub format char"), "*values", "string", "values[*] ~> result"),
    ...model(within("string", "find match byte"), "*values", "results", "values[*] ~> result[*]"),
    ...model("string.len", "text", "number", "text ~> result"),
    ...model(
      "string.gsub",
      "text, pattern, with",
      "results",
      "text ~> part",
      "part -> result[*]",
      "with ~> result[0]",
      "with(part, part, part) ~> result[0]",
    ),
    // All coroutines share one channel, through which `resume` and `yield` exchange values.
    ...model("coroutine.create", "body", "object", "body -> result#body"),
    ...model("coroutine.yield", "*values", "results", "@send(values[*])", "@receive() -> result[*]"),
    ...model(
      "coroutine.resume",
      "co, *values",
      "results",
      "@send(values[*])",
      "@receive() -> result[1+]",
      "@resume(co#body, values) -> all",
      "all[*] -> result[1+]",
    ),
    ...model(
      "coroutine.step",
      "co, *values",
      "results",
      "@send(values[*])",
      "@receive() -> result[*]",
      "@resume(co#body, values) => result",
    ),
    {
      name: "coroutine.wrap",
      params: "body",
      returns: "object",
      locals: { meta: "table" },
      flows: ["body -> result#body", '@outside("coroutine.step") -> meta.__call', "meta -> result#prototype"],
    },
    ...model(within("math", "abs ceil floor fmod max min sqrt"), "*values", "number", "values[*] ~> result"),
  ],
};
