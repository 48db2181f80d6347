import type { LinkBridge } from "@dtg/core/kit";
import { defineBuilders } from "./cpython/building.ts";
import { CPython } from "./cpython/context.ts";
import { HEADERS } from "./cpython/header.ts";
import { defineKeywordLoops } from "./cpython/keyword-loops.ts";
import { ALLOCATORS, API_MODELS } from "./cpython/models/index.ts";
import { defineModuleFunctions } from "./cpython/modules.ts";
import { defineObjectFunctions } from "./cpython/objects.ts";
import { defineParsers } from "./cpython/parsing.ts";
import { defineTypeFunctions, defineTypes } from "./cpython/types.ts";

export { boundaries } from "./boundaries/index.ts";
export { plugIn } from "./host/plug-in.ts";
export { libraries } from "./libraries/index.ts";

/** Extension modules written against CPython's C API. */
export const cpython: LinkBridge = {
  name: "cpython",
  languages: ["python", "c"],
  headers: HEADERS,
  models: [API_MODELS, ALLOCATORS],
  connect(linker) {
    const api = new CPython(linker);
    for (const define of [
      defineObjectFunctions,
      defineModuleFunctions,
      defineTypeFunctions,
      defineParsers,
      defineKeywordLoops,
      defineBuilders,
    ])
      define(api);
    for (const { initialisers } of api.extensions.all)
      for (const routine of initialisers) linker.sharedInstance(routine);
    defineTypes(api);
  },
};
