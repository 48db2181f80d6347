/** cffi's compiled modules, its `new`, and the Python functions that C calls by name. */
import {
  type Arguments,
  Body,
  bindParameter,
  type Cell,
  NONE,
  Op,
  type ParameterInfo,
  type Ref,
  type Site,
  type SourceFile,
  shortName,
  typeOf,
  type Unit,
} from "@dtg/core/kit";
import { cOf } from "@dtg/lang-c";
import { callValue } from "@dtg/lang-python";
import { importNamesOf } from "../builds/import-names.ts";
import { textsIn } from "../builds/known.ts";
import { ANY, fitsPattern, pathFrom } from "../builds/target.ts";
import { type Place, Values } from "../builds/values.ts";
import { hostOf } from "../host/host.ts";
import { INLINE, type Libraries } from "./library.ts";
import { Types } from "./models.ts";
import type { Origin } from "./origin.ts";

/** A call of `set_source`, or of `verify`, which names no module. */
interface Compilation {
  readonly module?: string;
  /** The C code that the call is given, as a file whose lines are those of the Python file. */
  readonly inline?: SourceFile;
  readonly sources: readonly string[];
  readonly file: string;
  readonly line: number;
}

const NEW: readonly ParameterInfo[] = ["self", "cdecl", "init"].map((name) => ({ name, kind: "either" }));
/** The types that have no fields. */
const PLAIN_TYPE =
  /\b(?:char|short|int|long|float|double|_?[bB]ool|void|signed|unsigned|u?int\w+_t|s?size_t|wchar_t)\b/;

function callsOf(values: Values, method: RegExp): Place[] {
  return values.calls.filter(({ body, value }) => method.test(body.text(value)));
}

/** Where the text of an argument starts, if it is written in this file. */
function lineOf({ body, value }: Place, position: number): number {
  const given = position + 1 < body.operandCount(value) ? body.origin(body.operand(value, position + 1)) : value;
  return body.span(given).line;
}

