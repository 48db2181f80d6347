import type { Capability } from "../ask/capability.ts";
import { ACROSS } from "./across/index.ts";
import { CALLS } from "./calls/index.ts";
import { CONTROL } from "./control/index.ts";
import { DATA } from "./data/index.ts";
import { SOURCE } from "./source/index.ts";
import { TYPES } from "./types/index.ts";

export const CAPABILITIES: readonly Capability[] = [...SOURCE, ...CALLS, ...CONTROL, ...DATA, ...TYPES, ...ACROSS];
