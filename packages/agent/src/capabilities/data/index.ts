import type { Capability } from "../../ask/capability.ts";
import { sourceToSink } from "./source-to-sink.ts";

export const DATA: readonly Capability[] = [sourceToSink];
