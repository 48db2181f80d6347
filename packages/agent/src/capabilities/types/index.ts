import type { Capability } from "../../ask/capability.ts";

export const TYPES: readonly Capability[] = [];
