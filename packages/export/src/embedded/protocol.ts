/** What passes between an `EngineProcess` and its child. Each request gets one reply, in order. */

export type Parameters = Readonly<Record<string, unknown>>;

export interface QueryResult {
  readonly columns: readonly string[];
  /** By column name. */
  readonly rows: Record<string, unknown>[];
}

export type Request =
  | { readonly kind: "load"; readonly module: string }
  | { readonly kind: "open"; readonly path: string; readonly readOnly: boolean; readonly bufferBytes?: number }
  | { readonly kind: "query"; readonly cypher: string; readonly parameters: Parameters; readonly mostRows?: number }
  | { readonly kind: "close" };

export type Reply = { readonly result: QueryResult } | { readonly error: string };
