export type { Run } from "@dtg/core";
export * from "./trace/index.ts";
