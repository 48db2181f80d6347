// Starts a worker when the package runs from source. In dist/, the bundled worker-main.ts has this name.
import { register } from "tsx/esm/api";

register();
await import("./worker-main.ts");
