export { checkGraph } from "./api/check.ts";
export { DtgError, type DtgErrorCode } from "./api/errors.ts";
export type { Graph } from "./api/graph.ts";
export type * from "./api/records.ts";
export type { Frontend, Program, ProgramFile, SourceFile } from "./frontend.ts";
export {
  CONFIDENCES,
  type Confidence,
  EDGE_OP_NAMES,
  type EdgeOp,
  type GraphTables,
  NODE_KINDS,
  type NodeKind,
  PLANES,
  type Plane,
  RESOLUTIONS,
  type Resolution,
  type Schema,
} from "./graph/tables.ts";
export { Body } from "./ir/body.ts";
export { checkUnit } from "./ir/check.ts";
export {
  type Condition,
  type DraftBlock,
  type DraftGuard,
  type DraftValue,
  type Narrowing,
  type Operand,
  operandValue,
  UNSET,
  type Variable,
} from "./ir/draft.ts";
export { FunctionBuilder, type Truth } from "./ir/function-builder.ts";
export { printFunction, printUnit } from "./ir/print.ts";
export * from "./ir/unit.ts";
export { type FunctionHeader, UnitBuilder, type UnitSummary } from "./ir/unit-builder.ts";
export type { FunctionModel, ModelSet, TypeModel } from "./models/model.ts";
export type { Direction, Verdict } from "./query/results.ts";
