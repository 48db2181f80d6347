import type { Capability } from "../../ask/capability.ts";

export const CONTROL: readonly Capability[] = [];
