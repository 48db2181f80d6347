/** The tables as plain data, which a structured clone copies whole. */
import { Keys, type StoredKeys } from "../link/keys.ts";
import { digestOf, rememberDigest } from "./digest.ts";
import type { GraphTables } from "./tables.ts";

export type StoredTables = Omit<GraphTables, "keys"> & { readonly keys: StoredKeys; readonly digest: string };

export function storeTables(tables: GraphTables): StoredTables {
  return { ...tables, keys: tables.keys.stored(), digest: digestOf(tables) };
}

export function restoreTables({ digest, ...stored }: StoredTables): GraphTables {
  const tables = { ...stored, keys: Keys.restore(stored.keys) };
  rememberDigest(tables, digest);
  return tables;
}
