/** Lowers one translation unit: a file with all that it includes. */
import { addTo, FunctionBuilder, memo, NONE, type SourceFile, type Unit, UnitBuilder } from "@dtg/core/kit";
import type { Parser } from "web-tree-sitter";
import type { Environment } from "../preprocess/environment.ts";
import { decodeC, preprocess } from "../preprocess/index.ts";
import { parseC } from "../syntax/index.ts";
import type { Declaration, Declarator, Expression, FunctionDefinition, TopLevel } from "../syntax/tree.ts";
import { isTrue } from "./constants.ts";
import { FileContext, FunctionContext } from "./context.ts";
import { defineStatic } from "./declarations.ts";
import { lowerFunction } from "./functions.ts";
import { completed } from "./initialisers.ts";
import { lowerPlace } from "./places.ts";
import { Scope } from "./scope.ts";
import { Survey } from "./survey.ts";
import type { CType } from "./types.ts";

const START = { line: 1, column: 0, endLine: 1, endColumn: 0 };

type Definition = FunctionDefinition | Declarator;

export function lowerC({ path, bytes }: SourceFile, parser: Parser, environment: Environment): Unit {
  const { tokens, diagnostics, consulted, included, lineCount } = preprocess(path, bytes, environment);
  const parsed = parseC(tokens, parser);
  const unit = new UnitBuilder("c", path);
  for (const { severity, reason, message, location } of [...diagnostics, ...parsed.diagnostics])
    unit.report(severity, reason, message, location);
  const lines = new Map<string, readonly string[]>();
  const linesOf = (other: string): readonly string[] =>
    memo(lines, other, () =>
      decodeC((other === path ? bytes : environment.read(other)) ?? new Uint8Array()).split(/\r\n?|\n/),
    );
  const file = new FileContext(unit, new FunctionBuilder(START, isTrue), linesOf);
  const top = unit.declareFunction();
  new TopLevelCode(file, parsed.items).lower();
  file.top.return(undefined, START);
  const span = { line: 1, column: 0, endLine: Math.max(1, lineCount), endColumn: 0 };
  unit.defineFunction(top, { name: "", span, parameters: [], parent: NONE, owner: NONE }, file.top);
  return unit.finish({
    lineCount,
    names: [...file.defined],
    exports: [...file.exported],
    typeAliases: [],
    included,
    consulted,
  });
}

class TopLevelCode {
  private readonly scope = new Scope((expression, scope) => this.typeOf(expression, scope));
  private readonly definitions = new Map<string, Definition[]>();
  private readonly typedefs = new Map<string, (() => CType)[]>();
  private readonly internal = new Set<string>();
  private readonly inline = new Set<string>();

  constructor(
    private readonly file: FileContext,
    items: readonly TopLevel[],
  ) {
    for (const item of items) {
      if (item.kind === "declaration") this.declare(item);
      else this.declareFunction(item);
    }
  }

  lower(): void {
    const { file, scope } = this;
    const surveys = this.needed();
    const withMembers = new Set([...surveys.values()].flatMap((survey) => [...(survey?.withMembers ?? [])]));
    for (const definition of surveys.keys()) {
      const name = definition.name.text;
      file.defined.add(name);
      if (!this.internal.has(name)) file.exported.add(name);
      if ("body" in definition) continue;
      const declared = completed(scope.resolve(definition.type), definition.initialiser);
      const type = withMembers.has(name) ? declared.asRecord : declared;
      scope.names.set(name, { kind: "static", symbol: name, type: () => type });
    }
    for (const definition of [...this.definitions.values()].flat()) {
      if (!surveys.has(definition)) continue;
      const survey =
        surveys.get(definition) ?? new Survey({ kind: "break", first: definition.first, last: definition.last });
      const meaning = scope.find(definition.name.text);
      if ("body" in definition) lowerFunction(file, definition, survey, scope);
      else if (meaning?.kind === "static")
        defineStatic(
          new FunctionContext(file, file.top, "", survey, scope),
          meaning.symbol,
          meaning.type(),
          definition,
        );
    }
  }

  /** A header's own functions and variables count only where they are used. It is also lowered by itself. */
  private needed(): Map<Definition, Survey | undefined> {
    const isLocalTo = ({ name }: Definition): boolean =>
      name.at.file !== this.file.unit.file &&
      name.at.file.endsWith(".h") &&
      (this.internal.has(name.text) || this.inline.has(name.text));
    const names = new Set([...this.definitions].filter(([, all]) => !all.every(isLocalTo)).map(([name]) => name));
    const surveys = new Map<Definition, Survey | undefined>();
    for (const name of names) {
      const all = this.definitions.get(name) ?? [];
      const full = all.filter((definition) => "body" in definition || definition.initialiser);
      for (const definition of full.length > 0 ? full : all.slice(0, 1)) {
        const code = "body" in definition ? definition.body : definition.initialiser;
        const survey = code && new Survey(code);
        surveys.set(definition, survey);
        for (const used of survey?.names ?? []) if (this.definitions.has(used)) names.add(used);
      }
    }
    return surveys;
  }

  private declare({ storage, base, declarators }: Declaration): void {
    const { scope } = this;
    scope.declareWithin(base, storage === "typedef" ? declarators[0]?.name.text : undefined);
    for (const declarator of declarators) {
      const name = declarator.name.text;
      if (storage === "static") this.internal.add(name);
      const type = scope.later(declarator.type);
      if (storage !== "typedef") scope.names.set(name, { kind: "static", symbol: name, type });
      else this.declareTypedef(name, type);
      const reserves = storage !== "typedef" && (storage !== "extern" || declarator.initialiser !== undefined);
      if (reserves && declarator.type.kind !== "function" && type().kind !== "function")
        addTo(this.definitions, name, declarator);
    }
  }

  /** Of the typedefs in several arms of an #if the first stands, unless it is a number and another holds more. */
  private declareTypedef(name: string, type: () => CType): void {
    const all = memo(this.typedefs, name, () => []);
    all.push(type);
    const chosen = (): CType => {
      const richer =
        all.length > 1 &&
        type().kind === "scalar" &&
        all.find((other) => other().kind === "pointer" || other().isAggregate);
      return (richer || type)();
    };
    if (!this.scope.names.has(name)) this.scope.names.set(name, { kind: "typedef", type: chosen });
  }

  private declareFunction(definition: FunctionDefinition): void {
    const name = definition.name.text;
    if (definition.storage === "static") this.internal.add(name);
    if (definition.isInline) this.inline.add(name);
    this.scope.declareWithin(definition.type.result);
    this.scope.names.set(name, { kind: "static", symbol: name, type: this.scope.later(definition.type) });
    addTo(this.definitions, name, definition);
  }

  /** Lowers the expression where no path leads, so that only its type comes of it. */
  private typeOf(expression: Expression, scope: Scope): CType {
    const nowhere = new FunctionBuilder(START, isTrue);
    nowhere.fork([]);
    return lowerPlace(new FunctionContext(this.file, nowhere, "", new Survey(expression), scope), expression).type;
  }
}
