import type { Capability } from "../../ask/capability.ts";

export const SOURCE: readonly Capability[] = [];
