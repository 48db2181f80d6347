import { FunctionBuilder, type FunctionHeader, NONE, type ParameterInfo } from "@dtg/core/kit";
import type { FunctionDefinition } from "../syntax/tree.ts";
import { isTrue } from "./constants.ts";
import { type FileContext, FunctionContext, spanOf } from "./context.ts";
import { bind, declareLocal } from "./declarations.ts";
import type { Scope } from "./scope.ts";
import { lowerStatements } from "./statements.ts";
import type { Survey } from "./survey.ts";
import { UNKNOWN } from "./types.ts";

export function lowerFunction(file: FileContext, definition: FunctionDefinition, survey: Survey, scope: Scope): void {
  const span = spanOf(definition);
  const name = definition.name.text;
  const index = file.unit.declareFunction();
  const header = (parameters: readonly ParameterInfo[], damaged: boolean): FunctionHeader => ({
    name,
    span,
    file: span.file === file.unit.file ? undefined : span.file,
    parameters,
    returnType: scope.resolve(definition.type.result).text,
    parent: 0,
    owner: NONE,
    damaged,
  });
  const begin = (): FunctionContext =>
    new FunctionContext(file, new FunctionBuilder(span, isTrue), name, survey, scope.inner());
  try {
    const context = begin();
    const parameters = lowerParameters(context, definition);
    lowerBody(context, definition);
    file.unit.defineFunction(index, header(parameters, definition.damaged), context.code);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    file.unit.report("error", "lowering-failed", `${name} could not be read: ${cause}`, span);
    const context = begin();
    const parameters = lowerParameters(context, definition);
    context.code.return(undefined, span);
    file.unit.defineFunction(index, header(parameters, true), context.code);
  }
}

function lowerParameters(context: FunctionContext, definition: FunctionDefinition): ParameterInfo[] {
  const { code, scope, survey } = context;
  const given = definition.type.parameters.map((parameter, position) => {
    const name = parameter.name?.text ?? `<${position}>`;
    const declared = scope.resolve(parameter.type).decayed;
    const type = survey.withMembers.has(name) ? declared.asRecord : declared;
    const local = declareLocal(context, name, type);
    return { name, local, parameter, first: context.typed(code.parameter(local.variable, spanOf(parameter)), type) };
  });
  const infos = given.map(({ name }): ParameterInfo => ({ name, kind: "positional" }));
  if (definition.type.variadic) {
    const place = spanOf({ first: definition.name, last: definition.name });
    context.rest = context.typed(code.parameter(undefined, place), UNKNOWN.pointer).value;
    infos.push({ name: "varargs", kind: "rest" });
  }
  for (const { local, first, parameter } of given) if (local.inMemory) bind(context, local, first, parameter);
  return infos;
}

function lowerBody(context: FunctionContext, { body, type }: FunctionDefinition): void {
  const { code } = context;
  context.result = context.scope.resolve(type.result);
  context.arm = body.last.arm;
  const conditions: string[] = [];
  for (let arm = context.arm; arm; arm = arm.parent) conditions.unshift(arm.condition);
  for (const text of conditions) code.assume({ text, subjects: [] });
  lowerStatements(context, body.statements);
  const end = spanOf({ first: body.last, last: body.last });
  code.return(undefined, end);
  for (const block of context.unsealed) code.seal(block);
  // A jump may name a label that could not be read.
  for (const block of context.labels.values()) {
    if (block.sealed) continue;
    code.enter(block);
    code.return(undefined, end);
  }
}
