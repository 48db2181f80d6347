export { type AnalysisInput, analyse } from "./analyse.ts";
export { checkGraph, checkReferences } from "./api/check.ts";
export { DtgError, type DtgErrorCode } from "./api/errors.ts";
export { Graph } from "./api/graph.ts";
export { NodeIds } from "./api/ids.ts";
export { nearest } from "./api/near-matches.ts";
export { checkOptionNames, oneOf } from "./api/options.ts";
export * from "./api/places.ts";
export type * from "./api/records.ts";
export { writtenArguments } from "./api/select.ts";
export { selectedCalls } from "./api/selected-calls.ts";
export { Snapshot } from "./api/snapshot.ts";
export { statsOf } from "./api/stats.ts";
export { blockLocation, blockOfNode } from "./api/structure.ts";
export { type Chosen, isFailing, isPassing } from "./api/test-limits.ts";
export { testRecord } from "./api/test-records.ts";
export { diagnosticAt } from "./graph/diagnostics.ts";
export { digestOf } from "./graph/digest.ts";
export { relocate } from "./graph/relocate.ts";
export { restoreTables, type StoredTables, storeTables } from "./graph/stored.ts";
export {
  BLOCK_EXITS,
  type CallEdge,
  CONFIDENCES,
  type Confidence,
  EDGE_OP_NAMES,
  type EdgeOp,
  GapKind,
  type GraphTables,
  LINK_KINDS,
  MEMBER_USES,
  type MemberUse,
  NODE_KINDS,
  NODE_ROLES,
  type NodeKind,
  OBJECT_KINDS,
  type ObjectKind,
  PLANES,
  type Plane,
  RESOLUTIONS,
  type Resolution,
  Scalar,
  type Schema,
  SEVERITIES,
} from "./graph/tables.ts";
export { checkUnit } from "./ir/check.ts";
export { printFunction, printFunctionAt, printUnit } from "./ir/print.ts";
export { DEAD_REASONS, type DeadReason, isJump, STATEMENT_KINDS } from "./ir/statements.ts";
export * from "./ir/unit.ts";
export * from "./kit/index.ts";
export { isFromOtherKit } from "./kit/stamp.ts";
export { LIMITS } from "./limits.ts";
export { type KeyInfo, Keys, type StoredKeys } from "./link/keys.ts";
export * from "./link/objects.ts";
export { Trail, type Whereabouts } from "./link/trail.ts";
export { compileModel } from "./models/parse.ts";
export { applyRecording, STALE_OVERLAY } from "./overlay/apply.ts";
export { CodeIndex, isNative } from "./overlay/code-index.ts";
export { Exercise, type Exercised } from "./overlay/exercised.ts";
export { lackedCalls } from "./overlay/lacked-calls.ts";
export { OwnTexts } from "./overlay/own-text.ts";
export { OVERLAY_FORMAT, OVERLAY_VERSION, type PackedOverlay, packOverlay, unpackOverlay } from "./overlay/packing.ts";
export { findParts } from "./overlay/parts.ts";
export { recordRun } from "./overlay/record-run.ts";
export { mergeRecordings, type Recording } from "./overlay/recording.ts";
export * from "./overlay/run.ts";
export type * from "./overlay/tables.ts";
export { lineRanges, observedText } from "./overlay/wording.ts";
export { descriptionsOf, objectsOf } from "./query/alias.ts";
export { Paths, WHOLE } from "./query/paths.ts";
export type { Direction, Scope, Selection, Shortfall, Verdict } from "./query/results.ts";
export { SCOPES } from "./query/results.ts";
export type { Arrival, Spread, SpreadOptions } from "./query/spread.ts";
export type { OpenCall, Position, Stepper, Stride } from "./query/stepper.ts";
export { components } from "./support/components.ts";
export { listAt } from "./support/lists.ts";
export { Partition } from "./support/partition.ts";
export type { Work } from "./support/work.ts";
