/** Declarations within a function, and the variables that outlive calls. */
import { Op, type Variable } from "@dtg/core/kit";
import type { Declaration, Declarator, Node } from "../syntax/tree.ts";
import { integer, NULL } from "./constants.ts";
import { FunctionContext, spanOf, type Typed } from "./context.ts";
import { lowerValue } from "./expressions.ts";
import { completed, copyOf, lowerInitialiser, newObject } from "./initialisers.ts";
import { namedPlace, write } from "./places.ts";
import type { Meaning } from "./scope.ts";
import { Survey } from "./survey.ts";
import { CType } from "./types.ts";

export function lowerDeclaration(context: FunctionContext, { storage, base, declarators }: Declaration): void {
  const { scope, file } = context;
  scope.declareWithin(base, storage === "typedef" ? declarators[0]?.name.text : undefined);
  for (const declarator of declarators) {
    const name = declarator.name.text;
    const { initialiser } = declarator;
    if (declarator.type.kind === "inferred" && initialiser && initialiser.kind !== "list") {
      const given = lowerValue(context, initialiser);
      const first = given.type.isAggregate ? copyOf(context, given, declarator) : given;
      bind(context, declareLocal(context, name, given.type), first, declarator);
      continue;
    }
    const declared = completed(scope.resolve(declarator.type), initialiser);
    const type = context.survey.withMembers.has(name) && storage !== "typedef" ? declared.asRecord : declared;
    if (storage === "typedef") scope.names.set(name, { kind: "typedef", type: () => type });
    else if (storage === "extern" || type.kind === "function")
      scope.names.set(name, { kind: "static", symbol: name, type: () => type });
    else if (storage === "static") {
      // The arms of an #if may each declare it.
      const earlier = scope.names.get(name);
      let symbol = `${context.name}.${name}`;
      if (earlier?.kind === "static" && earlier.symbol !== name) symbol = earlier.symbol;
      else while (file.defined.has(symbol)) symbol += "'";
      file.defined.add(symbol);
      scope.names.set(name, { kind: "static", symbol, type: () => type });
      defineStatic(new FunctionContext(file, file.top, context.name, context.survey, scope), symbol, type, declarator);
    } else {
      const local = declareLocal(context, name, type);
      // An initialiser that points at its own struct, as the head of a list does, needs the storage first.
      const needsItself =
        type.kind === "record" && initialiser?.kind === "list" && new Survey(initialiser).addressed.has(name);
      if (needsItself) bind(context, local, undefined, declarator);
      const first = initialiser && lowerInitialiser(context, type, initialiser);
      if (needsItself && first) write(context, namedPlace(context, { ...declarator, name }), first, declarator);
      else bind(context, local, first, declarator);
    }
  }
}

type Local = Meaning & { kind: "local" };

export function declareLocal(context: FunctionContext, name: string, type: CType): Local {
  const inMemory = !type.isAggregate && context.survey.addressed.has(name);
  const earlier = context.scope.names.get(name);
  // The arms of an #if may each declare it.
  const isSame = earlier?.kind === "local" && earlier.inMemory === inMemory;
  const held = inMemory ? new CType("array", type.text, false, type) : type;
  const variable: Variable = isSame ? earlier.variable : context.variable(name, "local", type, held);
  const local: Local = { kind: "local", variable, type, inMemory };
  context.scope.names.set(name, local);
  return local;
}

/** Gives a variable its storage, if it needs any, and its first value, if it has one. */
export function bind(
  context: FunctionContext,
  { variable, type, inMemory }: Local,
  first: Typed | undefined,
  node: Node,
): void {
  let value = first?.value;
  if (inMemory) value = newObject(context, node, type, value ? [{ value, label: "[0]" }] : []).value;
  else if (type.isAggregate) value ??= newObject(context, node, type, []).value;
  if (value) context.code.assign(variable, value, spanOf(node));
}

/** `context` is that of the top-level code. */
export function defineStatic(context: FunctionContext, symbol: string, type: CType, declarator: Declarator): void {
  const { initialiser } = declarator;
  let first: Typed;
  if (initialiser) first = lowerInitialiser(context, type, initialiser);
  else
    first = type.isAggregate
      ? newObject(context, declarator, type, [])
      : context.constant(type.kind === "pointer" ? NULL : integer(0), declarator, type);
  const state = context.code.name(context.variable(symbol, "global", type), first.value, spanOf(declarator));
  context.emit(Op.writeName, declarator, [state], symbol, 0, type);
}
