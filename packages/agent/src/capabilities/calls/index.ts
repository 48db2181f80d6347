import type { Capability } from "../../ask/capability.ts";

export const CALLS: readonly Capability[] = [];
