/** Where a function's statements lie among its blocks, and why no path leads to those that lie in none. */
import type { DraftBlock } from "./draft.ts";
import { NONE, type SourceSpan } from "./unit.ts";

export const JUMP_KINDS = ["return", "raise", "break", "continue", "goto"] as const;

/** `label` is a target of jumps. `loop` marks the head of a loop, with the span of all of it. Neither is ever dead. */
export const STATEMENT_KINDS = ["plain", "label", "loop", ...JUMP_KINDS] as const;
export type StatementKind = (typeof STATEMENT_KINDS)[number];

export const DEAD_REASONS = [
  /** It is not dead, or for none of these reasons. */
  "none",
  ...JUMP_KINDS,
  /** A call that never returns. */
  "halt",
  /** A test that always comes out the other way. */
  "constant",
  "endless-loop",
  /** It is, or follows, a handler for code in which lowering saw nothing that throws. */
  "nothing-thrown",
] as const;
export type DeadReason = (typeof DEAD_REASONS)[number];

/** Why a path ended. */
export interface Ending {
  readonly reason: DeadReason;
  readonly span: SourceSpan;
}

export interface DraftStatement {
  readonly kind: StatementKind;
  readonly span: SourceSpan;
  /** Where it starts. */
  readonly block: DraftBlock | undefined;
  readonly after: Ending | undefined;
}

export const isJump = (kind: string): kind is (typeof JUMP_KINDS)[number] => JUMP_KINDS.some((jump) => jump === kind);

/** Of the reasons why the paths to a block ended, the one that is least sure to last explains it best. */
export function weightOf(ending: Ending | undefined): number {
  if (!ending || ending.reason === "none") return 0;
  return isJump(ending.reason) || ending.reason === "halt" ? 1 : 2;
}

export const isLive = ({ block }: DraftStatement): boolean => block !== undefined && block.index !== NONE;

/**
 * Those of a function that is laid out: all that are live, and the outermost of those that are wholly dead. Text that is
 * lowered many times, as a `finally` or a macro is, is dead only if every copy is.
 */
export function keptStatements(all: readonly DraftStatement[]): readonly DraftStatement[] {
  if (all.every(isLive)) return all;
  const seen = new Set(all.filter(isLive).map(({ span }) => keyOf(span)));
  let outer: SourceSpan | undefined;
  return all.filter((statement, at) => {
    if (isLive(statement)) return true;
    const { kind, span } = statement;
    if (kind === "label" || kind === "loop" || seen.has(keyOf(span)) || (outer && holds(outer, span))) return false;
    // A jump may lead to a label inside it.
    for (let inner = at + 1; inner < all.length && holds(span, all[inner].span); inner++)
      if (isLive(all[inner])) return false;
    seen.add(keyOf(span));
    outer = span;
    return true;
  });
}

const keyOf = ({ file, line, column, endLine, endColumn }: SourceSpan): string =>
  `${line} ${column} ${endLine} ${endColumn} ${file}`;

const holds = (outer: SourceSpan, inner: SourceSpan): boolean =>
  outer.file === inner.file &&
  (outer.line - inner.line || outer.column - inner.column) <= 0 &&
  (inner.endLine - outer.endLine || inner.endColumn - outer.endColumn) <= 0;
