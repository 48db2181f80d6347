/** What stands for a macro whose arms disagree: one of its definitions, or a choice between them. */
import { type Fork, likelyLeaf, type MacroTable, possibilities } from "./bindings.ts";
import type { Alternative } from "./choice.ts";
import type { Facts } from "./facts.ts";
import type { Macro } from "./macro.ts";
import type { Output } from "./output.ts";
import type { Piece } from "./piece.ts";
import {
  ASSIGNMENTS,
  BINARY_OPERATORS,
  isBalanced,
  isConstant,
  isExpression,
  isName,
  isStatements,
  mayBeLvalue,
} from "./shapes.ts";

/** Each definition in a choice repeats the arguments. */
const MAX_DEFINITIONS = 3;
/** Macros looked at to learn whether an argument may reach `#` or `##`. Past this, it is taken to. */
const MAX_REACHED_MACROS = 32;

/**
 * Where the likely configuration has no macro, the name means something else there. With a lower-case letter or a
 * leading underscore it is, by convention, a keyword, a type or a function, which another platform's macro would hide.
 */
const HARMLESS_NAME = /^[A-Z][A-Z\d_]*$/;

export function definitionFor(name: string, binding: Fork, facts: Facts): Macro | undefined {
  const likely = likelyLeaf(binding, facts);
  if (likely?.kind === "macro") return (likely.body.length === 0 && rowsAmong(binding, facts)) || likely;
  if (!HARMLESS_NAME.test(name)) return undefined;
  const macro = possibilities(binding, facts)
    .map(({ leaf }) => leaf)
    .find((leaf) => leaf?.kind === "macro");
  // One that mentions itself, as in `#define CRC PREFIXED(CRC)`, renames something that is there without it.
  return macro?.body.some(({ text }) => text === name) ? undefined : macro;
}

/** A macro that is either rows of a table or nothing is kept, as those rows would be under an `#if` of their own. */
function rowsAmong(binding: Fork, facts: Facts): Macro | undefined {
  return possibilities(binding, facts)
    .map(({ leaf }) => (leaf?.kind === "macro" ? leaf : undefined))
    .find((macro) => macro?.body[0]?.text === "{" && macro.body.at(-1)?.text === ",");
}

export interface Rival {
  readonly macro: Macro;
  readonly condition: string;
}

/** The definitions that differ and are used as `chosen` is, which comes first. */
export function rivalsOf(chosen: Macro, binding: Fork, facts: Facts): Rival[] {
  const rivals: Rival[] = [];
  for (const { leaf, condition } of possibilities(binding, facts)) {
    if (leaf?.kind !== "macro" || leaf.builtin || !leaf.parameters !== !chosen.parameters) continue;
    const same = rivals.findIndex(({ macro }) => macro.signature === leaf.signature);
    if (same >= 0) rivals[same] = { macro: rivals[same].macro, condition: `${rivals[same].condition} || ${condition}` };
    else if (rivals.length < MAX_DEFINITIONS) rivals.push({ macro: leaf, condition });
  }
  return rivals.every(({ macro }) => isBalanced(macro.body)) ? rivals : [];
}

/** Whether an argument of one of these macros may become an operand of `#` or `##`. */
export function maySpell(callers: readonly Macro[], macros: MacroTable, facts: Facts): boolean {
  const reached = new Set(callers);
  for (const macro of reached) {
    if (macro.spells || reached.size > MAX_REACHED_MACROS) return true;
    for (const { kind, text } of macro.body) {
      const leaf = kind === "identifier" ? likelyLeaf(macros.get(text), facts) : undefined;
      if (leaf?.kind === "macro") reached.add(leaf);
    }
  }
  return false;
}

/** Where a use stands: as a statement, as a value, or as a value only if its definitions cannot be anything else. */
export type Place = "statement" | "value" | "argument";

function takesValue({ text }: Piece): boolean {
  // After `*` it may be a declarator, and after `&` an lvalue.
  if (text === "*" || text === "&") return false;
  return BINARY_OPERATORS.has(text) || ASSIGNMENTS.has(text) || /^([([{,!~]|return)$/.test(text);
}

/** For a use at the end of the output. Absent if no choice may stand there. */
export function placeInOutput(output: Output): Place | undefined {
  const end = output.tokens.length;
  const scope = output.scopeAt(end);
  if (!scope.inFunction || scope.kind === "members" || scope.kind === "enumerators") return undefined;
  if (output.positionAt(end) !== "inside") return "statement";
  const before = output.tokens[end - 1];
  if (before.text === ")") return output.scopeAt(end - 1).afterName ? undefined : "value";
  if (before.text === "," && scope.kind === "block") return undefined;
  if (before.text === "*" || before.text === "&") return scope.kind === "block" ? undefined : "argument";
  return takesValue(before) && !/^(sizeof|offsetof|_*typeof_*)$/.test(scope.after) ? "value" : undefined;
}

/** For a use at the end of what an argument has expanded to so far. */
export function placeInArgument(expanded: readonly Piece[]): Place | undefined {
  return expanded.length === 0 || takesValue(expanded[expanded.length - 1]) ? "argument" : undefined;
}

/** The form of choice that the expansions of a use can take, if any. */
export function formOf(
  alternatives: readonly Alternative[],
  place: Place,
  next: Piece | undefined,
): "expressions" | "statements" | undefined {
  const all = alternatives.map(({ tokens }) => tokens);
  if (!all.every(isBalanced) || all.every(isConstant)) return undefined;
  const after = next?.text ?? "";
  if (!all.every(isExpression)) {
    const ended =
      all.every((tokens) => /^[;}]?$/.test(tokens.at(-1)?.text ?? "")) && next !== undefined && after !== "else";
    return place === "statement" && (after === ";" || ended) && all.every(isStatements) ? "statements" : undefined;
  }
  if (place === "argument" ? all.some(mayBeLvalue) : !next) return undefined;
  if (next && (next.kind !== "punctuator" || ASSIGNMENTS.has(after) || /^([.{]|\+\+|--)$/.test(after)))
    return undefined;
  if (place === "statement" && after !== ";" && after !== "(") return undefined;
  // Bare names may be types, unless they are called or end a statement.
  return all.every(isName) && after !== "(" && after !== ";" ? undefined : "expressions";
}
