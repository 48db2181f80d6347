// Starts an engine's process when the package runs from source. In dist/, the bundled engine-main.ts has this name.
import { register } from "tsx/esm/api";

register();
await import("./engine-main.ts");
