export { type TracerOptions, tracerEnvironment } from "./environment.ts";
export { type TestUnderWay, testsUnderWay } from "./processes.ts";
export { type Ending, readRun } from "./read.ts";
