import type { Capability } from "../../ask/capability.ts";
import { candidateLocations } from "./candidate-locations.ts";
import { findFunction } from "./find-function.ts";
import { keywordUsage } from "./keyword-usage.ts";
import { patchLocation } from "./patch-location.ts";
import { sourceWindow } from "./source-window.ts";

export const SOURCE: readonly Capability[] = [
  findFunction,
  sourceWindow,
  keywordUsage,
  candidateLocations,
  patchLocation,
];