function compilationsIn(unit: Unit): Compilation[] {
  if (!unit.imports.some(({ module }) => /^cffi\b/.test(module))) return [];
  const values = new Values(unit);
  return callsOf(values, /(?:^|\.)(?:set_source|verify)$/).map((call) => {
    const isNamed = !call.body.text(call.value).endsWith("verify");
    const [module] = isNamed
      ? textsIn(values.argument(call, 0, "module_name")).filter((name) => !name.includes(ANY))
      : [];
    const [text = ""] = textsIn(values.argument(call, isNamed ? 1 : 0, "source"));
    const { line } = call.body.span(call.value);
    const bytes = new TextEncoder().encode("\n".repeat(lineOf(call, isNamed ? 1 : 0) - 1) + text);
    const path = `${unit.file.replace(/\.pyi?$/, "")}${INLINE}${line}.c`;
    const sources = textsIn(values.argument(call, Infinity, "sources")).map((source) => pathFrom(unit.file, source));
    return { module, inline: /\{|\.c"/.test(text) ? { path, bytes } : undefined, sources, file: unit.file, line };
  });
}

export function inlineSources(unit: Unit): SourceFile[] {
  return compilationsIn(unit).flatMap(({ inline }) => inline ?? []);
}

export function defineCffi(libraries: Libraries): void {
  const { linker, py } = libraries;
  const { heap, keys, solver } = linker;
  const units = linker.program.files.map(({ unit }) => unit);
  const originOf = ({ module = "<library>", inline, sources }: Compilation): Origin => {
    const own = units.filter(
      ({ file }) => file === inline?.path || sources.some((source) => file.endsWith(".c") && fitsPattern(source, file)),
    );
    // With no C of its own it wraps a library that lies elsewhere.
    return { name: module, units: own, owner: sources.length > 0 ? "project" : "unsure" };
  };
  for (const compilation of units.flatMap(compilationsIn)) {
    if (compilation.module === undefined) continue;
    const name = importNamesOf(linker).completed({ name: compilation.module, file: compilation.file });
    const module = hostOf(linker).module(name);
    importNamesOf(linker).addAliases(module);
    solver.add(heap.field(module, keys.member("lib")), libraries.of(originOf({ ...compilation, module: name })));
    solver.add(heap.field(module, keys.member("ffi")), heap.allocate(py.library.type(Types.ffi)));
  }
  py.library.replace(`${Types.ffi}.verify`, (site, _, result) => {
    const compilation = compilationsIn(site.unit).find(({ line }) => line === site.location.line);
    if (result && compilation) site.add(result, libraries.of(originOf(compilation)));
  });
  py.library.replace(`${Types.ffi}.new`, (site, args, result) => result && allocate(libraries, site, args, result));
  defineExterns(libraries, units);
}

function allocate({ py, linker }: Libraries, site: Site, args: Arguments, result: Ref): void {
  const { keys } = linker;
  const [type, init] = [1, 2].map((position) => bindParameter(site, args, NEW, position).value);
  const written = type?.constant?.text ?? "";
  const isArray = written.includes("[");
  const isStruct = /^[^*[]+\*\s*$/.test(written) && !PLAIN_TYPE.test(written);
  const made = site.make(
    result,
    py.library.type(isStruct ? Types.cffiStruct : isArray ? Types.cffiArray : Types.cffiData),
  );
  if (!init) return;
  if (!isStruct && !isArray) site.store(made, keys.position(0), init);
  if (isArray) {
    site.move(init, made, { window: keys.anyElement });
    site.watch(init, (object) => {
      // Text has no elements of its own, and a number is only a length.
      const own = typeOf(object);
      if (own?.shape !== "sequence" && own !== py.types.int) site.absorb(init, made, keys.anyElement);
    });
  }
  if (!isStruct) return;
  const name = /(\p{ID_Continue}+)\s*\*/u.exec(written)?.[1];
  const records = cOf(linker).symbols.units.flatMap(({ classes }) => classes);
  const record = records.find((one) => one.name.replace(/^\w+ /, "") === name && one.fields.length > 0);
  if (!record) site.absorb(init, made, keys.anyMember);
  record?.fields.forEach((field, at) => {
    const value = site.temporary(field.name);
    for (const key of [keys.position(at), keys.element(field.name)]) site.load(init, key, value);
    site.store(made, keys.member(field.overlays ?? field.name), value);
  });
}

/** The name under which a call applies `@ffi.def_extern()`, if it does. */
function externName(body: Body, value: number): string | undefined {
  if (body.op(value) !== Op.call || body.operandCount(value) !== 2) return undefined;
  const [decorator, defined] = [0, 1].map((position) => body.origin(body.operand(value, position)));
  if (body.op(decorator) !== Op.call || !body.text(decorator).endsWith("def_extern")) return undefined;
  for (let at = 1; at < body.operandCount(decorator); at++)
    if (["", "name"].includes(body.label(decorator, at))) return body.constant(body.operand(decorator, at))?.text;
  return body.op(defined) === Op.function ? shortName(body.unit.functions[body.detail(defined)].name) : undefined;
}

/** C's names are settled before any Python is linked, so each gets a stand-in that calls what is defined later. */
function defineExterns({ linker, py, externs }: Libraries, units: readonly Unit[]): void {
  const c = cOf(linker);
  const definitions = new Map<string, Cell>();
  for (const unit of units.filter(({ strings }) => strings.some((text) => text.endsWith("def_extern")))) {
    for (const body of unit.functions.map((_, index) => new Body(unit, index))) {
      for (let value = 0; value < body.size; value++) {
        const name = externName(body, value);
        if (name !== undefined && !definitions.has(name)) definitions.set(name, linker.solver.newCells());
      }
    }
  }
  for (const [name, cell] of definitions) {
    const call = (site: Site, args: Arguments, result: Ref | undefined): void =>
      callValue(py, site.speaking(linker.rulesOf("python")), { slot: NONE, cell }, args, result);
    const standIn = c.library.native(name, call, true);
    c.provided.set(name, standIn);
    externs.set(name, standIn);
  }
  py.library.replace(`${Types.ffi}.def_extern`, (site, _, result) => {
    if (result) site.allocate(result, py.library.type(Types.definesExtern));
  });
  py.library.replace(`${Types.definesExtern}.__call__`, (site, { positional: [defined] }, result) => {
    const cell = definitions.get(externName(site.body, site.instruction) ?? "");
    if (defined && cell !== undefined) linker.solver.include(defined.cell, cell);
    if (defined && result) site.copy(defined, result);
  });
}
