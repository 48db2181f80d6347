/** `dtg-sdk/repair`, apart from the index so that only its users load it. What is exported here cannot be taken back. */

export { repairBatch } from "./batch/batch.ts";
export type { BatchEvent, BatchOptions, BatchResult, InstanceOutcome } from "./batch/options.ts";
export { type LocateOptions, locate } from "./locate/locate.ts";
export type { Evidence, Suspect } from "./locate/suspect.ts";
export type { RepairBudget, RepairOptions } from "./loop/options.ts";
export { repair } from "./loop/repair.ts";
export type {
  RepairAttempt,
  RepairBaseline,
  RepairCost,
  RepairEvent,
  RepairResult,
  RepairStatus,
} from "./loop/result.ts";
export { type Message, type Model, ModelError, type ModelFault, type Prompt, type Reply } from "./model/model.ts";
export { type ModelOptions, openModel } from "./model/open.ts";
export { formatRepair } from "./report/report.ts";
export type { Patch, TestResult } from "./workspace/types.ts";
