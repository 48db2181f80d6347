export { checkDestination, type Destination, type WriteOptions } from "./destination.ts";
export { type OpenDatabase, openDatabase } from "./embedded/database.ts";
export { EngineError, EngineProcess } from "./embedded/engine-process.ts";
export { ENGINE_NAMES, ENGINES, type EngineName } from "./embedded/engines.ts";
export { checkDatabase, type DatabaseOptions, writeDatabase } from "./embedded/write.ts";
export { type ExportOptions, SCHEMA_VERSION, writeJson } from "./json.ts";
export { nodeRows, type Row, relationshipRows } from "./property-graph/rows.ts";
export * from "./property-graph/schema.ts";
export { SIGNATURE } from "./signature.ts";
