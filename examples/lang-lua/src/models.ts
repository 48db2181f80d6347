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
    ...model("setmetatable", "t, meta", undefined, "meta -> t#metatable", "meta.__index -> t#prototype", "t -> result"),
    ...model("getmetatable", "t", undefined, "t#metatable -> result"),
    ...model("rawget", "t, key", undefined, "t[key] -> result"),
    ...model("rawset", "t, key, value", undefined, "value -> t[key]", "t -> result"),
    ...model("pairs", "t", "results", '@outside("next") -> result[0]', "t -> result[1]"),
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
    ...model("assert", "*values", "results", "@select(values, 1, result)"),
    ...model("load dofile require", "code", undefined, "@evaluate(code) -> result", "code ~> result"),
    ...model("print", "*values", "null"),
    ...model("type", "value", "string", "value#itself ~> result"),
    ...model("tostring", "value", "string", "value ~> result"),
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
    ...model(within("math", "abs ceil floor fmod max min sqrt"), "*values", "number", "values[*] ~> result"),
  ],
};
