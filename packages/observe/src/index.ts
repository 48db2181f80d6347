export type { Run } from "@dtg/core";
export { RUN_OPTIONS, type RunOptions, type RunTestsOptions } from "./run/options.ts";
export type { RunProblem } from "./run/problems.ts";
export { type CommandRun, type RunCommandOptions, runUntraced } from "./run/run-command.ts";
export { runTraced, type TestRun } from "./run/run-traced.ts";
export * from "./trace/index.ts";
