/**
 * All of core that a language or a bridge may import, built in or not. `dtg-sdk/frontend` publishes it, so what is
 * exported here cannot be taken back. Members marked internal are left out of the published types.
 */

// Defining a frontend
export type { Bridge, BridgeBoundary, BridgeHost, BridgeOffer, LinkBridge } from "../bridge.ts";
export type { Binary, Frontend, Note, Program, ProgramFile, SourceFile, Surroundings } from "../frontend.ts";
// Linking
export { NEARBY } from "../graph/tables.ts";
// Lowering
export { Body } from "../ir/body.ts";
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
} from "../ir/draft.ts";
export { FunctionBuilder, type Truth } from "../ir/function-builder.ts";
export type { StatementKind } from "../ir/statements.ts";
export {
  Access,
  CallForm,
  type ClassInfo,
  type Constant,
  type Diagnostic,
  type FieldInfo,
  type FunctionInfo,
  type ImportInfo,
  Literal,
  type Location,
  NameScope,
  NONE,
  Op,
  type ParameterInfo,
  type ParameterKind,
  type SourceSpan,
  SPREAD,
  SPREAD_KEYWORDS,
  type Span,
  type TypeInfo,
  type Unit,
  type Value,
} from "../ir/unit.ts";
export { type FunctionHeader, UnitBuilder, type UnitSummary } from "../ir/unit-builder.ts";
export { LINK_LIMITS } from "../limits.ts";
export {
  type Arguments,
  argumentValues,
  bindParameter,
  fits,
  type WrittenArgument,
  withReceiver,
} from "../link/arguments.ts";
export { inherits, makeClass, ownerOf } from "../link/classes.ts";
export { callDeclared, callOutside, invoke, isDecoration, reportLostCall } from "../link/invoke.ts";
export { FAR, type Key } from "../link/keys.ts";
export {
  addLength,
  append,
  integerOf,
  isSequence,
  type Length,
  setLength,
  watchLength,
  watchLengths,
} from "../link/lengths.ts";
export { type Linker, Phase } from "../link/linker.ts";
export {
  type Cell,
  type ClassObject,
  type DataObject,
  type FunctionObject,
  type HeapObject,
  hasSharedFields,
  isNull,
  isVague,
  type ModelObject,
  type ModuleObject,
  NOTHING,
  type SomeClassObject,
  shortName,
  typeOf,
  UNKNOWN,
  type VagueObject,
  WIDENED,
} from "../link/objects.ts";
export { type BindingRow, type BoundaryRow, Outcome, Step, Sureness } from "../link/record.ts";
export type { Instance, Routine } from "../link/routine.ts";
export type { Intrinsic, LinkRules } from "../link/rules.ts";
export { fillSequence, type Spreader } from "../link/sequences.ts";
export type { Ref, Site } from "../link/site.ts";
export { applyModel } from "../models/apply.ts";
export type { ModelLibrary } from "../models/library.ts";
export type { FunctionModel, ModelSet, TypeModel } from "../models/model.ts";
// Maps
export { addTo, memo } from "../support/groups.ts";
export { defineFrontend, type FrontendDefinition, INTERFACE_VERSION } from "./define.ts";
export type { Call } from "./link/calls.ts";
export { whenBasesKnown } from "./link/classes.ts";
export type { Modules } from "./link/modules.ts";
export type { PartRead } from "./link/parts.ts";
export { DefaultRules } from "./link/rules.ts";
export type { Code, FunctionOptions, Parameter } from "./lower/code.ts";
export type { Arm } from "./lower/control.ts";
export { type CallOptions, spanOf, spread } from "./lower/values.ts";
export type { Walk } from "./lower/walk.ts";
export { BasicType } from "./vocabulary.ts";
