import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { FunctionModel } from "@dtg/core";
import { describe, expect, test } from "vitest";
import { entries, pythonModels } from "../../src/models/index.ts";

interface Parameter {
  readonly name: string;
  readonly kind: "POSITIONAL_ONLY" | "POSITIONAL_OR_KEYWORD" | "VAR_POSITIONAL" | "KEYWORD_ONLY" | "VAR_KEYWORD";
}

interface Described {
  readonly parameters: readonly Parameter[] | null;
  /** The public methods that a class itself defines. */
  readonly methods: readonly string[];
}

interface Interpreter {
  readonly minor: number;
  readonly found: Readonly<Record<string, Described | null>>;
}

const { functions = [], types = [], aliases = {} } = pythonModels;
const paramsOf = (model: FunctionModel): string[] => model.params?.split(/,\s*/).filter(Boolean) ?? [];
const repeated = (names: string[]): string[] => names.filter((name, index) => names.indexOf(name) !== index);

describe("the models hold together", () => {
  test("nothing is modelled twice", () => {
    expect(repeated(functions.map(({ name }) => name))).toEqual([]);
    expect(repeated(types.map(({ name }) => name))).toEqual([]);
  });

  test("every type that is named is modelled", () => {
    const known = new Set(types.map(({ name }) => name));
    const named = [
      ...types.flatMap(({ bases }) => bases ?? []),
      ...functions.flatMap(({ returns, locals }) => [...(returns ? [returns] : []), ...Object.values(locals ?? {})]),
    ];
    expect(named.filter((name) => !known.has(name))).toEqual([]);
  });

  test("every alias leads to a model or to a module that has some", () => {
    const isModelled = (target: string) => entries.some(({ model }) => `${model.name}.`.startsWith(`${target}.`));
    expect(Object.values(aliases).filter((target) => !isModelled(target))).toEqual([]);
  });

  test("a flow reads only parameters, new objects and what some flow writes", () => {
    const unbound = functions.flatMap((model) => {
      const flows = (model.flows ?? []).map((flow) => flow.replace(/"[^"]*"|^clear |\w+=(?!>)| if .*/g, ""));
      const bound = new Set([
        "result",
        ...paramsOf(model).map((param) => param.replace(/^\*+/, "")),
        ...Object.keys(model.locals ?? {}),
        ...flows.map((flow) => /[-~]> (\w+)$/.exec(flow)?.[1]),
      ]);
      const read = flows.flatMap((flow) => flow.match(/(?<![\w.#@])[A-Za-z_]\w*/g) ?? []);
      return read.filter((name) => !bound.has(name)).map((name) => `${model.name}: ${name}`);
    });
    expect(unbound).toEqual([]);
  });
});

describe("the models agree with python3", () => {
  const script = fileURLToPath(new URL("describe.py", import.meta.url));
  const input = JSON.stringify(entries.map(({ model }) => model.name));
  const python = JSON.parse(execFileSync("python3", ["-B", "-I", script], { input, encoding: "utf8" })) as Interpreter;
  const expected = entries.filter(({ internal, since = 0 }) => !internal && since <= python.minor);

  test("every model names something that exists", () => {
    expect(expected.map(({ model }) => model.name).filter((name) => !python.found[name])).toEqual([]);
  });

  // A call of a method that a builtin type lacks is taken to be impossible, so a gap here would lose flows.
  test("every method of a builtin value's type is modelled", () => {
    const modelled = new Set(functions.map(({ name }) => name));
    const methods = types
      .filter(({ name, shape }) => name.startsWith("builtins.") && shape)
      .flatMap(({ name }) => python.found[name]?.methods.map((method) => `${name}.${method}`) ?? []);
    expect(methods.filter((name) => !modelled.has(name))).toEqual([]);
  });

  test("every argument that can be passed by name has a parameter to arrive in", () => {
    const lost = expected.flatMap((entry) => {
      if (entry.kind !== "function" || !entry.model.flows?.length) return [];
      const params = paramsOf(entry.model);
      if (params.some((param) => param.startsWith("**"))) return [];
      const named = params.slice(params.indexOf("/") + 1);
      return (python.found[entry.model.name]?.parameters ?? [])
        .filter(({ kind }) => kind === "POSITIONAL_OR_KEYWORD" || kind === "KEYWORD_ONLY")
        .filter(({ name }) => name !== "self" && !named.includes(name))
        .map(({ name }) => `${entry.model.name}: ${name}`);
    });
    expect(lost).toEqual([]);
  });
});
