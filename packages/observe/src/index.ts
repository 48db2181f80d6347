export type { Run } from "@dtg/core";
