import type { Capability } from "../../ask/capability.ts";
import { candidateLocations } from "./candidate-locations.ts";

export const SOURCE: readonly Capability[] = [candidateLocations];
