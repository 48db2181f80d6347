/** Plain C libraries, which ctypes and cffi call by symbol with the arguments in order. */
import type { LinkBridge } from "@dtg/core/kit";
import { defineCffi, inlineSources } from "./cffi.ts";
import { defineCtypes } from "./ctypes.ts";
import { defineData } from "./data.ts";
import { Libraries } from "./library.ts";
import { LIBRARY_MODELS } from "./models.ts";

export const libraries: LinkBridge = {
  name: "ctypes and cffi",
  languages: ["python"],
  models: [LIBRARY_MODELS],
  embedded: inlineSources,
  connect(linker) {
    const isUsed = linker.program.files.some(
      ({ unit }) =>
        unit.imports.some(({ module }) => /^(?:ctypes|cffi)\b/.test(module)) ||
        unit.strings.some((text) => text.endsWith("load_library")),
    );
    if (!isUsed) return;
    const all = new Libraries(linker);
    defineData(linker);
    defineCtypes(all);
    defineCffi(all);
  },
};
