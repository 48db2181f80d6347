import { createRequire } from "node:module";
import { Body, checkUnit, NONE, Op, printFunction, type Unit, type Value } from "@dtg/core";
import { expect } from "vitest";
import { Language, Parser } from "web-tree-sitter";
import { lowerPython } from "../../src/lower/index.ts";

await Parser.init();
const parser = new Parser();
const grammar = createRequire(import.meta.url).resolve("tree-sitter-python/tree-sitter-python.wasm");
parser.setLanguage(await Language.load(grammar));

/** Lowers code that may have errors. A template that starts with a newline loses that and its margin. */
export function lowerAny(code: string | Uint8Array, path = "m.py"): Unit {
  const unit = lowerPython({ path, bytes: typeof code === "string" ? Buffer.from(dedent(code)) : code }, parser);
  expect(checkUnit(unit)).toEqual([]);
  return unit;
}

export function lower(code: string, path?: string): Unit {
  const unit = lowerAny(code, path);
  expect(unit.diagnostics).toEqual([]);
  return unit;
}

function dedent(code: string): string {
  const margin = /^\n */.exec(code)?.[0];
  return margin ? code.replaceAll(margin, "\n").slice(1) : code;
}

export function bodyOf(unit: Unit, name: string): Body {
  return new Body(
    unit,
    unit.functions.findIndex((info) => info.name === name),
  );
}

/** A function's instructions as printed, without blocks or the numbers of values. */
export function instructions(unit: Unit, name = ""): string[] {
  return printFunction(bodyOf(unit, name))
    .split("\n")
    .filter((line) => line.startsWith("  ") && !line.includes("goto "))
    .map((line) =>
      line
        .trim()
        .replace(/(\w)%\d+/g, "$1")
        .replace(/%\d+/g, "_")
        .replace(/^_ = /, ""),
    );
}

function sinkCalls(unit: Unit): [Body, Value][] {
  return unit.functions.flatMap((_, index) => {
    const body = new Body(unit, index);
    const values = Array.from({ length: body.size }, (_, value) => value);
    return values
      .filter((value) => body.text(value) === "sink" && body.op(value) === Op.call)
      .map((value): [Body, Value] => [body, value]);
  });
}

/** For each call of `sink`, what its argument may be: constants by value, anything else by its text or its name. */
export function sunk(code: string): string[] {
  return sinkCalls(lower(code)).map(([body, call]) => {
    const values = new Set([body.operand(call, 1)]);
    const origins = new Set<string>();
    for (const value of values) {
      const op = value === NONE ? undefined : body.op(value);
      if (op === undefined) origins.add("unset");
      else if (op === Op.phi || op === Op.copy) {
        for (let position = 0; position < body.operandCount(value); position++)
          values.add(body.operand(value, position));
      } else if (op === Op.refine) {
        const classes = Array.from({ length: body.operandCount(value) - 1 }, (_, at) =>
          body.text(body.operand(value, at + 1)),
        );
        origins.add(`refine ${body.text(value) || classes.join("|")}`);
      } else
        origins.add(
          op === Op.readName ? `read ${body.text(value)}` : body.text(value) || (body.variable(value)?.name ?? ""),
        );
    }
    return [...origins].sort().join(", ");
  });
}

/** For each call of `sink`, the conditions under which it runs, outermost first. */
export function guards(code: string): string[][] {
  const unit = lower(code);
  return sinkCalls(unit).map(([body, call]) => {
    const texts: string[] = [];
    for (let guard = body.guard(body.blockOf(call)); guard !== NONE; guard = unit.guards[guard].parent) {
      texts.unshift(unit.guards[guard].text);
    }
    return texts;
  });
}
