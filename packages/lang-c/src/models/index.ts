import type { ModelSet } from "@dtg/core";
import { Types } from "../vocabulary.ts";

export const cModels: ModelSet = {
  language: "c",
  types: [
    { name: Types.number, shape: "scalar" },
    { name: Types.string, shape: "scalar" },
    { name: Types.memory },
    { name: Types.arguments },
  ],
  functions: [
    { name: "malloc", params: "size", returns: Types.memory },
    { name: "calloc", params: "count, size", returns: Types.memory },
    { name: "free", params: "block" },
    { name: "puts", params: "text", returns: Types.number },
    { name: "printf", params: "format, *values", returns: Types.number },
    { name: "strcpy", params: "to, from", flows: ["clear to[0+]", "from ~> to[0+]", "to -> result"] },
    { name: "strcat", params: "to, from", flows: ["from ~> to[0+]", "to -> result"] },
    { name: "memcpy", params: "to, from, size", flows: ["from => to", "to -> result"] },
    {
      name: "snprintf",
      params: "to, size, format, *values",
      returns: Types.number,
      flows: ["format ~> to[0+]", "values[*] ~> to[0+]"],
    },
    {
      name: "vsnprintf",
      params: "to, size, format, values",
      returns: Types.number,
      flows: ["format ~> to[0+]", "values ~> to[0+]"],
    },
  ],
};
