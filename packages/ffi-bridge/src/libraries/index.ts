/** Plain C libraries, which ctypes and cffi call by symbol with the arguments in order. */
import { invoke, type LinkBridge, type Linker, type ModelObject, type ModuleObject, Op, type Routine } from "@dtg/core";
import { cOf } from "@dtg/lang-c";
import { pythonOf } from "@dtg/lang-python";
import { LIBRARY_MODELS, LOADERS } from "./models.ts";

export const libraries: LinkBridge = {
  name: "ctypes and cffi",
  languages: ["python", "c"],
  models: [LIBRARY_MODELS],
  connect(linker) {
    const py = pythonOf(linker);
    const compiled = compiledModules(linker);
    const isUsed = linker.program.files.some(({ unit }) =>
      unit.imports.some(({ module }) => /^(?:ctypes|cffi)\b/.test(module)),
    );
    if (!isUsed) return;
    const library = makeLibrary(linker);
    for (const name of LOADERS) py.library.replace(name, (site, _, result) => result && site.add(result, library));
    for (const name of compiled) {
      const module: ModuleObject = { kind: "module", id: linker.heap.newId(), name };
      linker.solver.add(linker.heap.field(module, linker.keys.member("lib")), library);
      linker.solver.add(
        linker.heap.field(module, linker.keys.member("ffi")),
        linker.heap.allocate(py.library.type("cffi.FFI")),
      );
      py.foreign.set(name, module);
    }
  },
};

/** Which file a library was built from is not known, so one library has every function that the C files export. */
function makeLibrary(linker: Linker): ModuleObject {
  const { heap, keys, solver, program } = linker;
  const { symbols } = cOf(linker);
  const library: ModuleObject = { kind: "module", id: heap.newId(), name: "<library>" };
  const spelled = new Set(
    program.files
      .flatMap(({ unit }) => (unit.language === "python" ? unit.strings : []))
      .flatMap((text) => text.split(".")),
  );
  for (const unit of symbols.units.filter((one) => !linker.isIncluded(one))) {
    for (const name of (unit.exports ?? []).filter((one) => one !== "main" && spelled.has(one))) {
      for (const routine of symbols.functionsNamed(unit, name))
        solver.add(heap.field(library, keys.member(name)), bySymbol(linker, routine));
    }
  }
  pythonOf(linker).foreign.set(library.name, library);
  return library;
}

function bySymbol(linker: Linker, routine: Routine): ModelObject {
  const { name } = routine;
  return pythonOf(linker).library.native(
    name,
    (site, args, result) => {
      linker.bindings.push({ module: "<library>", owner: null, name, kind: "function", routine });
      invoke(site, { callee: cOf(linker).functionOf(routine), args, result });
    },
    true,
  );
}

/** The modules that cffi's `set_source` names. */
function compiledModules({ routines }: Linker): string[] {
  return routines.flatMap(({ body }) => {
    const names: string[] = [];
    for (let value = 0; body.unit.language === "python" && value < body.size; value++) {
      const isNaming =
        body.op(value) === Op.call && body.operandCount(value) > 1 && body.text(value).endsWith(".set_source");
      const name = isNaming ? body.constant(body.operand(value, 1)) : undefined;
      if (name) names.push(name.text);
    }
    return names;
  });
}
