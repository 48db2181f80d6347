/** Parses small programs, and shows their trees in a form that leaves no doubt about how they were read. */
import { createRequire } from "node:module";
import { Language, Parser } from "web-tree-sitter";
import type { Environment } from "../../src/preprocess/environment.ts";
import { preprocess, type Token } from "../../src/preprocess/index.ts";
import { type ParsedC, parseC } from "../../src/syntax/index.ts";
import type { Initialiser, Statement, TopLevel, TypeSyntax } from "../../src/syntax/tree.ts";

await Parser.init();
export const parser = new Parser();
parser.setLanguage(await Language.load(createRequire(import.meta.url).resolve("tree-sitter-c/tree-sitter-c.wasm")));

export function environmentOf(files: Readonly<Record<string, string>> = {}): Environment {
  const read = (path: string) => (Object.hasOwn(files, path) ? Buffer.from(files[path]) : undefined);
  return {
    read,
    paths: Object.keys(files).sort(),
    includeFolders: [],
    defines: [],
    undefines: [],
    substitutes: new Map(),
  };
}

export function tokensOf(source: string, environment = environmentOf()): readonly Token[] {
  return preprocess("main.c", Buffer.from(source), environment).tokens;
}

export function parse(source: string): ParsedC {
  return parseC(tokensOf(source), parser);
}

/** The items, then each diagnostic as `!reason:line`. */
export function show(source: string): string {
  const { items, diagnostics } = parse(source);
  return [...items.map(showItem), ...diagnostics.map(({ reason, location }) => `!${reason}:${location.line}`)].join(
    " ",
  );
}

/** The same for statements, inside a function that follows `typedef int T; int v;`. */
export function showBody(statements: string): string {
  return show(`typedef int T; int v; void f(void) { ${statements}\n}`).replace(
    /^.*?f: fn\(\) void( damaged)? \{(.*)\}/s,
    "$2",
  );
}

/** Types read from left to right: `*[3]int` is a pointer to an array. */
function showType(type: TypeSyntax): string {
  switch (type.kind) {
    case "named":
      return (type.isConst ? "const " : "") + type.name;
    case "pointer":
      return `*${showType(type.target)}`;
    case "array":
      return `[${type.size ? showValue(type.size) : ""}]${showType(type.element)}`;
    case "function": {
      const parameters = type.parameters.map(({ name, type }) => (name ? `${name.text}: ` : "") + showType(type));
      return `fn(${[...parameters, ...(type.variadic ? ["..."] : [])].join(", ")}) ${showType(type.result)}`;
    }
    case "record": {
      const members = type.members?.map(
        ({ name = "_", type, bits }) => `${name}: ${showType(type)}${bits ? `/${showValue(bits)}` : ""}`,
      );
      return `${type.isUnion ? "union" : "struct"} ${type.tag ?? ""}${members ? `{${members.join(", ")}}` : ""}`;
    }
    case "enum": {
      const names = type.enumerators?.map(({ name, value }) => name + (value ? `=${showValue(value)}` : ""));
      return `enum ${type.tag ?? ""}${names ? `{${names.join(", ")}}` : ""}`;
    }
    case "typeof":
      return `typeof(${showValue(type.of)})`;
    case "inferred":
      return "auto";
  }
}

