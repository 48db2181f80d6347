import { DtgError } from "@dtg/core";
import type { Program } from "../../program/program.ts";
import type { Statement } from "../syntax/draft.ts";
import type { Dialect } from "../syntax/tree.ts";

export interface Bounds {
  /** No more are read. */
  readonly rows: number;
  readonly seconds: number;
}

export interface Rows {
  /** What was asked, in words that hold no secret. */
  readonly source: string;
  /** By column name, in the order of the columns. */
  readonly rows: readonly Readonly<Record<string, unknown>>[];
}

/** Where guarded statements run, one at a time. */
export interface Database {
  readonly dialect: Dialect;
  /** The tables that it lacks, being the export of an earlier release, if to name one is an error there. */
  absentTables?(program: Program): Promise<readonly string[]>;
  run(program: Program, statement: Statement, bounds: Bounds): Promise<Rows>;
  close(): Promise<void>;
}

/** A query that was stopped is an error, so that it is never taken for one that found nothing. */
export function overran(limit: string, dialect: Dialect): DtgError {
  const search = dialect === "embedded" ? "* SHORTEST" : "shortestPath or RETURN DISTINCT";
  const advice = `find the start in a MATCH of its own, by id or exact name, and use ${search} or a smaller depth`;
  return new DtgError("usage", `the query was stopped at its limit of ${limit}, which proves nothing; ${advice}`);
}
