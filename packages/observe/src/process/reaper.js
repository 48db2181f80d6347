// Starts the reaper when the package runs from source. In dist/, the bundled reaper-main.ts has this name.
import { register } from "tsx/esm/api";

register();
await import("./reaper-main.ts");