export function showValue(value: Initialiser | undefined): string {
  switch (value?.kind) {
    case undefined:
      return "";
    case "name":
      return value.name;
    case "number":
      return value.text;
    case "character":
      return `#${value.code}`;
    case "string":
      return JSON.stringify(value.value);
    case "unary":
      return `(${value.operator}${showValue(value.operand)})`;
    case "update":
      return value.prefix
        ? `(${value.operator}${showValue(value.operand)})`
        : `(${showValue(value.operand)}${value.operator})`;
    case "binary":
    case "assign":
      return `(${showValue(value.left)} ${value.operator} ${showValue(value.right)})`;
    case "conditional":
      return `(${showValue(value.test)} ? ${showValue(value.whenTrue)} : ${showValue(value.whenFalse)})`;
    case "call":
      return `${showValue(value.callee)}(${value.args.map(showValue).join(", ")})`;
    case "type":
      return `<${showType(value.type)}>`;
    case "member":
      return `${showValue(value.base)}${value.arrow ? "->" : "."}${value.name}`;
    case "index":
      return `${showValue(value.base)}[${showValue(value.index)}]`;
    case "cast":
      return `(${showValue(value.operand)} as ${showType(value.type)})`;
    case "compound":
      return `<${showType(value.type)}>${showValue(value.list)}`;
    case "list": {
      const items = value.items.map(({ designators, value }) => {
        const path = designators.map((step) =>
          step.kind === "member"
            ? `.${step.name}`
            : `[${showValue(step.index)}${step.lastIndex ? `..${showValue(step.lastIndex)}` : ""}]`,
        );
        return (path.length > 0 ? `${path.join("")}=` : "") + showValue(value);
      });
      return `{${items.join(", ")}}`;
    }
    case "sizeof":
      return `sizeof(${showValue(value.of)})`;
    case "statements":
      return `(${showItem(value.block)})`;
    case "generic": {
      const options = value.options.map(
        ({ type, value }) => `${type ? showType(type) : "default"}: ${showValue(value)}`,
      );
      return `generic(${showValue(value.subject)}, ${options.join(", ")})`;
    }
    case "labelAddress":
      return `&&${value.label}`;
    case "unreadable":
      return `${value.isAssembly ? "asm" : "?"}<${value.names.map(({ text }) => text).join(" ")}>`;
  }
}

export function showItem(item: TopLevel | Statement): string {
  switch (item.kind) {
    case "declaration": {
      const declarators = item.declarators.map(
        ({ name, type, initialiser }) =>
          `${name.text}: ${showType(type)}${initialiser ? ` = ${showValue(initialiser)}` : ""}`,
      );
      return `${item.storage ? `${item.storage} ` : ""}${declarators.join(", ") || showType(item.base)};`;
    }
    case "definition": {
      const prefix = (item.storage ? `${item.storage} ` : "") + (item.isInline ? "inline " : "");
      return `${prefix}${item.name.text}: ${showType(item.type)}${item.damaged ? " damaged" : ""} ${showItem(item.body)}`;
    }
    case "block":
      return `{${item.statements.map(showItem).join(" ")}}`;
    case "unreadable":
      return showValue(item);
    case "expression":
      return `${showValue(item.expression)};`;
    case "if": {
      const branches = item.branches.map(({ test, body }) => `if ${showValue(test)} ${showItem(body)}`);
      return branches.join(" el") + (item.otherwise ? ` else ${showItem(item.otherwise)}` : "");
    }
    case "while":
    case "do":
      return `${item.kind} ${showValue(item.test)} ${showItem(item.body)}`;
    case "for": {
      const start = item.start?.kind === "declaration" ? showItem(item.start) : `${showValue(item.start)};`;
      return `for ${start}${showValue(item.test)};${showValue(item.step)} ${showItem(item.body)}`;
    }
    case "switch":
      return `switch ${showValue(item.subject)} ${showItem(item.body)}`;
    case "case":
      return item.value
        ? `case ${showValue(item.value)}${item.lastValue ? `..${showValue(item.lastValue)}` : ""}:`
        : "default:";
    case "label":
      return `${item.label}:`;
    case "goto":
      return `goto ${item.label};`;
    case "computedGoto":
      return `goto *${showValue(item.target)};`;
    case "break":
    case "continue":
      return `${item.kind};`;
    case "return":
      return `return ${showValue(item.value)};`;
    case "try":
      return `try ${showItem(item.body)} ${item.isFinally ? "finally" : "except"} ${showItem(item.handler)}`;
  }
}
