/** The tables as plain data, which a structured clone copies whole. */
import { Keys, type StoredKeys } from "../link/keys.ts";
import type { GraphTables } from "./tables.ts";

export type StoredTables = Omit<GraphTables, "keys"> & { readonly keys: StoredKeys };

export function storeTables(tables: GraphTables): StoredTables {
  return { ...tables, keys: tables.keys.stored() };
}

export function restoreTables(stored: StoredTables): GraphTables {
  return { ...stored, keys: Keys.restore(stored.keys) };
}
