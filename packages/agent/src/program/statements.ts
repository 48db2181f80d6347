/** The statements of each function, as lowering recorded them. */
import {
  addTo,
  DEAD_REASONS,
  type DeadReason,
  type Location,
  NONE,
  STATEMENT_KINDS,
  type StatementKind,
  spanLocation,
} from "@dtg/core";
import type { Program } from "./program.ts";

export interface Statement {
  readonly kind: StatementKind;
  readonly location: Location;
  /** Where it starts, or `NONE` if it is dead. */
  readonly block: number;
  /** Why it is dead, and the code to blame. */
  readonly reason: DeadReason;
  readonly cause?: Location;
}

function rowsByFunction({ tables: { statements } }: Program): Map<number, number[]> {
  const rows = new Map<number, number[]>();
  for (let row = 0; row < statements.count; row++) addTo(rows, statements.function[row], row);
  return rows;
}

/** In source order, except that a `finally` comes once for each way through it. */
export function statementsOf(program: Program, owner: number): Statement[] {
  const { tables } = program;
  const { kind, span, block, reason, cause } = tables.statements;
  return (program.index(rowsByFunction).get(owner) ?? []).map((row) => ({
    kind: STATEMENT_KINDS[kind[row]],
    location: spanLocation(tables, span[row]),
    block: block[row],
    reason: DEAD_REASONS[reason[row]],
    cause: cause[row] === NONE ? undefined : spanLocation(tables, cause[row]),
  }));
}
