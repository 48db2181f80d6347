import type { Capability } from "../../ask/capability.ts";
import { classCohesion } from "./class-cohesion.ts";
import { classHierarchy } from "./class-hierarchy.ts";
import { dispatchCandidates } from "./dispatch-candidates.ts";
import { fieldsOf } from "./fields-of.ts";
import { overrides } from "./overrides.ts";
import { typeOf } from "./type-of.ts";

export const TYPES: readonly Capability[] = [
  classHierarchy,
  dispatchCandidates,
  overrides,
  typeOf,
  fieldsOf,
  classCohesion,
];
