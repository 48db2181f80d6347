/** `dtg-sdk/testing`: checks a frontend, under any test runner or none. What is exported here cannot be taken back. */
export { checkUnit, printUnit, type Unit } from "@dtg/core";
export { type Case, type FindOptions, findCases } from "./testing/cases.ts";
export {
  type CaseOptions,
  type CaseResult,
  type CasesResult,
  type Counts,
  checkCase,
  checkCases,
} from "./testing/check-cases.ts";
export { checkFlow, type FlowCheck } from "./testing/check-flow.ts";
export { describeUnit, type FunctionListing, type UnitListing } from "./testing/describe-unit.ts";
export { type LowerOptions, lowerFile, lowerText } from "./testing/lower.ts";
export type { Mark } from "./testing/marks.ts";
