export { checkDestination, type Destination } from "./destination.ts";
export { type ExportOptions, SCHEMA_VERSION, writeJson } from "./json.ts";
