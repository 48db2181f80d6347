import type { Capability } from "../../ask/capability.ts";

export const ACROSS: readonly Capability[] = [];
