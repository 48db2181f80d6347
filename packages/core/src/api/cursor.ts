/** A cursor is a position in a slice, sealed to its query and to the graph's content, so another process can use it. */
import { digestOf, shortDigest } from "../graph/digest.ts";
import type { GraphTables } from "../graph/tables.ts";
import { DtgError } from "./errors.ts";

const CURSOR = /^([0-9a-z]{1,8})-([0-9a-f]{8})([0-9a-f]{8})$/;

export class Cursors {
  constructor(private readonly tables: GraphTables) {}

  write(query: string, offset: number): string {
    return `${offset.toString(36)}-${shortDigest(`${offset} ${query}`)}${digestOf(this.tables)}`;
  }

  /** How many edges the earlier pages held. */
  read(query: string, cursor: unknown): number {
    if (cursor === undefined || cursor === null) return 0;
    const match = typeof cursor === "string" ? CURSOR.exec(cursor) : null;
    if (!match) throw new DtgError("bad-cursor", "that is not a cursor: pass the one from the previous page unchanged");
    const offset = Number.parseInt(match[1], 36);
    if (match[2] !== shortDigest(`${offset} ${query}`)) {
      throw new DtgError("bad-cursor", "the cursor belongs to another query: repeat that one, or leave the cursor out");
    }
    if (match[3] !== digestOf(this.tables)) {
      throw new DtgError("bad-cursor", "the cursor is stale, as the graph has changed: start again without it");
    }
    return offset;
  }
}
