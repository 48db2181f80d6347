export { checkDestination, type Destination, type WriteOptions } from "./destination.ts";
export { type ExportOptions, SCHEMA_VERSION, writeJson } from "./json.ts";
export { SIGNATURE } from "./signature.ts";
